"""What a spec's operands mean, and how they become the parameters and results of an intrinsic."""

import re

import pytest

from support import (
    field,
    generate,
    one_line,
    ptxspec,
    variants,
    write_spec,
)

B32 = "operand a: b32; operand b: b32;"
# Each is a syntax, and a map from its spellings to the ends of their wrappers' names.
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


def test_absent_operands_drop_out_and_absent_results_are_sinks(expand):
    rows = expand(
        "syntax op d|p, [a, b], c; result d?: b32; result p: pred;"
        "operand a?: ptr; operand b: s32[2] if a; operand c: b64;"
    )
    assert [(row["syntax"], row["c"]) for row in rows] == [
        ("op _|p, c;", "ptx_op"),
        ("op _|p, [a, b], c;", "ptx_op_a"),
        ("op d|p, c;", "ptx_op_d"),
        ("op d|p, [a, b], c;", "ptx_op_d_a"),
    ]


def test_the_declaration_that_applies_says_whether_there_is_a_sink(expand):
    rows = expand(
        "syntax op.<k> x; for k in { .put, .get };"
        "operand x?: b32 if k == .put; result x?: b32 if k == .get;"
    )
    assert field(rows, "syntax") == ["op.put;", "op.put x;", "op.get _;", "op.get x;"]


def test_an_operand_may_be_optional_for_some_variants_only(expand):
    rows = expand(
        "syntax op.<k> n; for k in { .must, .may, .never };"
        "operand n: u32 if k == .must; operand n?: u32 if k == .may;"
    )
    assert field(rows, "c") == ["ptx_op_must", "ptx_op_may", "ptx_op_may_n", "ptx_op_never"]


def test_a_literal_float_may_be_negative(expand):
    (row,) = expand("syntax op -1.0;")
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


def test_bindings_and_constants(expand):
    rows = expand(
        "syntax op::x.<m?>; for m in { .on n = 7 }; intrinsic;"
        'intrinsic "flags"(given: pred = m, n: b32 = m.n);'
    )
    assert [(each["name"], each["constants"]) for row in rows for each in row["intrinsics"]] == [
        ("llvm.nvvm.op_x", {}),
        ("llvm.nvvm.flags", {"given": 0, "n": 0}),
        ("llvm.nvvm.op_x.on", {}),
        ("llvm.nvvm.flags", {"given": 1, "n": 7}),
    ]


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
    ("effects", "declaration"),
    [
        ("fence, reads p", "Intrinsic<[],[llvm_ptr_ty],[IntrNoCallback]>"),
        ("fence, convergent", "Intrinsic<[],[llvm_ptr_ty],[IntrConvergent,IntrNoCallback]>"),
        ("pure", "DefaultAttrsIntrinsic<[],[llvm_ptr_ty],[IntrNoMem,IntrSpeculatable]>"),
        ("state", "Intrinsic<[],[llvm_ptr_ty],[IntrInaccessibleMemOnly,IntrNoCallback]>"),
        (
            "reads p",
            "Intrinsic<[],[llvm_ptr_ty],[IntrArgMemOnly,IntrNoCallback,ReadOnly<ArgIndex<0>>]>",
        ),
        (
            "reads p, writes p, state",
            "Intrinsic<[],[llvm_ptr_ty],[IntrInaccessibleMemOrArgMemOnly,IntrNoCallback]>",
        ),
    ],
)
def test_memory_effects_give_the_class_and_properties(tmp_path, effects, declaration):
    spec = write_spec(
        tmp_path, f"form f {{ syntax op [p]; operand p: ptr; effects {effects}; intrinsic; }}"
    )
    text = (generate(tmp_path, "--flat", spec) / "td" / "sample.intrinsics.td").read_text()
    assert f"defint_nvvm_op:{declaration};" in re.sub(r"\s", "", text)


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
def test_other_effects_and_ranges_give_properties(tmp_path, body, properties):
    spec = write_spec(tmp_path, f"form f {{ {body} intrinsic; }}")
    text = (
        generate(tmp_path, "--emit", "intrinsics", spec) / "td/sample.intrinsics.td"
    ).read_text()
    assert f"[{properties}]" in one_line(text)


def test_plain_ir_gets_its_operands_types(expand):
    (row,) = expand(
        "syntax op.shared d, [p]; result d: f64; operand p: ptr(.shared);"
        'ir "%x = load $d, $p %p;%d = fneg $d %x";'
    )
    assert row["ir"] == "%x = load double, ptr addrspace(3) %p\n%d = fneg double %x"
