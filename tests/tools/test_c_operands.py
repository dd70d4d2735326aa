"""Wrappers with read-write operands, pointer results, options and withdrawals."""

import re

import pytest

from c_support import (
    OPERANDS,
    assemble,
    clang,
    clang_and_nvcc,
    write_source,
)
from planting import replaced, verify
from support import diagnostic_names, generate, ptxspec, tool, write_spec

MMA = "ptx_wgmma_mma_async_sync_aligned_m64n16k16_f32_f16_f16_1_1_0_0"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("c"), "--emit", "header", OPERANDS)


@clang_and_nvcc
def test_calls_as_a_user_writes_them(out, tmp_path, compiler):
    text = f"""
        KERNEL chain(float *sums, uint64_t a, uint64_t b) {{
          float d[8] = {{0}};
          {MMA}(d, a, b, false);
          {MMA}(d, a + 2, b + 2, true);
          for (int i = 0; i < 8; i++)
            sums[i] = d[i];
        }}
        KERNEL others(void **p, uint8_t *bytes, int8_t *sign, bool *flag, uint64_t *wide) {{
          uint32_t *remote = (uint32_t *)ptx_mapa_shared_cluster_u32(p[0], ptx_tid_x());
          *remote = ptx_ld_global_b32_with(".L1::evict_last.L2::128B", p[1]);
          bytes[0] = ptx_ld_global_u8_offset_with("", p[2], -4);
          ptx_cvt_s8_s32(sign, ptx_mov_b16(bytes[1], bytes[2]));
          ptx_not_pred(flag, flag[1]);
          ptx_atom_global_exch_b128(wide, wide + 1, p[5], 1, 2);
          ptx_exit();
          *remote = 12345;
        }}
    """
    ptx = compiler(out, write_source(tmp_path, text, "operands"), target="sm_90a").stdout
    first, second = re.findall(r"wgmma\.mma_async\S+ \{(.*?)\}", ptx)
    assert first == second
    assert len(set(first.split(", "))) == 8
    for expected in ["%tid.x;", "ld.global.L1::evict_last.L2::128B.b32", "+-4];", "exit;"]:
        assert expected in ptx
    assert "cvta.shared::cluster.u64" in ptx
    assert "12345" not in ptx
    assemble(tmp_path, ptx, "sm_90a")


def test_each_list_of_options_is_written_once(out):
    header = " ".join((out / "include/ptx/operands.h").read_text().replace("//", "").split())
    listed = "eviction: .L1::evict_first or .L1::evict_last; prefetch: .L2::64B or .L2::128B."
    assert header.count(listed) == 1
    assert header.count("Options: list 1 above.") == 3
    assert "ptx_bra" not in header


def test_no_wrapper_may_take_the_name_of_an_options_macro(tmp_path):
    spec = write_spec(tmp_path, replaced(OPERANDS.read_text(), '"tid.x"', '"ld.global.b32.with"'))
    result = ptxspec("list", spec, status=1)
    assert diagnostic_names(result) == ["duplicate-c-name"]
    assert "ptx_ld_global_b32_with" in result.stderr


def test_a_withdrawn_instruction_is_refused_only_where_it_is_gone(tmp_path):
    text = """
        form old { syntax membar.gl; requires sm_20; withdrawn ptx 6.4 and sm_70; effects fence; }
        form late { syntax membar.cta; requires sm_20; withdrawn ptx 9.0; effects fence; }
    """
    spec = write_spec(tmp_path, text)
    out = generate(tmp_path, "--emit", "header", spec)
    source = write_source(
        tmp_path, "KERNEL k(void) { ptx_membar_gl(); ptx_membar_cta(); }\n", "sample"
    )
    clang(out, source, target="sm_60")
    errors = clang(out, source, target="sm_75", status=1).stderr
    assert "but not with PTX ISA 6.4 and sm_70 or later" in errors
    assert "'ptx_membar_cta' is unavailable" not in errors
    # This target came with PTX 9.0, so it never had the instruction.
    errors = clang(
        out, source, "-fsyntax-only", "-Wno-everything", target="sm_110", status=1
    ).stderr
    assert "'ptx_membar_cta' is unavailable" in errors
    tool("nvcc")
    assert verify("--with", "cc", spec).faults() == []
