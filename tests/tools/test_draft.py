"""`ptxspec draft` on real LLVMs. `verify` and `coverage` judge what it prints."""

import json
import os
import re
import shutil

import pytest

from planting import verify
from support import (
    conda_prefix,
    conda_ptxas,
    diagnostic_names,
    llvm_folder,
    one_line,
    ptxspec,
    variants,
    write_spec,
)

# Globs from different families, with the number of LLVM 22's intrinsics that they match.
GLOBS = {
    "llvm.nvvm.shfl.*up.i32*": 4,
    "llvm.nvvm.fabs*": 2,
    "llvm.nvvm.ff.to.e2m1x2.*": 2,
    "llvm.nvvm.read.ptx.sreg.*tid.[xy]": 4,
    "llvm.nvvm.atomic.max.gen.i.cta": 1,
    "llvm.nvvm.suld.3d.v2i[36]?.trap": 2,
    "llvm.nvvm.wmma.m8n8k4.store.d.*": 4,
    "llvm.nvvm.cp.async.bulk.tensor.prefetch.tile.[12]d": 2,
    "llvm.nvvm.setmaxnreg.*,llvm.nvvm.wgmma.wait*": 3,
    "llvm.nvvm.clusterlaunchcontrol.query_cancel.is*": 1,
}
UNDRAFTABLE = {
    "lg2.approx.d": "ptxas refuses: Unexpected instruction types",
    "bf2h.rn": "llc selects it on no target",
    "compiler.warn": "llc prints no instruction",
}


def tools(llvm_bin=None):
    return ("--llvm-bin", llvm_bin or llvm_folder("bindir"), "--ptxas", conda_ptxas())


@pytest.fixture(scope="module")
def drafted():
    return ptxspec("draft", *tools(), ",".join([*GLOBS, *UNDRAFTABLE]))


@pytest.fixture(scope="module")
def spec(drafted, tmp_path_factory):
    return write_spec(tmp_path_factory.mktemp("draft"), drafted.stdout)


def form_with(drafted, words):
    (form,) = [each for each in drafted.stdout.split("\nform ") if words in each]
    return one_line(form)


def test_the_draft_passes_verify_unedited(spec):
    verdict = verify("--with", "ptxas,llvm", *tools(), spec)
    assert verdict.row("llvm", "records")["proven"] == sum(GLOBS.values())
    assert verdict.row("llvm", "llc")["proven"] > 0
    assert verdict.row("ptxas", "reject")["warned"] == 0


def test_spellings_and_requirements_are_those_of_the_ptx_manual(spec):
    found = {row["syntax"]: row["requires"] for row in variants(spec)}
    assert found["shfl.sync.up.b32 d|p, a, b, c, e;"] == "ptx 6.0 and sm_30"
    assert found["abs.bf16x2 d, a;"] == "ptx 7.0 and sm_80"
    assert found["mov.u32 d, %ntid.y;"] == found["abs.f32 d, a;"]
    assert found["suld.b.3d.v2.b64.trap d, [object, {a, b, c, c}];"] == "ptx 3.1 and sm_20"
    assert "abs.ftz.f64 d, a;" not in found


def test_similar_intrinsics_share_a_form(drafted):
    store = form_with(drafted, "m8n8k4.<space?>.f64 [addr], a;")
    assert "syntax wmma.store.d.sync.aligned.<col_row>.m8n8k4.<space?>.f64 [addr], a;" in store
    assert "operand addr: ptr(space);" in store
    assert '"wmma.m8n8k4.store.d.<col_row>.f64"(addr: any, a...)' in store
    assert 'record "wmma.m8n8k4.store.d.f64.<col_row>";' in store


def test_operands_are_traced_to_their_parameters(drafted):
    assert '"shfl.sync.up.i32"(e, a, b, c)' in form_with(drafted, '"shfl.sync.up.i32"')
    assert "withdrawn ptx 6.4 and sm_70;" in form_with(drafted, '"shfl.up.i32"')
    assert "a: imm b32 in 24..256 step 8;" in form_with(drafted, "syntax    setmaxnreg")
    assert "a: imm b64 in 0..2147483647;" in form_with(drafted, "syntax    wgmma")
    assert "b: b64 = _, flag: pred = 0)" in form_with(drafted, "global.tile [addr, a];")
    assert "result d: b8;" in form_with(drafted, "e2m1x2.f32")


def test_each_form_has_todos_for_its_effects_and_its_doc(drafted):
    forms = drafted.stdout.split("\nform ")[1:]
    assert len(forms) > len(GLOBS)
    for form in forms:
        assert re.search(r"// TODO: .*\n  effects ", form) and "TODO: add `doc`" in form


def test_it_names_what_it_cannot_draft(drafted):
    assert diagnostic_names(drafted) == ["not-drafted"] * 3 + ["draft-summary"]
    comments = one_line(drafted.stdout.replace("//", ""))
    for name, reason in UNDRAFTABLE.items():
        for text in (drafted.stderr, comments):
            assert re.search(f"llvm.nvvm.{name} is not drafted: [^:]*{reason}", text)


def test_it_follows_a_forks_own_records(tmp_path):
    """The fork has LLVM 21's programs, with other properties in its headers."""
    installed = conda_prefix("llvm-21")
    (tmp_path / "bin").mkdir()
    for name in ("llc", "llvm-tblgen"):
        (tmp_path / "bin" / name).symlink_to(installed / "bin" / name)
    for folder in ("IR", "CodeGen"):
        shutil.copytree(installed / "include/llvm" / folder, tmp_path / "include/llvm" / folder)
    records = tmp_path / "include/llvm/IR/IntrinsicsNVVM.td"
    records.write_text(records.read_text().replace("IntrNoCallback", "IntrCold"))

    text = ptxspec("draft", *tools(tmp_path / "bin"), "membar.*").stdout
    assert "from LLVM 21." in text and "properties IntrCold;" in text
    arguments = ("--json", "--llvm-bin", tmp_path / "bin", write_spec(tmp_path, text))
    assert json.loads(ptxspec("coverage", *arguments).stdout)["equal"] == 3


def test_nothing_to_draft_prints_no_spec():
    result = ptxspec("draft", *tools(), "compiler.*", status=1)
    assert diagnostic_names(result) == ["not-drafted", "not-drafted", "nothing-drafted"]
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("globs", "name", "words"),
    [
        ([], "usage", "a GLOB must say"),
        (["a", "b"], "usage", "join several with commas"),
        (["membar.gl,membar.ctaa"], "no-match", "did you mean 'membar.cta'?"),
    ],
)
def test_wrong_globs_are_named(globs, name, words):
    result = ptxspec("draft", *tools(), *globs, status=2)
    assert diagnostic_names(result) == [name] and words in result.stderr


def test_missing_tools_are_named():
    bare = {**os.environ, "PATH": "/nonexistent"}
    for arguments, words in [(tools()[:2], "needs ptxas"), (tools()[2:], "needs an LLVM")]:
        result = ptxspec("draft", *arguments, "membar.*", status=2, env=bare)
        assert diagnostic_names(result) == ["tool-missing"] and words in result.stderr
