"""The `cc` check of verify: right headers pass, and planted mistakes do not."""

import pytest

from c_support import SHAPES
from planting import plant_in_header, plant_in_output, verify
from support import conda_ptxas, llvm_tool, tool, write_script, write_spec

WRAPPERS = 16  # SHAPES gives this many.

# The right text, the wrong one, and the diagnostic with words that it must hold. Each is in a
# form of its own, so one run shows them all.
MISTAKES = {
    "another instruction": (
        "ld.shared.f32 %0",
        "ld.volatile.shared.f32 %0",
        ["cc-instruction", "ptx_ld_shared_f32 does not give 'ld.shared.f32'"],
    ),
    "swapped operands": (
        "lop3.b32 %0, %1, %2,",
        "lop3.b32 %0, %2, %1,",
        ["cc-instruction", "ptx_lop3_b32 does not give its argument as operand 'int'"],
    ),
    "wrong immediate": (
        "nanosleep.u32 %0;",
        "nanosleep.u32 7;",
        ["cc-instruction", "gives 7 where the spec has 1"],
    ),
    "lost volatile": (
        '__asm__ volatile("activemask',
        '__asm__("activemask',
        ["cc-effects", "ptx_activemask_b32 is not volatile"],
    ),
    "lost clobber": (
        '"r"(coords[4]) : "memory"',
        '"r"(coords[4])',
        ["cc-effects", "L2_global lacks the memory clobber"],
    ),
    "lax guard": (
        "(83_SM90, ptx_atom",
        "(20_SM20, ptx_atom",
        ["cc-guard", "on sm_20, ptx_atom_global_exch_b128 is accepted, but the spec refuses it"],
    ),
    "architecture for family, which only nvcc can tell": (
        "&& PTXSPEC_SM_120F",
        "&& (PTXSPEC_SM_120A || PTXSPEC_SM_121A)",
        ["cc-guard", "on sm_120f, ptx_setmaxnreg", "is refused, but the spec allows it"],
    ),
    "wrong reason": (
        "needs PTX ISA 6.2",
        "needs PTX ISA 6.0",
        ["cc-guard", "ptx_activemask_b32", "not with the spec's requirement"],
    ),
    "wrong register": (
        '"l"(ptxspec_to_global(addr)), "h"(values[0])',
        '"l"(ptxspec_to_global(addr)), "f"((float)values[0])',
        ["cc-assemble", "ptx_st_global_v2_b16 does not assemble"],
    ),
}


@pytest.fixture(autouse=True, scope="module")
def needs_nvcc():
    tool("nvcc")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return plant_in_header(tmp_path_factory.mktemp("planted"), SHAPES, MISTAKES.values())


def test_right_headers_are_proven(tmp_path):
    # The nvcc beside this ptxas lacks CUDA's headers, so the one on PATH must serve.
    ptxas = conda_ptxas("ptxas-12.9")
    verdict = verify("--with", "cc", "--ptxas", ptxas, "--keep", tmp_path / "a b", SHAPES)
    assert verdict.faults() == []
    assert verdict.row("cc", "clang")["proven"] == WRAPPERS
    assert verdict.row("cc", "nvcc")["proven"] == WRAPPERS
    assert verdict.row("cc", "nvrtc")["proven"] == WRAPPERS
    # clang 22 knows no `f` target, and nvcc 13.2 knows all but the renamed sm_101f.
    family_targets = ["sm_100f", "sm_103f", "sm_110f", "sm_120f", "sm_121f"]
    assert verdict.row("cc", "nvcc-guards")["items"] == family_targets
    assert verdict.row("cc", "nvcc-guards")["proven"] == WRAPPERS * 5
    assert verdict.row("cc", "clang-guards")["proven"] == WRAPPERS * 34
    # sm_10 to sm_13, sm_101f, and the three of sm_107.
    assert verdict.row("cc", "clang-guards")["out_of_reach"] == WRAPPERS * 8


@pytest.mark.parametrize("mistake", MISTAKES)
def test_planted_mistake_is_caught(planted, mistake):
    planted.expect(*MISTAKES[mistake][2])


TWO_POINTERS = """
    form copy {
      syntax    cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes
                [to], [from], n, [bar];
      operand   to: ptr(.shared::cta);
      operand   from: ptr(.global);
      operand   n: u32;
      operand   bar: ptr(.shared::cta);
      requires  ptx 8.6 and sm_90;
      effects   fence;
    }
"""


def test_two_pointers_into_one_space_are_told_apart_and_exhaustive_adds_targets(tmp_path):
    """nvcc converts both through one scoped register."""
    verdict = verify("--with", "cc", "--exhaustive", write_spec(tmp_path, TWO_POINTERS))
    assert verdict.row("cc", "nvcc")["proven"] == 1
    guards = verdict.row("cc", "nvcc-guards")
    assert {"sm_75", "sm_90a", "sm_100f"} <= set(guards["items"])
    assert guards["proven"] == len(guards["items"])


def test_a_pointer_that_is_converted_to_another_space_is_caught(tmp_path):
    right, wrong = "ptxspec_to_global(from)", "(uint64_t)ptxspec_to_shared_cta(from)"
    path = "include/ptx/sample.h"
    verdict = plant_in_output(tmp_path, TWO_POINTERS, path, right, wrong, "--with", "cc")
    verdict.expect("cc-instruction", "gives 'from' as a .shared address, not a .global one")
    assert [verdict.row("cc", name)["failed"] for name in ("clang", "nvcc", "nvrtc")] == [1, 1, 1]


def test_header_that_does_not_compile_is_caught(tmp_path):
    verdict = plant_in_header(tmp_path, SHAPES, [("  return mask;", "  return mask")])
    verdict.expect("cc-header", "clang refuses a header", "expected ';'")
    for name in ["clang", "nvcc", "nvrtc", "clang-guards"]:
        assert verdict.row("cc", name)["proven"] == 0


def test_header_that_only_nvrtc_refuses_is_caught(tmp_path):
    path, line = "include/ptx/sample.h", "#if PTXSPEC_HAS_WRAPPERS"
    wrong = f"#ifdef __cplusplus\n#include <stdlib.h>\n#endif\n{line}"
    verdict = plant_in_output(tmp_path, TWO_POINTERS, path, line, wrong, "--with", "cc")
    verdict.expect("cc-header", "nvrtc refuses a header", "stdlib.h")
    assert [verdict.row("cc", name)["failed"] for name in ("nvcc", "nvrtc")] == [0, 1]


def test_constant_that_goes_through_a_register_is_caught(tmp_path):
    text = """
        form f {
          syntax barrier.sync id; operand id: u32 or imm in 0..15;
          requires ptx 6.0 and sm_30; effects fence, convergent;
        }
    """
    right, wrong = '"n"(ptx_id_constant)', '"r"(ptx_id_)'
    verdict = plant_in_output(tmp_path, text, "include/ptx/sample.h", right, wrong, "--with", "cc")
    verdict.expect("cc-instruction", "where the spec has 15")


def test_guards_are_checked_at_the_ptx_version_that_each_compiler_writes(tmp_path):
    """clang 22 writes at most PTX 9.0, and nvcc 13.2 writes 9.2."""
    text = "form f { syntax membar.gl; requires ptx 9.2 and sm_90; effects fence; }"
    assert verify("--with", "cc", write_spec(tmp_path, text)).faults() == []
    right, wrong = "PTXSPEC_PTX >= 92", "PTXSPEC_PTX >= 90"
    verdict = plant_in_output(tmp_path, text, "include/ptx/sample.h", right, wrong, "--with", "cc")
    verdict.expect("cc-guard", "on sm_90, ptx_membar_gl is accepted")


def test_missing_wrapper_is_caught(tmp_path):
    verdict = plant_in_header(tmp_path, SHAPES, [("void ptx_elect_sync(", "void ptx_elect(")])
    verdict.expect("cc-compile", "ptx_elect_sync does not compile", "undeclared function")
    assert verdict.row("cc", "nvcc")["failed"] == 1
    assert verdict.row("cc", "nvcc")["not_run"] == WRAPPERS - 2  # One is for another target.


def test_compiler_that_does_nothing_proves_nothing(tmp_path):
    """An nvcc that prints its version, and otherwise only succeeds."""
    llvm_tool("clang")
    ptxas = write_script(tmp_path / "ptxas", f'exec "{tool("ptxas")}" "$@"')
    write_script(tmp_path / "nvcc", "echo 'release 13.2, V13.2.51'")
    text = "form f { syntax membar.gl; requires ptx 2.0 and sm_20; effects fence; }"
    spec = write_spec(tmp_path, text)
    verdict = verify("--with", "cc", "--ptxas", ptxas, spec, status=2)
    assert verdict.row("cc", "clang")["proven"] == 1
    assert verdict.row("cc", "nvcc")["proven"] == 0
    assert verdict.row("cc", "nvcc-guards")["proven"] == 0
