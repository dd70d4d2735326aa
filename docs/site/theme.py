"""A Sphinx extension that makes Debian's furo work from a folder.

Debian ships the theme unbundled: its script has an `import`, which a plain script may not have,
and its style sheet imports a file from the web server's /javascript, and ignores the system's dark
mode. Any other furo is left alone.
"""

import re
from pathlib import Path

from sphinx.application import Sphinx

SCRIPT_IMPORT = re.compile(r'\Aimport \w+ from "\./([\w.-]+)";')
STYLE_IMPORT = re.compile(r"""@import (?:url\()?["']?/(javascript/[\w./-]+)["']?\)?;""")
DARK_COLOURS = re.compile(r'^ *body\[data-theme="dark"\] (\{[^}]*\})', re.MULTILINE)


def inline_imports(path: Path, pattern: re.Pattern[str], folder: Path) -> None:
    def imported(match: re.Match[str]) -> str:
        file = folder / match[1]
        return file.read_text(encoding="utf-8") if file.is_file() else ""

    path.write_text(pattern.sub(imported, path.read_text(encoding="utf-8")), encoding="utf-8")


def guard_scroll_spy(script: Path) -> None:
    """It throws at the foot of a page that has no headings to follow."""
    test = "isAtBottom() && isInView(item."
    text = script.read_text(encoding="utf-8").replace(test, f"item && {test}")
    script.write_text(text, encoding="utf-8")


def follow_dark_mode(style: Path) -> None:
    """Gives the colours of the dark theme to the automatic one, where the system is dark."""
    text = style.read_text(encoding="utf-8")
    colours = DARK_COLOURS.search(text)
    if colours and "prefers-color-scheme" not in text:
        rule = f'body:not([data-theme="light"]) {colours[1]}'
        text += f"\n@media screen and (prefers-color-scheme: dark) {{ {rule} }}\n"
        style.write_text(text, encoding="utf-8")


def bundle(app: Sphinx, error: Exception | None) -> None:
    if not error:
        static = Path(app.outdir) / "_static"
        inline_imports(static / "scripts" / "furo.js", SCRIPT_IMPORT, static / "scripts")
        guard_scroll_spy(static / "scripts" / "furo.js")
        inline_imports(static / "styles" / "furo.css", STYLE_IMPORT, Path("/usr/share"))
        follow_dark_mode(static / "styles" / "furo.css")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", bundle)
