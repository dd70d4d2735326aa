#!/usr/bin/env python3
"""Brings the generated parts of the manual's pages up to date with specs/."""

from pathlib import Path

from manual_index import markdown_table
from support import ROOT, SPECS, ptxspec, variants

MARK = "<!-- tests/refresh_pages.py writes the rest of this page. -->\n\n"


def coverage() -> str:
    return (
        f"### The manual's instructions\n\n{markdown_table(variants(SPECS))}\n"
        f"### LLVM 22's intrinsics\n\n{ptxspec('coverage', SPECS).stdout}"
    )


def disagreements() -> str:
    return ptxspec("coverage", "--disagreements", SPECS).stdout


PAGES = {
    ROOT / "docs" / "coverage.md": coverage,
    ROOT / "docs" / "disagreements.md": disagreements,
}


def current_text(page: Path) -> str:
    """The page up to the mark, followed by the generated part."""
    text = page.read_text(encoding="utf-8")
    return text[: text.index(MARK)] + MARK + PAGES[page]()


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(current_text(page), encoding="utf-8")
