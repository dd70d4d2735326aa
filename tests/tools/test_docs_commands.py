"""The `sh` blocks in docs/ run as written, from a copy of the repository's root."""

import re

import pytest

from support import PROGRAM, ROOT, first_on_path, llvm_tool, run, tool

# These have tests of their own, which also compare what the commands print.
TESTED_ELSEWHERE = {"tutorial", "upstreaming"}


def script_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return "".join(blocks)


PAGES = [
    page
    for page in sorted(ROOT.glob("docs/*.md"))
    if page.stem not in TESTED_ELSEWHERE and script_of(page)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_commands_run(tmp_path, page):
    llvm_tool("llc")
    tool("ptxas")
    for name in ("specs", "out", "examples", "grammar", "docs", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "build").mkdir()
    for program in PROGRAM.parent.glob("ptxspec*"):
        (tmp_path / "build" / program.name).symlink_to(program)
    environment = first_on_path(PROGRAM.parent)
    run("bash", "-euo", "pipefail", "-c", script_of(page), cwd=tmp_path, env=environment)
