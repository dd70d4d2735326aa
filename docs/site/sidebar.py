"""A Sphinx extension that works out the sidebar once for each folder, and not for each page.

With a page for each form, the sidebars would take most of the build's time. A form's page is not in
the sidebar, so it highlights its family's page instead.
"""

import posixpath
from functools import cache
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment.adapters.toctree import TocTree

ENTRY = '<li class="toctree-l1{}"><a class="reference internal" href="{}">'

Context = dict[str, Any]


@cache
def plain_sidebar(app: Sphinx, folder: str) -> str:
    options = {"maxdepth": -1, "titles_only": True, "includehidden": True}
    page = posixpath.join(folder, "-")  # No page has this name, so none is highlighted.
    tree = TocTree(app.env).get_toctree_for(page, app.builder, collapse=False, **options)
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    return str(app.builder.render_partial(tree)["fragment"])


def skip_sidebar(app: Sphinx, page: str, template: str, context: Context, tree: Any) -> None:
    context["toctree"] = lambda **_: ""


def use_sidebar(app: Sphinx, page: str, template: str, context: Context, tree: Any) -> None:
    is_form = page not in app.env.all_docs and "/" in page
    current = posixpath.dirname(page) if is_form else page
    folder = posixpath.join(posixpath.dirname(current), "-") if is_form else posixpath.dirname(page)
    address = app.builder.get_relative_uri(posixpath.join(folder, "-"), current)
    context["furo_navigation_tree"] = plain_sidebar(app, folder).replace(
        ENTRY.format("", address), ENTRY.format(" current current-page", address)
    )


def setup(app: Sphinx) -> None:
    # The theme makes its own sidebar between these two.
    app.connect("html-page-context", skip_sidebar, priority=100)
    app.connect("html-page-context", use_sidebar, priority=900)
