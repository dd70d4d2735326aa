"""`generate` still knows its files after clang-format has been through them."""

import re

import pytest

from support import SPECS, generate, ptxspec, read_tree, run, tool, write_spec

NAME = "a_spec_with_a_name_that_makes_its_banner_too_long"
LONG = ".".join(["long_word"] * 9)
KEPT = f"form kept {{ syntax op.kept.{LONG}; effects fence; intrinsic {{ builtin; }} }}\n"
GONE = KEPT.replace("kept", "gone")
STYLES = [
    "LLVM",
    "GNU",
    "{BasedOnStyle: Mozilla, ColumnLimit: 40, LineEnding: CRLF}",
    "{ColumnLimit: 60, SpacesInLineCommentPrefix: {Minimum: 0, Maximum: 0}}",
]


def format_all(out, style):
    before = read_tree(out)
    files = [*out.rglob("*.h"), *out.rglob("*.td")]
    run(tool("clang-format-22"), "-i", f"--style={style}", *files)
    assert read_tree(out) != before


@pytest.mark.parametrize("style", STYLES)
def test_formatted_files_are_replaced_in_silence(tmp_path, style):
    specs = [write_spec(tmp_path, KEPT, NAME), SPECS / "fence.ptxspec"]
    out = generate(tmp_path, *specs)
    wanted = read_tree(out)
    format_all(out, style)
    assert ptxspec("generate", "-o", out, *specs).stderr == ""
    assert read_tree(out) == wanted


@pytest.mark.parametrize("style", STYLES)
def test_formatted_files_still_yield_removed_names_and_are_deleted_when_stale(tmp_path, style):
    out = generate(tmp_path, write_spec(tmp_path, KEPT + GONE, NAME))
    format_all(out, style)
    stderr = ptxspec("generate", "-o", out, write_spec(tmp_path, KEPT, NAME)).stderr
    flat = LONG.replace(".", "_")
    assert set(re.findall(r"'(.*)', which is gone", stderr)) == {
        f"ptx_op_gone_{flat}",
        f"llvm.nvvm.op.gone.{LONG}",
        f"__nvvm_op_gone_{flat}",
    }
    format_all(out, style)
    ptxspec("generate", "-o", out, write_spec(tmp_path, "// No forms.", NAME))
    assert [path for path in read_tree(out) if NAME in path] == []
