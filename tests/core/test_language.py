"""What variables, conditions, requirements, synonyms, options and includes mean in a spec."""

import pytest

from support import SPECS, diagnostic_names, field, ptxspec, variants, write_spec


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


def test_a_variable_compared_with_a_condition_is_true_when_present(expand):
    rows = expand("syntax op.<a?>.<n>; for a in { .a }; for n in 1..2; where a == (n == 1);")
    assert field(rows, "mnemonic") == ["op.2", "op.a.1"]


def test_remainders_not_in_and_comparisons_of_conditions(expand):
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


def test_let_takes_the_first_that_applies(expand):
    rows = expand(
        "syntax op.<t>.<suffix> x; for t in { .f16, .f32, .u32 };"
        'let suffix = .noftz if t == .f16; let suffix = "rn" if t != .u32;'
        "let width = 2 if suffix; let width = 4; operand x: b32[width];"
    )
    assert field(rows, "mnemonic") == ["op.f16.noftz", "op.f32.rn", "op.u32"]
    assert [row["operands"][0]["type"] for row in rows] == ["b32[2]", "b32[2]", "b32[4]"]


def test_an_optional_variable_over_a_range_or_another_set(expand):
    rows = expand(
        "syntax op.<n?>.<a?>; for n in 2..4 step 2; for a in s;",
        "set s { .x; } set a { .y; .x; }",
    )
    assert field(rows, "mnemonic") == ["op", "op.x", "op.2", "op.2.x", "op.4", "op.4.x"]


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
    # Reading back what ptxspec prints gives the same availability.
    (again,) = expand(f"syntax op; requires {row['requires']}; withdrawn {row['withdrawn']};")
    assert (again["targets"], again["last_versions"]) == (row["targets"], last)


def test_a_withdrawal_on_all_targets_adds_no_clause_to_the_requirement(expand):
    (row,) = expand("syntax op; requires ptx 6.0 and sm_70; withdrawn ptx 6.3;")
    assert (row["requires"], row["withdrawn"]) == ("ptx 6.0 and sm_70", "ptx 6.3 and sm_10")


def test_a_listed_value_keeps_the_columns_and_requirement_from_its_set(expand):
    (row,) = expand(
        "syntax op.<s.a>.<s.b>; for s in { .x b = 2 requires ptx 8.4 };",
        "set s { .x a = 1 requires sm_90a; .y; }",
    )
    assert (row["mnemonic"], row["targets"]) == ("op.1.2", {"sm_90a": "8.4"})


def test_a_keyword_is_reserved_only_at_the_start_of_a_statement(expand):
    (row,) = expand(
        "syntax op.<form> doc; for form in { .a set = 1 }; operand doc: b32;"
        "let where = form.set; where 1 in {where};"
    )
    assert row["syntax"] == "op.a doc;"


def test_an_operand_may_be_named_like_a_keyword(expand):
    words = "inout option default synonym withdrawn accepted wrapper declared despite record since"
    declarations = "".join(f"operand {word}: b32;" for word in words.split())
    (row,) = expand(f"syntax op {{{words.replace(' ', ', ')}}}; {declarations}")
    assert len(row["operands"]) == 11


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


def test_mbarrier_treats_shared_cta_as_a_synonym_of_shared():
    rows = {row["mnemonic"]: row for row in variants(SPECS / "mbarrier.ptxspec")}
    names = [item["name"] for item in rows["mbarrier.init.shared::cta.b64"]["intrinsics"]]
    assert names == ["llvm.nvvm.mbarrier.init.shared", "llvm.nvvm.mbarrier.init"]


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


def test_a_spec_may_have_its_own_set_named_ptx_symbols(tmp_path):
    """The first release's prelude has no such set, so a spec for it may use the name."""
    text = "set ptx_symbols { .a; } form f { syntax op.<ptx_symbols>; effects fence; }"
    assert diagnostic_names(ptxspec("list", write_spec(tmp_path, text))) == []


def test_a_new_target_needs_only_a_spec(tmp_path):
    targets = (SPECS / "targets.ptxspec").read_text(encoding="utf-8")
    targets = targets.replace("8.8;\n}", "8.8;\n  .sm_130 sm = 130 requires ptx 10.0;\n}")
    write_spec(tmp_path, targets.replace("= 24;\n}", "= 24; .10.0;\n}"), "targets")
    write_spec(tmp_path, "form f { syntax op; effects fence; requires sm_130; }")
    assert variants(tmp_path)[0]["targets"] == {"sm_130": "10.0"}


def test_a_replacement_for_the_targets_must_have_their_sets(tmp_path):
    result = ptxspec("list", write_spec(tmp_path, "set x { .y; }", "targets"), status=1)
    assert set(diagnostic_names(result)) == {"invalid-prelude"}
    assert "needs a set 'ptx_versions'" in result.stderr


def test_the_fence_spec_has_as_many_variants_as_the_manual():
    rows = variants(SPECS / "fence.ptxspec")
    names = {binding["name"] for row in rows for binding in row["intrinsics"]}
    assert (len(rows), len(names), sum(row["ir"] is not None for row in rows)) == (58, 43, 20)
