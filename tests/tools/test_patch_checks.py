"""What `patch` checks before it prints: that the back end takes the patch, and its size."""

import re

import pytest

from checkout import (
    PREDICATES,
    REGISTERS,
    SELECTED,
    SELECTION,
    Checkout,
)
from patching import TWO_FORMS
from support import diagnostic_names, write_spec


@pytest.fixture
def sample(tmp_path):
    return write_spec(tmp_path, TWO_FORMS)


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
    tree.replace(REGISTERS, "v2f32, f64]", "v2f32]")
    text = TWO_FORMS + "form third { syntax third x; operand x: f64; effects fence; intrinsic; }"
    result = tree.patch(write_spec(tmp_path, text), status=1)
    assert diagnostic_names(result) == ["backend-refused"] and "sample.ptxspec:7:" in result.stderr


def test_a_second_patch_reuses_no_helper_name_of_the_first(tree, tmp_path):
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


def test_a_back_end_that_tblgen_cannot_read_is_reported_as_unchecked(tree, sample):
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
