"""The manual explains each diagnostic and finding of `verify`, `draft`, `patch` and `audit`."""

import re

import pytest

from support import ROOT

# Strings that look like a diagnostic's name, but name a program or a row.
OTHER_NAMES = re.compile(r"llvm-\w+|sphinx-build|ptxspec-\w+|\w+-guards|new-names|ptxas-lines")


@pytest.mark.parametrize(
    ("stages", "pages"),
    [
        (["tools", "verify", "fix"], ["verify*.md", "tablegen.md"]),
        (["tools", "patch"], ["patch.md"]),
        (["tools", "survey", "audit"], ["audit.md"]),
        (["tools", "survey", "draft"], ["draft.md", "diagnostics.md"]),
    ],
)
def test_each_name_is_in_a_table(stages, pages):
    names = set()
    for stage in stages:
        for path in (ROOT / "gen" / stage).rglob("*.c"):
            names.update(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', path.read_text(encoding="utf-8")))
    assert "tool-failed" in names
    paths = [path for page in pages for path in (ROOT / "docs").glob(page)]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    listed = " ".join(re.findall(r"^\| (.*?) \|", text, re.M))
    assert [
        n for n in sorted(names) if f"`{n}`" not in listed and not OTHER_NAMES.fullmatch(n)
    ] == []
