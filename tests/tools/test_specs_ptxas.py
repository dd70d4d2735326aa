"""Proves every variant of specs/ with ptxas."""

from proof import prove_specs
from support import SPECS, ptxspec


def test_the_specs_compile_without_a_warning():
    assert ptxspec("list", SPECS).stderr == ""


def test_ptxas_agrees_with_the_specs():
    prove_specs("ptxas")
