"""On seeded random forms, every kind of operand goes through the outputs that LLVM reads."""

import re
from types import SimpleNamespace

import pytest

from planting import verify
from random_operands import random_operand_spec
from support import llvm_tool, tool, variants, write_spec

FORMS = 40


@pytest.fixture(scope="module", params=[1, 2])
def case(request, tmp_path_factory):
    text, expected = random_operand_spec(request.param, FORMS)
    spec = write_spec(tmp_path_factory.mktemp("random"), text)
    return SimpleNamespace(spec=spec, pairs=list(zip(variants(spec), expected, strict=True)))


def test_the_syntax_is_kept(case):
    for row, expected in case.pairs:
        assert row["syntax"] == expected.syntax


def test_the_constraints_give_each_direction(case):
    for row, expected in case.pairs:
        # LLVM has no `+`: the output is repeated as an input, by its number.
        ties = [str(i) for i, each in enumerate(expected.constraints) if each[0] == "+"]
        wanted = [each.replace("+", "=") for each in expected.constraints]
        assert row["asm"]["constraints"].split(",") == [*wanted, *ties, "~{memory}"]


def test_the_intrinsic_has_the_listed_types(case):
    for row, expected in case.pairs:
        result, arguments = re.fullmatch(
            r"(?:%\S+ = )?call (.*) @[\w.]+\((.*)\)", row["intrinsics"][0]["call"]
        ).groups()
        assert re.sub(r" [%\w.]+(?=,|$)", "", arguments) == ", ".join(expected.parameters)
        assert result.strip("{ }") == (", ".join(expected.results) or "void")


def test_llvm_takes_the_declarations_and_selects_each_form(case):
    llvm_tool("llc")
    tool("ptxas")
    verdict = verify("--with", "llvm", "--strict", case.spec, status=1)
    assert verdict.faults_before_ptxas() == []
    for name in ["declarations", "new-names", "selection"]:
        assert verdict.row("llvm", name)["proven"] >= FORMS
    assert verdict.row("llvm", "ptxas-lines")["failed"] == FORMS
