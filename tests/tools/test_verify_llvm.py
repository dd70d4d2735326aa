"""The `llvm` check of verify on the fences, and the lit suite that it leaves with --keep."""

import re

import pytest

from planting import verify
from standin import filter_program
from support import (
    SPECS,
    conda_ptxas,
    llvm_tool,
    run,
    tool,
)

COPY_FENCE = "tensormap-cp-fenceproxy-global-shared-tensormap-generic-release-sync-aligned"
# The tests of the fences that LLVM 22 lacks, with the number of fences in each.
NEW_TESTS = {
    f"fence/{COPY_FENCE}-sm90-ptx83.ll": 4,
    "fence/membar-sm20-ptx32-2.ll": 3,
    "fence/membar-sm90-ptx78.ll": 1,
}


@pytest.fixture(scope="module")
def kept(tmp_path_factory):
    return tmp_path_factory.mktemp("with space") / "kept"


@pytest.fixture(scope="module")
def fences(kept):
    tool("ptxas")
    llvm_tool("lit")
    return verify("--with", "llvm", "--strict", "--keep", kept, SPECS / "fence.ptxspec")


def test_fence_records_equal_llvms(fences):
    records = fences.row("llvm", "records")
    assert (records["proven"], records["failed"]) == (25, 0)
    assert fences.row("llvm", "new-names")["proven"] == 5
    assert fences.faults() == []


def test_each_fence_test_runs_and_is_assembled(fences, kept):
    written = {f"fence/{path.name}" for path in (kept / "out/test/fence").iterdir()}
    assert set(fences.row("llvm", "filter")["items"]) == set(NEW_TESTS)
    assert set(fences.row("llvm", "llc")["items"]) == written - set(NEW_TESTS)
    assert fences.row("llvm", "ptxas-lines")["proven"] == len(written)
    assert len(list(kept.glob("llvm/lit/fence/Output/*.cubin"))) == len(written)


def test_lit_alone_calls_missing_intrinsics_unsupported(fences, kept):
    tests = kept / "out" / "test"
    before = sorted(tests.rglob("*"))
    chosen = [tests / name for name in (*NEW_TESTS, "fence/membar-sm20-ptx32.ll")]
    printed = run(llvm_tool("lit"), *chosen).stdout
    assert set(re.findall(r"^UNSUPPORTED: NVPTX :: (\S+)", printed, re.M)) == set(NEW_TESTS)
    assert "Passed on llc: 1; through the filter: 0" in printed
    assert "ptxas lines that ran: 1 of 1" in printed
    assert sorted(tests.rglob("*")) == before


def test_lit_reports_when_no_ptxas_line_ran(fences, kept):
    test = kept / "out/test/fence/membar-sm20-ptx32.ll"
    assert "ptxas lines that ran: 0 of 1" in run(llvm_tool("lit"), "-Dptxas=", test).stdout


def test_lit_finds_the_versions_of_a_ptxas_that_cannot_list_them(fences, kept):
    ptxas = conda_ptxas("ptxas-12.9")
    test = kept / "out/test/fence/thread-fence-ir-sm90-ptx86.ll"
    assert "ptxas lines that ran: 1 of 1" in run(llvm_tool("lit"), f"-Dptxas={ptxas}", test).stdout


@pytest.mark.parametrize(("target", "ptx"), [("sm_90", 83), ("sm_100a", 86)])
def test_new_fences_assemble(fences, kept, tmp_path, target, ptx):
    index = kept / "llvm/selection/index"
    llc = (filter_program(), f"--index={index}", f"--llc={llvm_tool('llc')}", "-mtriple=nvptx64")
    for name, count in NEW_TESTS.items():
        module = (kept / "out" / "test" / name).read_text()
        code = run(*llc, f"-mcpu={target}", f"-mattr=+ptx{ptx}", input=module).stdout
        found = re.findall(r"^\s*(tensormap\.cp_fenceproxy|membar|fence)\.", code, re.M)
        assert len(found) == count
        run(tool("ptxas"), "-c", f"-arch={target}", "-", "-o", tmp_path / "a.cubin", input=code)
