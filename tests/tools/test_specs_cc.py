"""Proves every wrapper of specs/ with the compilers."""

from proof import prove_specs


def test_the_compilers_agree_with_the_specs():
    prove_specs("cc")
