"""The `llvm` check passes specs that are right but unusual, and explains subtle mistakes."""

import re

import pytest

from planting import plant_in_output, verify
from support import llvm_tool, tool, write_spec

MASKS = """
form unsigned {
  syntax pmevent.mask bits; operand bits: imm u16 in 1..0xffff;
  requires ptx 3.0 and sm_20; effects state; intrinsic "made.events";
}
form all_ones {
  syntax bar.warp.sync lanes; operand lanes: imm b32 in {0xffffffff};
  requires ptx 6.0 and sm_30; effects fence, convergent; intrinsic "made.whole.warp";
}
"""

UNUSUAL = """
form equal_loads_may_merge {
  syntax ldmatrix.sync.aligned.m8n8.x2.trans.<space?>.b16 r, [p]; for space in { .shared };
  result r: b32[2]; operand p: ptr(space);
  requires ptx 6.5 and sm_75; effects reads p, convergent;
  intrinsic "ldmatrix.sync.aligned.m8n8.x2.trans.b16" -> (r...) {
    properties IntrReadMem, IntrArgMemOnly, IntrNoCallback, IntrConvergent, ReadOnly(p),
               NoCapture(p);
  }
}
form constant_on_the_right_only {
  syntax mul.hi.s32 d, a, b; result d: s32; operand a: s32 or imm; operand b: s32 or imm;
  effects pure;
  intrinsic "mulhi.i" {
    builtin; properties DefaultAttrs, IntrNoMem, IntrSpeculatable, Commutative;
  }
}
form never_returns {
  syntax exit; effects noreturn, convergent;
  intrinsic { builtin; properties IntrConvergent, IntrInaccessibleMemOnly, IntrNoReturn; }
}
form no_space_after_a_comma {
  syntax wmma.store.d.sync.aligned.col.m8n8k32.<space?>.s32 [p], r; for space in { .shared };
  operand p: ptr(space); operand r: b32[2];
  requires ptx 6.3 and sm_75; effects writes p, convergent;
  intrinsic "wmma.m8n8k32.store.d.col.s32"(p, r...) {
    record "wmma_m8n8k32_store_d_s32_col";
    properties IntrWriteMem, IntrArgMemOnly, IntrNoCallback, WriteOnly(p), NoCapture(p)
      because "LLVM 22 declares it so.";
  }
}
form suffix_follows_the_pointer {
  syntax getctarank.shared::cluster.<size> d, a; for size in { .u32, .u64 };
  result d: u32; operand a: ptr(.shared::cluster) in <size>;
  requires ptx 7.8 and sm_90; effects pure;
  intrinsic "getctarank.shared.cluster"(a: ptr(.shared)) {
    properties DefaultAttrs, IntrNoMem, IntrSpeculatable, NoCapture(a);
  }
}
"""

WRONG = """
form retired {
  syntax clz.b32 d, a; result d: u32; operand a: b32;
  requires ptx 2.0 and sm_20; effects pure; intrinsic "clz.i";
}
form right {
  syntax membar.sys; requires ptx 2.0 and sm_20; effects fence;
  intrinsic { builtin; properties IntrNoCallback; }
}
form slip { syntax membar.gl; requires ptx 1.4; effects fence; intrinsic "membargl"; }
form meant {
  syntax membar.cta; requires ptx 1.4; effects fence; intrinsic "membarcta" { proposed; }
}
form claimed {
  syntax fence.proxy.alias; requires ptx 7.5 and sm_70; effects fence; intrinsic { proposed; }
}
form partly_claimed {
  syntax fence.acq_rel.<scope>; for scope in { .cta, .gpu }; requires ptx 6.0 and sm_70;
  effects fence; let name = "sc.cluster" if scope == .cta; let name = "made";
  intrinsic "fence.<name>" { proposed; }
}
form unreleased {
  syntax fence.sc.gpu; requires ptx 6.0 and sm_70; effects fence; intrinsic { since 21; }
}
form lost_modifier {
  syntax prmt.b32 d, a, b, c; result d: b32; operand a: b32; operand b: b32; operand c: b32;
  requires ptx 2.0 and sm_20; effects pure; intrinsic "prmt.b4e";
}
form lost_property {
  syntax activemask.b32 d; result d: b32; requires ptx 6.2 and sm_30; effects state, convergent;
  intrinsic "activemask" {
    builtin; properties IntrInaccessibleMemOnly, IntrConvergent, IntrNoCallback;
  }
}
form other_record {
  syntax pmevent.mask 1; requires ptx 3.0 and sm_20; effects state;
  intrinsic "read.ptx.sreg.pm0" { record "pm_zero"; }
}
form inexpressible {
  syntax ld.global.v2.b32 d, [p]; result d: f16x2[2]; operand p: ptr(.global);
  effects reads p; intrinsic "made.halves";
}
"""


def check(folder, text, *flags, status=0):
    llvm_tool("llc")
    return verify("--with", "llvm", *flags, write_spec(folder, text), status=status)


def test_right_but_unusual_specs_pass(tmp_path):
    tool("ptxas")
    verdict = check(tmp_path, MASKS + UNUSUAL, "--strict")
    # LLVM has intrinsics of its own for the two instructions of MASKS.
    assert [fault["name"] for fault in verdict.faults()] == ["needless-proposal"] * 2
    assert [row["name"] for row in verdict.report["rows"] if row["not_run"]] == []
    assert verdict.row("llvm", "filter")["proven"] == 2


def test_an_immediate_that_is_printed_as_negative_is_noticed(tmp_path):
    llvm_tool("llc")
    verdict = plant_in_output(
        tmp_path, MASKS, "td/sample.isel.td", "getZExtValue", "getSExtValue", "--with", "llvm"
    )
    verdict.expect("wrong-immediate", "llvm.nvvm.made.events")


@pytest.fixture(scope="module")
def wrong(tmp_path_factory):
    return check(tmp_path_factory.mktemp("wrong"), WRONG, "--strict", status=1)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("name-upgraded", ["llvm.nvvm.clz.i"]),
        ("name-near", ["llvm.nvvm.membargl", "llvm.nvvm.membar.gl"]),
        ("release-differs", ["lacks 'llvm.nvvm.fence.proxy.alias'", "take `proposed` out"]),
        ("release-differs", ["does lack 'llvm.nvvm.fence.made'", "`proposed if CONDITION;`"]),
        ("release-differs", ["has 'llvm.nvvm.fence.sc.gpu', but it does not"]),
        ("test-failed", ["nearest: prmt.b32.b4e"]),
        ("record-differs", ["properties: only LLVM 22 has IntrHasSideEffects"]),
        ("record-differs", ['record "read_ptx_sreg_pm0";']),
        ("cannot-say", ["llvm.nvvm.made.halves"]),
    ],
)
def test_each_mistake_is_explained(wrong, name, words):
    wrong.expect(name, *words)


def test_a_proposed_name_may_be_near_a_shipped_one(wrong):
    messages = [fault["message"] for fault in wrong.faults() if fault["name"] == "name-near"]
    assert messages and not any("membarcta" in message for message in messages)


def test_work_that_a_failure_stopped_is_counted(wrong):
    tool("ptxas")
    for name in ["declarations", "selection", "edges", "ptxas-lines", "effects"]:
        row = wrong.row("llvm", name)
        assert row["not_run"] > 0 and row["proven"] > 0, name


def test_only_cuts_the_work_of_every_check(tmp_path):
    tool("ptxas")
    llvm_tool("llc")
    spec = write_spec(tmp_path, MASKS + UNUSUAL)
    alone = write_spec(
        tmp_path / "alone", re.search(r"form never_returns .*?^}", UNUSUAL, re.S | re.M)[0]
    )
    chosen, whole = verify("--only", "never_returns", spec), verify(alone)
    for row in chosen.report["rows"]:
        assert row["proven"] <= whole.row(row["check"], row["name"])["proven"], row["name"]
    ran = {row["check"] for row in chosen.report["rows"] if row["proven"]}
    assert ran == {"ptxas", "llvm", "cc", "docs"}


def test_an_intrinsic_whose_ptx_version_llc_lacks_is_out_of_reach(tmp_path):
    llvm_tool("llc")
    spec = write_spec(
        tmp_path,
        """form later {
          syntax later.signal; requires ptx 9.4 and sm_90a; effects state; intrinsic { proposed; }
        }""",
    )
    row = verify("--strict", "--with", "llvm", spec).row("llvm", "llc")
    assert (row["failed"], row["out_of_reach"]) == (0, 1)
