"""`verify` and `patch` warn of a proposed intrinsic whose instruction LLVM can already emit."""

import re

import pytest

from checkout import Checkout
from planting import verify
from support import SPECS, diagnostic_names, llvm_tool, write_spec

TENSORMAP = """
form replace_dim {
  syntax    tensormap.replace.tile.<field>.<space?>.b1024.b32 [addr], ord, new_val;
  for       field in { .box_dim, .global_dim };
  for       space in { .global, .shared::cta };
  operand   addr: ptr(space);
  operand   ord: imm b32 in 0..4;
  operand   new_val: b32;
  requires  ptx 8.3 and (sm_90a or sm_100f or sm_101f or sm_120f);
  effects   writes addr;
  intrinsic { proposed; }
}
"""
FILL_MODE = (
    "syntax tensormap.replace.tile.fill_mode.global.b1024.b32 [a], n; operand a: ptr(.global);"
)
VECTOR = "result d: b32[2]; operand a: ptr(.shared);"


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return Checkout(tmp_path_factory.mktemp("tree") / "tree", "22", "")


def test_verify_warns_once_for_a_statement_and_still_passes(tmp_path):
    llvm_tool("llc")
    verdict = verify("--strict", "--with", "llvm", write_spec(tmp_path, TENSORMAP))
    (warning,) = verdict.faults()
    assert (warning["severity"], warning["line"]) == ("warning", 10)
    verdict.expect("needless-proposal", "LLVM 22", "'llvm.nvvm.tensormap.replace.box.dim'")


@pytest.mark.parametrize(
    ("flags", "names"),
    [([], ["needless-proposal"]), (["--llvm", "21"], []), (["--only", "*.box_dim.b1024.*"], [])],
    ids=["shipped", "not shipped yet", "only a generic address"],
)
def test_patch_warns_of_what_it_adds_to_that_release(tmp_path, tree, flags, names):
    result = tree.patch("--emit", "intrinsics", *flags, write_spec(tmp_path, TENSORMAP))
    assert diagnostic_names(result) == names
    assert "int_nvvm_tensormap_replace_tile" in result.stdout


@pytest.mark.parametrize(
    ("statements", "existing"),
    [
        ("syntax fence.sc.sys;", "plain IR 'fence seq_cst'"),
        ("syntax fence.sys;", "plain IR 'fence acq_rel'"),
        ("syntax fence.cluster.sc;", "intrinsic 'llvm.nvvm.fence.sc.cluster'"),
        ("syntax mov.u32 d, %laneid; result d: u32;", "intrinsic 'llvm.nvvm.read.ptx.sreg.laneid'"),
        ("syntax mov.u32 d, %made; result d: u32;", None),
        (
            f"{FILL_MODE} operand n: imm b32 in 0..1;",
            "intrinsic 'llvm.nvvm.tensormap.replace.fill.mode'",
        ),
        (f"{FILL_MODE} operand n: imm b32 in 2..3;", None),
        (f"{FILL_MODE} operand n: imm b32 in 0..3;", None),
        (
            f"syntax ldmatrix.sync.aligned.m8n8.x2.shared.b16 d, [a]; {VECTOR}",
            "intrinsic 'llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.b16'",
        ),
        ("syntax ld.global.b32 d, [a]; result d: b32; operand a: ptr(.global);", "plain IR"),
        ("syntax ld.global.cg.b32 d, [a]; result d: b32; operand a: ptr(.global);", None),
        ("syntax membar.gl a; operand a: b32;", None),
        ("syntax membar.gl; intrinsic { since 21; }", None),
    ],
)
def test_the_instruction_decides_however_it_is_written(tmp_path, tree, statements, existing):
    proposal = 'effects fence, convergent; intrinsic "made" { proposed; }'
    spec = write_spec(tmp_path, f"form f {{ {statements} {proposal} }}")
    result = tree.patch("--emit", "intrinsics", spec)
    warnings = re.findall(r"already has the (.*) \[needless-proposal\]", result.stderr)
    assert [text.startswith(existing) for text in warnings] == ([True] if existing else [])


@pytest.mark.parametrize(
    ("intrinsics", "names"),
    [
        ('intrinsic "made";', ["needless-proposal"]),
        ('intrinsic "made"; intrinsic "membar.gl";', []),
        ('intrinsic "made" { since 23; }', []),
    ],
    ids=["alone", "beside LLVM's", "from a later release"],
)
def test_a_new_intrinsic_need_not_be_marked_as_proposed(tmp_path, tree, intrinsics, names):
    spec = write_spec(tmp_path, f"form f {{ syntax membar.gl; effects fence; {intrinsics} }}")
    result = tree.patch("--emit", "intrinsics", spec)
    assert diagnostic_names(result) == names


def test_the_built_in_specs_propose_nothing_needless(tree):
    proposing = [spec for spec in sorted(SPECS.glob("*.ptxspec")) if "proposed" in spec.read_text()]
    result = tree.patch("--emit", "upgrade", *proposing)
    assert "needless-proposal" not in diagnostic_names(result)
