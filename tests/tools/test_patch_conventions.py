"""How `patch` reads a tree's release and conventions, and follows them."""

import re

import pytest

from checkout import (
    DOCS,
    MARKDOWN_DOCS,
    PREDICATES,
    STAND_INS,
    TARGET_MACHINE,
    TESTS,
    VERSION,
    Checkout,
)
from patching import TWO_FORMS
from support import diagnostic_names, write_spec


@pytest.fixture
def sample(tmp_path):
    return write_spec(tmp_path, TWO_FORMS)


def conventions(diff):
    """A patch's style of predicates, its flag for short pointers, and the suffix of its guide."""
    return (
        "classes" if "hasSM<90>" in diff else "features" if re.search(r"\bSM90\]", diff) else None,
        re.search(r"--nvptx-short-ptr|-target-abi=shortptr", diff)[0],
        re.search(r"NVPTXUsage\.(\w+)", diff)[1],
    )


def test_a_tree_between_releases_is_read_one_convention_at_a_time(tmp_path, sample):
    """LLVM changed these conventions in this order between releases 23 and 24."""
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


def test_a_patchs_tests_check_the_exact_text_and_name_no_release(tmp_path):
    text = "form f { syntax made a, b; operand a: b32; operand b: b32; effects fence; intrinsic; }"
    added = Checkout(tmp_path / "tree", "22", "").patch(write_spec(tmp_path, text)).stdout
    assert "[[A]], [[B]];" in added and "proposed" not in added


def test_the_tests_of_a_sparse_checkout_tell_its_short_pointer_flag(tmp_path, sample):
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
