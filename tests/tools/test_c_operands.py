"""Wrappers and tables for read-write operands, pointer results, options and withdrawals."""

import re

import pytest

from c_support import STRICT, assemble, clang, nvcc, write_source
from planting import plant_in_output, replaced, verify
from support import INPUTS, diagnostic_names, generate, ptxspec, run, tool, write_spec

OPERANDS = INPUTS / "c" / "operands.ptxspec"
WRAPPERS = 23  # In OPERANDS, with four that take options.
MMA = "ptx_wgmma_mma_async_sync_aligned_m64n16k16_f32_f16_f16_1_1_0_0"

both_compilers = pytest.mark.parametrize("compiler", [clang, nvcc])


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("c"), "--emit", "header,table", OPERANDS)


@both_compilers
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


def test_withdrawn_wrapper_is_refused_where_no_current_compiler_writes_it(tmp_path):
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


SYNONYMS = """
    form init {
      syntax    mbarrier.init.<space>.b64 [addr], count;
      for       space in { .shared, .shared::cta };
      synonym   space: .shared = .shared::cta;
      operand   addr: ptr(space);
      operand   count: u32;
      requires  ptx 7.8 and sm_80;
      effects   writes addr;
      intrinsic "mbarrier.init.shared" if space == .shared;
    }
    form order {
      syntax    fence.<semantics?>.sys;
      for       semantics in { .acq_rel };
      default   semantics = .acq_rel;
      requires  ptx 6.0 and sm_70;
      effects   fence;
      ir        "fence acq_rel" if semantics;
    }
"""
DECLARED = """
    form note { declared because "It is a message."; effects state; intrinsic "demo.note"; }
"""
TABLE_PROGRAM = r"""
#include <ptx/declared.h>
#include <ptx/table/declared.h>
#include <ptx/table/operands.h>
#include <ptx/table/sample.h>
#include <stdio.h>

int main(void) {
  const ptxspec_variant *vote = ptxspec_operands_find("vote.all.pred");
  const char *targets[] = {"sm_60", "sm_70", "sm_75", "sm_80"};
  for (int i = 0; i < 4; i++)
    printf("%s %d %d %d %d\n", targets[i], ptxspec_lowest_ptx(vote, targets[i]),
           ptxspec_last_ptx(vote, targets[i]), ptxspec_is_available(vote, targets[i], 63),
           ptxspec_is_available(vote, targets[i], 64));
  printf("%d\n", ptxspec_is_available(ptxspec_operands_find("ld.param.b32"), "sm_75", 64));
  printf("%d\n", ptxspec_operands_find("bra")->name == NULL);
  puts(ptxspec_sample_find("mbarrier.init.shared::cta.b64")->intrinsic);
  puts(ptxspec_sample_find("fence.sys")->ir);
  printf("%d %d\n", (int)PTXSPEC_DECLARED_COUNT, ptxspec_declared_find("x") == NULL);
  return 0;
}
"""


@pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]])
def test_table_has_last_versions_and_synonyms(tmp_path, language):
    specs = [OPERANDS, write_spec(tmp_path, SYNONYMS), write_spec(tmp_path, DECLARED, "declared")]
    out = generate(tmp_path, "--emit", "header,table", *specs)
    (tmp_path / "main.c").write_text(TABLE_PROGRAM)
    program = tmp_path / "table"
    run(tool("gcc"), *language, *STRICT, f"-I{out}/include", tmp_path / "main.c", "-o", program)
    assert run(program).stdout.splitlines() == [
        *["sm_60 50 0 1 1", "sm_70 60 63 1 0", "sm_75 63 63 1 0", "sm_80 0 0 0 0"],
        *["1", "1", "llvm.nvvm.mbarrier.init.shared", "fence acq_rel", "0 1"],
    ]


def test_cc_check_proves_them():
    tool("nvcc")
    verdict = verify("--strict", "--with", "cc", OPERANDS)
    assert verdict.faults() == []
    assert verdict.row("cc", "clang")["proven"] == WRAPPERS
    # nvcc 13.2 knows no target that still has `vote` without `.sync`.
    assert verdict.row("cc", "nvcc")["proven"] == WRAPPERS - 1
    assert verdict.row("cc", "nvcc")["out_of_reach"] == 1


def test_a_wrapper_alone_has_the_same_verdict_and_less_work():
    """The wrapper's `cvta.param` needs a later PTX version than its instruction."""
    tool("nvcc")
    verdict = verify("--with", "cc", "--only", "parameter", OPERANDS)
    assert [verdict.row("cc", name)["proven"] for name in ["clang", "nvcc"]] == [1, 1]
    assert verdict.row("cc", "clang-guards")["items"] == ["sm_20", "sm_121a"]


# The right text, the wrong one, and the diagnostic with words that it must hold.
MISTAKES = {
    "accumulator is not read": ('_8("+f"', '_8("=f"', "cc-instruction", "operand 'd' in order"),
    "results out of order": ("{%0, %1, %2, %3}|", "{%1, %0, %2, %3}|", "cc-instruction", "tex_2d"),
    "halves swapped": ("mov.b128 {%0, %1}", "mov.b128 {%1, %0}", "cc-instruction", "exch_b128"),
    "predicate negated": ("setp.ne.u32 p1", "setp.eq.u32 p1", "cc-instruction", "negates 'a'"),
    "address not converted back": (
        "ptxspec_from_shared_cluster(ptxspec_a0)",
        "(void *)(uint64_t)ptxspec_a0",
        "cc-instruction",
        "hands back 'd' as a .shared::cluster address",
    ),
    "top bit": ('"n"(ptx_mask_)', '"n"((int16_t)ptx_mask_)', "cc-instruction", "gives -32768"),
    "options dropped": (
        '" PTXSPEC_FIRST(__VA_ARGS__)',
        '"',
        "cc-instruction",
        "ptx_ld_global_u8_with does not",
    ),
    "suffix dropped": ("%1.b1", "%1", "cc-instruction", "_a_b1 gives other"),
    "lax immediate": ("-32768, 65535, 1,", "-32768, 65536, 1,", "cc-immediate", "ptx_pmevent"),
    "needless volatile": ('__asm__("neg', '__asm__ volatile("neg', "cc-effects", "it is pure"),
    "withdrawal forgotten": ("!(PTXSPEC_SM_70)", "1", "cc-guard", "on sm_70, ptx_vote_all_pred"),
}


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    tool("nvcc")
    out = generate(tmp_path_factory.mktemp("planted"), "--emit", "header", OPERANDS)
    header = out / "include" / "ptx" / "operands.h"
    text = header.read_text()
    for right, wrong, *_ in MISTAKES.values():
        text = replaced(text, right, wrong)
    header.write_text(text)
    return verify("--with", "cc", "--from", out, OPERANDS, status=1)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_planted_mistake_is_caught(planted, mistake):
    planted.expect(*MISTAKES[mistake][2:])


def test_a_wrong_signature_is_caught_though_c_converts_it(tmp_path):
    tool("nvcc")
    text = "form f { syntax not.pred d, a; result d: pred; operand a: pred; effects pure; }"
    verdict = plant_in_output(
        tmp_path, text, "include/ptx/sample.h", "(bool a)", "(int a)", "--with", "cc"
    )
    verdict.expect("cc-compile", "its type must be")


def test_a_macro_that_converts_its_argument_is_caught(tmp_path):
    tool("nvcc")
    text = """
        form f {
          syntax shl.b32 d, a, n; result d: b32; operand a: b32; operand n: imm u32; effects pure;
        }
    """
    right, wrong = "(uint32_t, ptx_a_", "(int32_t, ptx_a_"
    verdict = plant_in_output(tmp_path, text, "include/ptx/sample.h", right, wrong, "--with", "cc")
    verdict.expect("cc-compile", "changes signedness")
