"""Proves every intrinsic of specs/ with LLVM, and builds its docs."""

from proof import prove_specs


def test_llvm_and_sphinx_agree_with_the_specs():
    prove_specs("llvm,docs")
