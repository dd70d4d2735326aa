"""The `cc` check of verify on read-write operands, pointer results, options and withdrawals."""

import pytest

from c_support import OPERANDS
from planting import plant_in_header, plant_in_output, verify
from support import tool

WRAPPERS = 23  # OPERANDS gives this many, counting the four that take options.


@pytest.fixture(autouse=True, scope="module")
def needs_nvcc():
    tool("nvcc")


def test_right_headers_are_proven():
    verdict = verify("--strict", "--with", "cc", OPERANDS)
    assert verdict.faults() == []
    assert verdict.row("cc", "clang")["proven"] == WRAPPERS
    # nvcc 13.2 knows no target that still has `vote` without `.sync`.
    assert verdict.row("cc", "nvcc")["proven"] == WRAPPERS - 1
    assert verdict.row("cc", "nvcc")["out_of_reach"] == 1


def test_only_proves_one_wrapper_on_fewer_targets():
    """The wrapper's `cvta.param` needs a later PTX version than its instruction."""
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
    return plant_in_header(tmp_path_factory.mktemp("planted"), OPERANDS, MISTAKES.values())


@pytest.mark.parametrize("mistake", MISTAKES)
def test_planted_mistake_is_caught(planted, mistake):
    planted.expect(*MISTAKES[mistake][2:])


def test_a_wrong_signature_is_caught_though_c_converts_it(tmp_path):
    text = "form f { syntax not.pred d, a; result d: pred; operand a: pred; effects pure; }"
    verdict = plant_in_output(
        tmp_path, text, "include/ptx/sample.h", "(bool a)", "(int a)", "--with", "cc"
    )
    verdict.expect("cc-compile", "its type must be")


def test_a_macro_that_converts_its_argument_is_caught(tmp_path):
    text = """
        form f {
          syntax shl.b32 d, a, n; result d: b32; operand a: b32; operand n: imm u32; effects pure;
        }
    """
    right, wrong = "(uint32_t, ptx_a_", "(int32_t, ptx_a_"
    verdict = plant_in_output(tmp_path, text, "include/ptx/sample.h", right, wrong, "--with", "cc")
    verdict.expect("cc-compile", "changes signedness")
