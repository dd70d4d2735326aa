"""What `patch` reads from a tree, and what it checks before it prints."""

import re

import pytest

from checkout import (
    DOCS,
    MARKDOWN_DOCS,
    PREDICATES,
    SELECTED,
    SELECTION,
    STAND_INS,
    TARGET_MACHINE,
    TESTS,
    VERSION,
    Checkout,
)
from support import diagnostic_names, write_spec

FORMS = """
form first { syntax first; requires ptx 8.3 and sm_90; effects fence; intrinsic; }
form second {
  syntax second.shared::cta.<x> [p]; for x in { .a, .b, .c, .d }; operand p: ptr(.shared::cta);
  requires ptx 8.6 and (sm_100f or sm_120a); effects fence;
  intrinsic "second.<x>";
}
"""


@pytest.fixture
def sample(tmp_path):
    return write_spec(tmp_path, FORMS)


def conventions(diff):
    return (
        "classes" if "hasSM<90>" in diff else "features" if re.search(r"\bSM90\]", diff) else None,
        re.search(r"--nvptx-short-ptr|-target-abi=shortptr", diff)[0],
        re.search(r"NVPTXUsage\.(\w+)", diff)[1],
    )


def test_a_tree_between_releases_is_read_one_convention_at_a_time(tmp_path, sample):
    """The steps are those of August 2026, in their order."""
    tree = Checkout(tmp_path / "tree", "23", "")
    tree.replace(VERSION, "MAJOR 23", "MAJOR 24")
    assert conventions(tree.patch(sample).stdout) == ("classes", "--nvptx-short-ptr", "rst")
    (tree.root / DOCS).unlink()
    tree.copy(STAND_INS / "NVPTXUsage.md", MARKDOWN_DOCS)
    assert conventions(tree.patch(sample).stdout) == ("classes", "--nvptx-short-ptr", "md")
    tree.replace(TARGET_MACHINE, "nvptx-short-ptr", "shortptr")
    assert conventions(tree.patch(sample).stdout) == ("classes", "-target-abi=shortptr", "md")
    tree.copy(STAND_INS / "main/NVPTXInstrInfo.td", PREDICATES)
    assert conventions(tree.patch(sample).stdout) == ("features", "-target-abi=shortptr", "md")


def test_versions_stay_classes_while_only_the_targets_are_features(tmp_path, sample):
    tree = Checkout(tmp_path / "tree", "main", "")
    tree.write(PREDICATES, "class hasPTX<int n>;\nclass SMPredicate;\n")
    added = tree.patch("--emit", "isel", sample).stdout
    assert "[hasPTX<83>, SM90]" in added and "PredOr" not in added


def test_a_patch_demands_its_exact_text_and_names_no_release(tmp_path):
    text = "form f { syntax made a, b; operand a: b32; operand b: b32; effects fence; intrinsic; }"
    added = Checkout(tmp_path / "tree", "22", "").patch(write_spec(tmp_path, text)).stdout
    assert "[[A]], [[B]];" in added and "proposed" not in added


def test_a_sparse_checkout_shows_the_flag_in_its_tests(tmp_path, sample):
    tree = Checkout(tmp_path / "tree", "main", "")
    for path in (TARGET_MACHINE, VERSION, PREDICATES):
        (tree.root / path).unlink()
    assert conventions(tree.patch(sample).stdout) == ("features", "-target-abi=shortptr", "md")
    tree.write(f"{TESTS}/old.ll", "; RUN: llc < %s -nvptx-short-ptr\n")
    assert conventions(tree.patch(sample).stdout) == ("features", "--nvptx-short-ptr", "md")


def test_a_class_that_only_a_comment_names_does_not_count(tmp_path, sample):
    tree = Checkout(tmp_path / "tree", "main", "")
    tree.write(PREDICATES, "// class hasSM<int n> is gone.\n" + tree.read(PREDICATES))
    assert conventions(tree.patch(sample).stdout)[0] == "features"


@pytest.mark.parametrize(
    ("release", "added"), [("21", ["late", "new", "unsaid"]), ("23", ["new", "unsaid"])]
)
def test_what_a_release_has_shipped_is_added_back_only_by_name(tmp_path, release, added):
    tree = Checkout(tmp_path / "tree", release, "")
    claims = {"gone": "until 22;", "late": "since 22;", "new": "proposed;", "unsaid": ""}
    sample = write_spec(
        tmp_path,
        "".join(
            f"form {name} {{ syntax {name}; effects fence; intrinsic {{ {claim} }} }}"
            for name, claim in claims.items()
        ),
    )
    result = tree.patch("--emit", "intrinsics", sample)
    assert re.findall(r"def int_nvvm_(\w+)", result.stdout) == added
    assert diagnostic_names(result) == ["removed-intrinsic"]
    named = tree.patch("--emit", "intrinsics", "--only", "*.gone", sample)
    assert "def int_nvvm_gone" in named.stdout
    assert ("brings it back" in named.stderr) == (release == "23")


@pytest.fixture
def tree(tmp_path):
    return Checkout(tmp_path / "tree", intrinsics=SELECTED, builds=True)


def test_a_name_that_a_loop_of_the_tree_defines_fails_at_the_specs_line(tree, sample):
    clash = 'foreach x = ["C"] in def INT_NVVM_SECOND_ # x : NVPTXInst<(outs), (ins), "">;\n'
    tree.write(SELECTION, tree.read(SELECTION) + clash)
    for kinds in ("intrinsics,isel", "isel"):
        result = tree.patch("--emit", kinds, sample, status=1)
        assert result.stdout == "" and diagnostic_names(result) == ["backend-refused"]
        assert result.stderr.startswith(f"{sample}:5:") and "llvm.nvvm.second.c" in result.stderr
        assert "already exists" in result.stderr


def test_a_pattern_that_the_tree_cannot_match_fails_at_the_specs_line(tree, tmp_path):
    """Only the selection and instruction back ends look at types; parsing passes."""
    tree.replace("llvm/lib/Target/NVPTX/NVPTXRegisterInfo.td", "v2f32, f64]", "v2f32]")
    text = FORMS + "form third { syntax third x; operand x: f64; effects fence; intrinsic; }"
    result = tree.patch(write_spec(tmp_path, text), status=1)
    assert diagnostic_names(result) == ["backend-refused"] and "sample.ptxspec:7:" in result.stderr


def test_a_second_patch_takes_no_name_of_the_first(tree, tmp_path):
    text = "".join(
        f"form {name} {{ syntax {name} n; operand n: imm b32 in {{1, 5, 6}}; requires sm_100f;"
        " effects fence; intrinsic; }"
        for name in ("a1", "a2", "b1", "b2")
    )
    sample = write_spec(tmp_path, text)
    for names in ("*.a?", "*.b?"):
        tree.apply("--emit", "intrinsics,isel", "--only", names, sample)
    assert len(set(re.findall(r"defvar (\w+)", tree.read(SELECTION)))) == 2
    assert "INT_NVVM_B2" in tree.backend_tblgen("-gen-dag-isel")


def test_the_wrong_release_is_caught(tree, sample):
    result = tree.patch("--llvm", "main", "--emit", "isel", sample, status=1)
    assert diagnostic_names(result) == ["backend-refused"] and "PTX83" in result.stderr


def test_a_back_end_that_the_tool_cannot_read_is_said_to_be_unchecked(tree, sample):
    tree.write(PREDICATES, "defvar x = !operator_of_the_future(1);\n" + tree.read(PREDICATES))
    result = tree.patch(sample)
    assert diagnostic_names(result) == ["backend-unchecked"] and "--llvm-bin" in result.stderr
    assert "int_nvvm_first" in result.stdout


def test_the_check_reads_the_patch_even_from_the_back_ends_folder(tree, sample):
    folder = (tree.root / SELECTION).parent
    assert tree.patch(sample, cwd=folder).stderr == ""
    tree.patch("--llvm", "main", "--emit", "isel", sample, cwd=folder, status=1)


def test_a_large_patch_is_split_by_the_globs_that_its_warning_gives(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    text = """
        form f {
          syntax big.<x>.n<n> a; for x in { .a, .b, .c }; for n in 1..100;
          operand a: b32; effects fence; intrinsic;
        }
        form g { syntax big; effects fence; intrinsic; }
    """
    sample = write_spec(tmp_path, text)
    whole = tree.patch(sample)
    assert diagnostic_names(whole) == ["large-patch"]
    assert tree.patch("--fork", sample).stderr == ""
    globs = re.findall(r"= --only '(.*)'", whole.stderr)
    assert 1 < len(globs) <= 4
    for glob in globs:
        assert tree.apply("--only", glob, sample).stderr == ""
    assert len(tree.records()) == 301
