"""Adapts a spec's generated docs, which are written for LLVM's manual, to the site."""

# docutils has no types.
# mypy: disable-error-code=import

import re

from catalogue import Catalogue, Family
from docutils import nodes
from pairs import pairs_text

# Subheadings such as "Syntax:" become rubrics, so that the contents list has only the entries.
PART = re.compile(r'^(\w+):\n"+$', re.MULTILINE)


def source_of(generated: str) -> str:
    return PART.sub(r".. rubric:: \1", generated)


def add_name_to_title(doctree: nodes.document, family: Family) -> None:
    """Keeps titles distinct, since several specs may share a section of the manual."""
    if family.section != family.name:
        title = next(iter(doctree.findall(nodes.title)))
        title.insert(0, nodes.Text(f"{family.name}: "))


def entries(doctree: nodes.document, family: Family) -> dict[str, nodes.section]:
    """Each form's entry, by the form's name."""
    lines = {form.name: form.line for form in family.forms.values()}
    lines |= {each["form"]: each["line"] for each in family.declared}
    top = next(iter(doctree.findall(nodes.section)))
    sections = [child for child in top.children if isinstance(child, nodes.section)]
    return dict(zip(sorted(lines, key=lines.__getitem__), sections, strict=True))


class RequirementRewriter:
    """Rewrites each requirement in the prose as legal pairs of a target and a PTX version."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.texts = {
            each["prose"]: pairs_text(catalogue.isa, each)
            for each in catalogue.requirements.values()
            if each["prose"].startswith("PTX ISA ")
        }

    def rewrite(self, doctree: nodes.document) -> None:
        for text in list(doctree.findall(nodes.Text)):
            if "PTX" in text and isinstance(text.parent, nodes.paragraph):
                old = text.astext().replace("\n", " ")
                new = re.sub(r"PTX ISA \d+\.\d+ and .*?(?=\.(?: |$))", self.pairs_for, old)
                if new != old:
                    text.parent.replace(text, nodes.Text(new))

    def pairs_for(self, prose: re.Match[str]) -> str:
        return self.texts.get(prose[0], prose[0])
