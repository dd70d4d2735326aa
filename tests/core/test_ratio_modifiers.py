"""A modifier may end in a ratio, as `.sp::2:4` does. Nowhere else may it have a single colon."""

import pytest

from support import diagnostic_names, ptxspec, variants, write_spec

SPEC = """form spread {
  syntax spread.<ratio>.x1 d, a; for ratio in { .sp::2:4, .sp::2:16 };
  result d: b32; operand a: b32; effects pure; intrinsic { proposed; }
}"""


def test_a_ratio_stays_in_the_spelling_and_is_found(tmp_path):
    spec = write_spec(tmp_path, SPEC)
    listed = [row["syntax"] for row in variants(spec)]
    assert listed == ["spread.sp::2:4.x1 d, a;", "spread.sp::2:16.x1 d, a;"]
    printed = ptxspec("explain", "again: spread.sp::2:16.x1 %r1, %r2;", spec).stdout
    assert "ptx_spread_sp_2_16_x1" in printed
    assert "llvm.nvvm.spread.sp_2_16.x1" in printed
    assert "sp::2:4" not in printed


@pytest.mark.parametrize("modifier", [".sp:4", ".2:4", ".sp::a:4", ".sp::2:b", ".sp::2:4:8"])
def test_another_single_colon_is_refused(tmp_path, modifier):
    spec = write_spec(tmp_path, f"form spread {{ syntax spread{modifier}; effects state; }}")
    assert diagnostic_names(ptxspec("list", spec, status=1)) == ["invalid-name"]
