"""The manual explains each diagnostic of the compiler, `verify`, `patch`, `audit` and `draft`."""

import re

import pytest

from support import ROOT

# Strings that look like a diagnostic's name, but name a program or a row of the report of `verify`.
OTHER_NAMES = re.compile(r"llvm-\w+|sphinx-build|ptxspec-\w+|\w+-guards|new-names|ptxas-lines")


@pytest.mark.parametrize(
    ("stages", "pages"),
    [
        (["base", "syntax", "expand", "check", "compile", "write"], ["diagnostics.md"]),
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
    names = {name for name in names if not OTHER_NAMES.fullmatch(name)}
    assert names
    paths = [path for page in pages for path in (ROOT / "docs").glob(page)]
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    listed = " ".join(re.findall(r"^\| (.*?) \|", text, re.M))
    assert [name for name in sorted(names) if f"`{name}`" not in listed] == []
