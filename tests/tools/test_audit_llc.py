"""`audit` checks LLVM 22's llc against ptxas. Each finding's own RUN lines confirm it."""

import os
import re
from itertools import product
from typing import NamedTuple

import pytest

from support import conda_ptxas, diagnostic_names, llvm_folder, ptxspec, run

BF16 = ("bf16", "bf16x2")
FMA = ("ftz", "ftz.relu", "ftz.sat", "sat")
MIN_MAX = ("ftz", "ftz.nan", "ftz.xorsign.abs", "ftz.nan.xorsign.abs")
GEOMETRIES = ("1d", "1d.array", "2d", "2d.array", "3d")
NARROW = ("i8", "i16", "v2i8", "v2i16", "v4i8", "v4i16")

NOT_SELECTABLE = {
    "bf2h.rn",
    "bf2h.rn.ftz",
    "texsurf.handle",
    *(f"fma.rn.{how}.bf16x2" for how in FMA),
    *(".".join(words) for words in product(("fmin", "fmax"), MIN_MAX, BF16)),
}
ILLEGAL = {
    "lg2.approx.d",
    *(f"fma.rn.{how}.bf16" for how in FMA),
    *(f"sust.p.{geometry}.{kind}.trap" for geometry, kind in product(GEOMETRIES, NARROW)),
}
PRODUCT, STORE = "mma.m8n8k4.row.col.f64", "wmma.m8n8k4.store.d.row.f64"
EXPECTED = {
    "not-selectable": NOT_SELECTABLE,
    # Only the atomic's overload for f16 is illegal.
    "illegal-ptx": {*ILLEGAL, "atomic.add.gen.f.cta"},
    "not-assembled": {"tex.1d.array.v4f32.f32"},
    "target-lacks": {"f2bf16.rn", "tex.1d.array.v4f32.f32"},
    "version-lacks": {"rsqrt.approx.ftz.d", "tex.1d.array.v4f32.f32"},
    "not-convergent": {PRODUCT, STORE},
}
# These must draw no finding, although each is hard to call: it needs a symbol, a certain
# constant or an unusual target, or it prints nothing.
SOUND = (
    "reflect,texsurf.handle.internal,discard.L2,applypriority.L2.*,compiler.warn,"
    "wgmma.fence.*,shfl.up.i32,lg2.approx.f,ldmatrix.sync.aligned.m8n8.x1.b16"
)


class Finding(NamedTuple):
    intrinsic: str
    message: str
    name: str
    test: str


def audit(*arguments, **options):
    tools = ("--llvm-bin", llvm_folder("bindir"), "--ptxas", conda_ptxas())
    return ptxspec("audit", *tools, *arguments, **options)


def read_findings(text):
    pattern = r"^llvm\.nvvm\.(\S+): (.*) \[([a-z-]+)\]\n((?:    .*\n)+)"
    assert re.sub(pattern, "", text, flags=re.M) == ""
    return [Finding(*match) for match in re.findall(pattern, text, re.M)]


def first_failure(finding, folder):
    """The first RUN line that fails, and its result."""
    source = folder / "finding.ll"
    source.write_text(finding.test)
    path = f"{llvm_folder('bindir')}:{conda_ptxas().parent}:{os.environ['PATH']}"
    for line in re.findall(r"; RUN: (.*)", finding.test):
        command = line.replace("%s", source.name).replace("%t", "out")
        environment = {"PATH": path, "LLVM_DISABLE_SYMBOLIZATION": "1"}
        result = run("sh", "-c", command, status=None, cwd=folder, env=environment)
        if result.returncode:
            return line, result
    pytest.fail(f"nothing fails for {finding}")


def confirm(finding, folder):
    line, result = first_failure(finding, folder)
    tool, words = {
        "not-selectable": ("llc", "Cannot select"),
        "illegal-ptx": ("ptxas", finding.message.split("refuses: ")[-1].split("; ")[0]),
        "not-assembled": ("ptxas", "Segmentation fault"),
        "target-lacks": ("ptxas", "error"),
        "version-lacks": ("ptxas", "error"),
        "not-convergent": ("opt", "CHECK-NOT: excluded string found"),
    }[finding.name]
    crash = "Segmentation fault" if result.returncode == -11 else ""
    assert line.startswith(tool) and words in result.stderr + crash, (finding, result.stderr)


@pytest.fixture(scope="module")
def findings():
    names = sorted(set().union(*EXPECTED.values()))
    result = audit("--only", ",".join([*names, SOUND]), status=1)
    assert diagnostic_names(result) == ["audit-summary"]
    return read_findings(result.stdout)


def test_it_finds_the_known_defects_and_no_other(findings):
    found = {}
    for each in findings:
        found.setdefault(each.name, set()).add(each.intrinsic)
    assert found == EXPECTED


def test_the_run_lines_of_each_finding_reproduce_it(findings, tmp_path):
    for finding in findings:
        confirm(finding, tmp_path)


def test_a_finding_states_what_ptxas_needs(findings):
    assert [each.message for each in findings if each.intrinsic == "f2bf16.rn"] == [
        "llc prints `cvt.rn.bf16.f32 %rs1, %r1;` for sm_75 at PTX 9.0, "
        "but ptxas needs ptx 7.0 and sm_80"
    ]


def test_a_convergent_call_passes_the_test_of_convergence(findings, tmp_path):
    """This shows that the test fails because of the missing property, not for every call."""
    (store,) = [each for each in findings if each.intrinsic == STORE]
    test = re.sub(r"(call void @llvm.*)", r"\1 convergent", store.test)
    with pytest.raises(pytest.fail.Exception, match="nothing fails"):
        first_failure(store._replace(test=test), tmp_path)


def test_no_finding_is_success():
    result = audit("--only", "llvm.nvvm.membar.gl")
    assert result.stdout == ""
    assert "0 findings in 1 intrinsic of llc 22" in result.stderr
