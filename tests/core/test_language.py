"""What each part of the language means, against results that are written out here."""

import re

import pytest

from support import SPECS, generate, ptxspec, variants, write_spec


@pytest.fixture
def expand(tmp_path):
    def expand_form(body, before=""):
        return variants(write_spec(tmp_path, f"{before} form f {{ effects fence; {body} }}"))

    return expand_form


def field(rows, name):
    return [row[name] for row in rows]


def test_the_product_follows_the_syntax_with_absent_first(expand):
    rows = expand("syntax op.<a?>.<b>; for b in { .x, .y }; for a in { .p::q };")
    assert field(rows, "mnemonic") == ["op.x", "op.y", "op.p::q.x", "op.p::q.y"]
    assert field(rows, "c")[2] == "ptx_op_p_q_x"


def test_a_mnemonic_breaks_before_a_dot_and_may_start_with_a_hole(expand):
    rows = expand("syntax <a?>.op // remark\n  .one\n .two x; for a in { .pre }; operand x: b32;")
    assert field(rows, "syntax") == ["op.one.two x;", "pre.op.one.two x;"]


def test_tuples_ranges_and_other_sets(expand):
    assert field(expand("syntax op.<a>.<b?>; for a, b in { (.p, .x), (.p, .y) };"), "c") == [
        "ptx_op_p",
        "ptx_op_p_x",
        "ptx_op_p_y",
    ]
    assert field(expand("syntax op <n>; for n in -2..5 step 3;"), "syntax") == [
        "op -2;",
        "op 1;",
        "op 4;",
    ]
    assert field(expand("syntax op.<a>; for a in s;", "set s { .x; }"), "mnemonic") == ["op.x"]


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("v", "zero one two bare"),
        ("not v", "none"),
        ("v.n", "zero one two"),
        ("v.n == 0", "zero"),
        ("v.n != 0", "none one two bare"),
        ("v.n < 1", "none zero bare"),
        ("v.n + 2 * 3 == 8", "two"),
        ("(v.n + 2) * 3 == 9", "one"),
        ("7 / 2 - -v.n == 4", "one"),
        ("v in {.one, .bare}", "one bare"),
        ("not v in {.one, .bare}", "none zero two"),
        ("v.n in 1..2", "one two"),
        ('v.s == "a\\"b"', "two"),
        ("v == .one or v == .two and v.n == 0", "one"),
        ("v == .one if v.n > 0", "none zero one bare"),
    ],
)
def test_expressions_and_absence(expand, condition, kept):
    rows = expand(
        "syntax none.<v?>;"
        'for v in { .zero n = 0, .one n = 1, .two n = 2 s = "a\\"b", .bare };'
        f"where {condition};"
    )
    assert " ".join(name.split(".")[-1] for name in field(rows, "mnemonic")) == kept


def test_let_takes_the_first_that_applies(expand):
    rows = expand(
        "syntax op.<t>.<suffix> x; for t in { .f16, .f32, .u32 };"
        'let suffix = .noftz if t == .f16; let suffix = "rn" if t != .u32;'
        "let width = 2 if suffix; let width = 4; operand x: b32[width];"
    )
    assert field(rows, "mnemonic") == ["op.f16.noftz", "op.f32.rn", "op.u32"]
    assert [row["operands"][0]["type"] for row in rows] == ["b32[2]", "b32[2]", "b32[4]"]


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


def test_an_optional_variable_over_a_range_or_another_set(expand):
    rows = expand(
        "syntax op.<n?>.<a?>; for n in 2..4 step 2; for a in s;",
        "set s { .x; } set a { .y; .x; }",
    )
    assert field(rows, "mnemonic") == ["op", "op.x", "op.2", "op.2.x", "op.4", "op.4.x"]


def test_an_operand_may_be_optional_for_some_variants_only(expand):
    rows = expand(
        "syntax op.<k> n; for k in { .must, .may, .never };"
        "operand n: u32 if k == .must; operand n?: u32 if k == .may;"
    )
    assert field(rows, "c") == ["ptx_op_must", "ptx_op_may", "ptx_op_may_n", "ptx_op_never"]


@pytest.mark.parametrize(
    ("requirement", "targets"),
    [
        ("sm_90a", {"sm_90a": "8.0"}),
        (
            "ptx 8.7 and sm_100f",
            {
                "sm_100a": "8.7",
                "sm_100f": "8.8",
                "sm_103a": "8.8",
                "sm_103f": "8.8",
                "sm_107a": "9.4",
                "sm_107f": "9.4",
            },
        ),
        ("sm_101f", {"sm_101a": "8.6", "sm_101f": "8.8", "sm_110a": "9.0", "sm_110f": "9.0"}),
        ("sm_121", {"sm_121": "8.8", "sm_121a": "8.8", "sm_121f": "8.8"}),
        ("sm_90a and ptx 8.3 or sm_120a", {"sm_90a": "8.3", "sm_120a": "8.7"}),
        ("ptx 9.0 and (sm_90a or sm_120a)", {"sm_90a": "9.0", "sm_120a": "9.0"}),
    ],
)
def test_requirements(expand, requirement, targets):
    assert expand(f"syntax op; requires {requirement};")[0]["targets"] == targets


def test_a_listed_value_keeps_its_set_s_columns_and_requirement(expand):
    (row,) = expand(
        "syntax op.<s.a>.<s.b>; for s in { .x b = 2 requires ptx 8.4 };",
        "set s { .x a = 1 requires sm_90a; .y; }",
    )
    assert (row["mnemonic"], row["targets"]) == ("op.1.2", {"sm_90a": "8.4"})


def test_keywords_are_names_away_from_a_statement_s_start(expand):
    (row,) = expand(
        "syntax op.<form> doc; for form in { .a set = 1 }; operand doc: b32;"
        "let where = form.set; where 1 in {where};"
    )
    assert row["syntax"] == "op.a doc;"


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
def test_derived_properties(tmp_path, effects, declaration):
    spec = write_spec(
        tmp_path, f"form f {{ syntax op [p]; operand p: ptr; effects {effects}; intrinsic; }}"
    )
    text = (generate(tmp_path, "--flat", spec) / "td" / "sample.intrinsics.td").read_text()
    assert f"defint_nvvm_op:{declaration};" in re.sub(r"\s", "", text)


def test_an_include_is_found_beside_the_file_before_the_built_in_one(tmp_path):
    spec = write_spec(
        tmp_path, 'include "sets.ptxspec"; form f { syntax op.<scope>; effects fence; }'
    )
    assert field(variants(spec), "mnemonic") == ["op.cta", "op.cluster", "op.gpu", "op.sys"]
    write_spec(tmp_path, 'include "deeper/more.ptxspec";', "sets")
    write_spec(
        tmp_path / "deeper", "set scope { .mine; } form g { syntax no; effects fence; }", "more"
    )
    assert field(variants(spec), "mnemonic") == ["op.mine"]


def test_a_new_target_needs_only_a_spec(tmp_path):
    targets = (SPECS / "targets.ptxspec").read_text(encoding="utf-8")
    targets = targets.replace("8.8;\n}", "8.8;\n  .sm_130 sm = 130 requires ptx 10.0;\n}")
    write_spec(tmp_path, targets.replace("= 24;\n}", "= 24; .10.0;\n}"), "targets")
    write_spec(tmp_path, "form f { syntax op; effects fence; requires sm_130; }")
    assert variants(tmp_path)[0]["targets"] == {"sm_130": "10.0"}


def test_a_spec_in_place_of_the_targets_must_have_them(tmp_path):
    result = ptxspec("list", write_spec(tmp_path, "set x { .y; }", "targets"), status=1)
    assert "needs a set 'ptx_versions'" in result.stderr


def test_the_fences_are_the_manual_s():
    rows = variants(SPECS / "fence.ptxspec")
    names = {binding["name"] for row in rows for binding in row["intrinsics"]}
    assert (len(rows), len(names), sum(row["ir"] is not None for row in rows)) == (58, 43, 20)
