"""Which intrinsics and signatures are written for each release of LLVM."""

import re

import pytest

from checkout import Checkout
from planting import verify
from standin import fragments
from support import generate, llvm_tool, write_spec

HISTORY = """
form gone { syntax made.gone; effects fence; intrinsic { until 22; } }
form early { syntax made.early; effects fence; intrinsic { since 24; } }
form wanted { syntax made.wanted; effects fence; intrinsic { proposed; } }
form changed {
  syntax made.changed; effects fence;
  intrinsic "made.old" { until 23; }
  intrinsic "made.new"(flag: b32 = 0) { since 24; }
}
"""


@pytest.mark.parametrize(
    ("release", "names"),
    [
        ("22", ["gone", "early", "wanted", "old"]),
        ("23", ["early", "wanted", "old"]),
        ("main", ["early", "wanted", "new"]),
    ],
)
def test_a_release_gets_neither_a_removed_intrinsic_nor_a_later_replacement(
    tmp_path, release, names
):
    out = generate(tmp_path, "--llvm", release, write_spec(tmp_path, HISTORY))
    assert re.findall(r"def int_nvvm_made_(\w+)", fragments(out, "intrinsics")) == names
    for kind in ("td/*.isel.td", "docs/*", "**/*.ll"):
        text = "".join(path.read_text() for path in out.glob(kind))
        assert set(re.findall(r"nvvm[._]made[._]([a-z]+)", text)) == set(names), kind


TWO_SIGNATURES = """
form f {
  syntax bar.warp.sync mask; operand mask: b32; requires ptx 6.0 and sm_30;
  effects fence, convergent;
  intrinsic { since 21; until 23; builtin; properties IntrConvergent, IntrNoCallback; }
  intrinsic "bar.warp.sync"(mask, flag: b32 = 0) {
    since 24;
    properties IntrConvergent, Range(flag, 2);
  }
  intrinsic "made.now" { proposed; until 22; }
  intrinsic "made.then" { proposed; since 23; }
}
"""


@pytest.mark.parametrize(("release", "proposal"), [("22", "now"), ("main", "then")])
def test_a_name_has_the_signature_of_its_release(tmp_path, release, proposal):
    spec = write_spec(tmp_path, TWO_SIGNATURES)
    text = fragments(generate(tmp_path, "--llvm", release, spec), "intrinsics")
    assert re.findall(r"def int_nvvm_(\w+)", text) == ["bar_warp_sync", f"made_{proposal}"]
    assert ("Range<ArgIndex<1>, 0, 3>" in text) == (release == "main")
    llvm_tool("llvm-tblgen")
    verdict = verify("--with", "llvm", "--llvm", release, spec)
    assert verdict.row("llvm", "filter")["proven"] == (2 if release == "main" else 1)


def test_a_tree_is_compared_with_the_signature_of_its_release(tmp_path):
    spec = write_spec(tmp_path, TWO_SIGNATURES)
    theirs = """def int_nvvm_bar_warp_sync : Intrinsic<[], [llvm_i32_ty, llvm_i32_ty],
                  [IntrConvergent, ImmArg<ArgIndex<1>>, Range<ArgIndex<1>, 0, 3>]>;"""
    result = Checkout(tmp_path / "tree", "main", theirs).patch("--emit", "intrinsics", spec)
    assert re.findall(r"\+def int_nvvm_(\w+)", result.stdout) == ["made_then"]
    assert result.stderr == ""


def test_tests_name_the_target_that_a_current_ptxas_knows(tmp_path):
    text = "form f { syntax made.up; requires sm_101a or sm_110a; effects fence; intrinsic; }"
    out = generate(tmp_path, "--emit", "tests", write_spec(tmp_path, text))
    tests = "".join(path.read_text() for path in out.glob("**/*.ll"))
    assert "-mcpu=sm_110a" in tests and "sm_101a" not in tests
