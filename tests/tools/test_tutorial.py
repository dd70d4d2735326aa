"""Follows docs/tutorial.md as a reader would, and checks each output that it shows."""

import re

from support import PROGRAM, ROOT, first_on_path, llvm_tool, one_line, run, tool

PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```$", PAGE, re.M | re.S)
SPEC = "createpolicy.ptxspec"


def shows(shown, output):
    """Whether the output is what the page shows, where `...` is any text. Spacing may differ."""
    pattern = ".*".join(re.escape(one_line(piece)) for piece in shown.split("..."))
    return re.fullmatch(pattern, one_line(output)) is not None


def test_a_wrong_output_is_noticed():
    assert shows("a  b\n...\nz\n", "a b\nc\nd\nz\n")
    assert not shows("a b\n...\nz\n", "a b\nc\n")
    assert not shows("a b\n", "a b\nc\n")
    assert not shows("", "warning\n")


def test_the_page_runs_as_written(tmp_path):
    tool("ptxas")
    llvm_tool("llc")
    environment = first_on_path(PROGRAM.parent)
    commands = []
    for language, text in BLOCKS:
        if language == "ptxspec":
            (tmp_path / SPEC).write_text(text, encoding="utf-8")
            continue
        assert language == "console"
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
            status = 1 if "error:" in shown else 0
            result = run("sh", "-c", command, cwd=tmp_path, env=environment, status=status)
            output = result.stderr + result.stdout
            assert shows(shown, output), f"$ {command}\n{output}"
            commands.append(command)
    assert commands[-1].startswith("ptxspec verify --strict")

    # The line that verify proposes is the one that the reader is told to write.
    proposed, written = re.findall(r"^ +requires +(.*);$", PAGE, re.M)
    assert proposed == written
