"""Each `where` is tested as soon as its variables have values, which must not change the result."""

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
