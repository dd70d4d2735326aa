"""The host tables, compiled and run as C and as C++."""

import pytest

from c_support import OPERANDS, SHAPES, STRICT, c_and_cxx
from support import SPECS, generate, llvm_tool, run, tool, write_spec

PROGRAM = r"""
#include <ptx/table/fence.h>
#include <ptx/table/shapes.h>
#include <stdio.h>

int count_elsewhere(void);

static const char *text(const char *field) { return field ? field : "-"; }

static void show(const ptxspec_variant *v) {
  if (!v)
    puts("none");
  else
    printf("%s | %s | %s %d | %s | %s | %s\n", v->name, v->syntax,
           v->floors[0].target, v->floors[0].ptx, text(v->intrinsic),
           text(v->other_intrinsics), text(v->ir));
}

static void ask(ptxspec_shapes_id id, const char *target, int ptx) {
  const ptxspec_variant *v = &ptxspec_shapes_variants[id];
  printf("%s %d: %s, from %d\n", target, ptx,
         ptxspec_is_available(v, target, ptx) ? "yes" : "no",
         ptxspec_lowest_ptx(v, target));
}

int main(void) {
  printf("%d %d\n", (int)PTXSPEC_FENCE_COUNT, count_elsewhere());
  show(&ptxspec_fence_variants[PTX_FENCE_PROXY_TENSORMAP_GENERIC_ACQUIRE_GPU]);
  show(ptxspec_fence_find("ptx_fence_acq_rel_cta"));
  show(ptxspec_fence_find("membar.sys"));
  show(ptxspec_fence_find("llvm.nvvm.fence.proxy.async"));
  printf("%d\n", ptxspec_fence_find("llvm.nvvm.membar") != NULL);
  show(ptxspec_shapes_find("elect.sync"));
  show(ptxspec_fence_find("elect.sync"));
  show(ptxspec_fence_find("fence.proxy"));
  show(ptxspec_fence_find(""));
  ask(PTX_ELECT_SYNC, "sm_89", 90);
  ask(PTX_ELECT_SYNC, "sm_90", 78);
  ask(PTX_ELECT_SYNC, "sm_90", 80);
  ask(PTX_ELECT_SYNC, "sm_120", 86);
  ask(PTX_ELECT_SYNC, "sm_9", 90);
  ask(PTX_TCGEN05_LD_SYNC_ALIGNED_16X32BX2_X1_B32, "sm_100", 90);
  ask(PTX_TCGEN05_LD_SYNC_ALIGNED_16X32BX2_X1_B32, "sm_100a", 86);
  ask(PTX_TCGEN05_LD_SYNC_ALIGNED_16X32BX2_X1_B32, "sm_103f", 88);
  ask(PTX_TCGEN05_LD_SYNC_ALIGNED_16X32BX2_X1_B32, "sm_120a", 90);
  return 0;
}
"""

OTHER_UNIT = """
#include <ptx/fence.h>
#include <ptx/table/fence.h>
#include <ptx/table/fence.h>
int count_elsewhere(void) { return sizeof ptxspec_fence_variants / sizeof(ptxspec_variant); }
"""

EXPECTED = """\
58 58
ptx_fence_proxy_tensormap_generic_acquire_gpu \
| fence.proxy.tensormap::generic.acquire.gpu [addr], size; | sm_90 83 \
| llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu | - | -
ptx_fence_acq_rel_cta | fence.acq_rel.cta; | sm_70 60 | - | - | fence syncscope("block") acq_rel
ptx_membar_sys | membar.sys; | sm_20 20 | llvm.nvvm.membar.sys | llvm.nvvm.membar | -
ptx_fence_proxy_async | fence.proxy.async; | sm_90 80 | llvm.nvvm.fence.proxy.async | - | -
1
ptx_elect_sync | elect.sync leader|is_elected, mask; | sm_90 80 | - | - | -
none
none
none
sm_89 90: no, from 0
sm_90 78: no, from 80
sm_90 80: yes, from 80
sm_120 86: no, from 87
sm_9 90: no, from 0
sm_100 90: no, from 0
sm_100a 86: yes, from 86
sm_103f 88: yes, from 88
sm_120a 90: no, from 0
"""


@c_and_cxx
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_table_holds_the_specs(tmp_path, compiler, language):
    out = generate(tmp_path, "--emit", "header,table", SPECS / "fence.ptxspec", SHAPES)
    (tmp_path / "main.c").write_text(PROGRAM)
    (tmp_path / "other.c").write_text(OTHER_UNIT)
    run(
        *[tool("gcc") if compiler == "gcc" else llvm_tool("clang"), *language, *STRICT],
        *[f"-I{out}/include", tmp_path / "main.c", tmp_path / "other.c", "-o", tmp_path / "table"],
    )
    assert run(tmp_path / "table").stdout == EXPECTED


def test_table_tells_which_releases_have_an_intrinsic(tmp_path):
    spec = """form f {
      syntax made.up x; operand x: b32; effects fence;
      intrinsic "old" { since 21; until 22; }
      intrinsic "changed" { until 22; }
      intrinsic "changed"(x, flag: b32 = 0) { since 23; }
      intrinsic "wanted" { proposed; }
      intrinsic "silent";
    }"""
    out = generate(tmp_path, "--emit", "table", write_spec(tmp_path, spec, "made"))
    (tmp_path / "main.c").write_text(r"""
        #include <ptx/table/made.h>
        #include <stdio.h>
        int main(int argc, char **argv) {
          for (int release = 20; argc > 1 && release <= 23; release++)
            printf("%d ", ptxspec_made_is_in_llvm(argv[1], release));
          return 0;
        }
    """)
    run(tool("gcc"), *STRICT, f"-I{out}/include", tmp_path / "main.c", "-o", tmp_path / "ask")
    for name, answers in [
        ("old", "0 1 1 0 "),
        ("changed", "1 1 1 0 "),
        ("wanted", "0 0 0 0 "),
        ("silent", "-1 -1 -1 -1 "),
    ]:
        assert run(tmp_path / "ask", f"llvm.nvvm.{name}").stdout == answers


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
LAST_VERSIONS_PROGRAM = r"""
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


@c_and_cxx
def test_table_has_last_versions_and_synonyms(tmp_path, language):
    specs = [OPERANDS, write_spec(tmp_path, SYNONYMS), write_spec(tmp_path, DECLARED, "declared")]
    out = generate(tmp_path, "--emit", "header,table", *specs)
    (tmp_path / "main.c").write_text(LAST_VERSIONS_PROGRAM)
    program = tmp_path / "table"
    run(tool("gcc"), *language, *STRICT, f"-I{out}/include", tmp_path / "main.c", "-o", program)
    assert run(program).stdout.splitlines() == [
        *["sm_60 50 0 1 1", "sm_70 60 63 1 0", "sm_75 63 63 1 0", "sm_80 0 0 0 0"],
        *["1", "1", "llvm.nvvm.mbarrier.init.shared", "fence acq_rel", "0 1"],
    ]
