"""`or suffix` lets an operand have any of a set of suffixes, and makes no variants."""

import pytest

from support import generate, one_line, ptxspec, variants, write_spec

TEXT = """
set mask { .h0; .h10; }
set halves { ".h[0-3][1-2]"; }
form halves {
  syntax    vadd2.u32.u32.u32 d, a, b, c;
  result    d: u32 or suffix in mask;
  operand   a: u32 or -a or suffix in halves;
  operand   b: u32;
  operand   c: u32;
  effects   pure;
}
"""
SYNTAX = "vadd2.u32.u32.u32 d, a, b, c;"


@pytest.fixture
def spec(tmp_path):
    return write_spec(tmp_path, TEXT)


def explain(spec, operands):
    return ptxspec("explain", f"vadd2.u32.u32.u32 {operands}, %r3, %r4;", spec).stdout


def test_the_one_variant_lists_its_patterns(spec):
    (variant,) = variants(spec)
    assert (variant["syntax"], variant["c"]) == (SYNTAX, "ptx_vadd2_u32_u32_u32")
    suffixes = [operand.get("suffixes") for operand in variant["operands"]]
    assert suffixes == [[".h0", ".h10"], [".h[0-3][1-2]"], None, None]


@pytest.mark.parametrize(
    "operands", ["%r1, %r2", "%r1.h0, %r2.h01", "%r1.h10, -%r2.h32", "%0.h0, %1.h11"]
)
def test_a_suffix_that_fits_a_pattern_is_taken(spec, operands):
    found = explain(spec, operands)
    assert SYNTAX in found and "fit no variant" not in found


@pytest.mark.parametrize("suffix", [".h41", ".h00", ".h03", ".h0", ".h011", ".b01", ".h10"])
def test_any_other_suffix_is_refused(spec, suffix):
    expected = f"a register with .h[0-3][1-2] for 'a', not '%r2{suffix}'"
    assert expected in one_line(explain(spec, f"%r1, %r2{suffix}"))


def test_the_docs_name_the_suffixes(spec, tmp_path):
    page = (generate(tmp_path, "--emit", "docs", spec) / "docs/sample.rst").read_text()
    assert "may be followed in PTX by ``.h0`` or ``.h10``" in one_line(page)
