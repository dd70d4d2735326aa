"""The `ptxas` check asks NVRTC 13.4 about what ptxas 13.2 is too old for."""

import os

import pytest

from planting import plant_in_spec, verify
from support import conda_prefix, conda_ptxas, ptxspec, write_spec

FENCE = """
    form fabric_fence {
      syntax   fence.proxy.generic::fabric.alias.acquire.sys;
      requires ptx 9.3 and sm_100;
      effects  fence;
    }
"""
PRODUCT = """
    form product {
      syntax   clmad.lo.u64 d, a, b, c;
      result   d: u64;
      operand  a: u64;
      operand  b: u64;
      operand  c: u64;
      requires ptx 9.3 and sm_80;
      effects  pure;
    }
"""
SHIFT = """
    form shift {
      syntax   tcgen05.shift.cta_group::1.down [taddr];
      operand  taddr: ptr(.tmem);
      requires ptx 8.6 and (sm_100a or sm_101a or sm_103a or sm_107a or sm_110a);
      effects  fence;
    }
"""


@pytest.fixture
def ptxas_alone():
    return ["--strict", "--with", "ptxas", "--ptxas", conda_ptxas()]


@pytest.fixture
def with_nvrtc(ptxas_alone):
    return [*ptxas_alone, "--nvrtc", conda_prefix("nvrtc-13.4")]


def test_a_later_variant_is_proven_but_its_version_is_not(tmp_path, with_nvrtc):
    verdict = verify(*with_nvrtc, write_spec(tmp_path, FENCE))
    nvrtc, accept = verdict.row("ptxas", "nvrtc"), verdict.row("ptxas", "accept")
    assert nvrtc["version"].startswith("13.4.")
    # 18 targets from sm_100 on take it, the 8 from sm_75 to sm_90a refuse it, and it assembles.
    assert (nvrtc["proven"], nvrtc["failed"]) == (18 + 8 + 1, 0)
    assert accept["proven"] == verdict.row("ptxas", "reject")["proven"] == 0
    assert "PTX 9.3" in verdict.out_of_reach("ptxas", "accept")


def test_without_nvrtc_nothing_is_proven(tmp_path, ptxas_alone):
    verdict = verify(*ptxas_alone, write_spec(tmp_path, FENCE), status=2)
    verdict.expect("nothing-ran")
    assert "sm_107a" in verdict.out_of_reach("ptxas", "accept")


def test_the_library_path_is_searched(tmp_path, ptxas_alone):
    environment = {**os.environ, "LD_LIBRARY_PATH": str(conda_prefix("nvrtc-13.4") / "lib")}
    verdict = verify(*ptxas_alone, write_spec(tmp_path, PRODUCT), env=environment)
    assert verdict.row("ptxas", "nvrtc")["proven"] > 0
    assert verdict.row("ptxas", "directions")["proven"] == 1


@pytest.mark.parametrize(
    ("spec", "right", "wrong", "name", "words"),
    [
        (FENCE, ".sys", ".gpu", "ptxas-spelling", "inside NVRTC 13.4"),
        (FENCE, "sm_100", "sm_90", "ptxas-rejects", "requires ptx 9.3 and sm_100;"),
        (FENCE, "sm_100", "sm_120", "ptxas-accepts", "on sm_100 at PTX 9.4"),
        (SHIFT, " or sm_107a", "", "ptxas-accepts", "on sm_107a at PTX 9.4"),
        (PRODUCT, "operand  c", "inout c", "ptxas-direction", "only reads it"),
    ],
    ids=["spelling", "too lax", "too strict", "new target", "direction"],
)
def test_a_mistake_is_named(tmp_path, with_nvrtc, spec, right, wrong, name, words):
    plant_in_spec(tmp_path, spec, right, wrong, *with_nvrtc).expect(name, words)


def test_a_path_without_the_library_is_an_error(tmp_path):
    result = ptxspec("verify", "--nvrtc", tmp_path, write_spec(tmp_path, FENCE), status=2)
    assert "no libnvrtc.so [tool-missing]" in result.stderr
