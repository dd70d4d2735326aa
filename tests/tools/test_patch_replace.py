"""`patch --replace` puts generated declarations in place of LLVM's own, and changes no table."""

import re

import pytest

from checkout import ALL_INTRINSICS, DECLARATIONS, SELECTION, Checkout
from support import SPECS, diagnostic_names, llvm_tool, run, write_spec

HAND_WRITTEN = """
class Plain : Intrinsic<[], [], [IntrNoCallback]>;
class UsedByTheBackEnd : Intrinsic<[], [], [IntrNoCallback]>;
multiclass Pair {
  def _left : Plain;
  def _right : Plain;
}

// A comment that goes with its statement.
defm int_nvvm_made : Pair;
def int_nvvm_made_alone : UsedByTheBackEnd;

let IntrProperties = [IntrNoCallback] in {
  def int_nvvm_made_known : Intrinsic<[]>;
  def int_nvvm_made_unknown : Intrinsic<[]>;
}

def int_nvvm_made_other : Intrinsic<[], [], [IntrConvergent]>;
"""

SPEC = """
form made {
  syntax made.<word>; for word in { .left, .right, .alone, .known, .other };
  effects fence; intrinsic;
}
"""


def tables(tree):
    include = tree.root / "llvm/include"
    top = tree.root / ALL_INTRINSICS
    return run(llvm_tool("llvm-tblgen"), "-gen-intrinsic-impl", f"-I{include}", top).stdout


def outside_markers(tree):
    block = tree.read(DECLARATIONS).split('let TargetPrefix = "nvvm" in {')[1]
    return re.sub(r"// BEGIN ptxspec .*?// END ptxspec \w+", "", block, flags=re.S)


def test_all_of_llvm_22_is_replaced_with_the_same_tables(tmp_path):
    tree = Checkout(tmp_path / "tree")
    before = tables(tree)
    assert len(set(re.findall(r"llvm\.nvvm\.[\w.]+", before))) == 2569
    assert tree.apply("--replace", SPECS).stderr == ""
    assert not re.search(r"^\s*defm? ", outside_markers(tree), re.M)
    assert tables(tree) == before
    again = tree.patch("--replace", SPECS)
    assert (again.stdout, diagnostic_names(again)) == ("", ["empty-patch"])


@pytest.fixture
def tree(tmp_path):
    made = Checkout(tmp_path / "tree", intrinsics=HAND_WRITTEN)
    made.write(SELECTION, made.read(SELECTION) + "\ndef : UsedByTheBackEnd;\n")
    made.commit()
    return made


def test_a_statement_stays_unless_all_of_it_is_regenerated(tree, tmp_path):
    before = tables(tree)
    result = tree.apply("--replace", write_spec(tmp_path, SPEC))
    assert diagnostic_names(result) == ["left-alone"] * 2
    assert "llvm.nvvm.made.unknown is not among" in result.stderr
    assert "llvm.nvvm.made.other differs in its properties" in result.stderr
    assert re.findall(r"^diff --git a/(\S+)", result.stdout, re.M) == [DECLARATIONS]
    left = outside_markers(tree)
    assert re.findall(r"(?:class|defm?) (\w+)", left) == [
        "UsedByTheBackEnd",
        "int_nvvm_made_known",
        "int_nvvm_made_unknown",
        "int_nvvm_made_other",
    ]
    assert "A comment" not in left
    assert tables(tree) == before


def test_only_replaces_a_part_and_a_later_run_the_rest(tree, tmp_path):
    spec = write_spec(tmp_path, SPEC)
    tree.apply("--replace", "--only", "llvm.nvvm.made.alone", spec)
    assert "defm int_nvvm_made" in outside_markers(tree)
    tree.apply("--replace", spec)
    assert "defm" not in outside_markers(tree)
    assert tree.read(DECLARATIONS).count("BEGIN ptxspec") == 1
    assert {"llvm.nvvm.made.alone", "llvm.nvvm.made.left"} <= set(tree.records())


def test_fork_keeps_replaced_declarations_current_and_selects_only_new_ones(tree, tmp_path):
    spec = write_spec(tmp_path, SPEC.replace(", .known, .other", ""))
    tree.apply("--replace", spec)
    assert tree.patch("--fork", spec).stdout == ""

    changed = SPEC.replace(", .known, .other", ", .new").replace("fence", "fence, convergent")
    tree.apply("--fork", write_spec(tmp_path, changed))
    replaced = tree.read(DECLARATIONS).split("These are additions")[0].split("BEGIN")[1]
    assert "IntrConvergent" in replaced
    assert re.findall(r"int_nvvm_made\w*", tree.read(SELECTION)) == ["int_nvvm_made_new"]
    assert tree.patch("--fork", spec).stdout == ""


def test_a_spec_that_changed_since_its_patch_is_refused(tree, tmp_path):
    tree.apply("--replace", "--only", "*.alone", write_spec(tmp_path, SPEC))
    changed = write_spec(
        tmp_path, SPEC.replace("fence;", "fence; effects convergent if word == .alone;")
    )
    result = tree.patch("--replace", changed, status=1)
    assert result.stdout == "" and "tables-differ" in diagnostic_names(result)
