"""The `docs` check of `verify` passes right docs and catches planted mistakes."""

import pytest

from planting import plant_in_output, verify
from support import first_on_path, llvm_tool, tool, write_script, write_spec

SPEC = """
    form shipped {
      syntax   fence.proxy.tensormap::generic.acquire.gpu [addr], size;
      operand  addr: ptr to .global;
      operand  size: imm b32 in {128};
      requires ptx 8.3 and sm_90;
      effects  fence;
      intrinsic;
      doc      "Plain words.";
    }
    form made_up { syntax made.up; effects fence; intrinsic; }
    """


@pytest.fixture(autouse=True)
def needs_sphinx_and_opt():
    tool("sphinx-build")
    llvm_tool("opt")


def counts(verdict, name):
    """How many items of a row were proven, and how many failed."""
    row = verdict.row("docs", name)
    return row["proven"], row["failed"]


def plant(folder, right, wrong):
    return plant_in_output(folder, SPEC, "docs/sample.rst", right, wrong, "--with", "docs")


@pytest.mark.parametrize("llvm", ["22", "main"])
def test_right_docs_pass_and_a_new_intrinsic_is_not_counted_as_known(tmp_path, llvm):
    spec = write_spec(tmp_path, SPEC, name="é a_ b+c.d")
    verdict = verify("--with", "docs", "--strict", "--llvm", llvm, spec)
    assert verdict.faults() == []
    assert counts(verdict, "sphinx") == (1, 0)
    assert counts(verdict, "parse") == (2, 0)
    assert counts(verdict, "signature") == (1, 0)
    assert "intrinsics that this LLVM lacks" in str(verdict.row("docs", "signature"))


def test_broken_markup_is_caught(tmp_path):
    verdict = plant(tmp_path, "Plain words.", "Plain *words.")
    verdict.expect("docs-markup", "emphasis start-string without end-string")
    assert "| Plain *words." in verdict.stderr
    assert counts(verdict, "sphinx") == (0, 1)


def test_a_line_that_does_not_parse_hides_no_other(tmp_path):
    verdict = plant(tmp_path, "made.up()", "made.up(i32 %a i32 %b)")
    verdict.expect("docs-declare", "opt refuses this line", "expected")
    assert counts(verdict, "parse") == (1, 1)
    assert counts(verdict, "signature") == (1, 0)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("(ptr %addr", "(ptr addrspace(1) %addr"), ("void @llvm.nvvm.fence", "i32 @llvm.nvvm.fence")],
)
def test_a_wrong_signature_is_caught(tmp_path, right, wrong):
    verdict = plant(tmp_path, right, wrong)
    verdict.expect("docs-declare", "opt refuses this signature")
    assert counts(verdict, "signature") == (0, 1)


def test_a_name_that_is_no_intrinsic_is_caught(tmp_path):
    verdict = plant(tmp_path, "tensormap_generic.acquire.gpu(", "tensormap.generic.acquire.gpu(")
    verdict.expect("docs-declare", "no spec has")


def test_a_page_with_no_declare_line_proves_nothing(tmp_path):
    spec = "form a { syntax made.up; effects fence; intrinsic; }"
    planted = ("docs/sample.rst", "code-block:: llvm", "code-block:: text")
    verdict = plant_in_output(tmp_path, spec, *planted, "--with", "docs")
    verdict.expect("docs-declare", "declares none")


def test_a_name_that_llvm_upgrades_is_caught(tmp_path):
    spec = write_spec(tmp_path, 'form a { syntax a; effects fence; intrinsic "barrier0"; }')
    verify("--with", "docs", spec, status=1).expect("docs-declare", "an old name")


@pytest.mark.parametrize("action", ["exit 0", "kill -SEGV $$", "echo nonsense >&2; exit 1"])
def test_a_broken_sphinx_proves_nothing(tmp_path, action):
    script = f'[ "$1" = --version ] && echo 5.3.0 && exit\n{action}'
    write_script(tmp_path / "sphinx-build", script)
    environment = first_on_path(tmp_path)
    verdict = verify("--with", "docs", write_spec(tmp_path, SPEC), status=2, env=environment)
    assert counts(verdict, "sphinx") == (0, 0)
    assert "building the docs" in verdict.stderr
