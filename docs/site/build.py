"""Builds the reference site from the manual and from what ptxspec generates.

Run it with a Python that has Sphinx, MyST, furo and sphinx-copybutton. Any warning is an
error, and the output folder changes only if the build succeeds.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import catalogue
import family_page
import manual

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SITE_MARK = "_static/ptxspec.css"  # How a folder is known to be an earlier site.


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("specs", nargs="*", metavar="SPEC", help="default: the built-in specs")
    parser.add_argument("-o", "--output", type=Path, default=ROOT / "build" / "site")
    parser.add_argument("--ptxspec", type=Path, default=ROOT / "build" / "ptxspec")
    parser.add_argument(
        "--manual", type=Path, default=ROOT, help="the folder with README.md and docs/"
    )
    return parser.parse_args()


def read_catalogue(program: Path, specs: list[str]) -> catalogue.Catalogue:
    command = [str(program), "list", "--json", "--", *specs]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as listing:
        found = catalogue.read(listing.stdout or [])
    if listing.returncode or not found:
        raise subprocess.CalledProcessError(listing.returncode, command)
    return found


def stage_reference(program: Path, specs: list[str], source: Path) -> list[str]:
    """Writes the variants and a page for each family; returns the table of contents."""
    found = read_catalogue(program, specs)
    found.save(source)
    generated = source.parent / "generated"
    subprocess.run(
        [program, "generate", "--emit", "docs", "-o", generated, "--", *specs],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    entries = []
    for family in found.families:
        text = (generated / "docs" / f"{family.name}.rst").read_text(encoding="utf-8")
        page = source / f"{family.page}.rst"
        page.parent.mkdir(exist_ok=True)
        page.write_text(family_page.source_of(text), encoding="utf-8")
        entries.append(f"{family.slug} <{family.page}>")
    return entries


def toctree(caption: str, entries: list[str]) -> str:
    lines = ["", "```{toctree}", f":caption: {caption}", ":hidden:", "", *entries, "```", ""]
    return "\n".join(lines) if entries else ""


def build(arguments: argparse.Namespace, work: Path) -> Path:
    source, html = work / "source", work / "html"
    pages = manual.stage(arguments.manual.resolve(), source)
    families = stage_reference(arguments.ptxspec.resolve(), arguments.specs, source)
    (source / "instructions.md").write_text("# All instructions\n", encoding="utf-8")
    with (source / "index.md").open("a", encoding="utf-8") as index:
        index.write(toctree("Look up", ["instructions"]))
        index.write(toctree("Manual", pages) + toctree("Families", families))
    sphinx = [sys.executable, "-B", "-m", "sphinx", "-W", "--keep-going", "-q"]
    folders = ["-c", str(HERE), "-d", str(work / "doctrees"), str(source), str(html)]
    result = subprocess.run([*sphinx, *folders], stderr=subprocess.PIPE, text=True, check=False)
    # A warning should name the page as the repository has it.
    warnings = result.stderr.replace(f"{source}/index.md", "README.md")
    sys.stderr.write(warnings.replace(f"{source}/", ""))
    result.check_returncode()
    return html


def may_replace(folder: Path) -> bool:
    if not folder.exists():
        return True
    return folder.is_dir() and ((folder / SITE_MARK).is_file() or not any(folder.iterdir()))


def fail(message: str, status: int) -> int:
    print(f"site: error: {message}", file=sys.stderr)
    return status


def main() -> int:
    arguments = parse_arguments()
    output: Path = arguments.output.resolve()
    if not may_replace(output):
        return fail(f"{output} holds something other than a site; name another with -o", 2)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".site-", dir=output.parent) as work:
            html = build(arguments, Path(work))
            if output.exists():
                shutil.rmtree(output)
            html.rename(output)
    except subprocess.CalledProcessError:
        return fail("the site was not built, for the reason above", 1)
    except OSError as error:
        return fail(str(error), 2)
    print(f"Built the site: open {output / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
