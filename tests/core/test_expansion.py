"""Each `where` is applied early, and a look-up expands only the forms that it needs."""

import itertools
import random

import pytest

from support import diagnostic_names, ptxspec, variants, write_spec


def form(body, name="f", holes="<a>.<b>"):
    return f"form {name} {{ syntax {name}.{holes}; effects fence; {body} }}\n"


def mnemonics(folder, text):
    return [row["mnemonic"] for row in variants(write_spec(folder, text))]


def refusal(folder, text):
    return ptxspec("list", write_spec(folder, text), status=1)


@pytest.mark.parametrize(
    "conditions",
    [
        "where a == 7; where b == a + 1; where c == b + 1;",
        "where c == 9; where b == 8; where a == 7;",
        "where c == 9 and b == 8 and a == 7;",
        "let x = a; let y = x + b; where x == 7; where y == 15; where c == 9 if y;",
    ],
)
def test_a_where_skips_the_later_variables(tmp_path, conditions):
    loops = "for a in 1..9000; for b in 1..9000; for c in 1..9000;"
    assert mnemonics(tmp_path, form(loops + conditions, holes="<a>.<b>.<c>")) == ["f.7.8.9"]


@pytest.mark.parametrize(
    "conditions",
    [
        "for a in 0..1; where a * b > 0; where 8 / a > 1;",
        "for a in 0..1; where 8 / a > 1; where a * b > 0;",
        "for a in 0..1; where a * b > 0 and 8 / a > 1;",
        "for a in 0..1; let q = 8 / a; where a * b > 0; where q > 1; where q + q > 2;",
        "for a in { .x, 1 }; where a != .x or b == 9; where a < 2;",
        f"for a in 1..2; where a * b < 2 * b; where a * {2**62} > 0;",
    ],
)
def test_a_where_guards_one_that_is_tested_before_it(tmp_path, conditions):
    assert mnemonics(tmp_path, form("for b in 1..2;" + conditions)) == ["f.1.1", "f.1.2"]


@pytest.mark.parametrize(
    "conditions",
    [
        "where b == 2; where 8 / a > 1;",
        "let q = 8 / a; where b == 2; where q > 1;",
        "let q = 8 / a; where q > 1 if b == 1; where a + b > 1;",
    ],
)
def test_an_error_that_nothing_guards_is_reported(tmp_path, conditions):
    result = refusal(tmp_path, form("for a in 0..1; for b in 1..2;" + conditions))
    assert diagnostic_names(result) == ["division-by-zero"]


def test_random_conditions_keep_what_python_keeps(tmp_path):
    rng = random.Random(1)
    text, expected = "", []
    for number in range(100):
        derived = " + ".join(rng.choices("abc1", k=2))
        conditions = [
            f" {rng.choice(['and', 'or'])} ".join(
                f"{rng.choice('abcx')} {rng.choice(['<=', '!=', '>'])} {rng.choice('abcx12')}"
                for _ in range(rng.randint(1, 2))
            )
            for _ in range(rng.randint(1, 3))
        ]
        kept = [
            f"f{number}.{a}.{b}.{c}"
            for a, b, c in itertools.product(range(4), repeat=3)
            for values in [{"a": a, "b": b, "c": c}]
            if all(eval(each, {"x": eval(derived, values), **values}) for each in conditions)
        ]
        if kept:
            body = f"for c in 0..3; for b in 0..3; for a in 0..3; let x = {derived};"
            body += "".join(f"where {each};" for each in conditions)
            text += form(body, f"f{number}", "<a>.<b>.<c>")
            expected += kept
    assert len(expected) > 1000
    assert mnemonics(tmp_path, text) == expected


@pytest.mark.parametrize("sizes", list(itertools.permutations([1, 400, 700])))
@pytest.mark.parametrize(("scale", "where"), [(1000, ""), (8000, "where a + b == 2;")])
def test_a_refusal_names_the_costliest_form(tmp_path, sizes, scale, where):
    text = "".join(form(f"for a in 1..{n}; for b in 1..{scale}; {where}", f"f{n}") for n in sizes)
    result = refusal(tmp_path, text)
    assert diagnostic_names(result) == ["limit"]
    assert f"sample.ptxspec:{sizes.index(700) + 1}:6: error" in result.stderr
    assert f"the form 'f700' has the most, with {700 * scale}\n" in result.stderr


FAULTY = "form faulty { syntax faulty.<n>; for n in 0..1; where 1 / n; effects fence; }"
NAMED = """
form one {
  syntax one.<a>.z; for a in { .x, .y }; effects fence;
  intrinsic "other.<a>" { builtin; renamed "former.<a>"; }
}
form holed { syntax <op>.z; for op in { .up, .down }; effects fence; }
form joined { syntax jo.<a?>in; for a in { .x }; effects fence; }
form plain { syntax plain; effects fence; ir "fence seq_cst"; }
"""


@pytest.mark.parametrize(
    ("name", "syntax"),
    [
        ("one.x.z", "one.x.z;"),
        ("@p one.z.y;", "one.y.z;"),
        ("PTX_ONE_X_Z", "one.x.z;"),
        ("call void @llvm.nvvm.other.y()", "one.y.z;"),
        ("llvm.nvvm.former.y", "one.y.z;"),
        ("int_nvvm_other_x", "one.x.z;"),
        ("__nvvm_other_x", "one.x.z;"),
        ("down.z", "down.z;"),
        ("join", "join;"),
        (" fence seq_cst", "plain;"),
    ],
)
def test_explain_skips_a_form_that_cannot_match(tmp_path, name, syntax):
    result = ptxspec("explain", name, write_spec(tmp_path, NAMED + FAULTY))
    assert syntax in result.stdout.splitlines()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("one.x*", ["one.x.z"]),
        ("o?e.x*", ["one.x.z"]),
        ("o\\ne.x*", ["one.x.z"]),
        ("ptx_on*", ["one.x.z", "one.y.z"]),
        ("llvm.nvvm.former.[y]", ["one.y.z"]),
        ("u*", ["up.z"]),
    ],
)
def test_list_skips_a_form_that_cannot_match(tmp_path, pattern, expected):
    rows = variants("--name", pattern, write_spec(tmp_path, NAMED + FAULTY))
    assert [row["mnemonic"] for row in rows] == expected


@pytest.mark.parametrize("pattern", ["ther.x", "*.x", "llvm.*.x", "pt?_one_x_z"])
def test_a_pattern_that_fixes_no_first_word_finds_its_variant(tmp_path, pattern):
    rows = variants("--name", pattern, write_spec(tmp_path, NAMED))
    assert [row["mnemonic"] for row in rows] == ["one.x.z"]


@pytest.mark.parametrize(
    ("name", "extra", "error"),
    [
        ("faulty.1", FAULTY, "division-by-zero"),
        ("nothing", FAULTY, "division-by-zero"),
        ("one.x.z", "form typo { syntax typo.<n>; effects fence; }", "unknown-name"),
    ],
)
def test_explain_still_reports_errors(tmp_path, name, extra, error):
    result = ptxspec("explain", name, write_spec(tmp_path, NAMED + extra), status=1)
    assert diagnostic_names(result) == [error]


def test_explain_sees_every_form_that_binds_the_intrinsic(tmp_path):
    text = "".join(
        f"form {name} {{ syntax {name} [p]; operand p: ptr({space}); effects reads p;"
        ' intrinsic "touch"; }'
        for name, space in [("near", ".shared"), ("far", ".global")]
    )
    assert "@llvm.nvvm.touch.p3(" in ptxspec("explain", "near", write_spec(tmp_path, text)).stdout
