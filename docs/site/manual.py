"""Copies the manual into Sphinx's source folder, with the files that it links to."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

# Code comes first, so that what looks like a link inside it is passed over.
CODE_OR_LINK = re.compile(
    r"^[ ]*(?P<fence>`{3,}|~{3,})[^\n]*\n.*?^[ ]*(?P=fence)"
    r"|(?P<ticks>`+)[^`]+(?P=ticks)"
    r"|\[(?P<label>[^\[\]]*)\]\((?P<path>[^\s()#:]+)(?P<anchor>#[^\s()]*)?\)",
    re.MULTILINE | re.DOTALL,
)


class Stager:
    """Lays files out as in the repository, except that README.md becomes index.md."""

    def __init__(self, root: Path, source: Path) -> None:
        self.root, self.source = root, source
        self.pages = [root / "README.md"]

    def place_of(self, path: Path) -> Path:
        name = Path("index.md") if path == self.pages[0] else path.relative_to(self.root)
        place = self.source / name
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def add_page(self, page: Path) -> None:
        if page not in self.pages:
            self.pages.append(page)

    def relink(self, page: Path, link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        target = Path(os.path.normpath(page.parent / unquote(link["path"])))
        if not target.exists() or not target.is_relative_to(self.root):
            return link[0]  # Sphinx reports it.
        if target.is_dir():
            return link["label"]
        if target.suffix == ".md":
            if page == self.pages[0] and target in self.pages[1:]:
                self.pages.remove(target)  # The README ends with a table of the pages.
            self.add_page(target)
            path = os.path.relpath(self.place_of(target), self.place_of(page).parent)
            return f"[{link['label']}]({path}{link['anchor'] or ''})"
        # Any other file is a download or an image. Sphinx would read a .rst file as a page.
        suffix = ".txt" if target.suffix == ".rst" else ""
        shutil.copyfile(target, f"{self.place_of(target)}{suffix}")
        return f"[{link['label']}]({link['path']}{suffix})"

    def copy_page(self, page: Path) -> None:
        text = page.read_text(encoding="utf-8")
        text = CODE_OR_LINK.sub(lambda link: self.relink(page, link), text)
        self.place_of(page).write_text(text, encoding="utf-8")


def stage(root: Path, source: Path) -> list[str]:
    """Returns the pages besides the index, in the order of the README's last links to them."""
    stager = Stager(root, source)
    stager.copy_page(stager.pages[0])
    for page in sorted(root.glob("docs/*.md")):
        stager.add_page(page)
    done = 1
    while done < len(stager.pages):  # A page may bring more pages.
        stager.copy_page(stager.pages[done])
        done += 1
    return [page.relative_to(root).with_suffix("").as_posix() for page in stager.pages[1:]]
