"""`verify` tries only a sample of a large form in depth, and still finds a mistake outside it."""

import pytest

from planting import plant_in_spec, verify
from support import conda_ptxas, tool, write_spec

# 17 * 17 variants, of which the sample has the 33 with a 0.
LARGE = """
    form large {
      syntax   lop3.b32 d, a, <x>, <y>, 1;
      for      x in 0..16;
      for      y in 0..16;
      result   d: b32;
      operand  a: b32;
      requires ptx 4.3 and sm_50;
      effects  pure;
    }
"""


@pytest.fixture
def flags():
    return ["--strict", "--with", "ptxas", "--ptxas", conda_ptxas()]


def test_every_variant_is_assembled_and_the_sample_is_stated(tmp_path, flags):
    verdict = verify(*flags, write_spec(tmp_path, LARGE))
    assert verdict.row("ptxas", "assemble")["proven"] == 289
    assert verdict.row("ptxas", "accept")["sample"].startswith("33 of 289 variants on every target")


@pytest.mark.parametrize("stricter", ["ptx 5.0", "sm_52"])
def test_a_wrong_minimum_of_one_variant_is_found(tmp_path, flags, stricter):
    wrong = f"requires {stricter} if x == 9 and y in {{8, 9}}; effects"
    verdict = plant_in_spec(tmp_path, LARGE, "effects", wrong, *flags)
    verdict.expect("ptxas-accepts", "2 of the form's 289 variants", "requires ptx 4.3 and sm_50;")
    assert verdict.row("ptxas", "accept")["sample"] is None


def test_the_compilers_get_the_sample(tmp_path):
    tool("nvcc")
    row = verify("--with", "cc", "--only", "large", write_spec(tmp_path, LARGE)).row("cc", "clang")
    assert row["proven"] == 33
    assert row["sample"].startswith("33 of 289 variants")
