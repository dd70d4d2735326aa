"""Proves specs/ with the real tools. tests/CMakeLists.txt makes a CTest test of each case."""

import re

import pytest

from support import SPECS, conda_prefix, llvm_tool, missing, ptxspec, run, tool

FAMILIES = [
    path.stem
    for path in sorted(SPECS.glob("*.ptxspec"))
    if re.search(r"^form ", path.read_text(encoding="utf-8"), re.M)
]


def prove(checks, spec):
    """With a ptxas other than 13.2 the checks still run, but the test counts as skipped."""
    llvm_tool("llc")
    tool("nvcc")
    is_strict = re.search(r"release 13\.2\b", run(tool("ptxas"), "--version").stdout)
    flags = ["--strict", "--nvrtc", conda_prefix("nvrtc-13.4")] if is_strict else []
    result = ptxspec("verify", "--with", checks, *flags, spec)
    print(result.stdout)
    assert "did not run" not in result.stdout
    if not is_strict:
        missing("ptxas 13.2, which the strict check of minimum versions and targets needs,")
    assert "warning" not in result.stderr


@pytest.mark.parametrize("family", FAMILIES)
def test_ptxas_and_llvm_agree(family):
    prove("ptxas,llvm", SPECS / f"{family}.ptxspec")


def test_the_wrappers_compile_and_the_docs_build():
    """The compilers and Sphinx start slowly, so all the families share one run of them."""
    prove("cc,docs", SPECS)
