"""Whatever a doc or a section holds, docutils and MyST read it back as just that text."""

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from myst_parser.docutils_ import Parser as MystParser

from support import generate, write_spec

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

# Texts that would be markup in reStructuredText or Markdown, if they were not escaped.
HOSTILE = [
    '*/ }] " \\ %s {{ x }} RUN: CHECK: ??/ é 漢字',
    ".. raw:: html",
    ".. _label:",
    "<script>alert(1)</script> &amp; <https://example.org>",
    "name_ and name__ and [1]_ and |sub| and _a_ and snake_case",
    "*emphasis* **strong** ~~gone~~ $x$ ![a](b) [c](d) [^e]",
    "javascript:alert(1) https://example.org a@example.org",
    "Ends as a literal block starts::",
    "::",
    ":field: value",
    ":raw:`x` {raw}`x`",
    "- bullet",
    "• bullet",
    "— dash",
    "1. item",
    "A. item",
    "iv) item",
    "(a) item",
    "#. item",
    "# heading",
    "% comment",
    "(target)=",
    "+++",
    ">>> 1",
    "> quote",
    "| line",
    "-----",
    "\\\\\\\\",
    "--option  text",
    "x" * 79 + " " + "=" * 80,
    "x" * 79 + " " + "\\" * 80,
    "x" * 79 + " 1. item",
    "\u3000.. raw:: html\u2003x",
    "a`code`b (`)`) '`'`' `a\\` ` spaced ` `\u00a0x\u00a0`_ `*a*|<b>`",
    "`first` word",
    "(`a`) item",
    "(`a`)=",
    "`two\nlines`",
]
# Random docs are made of these.
PIECES = [
    *"\\*_|:.-+#%<>[](){}!&@~=\"'/^ ",
    *["a", "I", "1", "é", "漢", "•", " ", " ", "`c`", "` _`", "`)`", "`\\`", "y" * 70, "http://"],
]


def quoted(text):
    return '"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'


def parse(folder, llvm, spec_text):
    out = generate(folder, "--emit", "docs", "--llvm", llvm, write_spec(folder, spec_text))
    is_markdown = llvm == "main"
    return publish_doctree(
        (out / "docs" / ("sample.md" if is_markdown else "sample.rst")).read_text("utf-8"),
        parser=MystParser() if is_markdown else None,
        settings_overrides={
            "halt_level": 2,
            "doctitle_xform": False,
            "syntax_highlight": "none",
            "myst_enable_extensions": ["colon_fence", "dollarmath", "substitution", "deflist"],
        },
    )


def assert_is_text(element, text):
    assert all(isinstance(child, nodes.Text | nodes.literal) for child in element), element
    assert "".join(element.astext().split()) == "".join(text.replace("`", "").split())
    code = [" ".join(piece.split()) for piece in text.replace("``", "").split("`")[1::2]]
    assert [each.astext() for each in element.findall(nodes.literal)] == code


def assert_docs_are_text(folder, llvm, docs):
    statements = "".join(f"doc {quoted(doc)};\n" for doc in docs)
    tree = parse(folder, llvm, f"form a {{ syntax a; effects fence;\n{statements}}}")
    [overview] = [s for s in tree.findall(nodes.section) if s[0].astext() == "Overview:"]
    _, *paragraphs, last = overview.children
    assert last.astext() == "No intrinsic gives this instruction."
    for paragraph, doc in zip(paragraphs, docs, strict=True):
        assert isinstance(paragraph, nodes.paragraph), doc
        assert_is_text(paragraph, doc)


@pytest.mark.parametrize("llvm", ["22", "main"])
def test_a_doc_that_looks_like_markup_stays_text(tmp_path, llvm):
    assert_docs_are_text(tmp_path, llvm, HOSTILE)


@pytest.mark.parametrize("llvm", ["22", "main"])
@settings(
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(
    docs=st.lists(
        st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip),
        min_size=30,
        max_size=30,
    )
)
def test_a_random_doc_stays_text(tmp_path, llvm, docs):
    assert_docs_are_text(tmp_path, llvm, docs)


@pytest.mark.parametrize("llvm", ["22", "main"])
def test_a_section_title_that_looks_like_markup_stays_text(tmp_path, llvm):
    for section in [text for text in HOSTILE if "`" not in text] + ["a", "漢字", "C #"]:
        tree = parse(
            tmp_path, llvm, f"section {quoted(section)}; form a {{ syntax a; effects fence; }}"
        )
        assert_is_text(next(tree.findall(nodes.title)), section)


@pytest.mark.parametrize("llvm", ["22", "main"])
def test_table_cells_and_links_keep_their_text(tmp_path, llvm):
    url = "https://example.org/a_b?c=d&e#f"
    tree = parse(
        tmp_path,
        llvm,
        rf"""
        form a {{
          syntax a d|p;
          result d: b32;
          result p: pred;
          effects fence;
          intrinsic;
          see "{url}";
        }}
        form b {{
          syntax b.n<n>;
          for n in 0..24;
          for note in {{ "`` é|" }};
          effects fence;
        }}
        """,
    )
    cells = [entry.astext() for entry in tree.findall(nodes.entry)]
    assert cells[2:4] == ["@llvm.nvvm.a", "a d|p;"]
    assert cells[-2:] == ["note", "`` é|"]
    assert [link["refuri"] for link in tree.findall(nodes.reference)] == [url]
