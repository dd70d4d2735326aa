"""A Sphinx extension that adds the grids, a page for each form, and the list of instructions.

The variants bypass Sphinx, because docutils would take many minutes on them. Scripts show them.
"""

# docutils has no types.
# mypy: disable-error-code=import

import gc
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import catalogue
import family_page
import jinja2
from catalogue import Family, Form
from docutils import nodes
from grid import family_grid, form_grid
from labels import form_titles
from markupsafe import Markup, escape
from packing import Packer, script
from sphinx.application import Sphinx

LIST_PAGE = "instructions"
FORM_TEMPLATE = "form-page.html"

# The scripts of the pages that show variants, each after those that it uses.
COMMON_SCRIPTS = ["isa", "catalogue", "ptx-text", "ptx-operands", "ptx-match", "words", "search"]
COMMON_SCRIPTS += ["elements", "filter", "results"]
FORM_SCRIPTS = ["variant-facts", "form-page"]
PAGE_SCRIPTS = {LIST_PAGE: ["forms", "list-page"], "search": ["forms"]}

Context = dict[str, Any]


def prose(doc: str) -> Markup:
    """A spec's doc as HTML: paragraphs, with code where it has backquotes."""
    pieces = [
        f"<code>{escape(piece)}</code>" if at % 2 else str(escape(piece)).replace("\n\n", "</p><p>")
        for at, piece in enumerate(doc.split("`"))
    ]
    return Markup(f"<p>{''.join(pieces)}</p>")


def breakable(name: str) -> Markup:
    """Lets a line break between the modifiers of a name."""
    text = str(escape(name)).replace(".", "<wbr>.").replace("/<wbr>", "/").replace("/", "/<wbr>")
    return Markup(text)


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "fragments"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"prose": prose, "breakable": breakable}
    return environment


def render(fragment: str, **values: Any) -> str:
    return templates().get_template(fragment).render(**values)


def raw(fragment: str, **values: Any) -> nodes.raw:
    return nodes.raw("", render(fragment, **values), format="html")


class Reference:
    def __init__(self, source: Path) -> None:
        self.catalogue = catalogue.restore(source)
        self.families = {family.page: family for family in self.catalogue.families}
        self.titles = {page: form_titles(family) for page, family in self.families.items()}
        self.packer = Packer(self.catalogue)
        self.rewriter = family_page.RequirementRewriter(self.catalogue)
        self.searched: list[catalogue.Json] = []

    def adapt_docs(self, app: Sphinx, doctree: nodes.document) -> None:
        if family := self.families.get(app.env.docname):
            family_page.add_name_to_title(doctree, family)
            self.rewriter.rewrite(doctree)

    def add_fragments(self, app: Sphinx, doctree: nodes.document, page: str) -> None:
        """Runs after Sphinx has read the text, so that its search does not index the fragments."""
        top = next(iter(doctree.findall(nodes.section)), doctree)
        if page == app.config.root_doc:
            paragraphs = [at for at, it in enumerate(top) if isinstance(it, nodes.paragraph)]
            top.insert(paragraphs[0] + 1 if paragraphs else 1, raw("home.html"))
        elif page == LIST_PAGE:
            top.append(raw("filter.html"))
        elif family := self.families.get(page):
            titles = self.titles[page]
            for name, entry in family_page.entries(doctree, family).items():
                form = family.forms.get(name)
                entry.insert(1, raw("entry.html", name=name, form=form, title=titles.get(name)))
            if family.forms:
                grid = family_grid(self.catalogue, family, titles)
                top.insert(1, raw("family.html", family=family, grid=grid))

    def form_context(self, family: Family, form: Form) -> Context:
        docs = [variant.shared["doc"] for variant in form.variants]
        shared_docs = [doc for doc in docs[0] if all(doc in each for each in docs)]
        title = self.titles[family.page][form.name]
        searched = self.packer.searched(family, form, title)
        self.searched.append(searched)
        columns = searched["columns"] | self.packer.shown(form, shared_docs)
        body = render(
            "form.html",
            family=family,
            form=form,
            title=title,
            shared_docs=shared_docs,
            grid=form_grid(self.catalogue, form),
            data=Markup(script("PTXSPEC_FORMS", [searched | {"columns": columns}])),
        )
        # The last part of a page's name is unique.
        page_title = escape(f"{title} ({form.page.rpartition('/')[2]})")
        return {"title": str(page_title), "body": body, "meta": {}}

    def form_pages(self, app: Sphinx) -> Iterator[tuple[str, Context, str]]:
        for family in self.catalogue.families:
            for form in family.forms.values():
                yield form.page, self.form_context(family, form), FORM_TEMPLATE

    def add_scripts(
        self, app: Sphinx, page: str, template: str, context: Context, doctree: Any
    ) -> None:
        own = FORM_SCRIPTS if template == FORM_TEMPLATE else PAGE_SCRIPTS.get(page, [])
        for name in COMMON_SCRIPTS + own if own else []:
            app.add_js_file(f"{name}.js")

    def write_data(self, app: Sphinx, error: Exception | None) -> None:
        if error:
            return
        static = Path(app.outdir) / "_static"
        forms = script("PTXSPEC_FORMS", self.searched)
        declared = script("PTXSPEC_DECLARED", self.packer.declared())
        (static / "forms.js").write_text(forms + declared, encoding="utf-8")
        (static / "isa.js").write_text(script("PTXSPEC_ISA", self.packer.isa()), encoding="utf-8")


def setup(app: Sphinx) -> None:
    reference = Reference(Path(app.srcdir))
    # The garbage collector would spend seconds on walking the catalogue and the document trees.
    gc.freeze()
    gc.set_threshold(100_000)
    app.connect("doctree-read", reference.adapt_docs, priority=100)  # Before titles are collected.
    app.connect("html-page-context", reference.add_scripts)
    app.connect("doctree-resolved", reference.add_fragments)
    app.connect("html-collect-pages", reference.form_pages)
    app.connect("build-finished", reference.write_data)
