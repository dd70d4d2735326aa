"""Runs `verify` on all of specs/. Each check takes minutes, so each is a CTest test."""

import re

from support import SPECS, llvm_tool, missing, ptxspec, run, tool


def prove_specs(checks):
    llvm_tool("llc")
    tool("nvcc")
    is_strict = re.search(r"release 13\.2\b", run(tool("ptxas"), "--version").stdout)
    flags = ["--strict"] if is_strict else []
    report = ptxspec("verify", "--with", checks, *flags, SPECS).stdout
    assert "did not run" not in report, report
    if not is_strict:
        missing("ptxas 13.2, which checks the floors strictly,")
