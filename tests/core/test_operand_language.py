"""Operands, intrinsics' lists and spellings, against results that are written out here."""

import re

import pytest

from support import SPECS, diagnostic_names, generate, ptxspec, variants, write_spec


@pytest.fixture
def expand(tmp_path):
    def expand_form(body, before=""):
        effects = "" if "effects" in body else "effects fence;"
        return variants(write_spec(tmp_path, f"{before} form f {{ {effects} {body} }}"))

    return expand_form


def field(rows, name):
    return [row[name] for row in rows]


B32 = "operand a: b32; operand b: b32;"
SHAPES = [
    ("op d[|p]; result d: b32; result p?: pred;", {"op d;": "", "op d|p;": "_p"}),
    ("op d|p; result d: b32; result p?: pred;", {"op d|_;": "", "op d|p;": "_p"}),
    (f"op [a, {{b, b, _}}]; {B32}", {"op [a, {b, b, _}];": ""}),
    ("op {a, b}; operand a: b32; operand b?: b32;", {"op {a};": "", "op {a, b};": "_b"}),
    ("op %tid.<x>; for x in { .x, .y };", {"op %tid.x;": "_tid_x", "op %tid.y;": "_tid_y"}),
    ("op %envreg<n>, 1.0; for n in 3..3;", {"op %envreg3, 1.0;": "_envreg3_1_0"}),
    (
        f"op a.<s?>, b.h0; {B32} for s in {{ .b1 }};",
        {
            "op a, b.h0;": "_b_h0",
            "op a.b1, b.h0;": "_a_b1_b_h0",
        },
    ),
    (
        "op [a + n].unified; operand a: ptr; operand n?: imm s32;",
        {
            "op [a].unified;": "_unified",
            "op [a+n].unified;": "_n_unified",
        },
    ),
    ("op <x.n>, <x>; for x in { .a n = 4 };", {"op 4, a;": "_4_a"}),
    ("op _; operand _: b32;", {"op _;": ""}),
]


@pytest.mark.parametrize(("syntax", "expected"), SHAPES)
def test_shapes_and_their_wrappers(expand, syntax, expected):
    rows = expand(f"syntax {syntax}")
    assert {row["syntax"]: row["c"].removeprefix("ptx_op") for row in rows} == expected


def test_a_variable_beside_a_condition_is_a_condition(tmp_path):
    text = """form f {
      syntax op.<a?>.<n>; for a in { .a }; for n in 1..2; where a == (n == 1); effects state;
    }"""
    assert [row["mnemonic"] for row in variants(write_spec(tmp_path, text))] == ["op.2", "op.a.1"]


def test_a_literal_float_may_be_negative(tmp_path):
    (row,) = variants(write_spec(tmp_path, "form f { syntax op -1.0; effects state; }"))
    assert row["syntax"] == "op -1.0;"


def test_three_dots_pad_braces_to_a_power_of_two(tmp_path):
    text = """form f {
      syntax op [h, {a, b, c, ...}]; for n in 1..3; wrapper "op.<n>"; effects pure;
      operand h: u64; operand a: u32; operand b: f32 if n > 1; operand c: f32 if n > 2;
    }"""
    assert [row["syntax"] for row in variants(write_spec(tmp_path, text))] == [
        "op [h, {a}];",
        "op [h, {a, b}];",
        "op [h, {a, b, c, c}];",
    ]
    wrong = write_spec(
        tmp_path, text.replace("operand c", "result c").replace("[h, ", "h, ").replace("}]", "}")
    )
    assert "would repeat the result 'c'" in ptxspec("list", wrong, status=1).stderr


def test_a_register_can_be_overloaded_under_another_type(tmp_path):
    text = """form f {
      syntax op d, a; result d: b64; operand a: b32; effects pure;
      intrinsic "op"(a: any f32) -> (d: any ptr);
    }"""
    (row,) = variants(write_spec(tmp_path, text))
    assert row["intrinsics"][0]["callee"] == "llvm.nvvm.op.p0.f32"
    wrong = write_spec(tmp_path, text.replace("any f32", "any f64"))
    assert "only a single register of that width" in ptxspec("list", wrong, status=1).stderr


def test_a_call_drops_absent_lists_and_has_no_wrapper(expand):
    rows = expand(
        "syntax call (r), f, (a); result r?: values; operand f: function; operand a?: values;"
    )
    assert field(rows, "syntax") == ["call f;", "call f, (a);", "call (r), f;", "call (r), f, (a);"]
    assert field(rows, "c") == [None] * 4


def test_the_last_wrapper_statement_counts(expand):
    rows = expand(
        'syntax op.<x>; for x in { .a, .b, .c }; wrapper "mine.<x>" if x != .a;'
        "wrapper none if x == .c;"
    )
    assert field(rows, "c") == ["ptx_op_a", "ptx_mine_b", None]


def test_remainder_not_in_and_equal_conditions(expand):
    def numbers(condition):
        rows = expand(f"syntax op <n>; for n in -3..6; where {condition};")
        return [int(row["variables"]["n"]) for row in rows]

    assert numbers("n % 3 == 0") == [-3, 0, 3, 6]
    assert numbers("n % 2 == -1") == [-3, -1]
    assert numbers("n not in -2..5") == [-3, 6]
    assert numbers("(n > 0) == (n > 4)") == [-3, -2, -1, 0, 5, 6]
    assert numbers("(n > 0) != (n > 4)") == [1, 2, 3, 4]
    rows = expand("syntax x.<a?>.<n>; for a in { .a }; for n in 1..2; where (n == 1) == (a == .a);")
    assert field(rows, "mnemonic") == ["x.2", "x.a.1"]


def test_a_tuple_takes_columns_from_another_set(expand):
    rows = expand(
        "syntax op.<d>.<c> <d.n>, <c.n>; for d: acc, c: acc in { (.f16, .f32) };",
        "set acc { .f16 n = 2; .f32 n = 4 requires sm_80; }",
    )
    assert field(rows, "syntax") == ["op.f16.f32 2, 4;"]
    assert field(rows, "requires") == ["ptx 7.0 and sm_80"]


@pytest.mark.parametrize(
    ("statements", "first", "last", "absent"),
    [
        (
            "requires sm_30; withdrawn ptx 6.4 and sm_70;",
            {"sm_62": "5.0", "sm_75": "6.3"},
            {"sm_70": "6.3", "sm_72": "6.3", "sm_75": "6.3"},
            ["sm_20", "sm_80", "sm_121f"],
        ),
        ("requires sm_70; withdrawn sm_90;", {"sm_89": "7.8"}, {}, ["sm_62", "sm_90", "sm_100a"]),
        ("requires sm_90a; withdrawn ptx 8.5;", {"sm_90a": "8.0"}, {"sm_90a": "8.4"}, ["sm_90"]),
    ],
)
def test_withdrawn_ends_a_range(expand, statements, first, last, absent):
    (row,) = expand(f"syntax op; {statements}")
    assert first.items() <= row["targets"].items()
    assert row["last_versions"] == last
    assert not set(absent) & set(row["targets"])
    # The lines that ptxspec prints say the same set again.
    (again,) = expand(f"syntax op; requires {row['requires']}; withdrawn {row['withdrawn']};")
    assert (again["targets"], again["last_versions"]) == (row["targets"], last)


def test_a_withdrawal_on_all_targets_adds_no_clause_to_the_requirement(expand):
    (row,) = expand("syntax op; requires ptx 6.0 and sm_70; withdrawn ptx 6.3;")
    assert (row["requires"], row["withdrawn"]) == ("ptx 6.0 and sm_70", "ptx 6.3 and sm_10")


PAIR = "syntax op d|p, a; result d: f32[2]; result p: pred; operand a: b32;"


@pytest.mark.parametrize(
    ("body", "call"),
    [
        (PAIR + "intrinsic;", "{ <2 x float>, i1 } @llvm.nvvm.op(i32 %a)"),
        (PAIR + "intrinsic -> (p, d...);", "{ i1, float, float } @llvm.nvvm.op(i32 %a)"),
        (PAIR + "intrinsic(a: f16x2) -> (d...: b32);", "{ i32, i32 } @llvm.nvvm.op(<2 x half> %a)"),
        (PAIR + "intrinsic(a, n: b64 = _) -> ();", "void @llvm.nvvm.op(i32 %a, i64 0)"),
        ("syntax op d; inout d: f64; intrinsic;", "double @llvm.nvvm.op(double %d)"),
        (
            "syntax op d, a; result d: u8; operand a: b8x4; intrinsic;",
            "i16 @llvm.nvvm.op(<4 x i8> %a)",
        ),
        (
            "syntax op d, p, a; result d: f16x2; operand p: ptr(.shared); operand a: f16x2;"
            "intrinsic(p: any, a: like d) -> (d: any);",
            "<2 x half> @llvm.nvvm.op.v2f16.p3(ptr addrspace(3) %p, <2 x half> %a)",
        ),
    ],
)
def test_lists_of_parameters_and_results(expand, body, call):
    assert expand(body)[0]["intrinsics"][0]["call"] == f"call {call}"


@pytest.mark.parametrize(
    ("body", "properties"),
    [
        ("syntax op; effects writes carry;", "IntrInaccessibleMemOnly, IntrNoCallback"),
        ("syntax op; effects noreturn;", "IntrInaccessibleMemOnly, IntrNoCallback, IntrNoReturn"),
        ("syntax op [h]; operand h: handle u64; effects reads h;", "IntrNoCallback"),
        (
            "syntax op d; result d: u32 in 1..32; effects pure;",
            "IntrNoMem, IntrSpeculatable, Range<RetIndex, 1, 33>",
        ),
        (
            "syntax op [carry]; operand carry: ptr; effects reads carry;",
            "IntrArgMemOnly, IntrNoCallback, ReadOnly<ArgIndex<0>>",
        ),
    ],
)
def test_derived_properties(tmp_path, body, properties):
    spec = write_spec(tmp_path, f"form f {{ {body} intrinsic; }}")
    text = (
        generate(tmp_path, "--emit", "intrinsics", spec) / "td/sample.intrinsics.td"
    ).read_text()
    assert f"[{properties}]" in re.sub(r"\s+", " ", text)


def test_plain_ir_gets_its_operands_types(expand):
    (row,) = expand(
        "syntax op.shared d, [p]; result d: f64; operand p: ptr(.shared);"
        'ir "%x = load $d, $p %p;%d = fneg $d %x";'
    )
    assert row["ir"] == "%x = load double, ptr addrspace(3) %p\n%d = fneg double %x"


def test_spellings_of_one_instruction_share_intrinsics_and_docs(expand):
    rows = expand(
        "syntax op.<m?>.<s>; for m in { .tile, .other }; for s in { .old, .new requires sm_90 };"
        "default m = .tile; synonym s: .old = .new;"
        'intrinsic if m == .tile and s == .new; doc "Tiles." if m == .tile;'
    )
    tiled = [row for row in rows if ".other" not in row["mnemonic"]]
    assert field(tiled, "mnemonic") == ["op.old", "op.new", "op.tile.old", "op.tile.new"]
    assert field(tiled, "requires") == ["ptx 1.0 and sm_10", "ptx 7.8 and sm_90"] * 2
    for row in rows:
        names = [item["name"] for item in row["intrinsics"]]
        shared = (["llvm.nvvm.op.tile.new"], ["Tiles."]) if row in tiled else ([], [])
        assert (names, row["doc"]) == shared


def test_options_make_no_variants(expand):
    rows = expand(
        "syntax op.<s>.<a?>.<b?>; for s in { .x, .y }; option a in { .a1, .a2 };"
        'option b in { .b }; where s == .x if b; doc "About b." if b;'
    )
    assert field(rows, "mnemonic") == ["op.x", "op.y"]
    assert field(rows, "variables") == [{"s": ".x"}, {"s": ".y"}]
    assert field(rows, "doc") == [["About b."], []]
    modifiers = [[option["modifier"] for option in row["options"]] for row in rows]
    assert modifiers == [[".a1", ".a2", ".b"], [".a1", ".a2"]]


def test_new_words_are_still_names(expand):
    words = "inout option default synonym withdrawn accepted wrapper declared despite record since"
    declarations = "".join(f"operand {word}: b32;" for word in words.split())
    (row,) = expand(f"syntax op {{{words.replace(' ', ', ')}}}; {declarations}")
    assert len(row["operands"]) == 11


def test_a_spec_may_name_its_sets_like_those_that_the_prelude_gained(tmp_path):
    text = "set ptx_symbols { .a; } form f { syntax op.<ptx_symbols>; effects fence; }"
    assert diagnostic_names(ptxspec("list", write_spec(tmp_path, text))) == []


def test_the_specs_know_that_shared_is_shared_cta():
    rows = {row["mnemonic"]: row for row in variants(SPECS / "mbarrier.ptxspec")}
    names = [item["name"] for item in rows["mbarrier.init.shared::cta.b64"]["intrinsics"]]
    assert names == ["llvm.nvvm.mbarrier.init.shared", "llvm.nvvm.mbarrier.init"]
