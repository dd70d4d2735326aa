"""`patch --fork` keeps its text between markers, and replaces it on each run."""

import re

import pytest

from checkout import (
    DECLARATIONS,
    DOCS,
    SELECTION,
    Checkout,
)
from patching import NEW_FENCE, UPSTREAM, form, in_order, spec
from support import diagnostic_names, read_tree, write_spec


@pytest.fixture
def tree(tmp_path):
    return Checkout(tmp_path / "tree", intrinsics=UPSTREAM)


def sources(tree):
    return {path: text for path, text in read_tree(tree.root).items() if ".git/" not in path}


FULL_BLOCK = 'intrinsic { builtin; renamed "fence.stale"; }'


def test_a_forks_text_is_replaced_and_can_be_removed_again(tree, tmp_path):
    tree.add_mlir()
    before = sources(tree)
    everything = "intrinsics,isel,docs,tests,builtins,upgrade,mlir"
    sample = spec(tmp_path, form("new", "fence.first", FULL_BLOCK))
    tree.apply("--fork", "--emit", everything, sample)
    for path in tree.changed():
        assert re.search(
            r"(?s)BEGIN ptxspec sample.*fence.first.*END ptxspec sample", tree.read(path)
        )
    assert tree.patch("--fork", sample).stdout == ""

    tree.apply("--fork", spec(tmp_path, form("new", "fence.second", FULL_BLOCK)))
    assert tree.git("grep", "-l", "fence.first", status=1) == ""
    assert "llvm.nvvm.fence.second" in tree.records()

    tree.apply("--fork", write_spec(tmp_path, ""))
    assert sources(tree) == before


def test_a_fork_gives_way_when_upstream_gains_an_intrinsic(tree, tmp_path):
    sample = spec(tmp_path, form("a", "fence.a"), form("b", "fence.b"))
    tree.apply("--fork", sample)
    gained = "def int_nvvm_fence_a : Intrinsic<[], [], [IntrNoCallback]>;\n// Others"
    tree.replace(DECLARATIONS, "// Others", gained)
    tree.commit()
    tree.apply("--fork", sample)
    assert {"llvm.nvvm.fence.a", "llvm.nvvm.fence.b"} <= set(tree.records())
    assert "int_nvvm_fence_a" not in tree.read(SELECTION)


def test_only_adds_to_what_a_fork_has(tree, tmp_path):
    sample = spec(tmp_path, form("new", "fence.<x>", "for x in {.a, .b, .c}; intrinsic;"))
    tree.apply("--fork", "--only", "*.a", sample)
    tree.apply("--fork", "--only", "*.b", sample)
    records = tree.records()
    assert [f"llvm.nvvm.fence.{x}" in records for x in "abc"] == [True, True, False]
    assert tree.patch("--fork", "--emit", "docs", "--only", "*.a", sample).stdout == ""


def test_other_specs_text_stays_outside_a_forks_markers(tree, tmp_path):
    first = spec(tmp_path, form("a", "novel.a"), section="Widgets", name="first")
    tree.apply("--fork", first)
    tree.apply(spec(tmp_path, form("b", "novel.b"), section="Widgets", name="second"))
    for path in (DECLARATIONS, SELECTION, DOCS):
        assert in_order(tree.read(path).replace("_", "."), "END ptxspec first", "novel.b")
    tree.apply("--fork", spec(tmp_path, form("a", "novel.a"), name="first"))
    assert in_order(tree.read(DOCS), "novel.a", "Address Space Intr", "Widgets", "novel.b")


@pytest.mark.parametrize("lost", ["BEGIN", "END"])
def test_broken_markers_are_located(tree, tmp_path, lost):
    sample = spec(tmp_path, NEW_FENCE)
    tree.apply("--fork", "--emit", "isel", sample)
    tree.replace(SELECTION, f"{lost} ptxspec", "gone")
    result = tree.patch("--fork", sample, status=2)
    assert result.stdout == "" and diagnostic_names(result) == ["broken-markers"]
    line = tree.read(SELECTION).partition("ptxspec")[0].count("\n") + 1
    assert f"{SELECTION}:{line}:" in result.stderr
