"""The selection check of `verify`: right fragments pass, and planted mistakes do not."""

import re

import pytest

from planting import plant_in_file, plant_in_output, replaced, verify
from standin import INVENTED
from support import generate, llvm_tool, one_line, variants, write_spec

ISEL = "td/sample.isel.td"

# Each mistake goes into a form of its own, so one run of the tools shows them all.
# Each entry has the form's extra statements, the right and the wrong text, and the diagnostic
# with words that it must contain.
MISTAKES = {
    "too_lax": (
        "requires ptx 8.3 and sm_90;",
        ("hasPTX<83>", "hasPTX<80>"),
        ("wrong-predicate", "allow sm_90 at PTX 8.0", "ptx 8.3 and sm_90"),
    ),
    "too_strict": (
        "requires ptx 7.1 and sm_80;",
        ("hasSM<80>", "hasSM<86>"),
        ("wrong-predicate", "refuse sm_80 at PTX 7.1"),
    ),
    "family_for_arch": (
        "requires ptx 8.7 and sm_120a;",
        ("AccelSMs", "FamilySMs"),
        ("wrong-predicate", "allow sm_120f"),
    ),
    "lost_successor": (
        "requires ptx 8.6 and sm_101f;",
        ("[101, 110]", "[101]"),
        ("wrong-predicate", "refuse sm_110a at PTX 9.0"),
    ),
    "unknown_method": (
        "requires sm_90;",
        ("hasSM<90>", 'Predicate<"Subtarget->hasMadeUp()">'),
        ("wrong-predicate", "not known for LLVM 22", "hasMadeUp"),
    ),
    "imm_for_timm": (
        "",
        ("too_lax_n_imm", 'ImmLeaf<i32, "return true;">'),
        ("wrong-immediate", "`timm`", "ImmArg"),
    ),
    "wrong_step": (
        "",
        ("too_lax_n_imm", 'TImmLeaf<i32, "return Imm >= 8 && Imm <= 32 && Imm % 4 == 0;">'),
        ("wrong-immediate", "takes 12 for 'n'"),
    ),
    "lost_convergence": (
        "effects convergent;",
        ("isConvergent = true", "isConvergent = false"),
        ("wrong-convergence", "lacks `isConvergent`"),
    ),
    "misspelling": (
        "",
        ('"made.misspelling"', '"made.mispelling"'),
        ("wrong-asm", "another instruction", "made.mispelling"),
    ),
    "swapped": (
        "",
        ("i32:$a, i32:$b", "i32:$b, i32:$a"),
        ("wrong-asm", "the wrong operands", "[p], b, a, n"),
    ),
    "register_address": (
        "",
        (r"ADDR(:\$p.*)addr:", r"B64\1i64:"),
        ("wrong-operand", "'p' with `addr`", "both pointer widths"),
    ),
    "no_pattern": ("", (r"\[\(int_nvvm.*\)\]>", "[]>"), ("no-pattern", "llc could not give")),
    "wrong_constant": ("", (r"\(i32 4\)", "(i32 3)"), ("stray-pattern", "with flag = 3")),
}


def form(name, statements):
    properties = "IntrNoCallback" + (", IntrConvergent" if "convergent" in statements else "")
    return f"""form {name} {{
      syntax made.{name} [p], a, b, n; {statements}
      operand p: ptr; operand a: b32; operand b: b32; operand n: imm b32 in 8..32 step 8;
      effects fence;
      intrinsic "made.{name}"(p, a, b, n, flag: b32 = 4) {{ properties {properties}; }}
    }}\n"""


def plant(section, right, wrong):
    """Plants a mistake in the text of one form. `right` is a regex if it has a backslash."""
    section = one_line(section.split("\n", 1)[1])
    if "\\" not in right:
        return replaced(section, right, wrong)
    planted = re.sub(right, wrong, section, count=1)
    assert planted != section
    return planted


@pytest.fixture(autouse=True, scope="module")
def needs_llvm():
    llvm_tool("llvm-tblgen")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    text = "".join(form(name, case[0]) for name, case in MISTAKES.items())
    spec = write_spec(folder, text + form("right", ""))
    out = generate(folder, spec)
    banner, *sections, right = (out / ISEL).read_text().split("\n// made.")
    wrong = (plant(s, *case[1]) for s, case in zip(sections, MISTAKES.values(), strict=True))
    (out / ISEL).write_text("\n".join((banner, *wrong, f"// made.{right}")))
    return verify("--with", "llvm", "--from", out, spec, status=1)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_planted_mistake_is_named(planted, mistake):
    name, *words = MISTAKES[mistake][2]
    planted.expect(name, f"llvm.nvvm.made.{mistake}", *words)


def test_only_the_right_pattern_is_proven(planted):
    assert planted.row("llvm", "selection")["proven"] == 1
    assert "made.right" not in "".join(fault["message"] for fault in planted.faults())


def test_what_llvm_tblgen_refuses_is_quoted(tmp_path):
    verdict = plant_in_output(tmp_path, form("f", ""), ISEL, "B32:$a", "B64:$a", "--with", "llvm")
    verdict.expect("selection-refused", "-gen-dag-isel", "sample.isel.td")
    assert verdict.row("llvm", "selection")["proven"] == 0


def test_the_whole_language_passes():
    verdict = verify("--with", "llvm", INVENTED, status=None)
    row = verdict.row("llvm", "selection")
    assert (row["proven"], row["failed"]) == (len(variants(INVENTED)), 0)
    assert verdict.faults_before_ptxas() == []


MIXED = ["sm_100a or sm_103a", "sm_90a or ptx 8.8 and sm_120", "sm_80 or ptx 8.1 and sm_75"]
FAMILIES = ["ptx 8.6 and sm_101f", "sm_110f", "sm_90a or ptx 8.8 and sm_100f"]


@pytest.mark.parametrize(
    ("llvm", "requirements"),
    [("21", MIXED), ("22", FAMILIES), ("main", MIXED + FAMILIES)],
)
def test_the_predicates_of_each_llvm_release_express_the_requirements(tmp_path, llvm, requirements):
    text = "".join(form(f"f{i}", f"requires {r};") for i, r in enumerate(requirements))
    spec = write_spec(tmp_path, text)
    row = verify("--with", "llvm", "--llvm", llvm, spec, status=None).row("llvm", "selection")
    assert (row["proven"], row["failed"]) == (len(requirements), 0)


REGISTER_OR_IMMEDIATE = (
    "".join(
        f"""form add_{t} {{
      syntax made.add.{t} d, a, b; result d: {t}; operand a: {t} or imm; operand b: {t} or imm;
      effects pure; intrinsic;
    }}\n"""
        for t in ("b16", "b32", "b64", "f32", "f64")
    )
    + """form pair {
  syntax made.pair d, p, a; result d: b32; result p: pred; operand a: b32 or imm;
  effects state, convergent; intrinsic;
}"""
)


def test_main_takes_a_register_or_a_constant_with_one_instruction(tmp_path):
    spec = write_spec(tmp_path, REGISTER_OR_IMMEDIATE)
    isel = (generate(tmp_path, "--llvm", "main", spec) / ISEL).read_text()
    assert "reg_or_imm:$a" in isel and "reg_or_fpimm:$b" in isel and "i32imm" not in isel
    verdict = verify("--with", "llvm", "--llvm", "main", spec, status=None)
    row = verdict.row("llvm", "selection")
    assert (row["proven"], row["failed"]) == (len(variants(spec)), 0)
    assert verdict.faults_before_ptxas() == []


@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        ("reg_or_fpimm:$a", "reg_or_fpimm:$b", "selection-refused"),
        ("f32:$a, f32:$b", "f32:$b, f32:$a", "wrong-asm"),
    ],
)
def test_a_mistake_in_a_separate_pattern_is_named(tmp_path, right, wrong, name):
    spec = write_spec(tmp_path, REGISTER_OR_IMMEDIATE)
    out = generate(tmp_path, "--llvm", "main", "--flat", spec)
    plant_in_file(out / ISEL, right, wrong)
    verify("--with", "llvm", "--llvm", "main", "--from", out, spec, status=1).expect(name)
