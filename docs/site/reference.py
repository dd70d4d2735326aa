"""A Sphinx extension that adds the grids, a page a form, and the search by name.

These are plain HTML from templates: docutils would take minutes over thousands of variants.
"""

import json
import posixpath
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import catalogue
import jinja2
from catalogue import Family, Form, Variant
from docutils import nodes  # type: ignore[import]
from grid import grid_of
from markupsafe import Markup, escape
from sphinx.application import Sphinx

MOST_OPEN_VARIANTS = 8  # A form with more starts with them folded.


def prose(doc: str) -> Markup:
    """A spec's doc as HTML: paragraphs, with code where it has backquotes."""
    pieces = [
        f"<code>{escape(piece)}</code>" if at % 2 else str(escape(piece)).replace("\n\n", "</p><p>")
        for at, piece in enumerate(doc.split("`"))
    ]
    return Markup(f"<p>{''.join(pieces)}</p>")


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "fragments"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = prose
    return environment


@cache
def families(source: str) -> list[Family]:
    return catalogue.load(Path(source) / catalogue.LISTING)


def link(page: str, target: str) -> str:
    return posixpath.relpath(f"{target}.html", posixpath.dirname(page))


def add_family_grid(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for family in families(app.srcdir):
        if family.page != page:
            continue
        rows = [(form.name, link(page, form.page), form.variants) for form in family.forms.values()]
        html = templates().get_template("family.html").render(family=family, grid=grid_of(rows))
        section = next(iter(doctree.findall(nodes.section)))
        section.insert(1, nodes.raw("", html, format="html"))


def form_body(family: Family, form: Form) -> str:
    by_requirement: dict[str, list[Variant]] = {}
    for variant in form.variants:
        by_requirement.setdefault(variant["requires"], []).append(variant)
    rows = [
        (requires, f"#{group[0]['anchor']}", group) for requires, group in by_requirement.items()
    ]
    docs = [
        doc for doc in form.variants[0]["doc"] if all(doc in each["doc"] for each in form.variants)
    ]
    template = templates().get_template("form.html")
    return template.render(
        family=family,
        family_link=link(form.page, family.page),
        form=form,
        shared_docs=docs,
        grid=grid_of(rows),
        is_open=len(form.variants) <= MOST_OPEN_VARIANTS,
    )


def form_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    for family in families(app.srcdir):
        for form in family.forms.values():
            body = form_body(family, form)
            yield form.page, {"title": form.name, "body": body, "meta": {}}, "page.html"


def write_names(app: Sphinx, error: Exception | None) -> None:
    """As a script, since a page that is opened from a folder may not fetch data."""
    if error:
        return
    entries = [
        [f"{form.page}.html#{variant['anchor']}", variant["syntax"], catalogue.names_of(variant)]
        for family in families(app.srcdir)
        for form in family.forms.values()
        for variant in form.variants
    ]
    script = f"const PTXSPEC_VARIANTS = {json.dumps(entries, separators=(',', ':'))};\n"
    (Path(app.outdir) / "_static" / "names.js").write_text(script, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_family_grid)
    app.connect("html-collect-pages", form_pages)
    app.connect("build-finished", write_names)
