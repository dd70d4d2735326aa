"""Reads what `ptxspec list --json` prints into families, forms and variants."""

import json
import pickle
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

SAVED = "catalogue.pickle"  # Its name in Sphinx's source folder.
OLDEST_CURRENT_SM = 75  # CUDA 13 compiles for nothing older.

Json = dict[str, Any]
RequirementKey = tuple[str, str | None]  # Its `requires` and `withdrawn`.

# Many variants have equal values in these fields, so each value is stored only once.
SHARED_FIELDS = ("operands", "options", "doc", "see", "effects", "accepted", "ir", "intrinsics")


def key_of(entry: Json) -> RequirementKey:
    return entry["requires"], entry["withdrawn"]


@dataclass(slots=True)
class Variant:
    mnemonic: str
    syntax: str
    anchor: str  # Its id on the form's page, which is the wrapper's name if it has one.
    signature: str | None
    requirement: RequirementKey
    variables: dict[str, str | None]
    first_synonym: str  # The first syntax among its synonyms, which identifies the group.
    ir_prints: str | None
    shared: Json  # The SHARED_FIELDS. Equal values are the same object.

    @property
    def operand_text(self) -> str:
        return self.syntax[len(self.mnemonic) :]


@dataclass
class Form:
    name: str
    page: str
    pattern: str
    line: int
    variants: list[Variant] = field(default_factory=list)


@dataclass
class Family:
    """One spec."""

    name: str
    slug: str
    section: str
    forms: dict[str, Form] = field(default_factory=dict)
    declared: list[Json] = field(default_factory=list)  # Intrinsics with no instruction.

    @property
    def page(self) -> str:
        return f"ptx/{self.slug}"


@dataclass
class Catalogue:
    families: list[Family]
    isa: Json
    requirements: dict[RequirementKey, Json]

    @property
    def current_targets(self) -> set[str]:
        return {
            target["name"]
            for target in self.isa["targets"]
            if target["sm"] >= OLDEST_CURRENT_SM and not target["successor"]
        }

    def save(self, folder: Path) -> None:
        (folder / SAVED).write_bytes(pickle.dumps(self))


def restore(folder: Path) -> Catalogue:
    catalogue: Catalogue = pickle.loads((folder / SAVED).read_bytes())
    return catalogue


def identifier(text: str) -> str:
    """Spells text as in a wrapper's name. `identifier` in static/catalogue.js must agree."""
    return re.sub(r"\W+", "_", text, flags=re.ASCII)


def unique(name: str, taken: set[str]) -> str:
    """Adds a suffix until the name is not in `taken`, ignoring case, and then reserves it."""
    while name.lower() in taken:
        name += "-2"
    taken.add(name.lower())
    return name


def slug_of(name: str) -> str:
    """A file name that is safe in a URL."""
    return re.sub(r"\W+", "-", name, flags=re.ASCII).strip("-_") or "spec"


class Reader:
    """Keeps only what the site shows, since the whole listing is hundreds of megabytes."""

    def __init__(self) -> None:
        self.families: dict[str, Family] = {}
        self.family_slugs: set[str] = set()
        self.form_slugs: set[str] = set()
        self.anchors: set[str] = set()
        self.values: dict[str, Any] = {}

    def family_of(self, entry: Json) -> Family:
        name = entry["spec"]
        if name not in self.families:
            slug = unique(slug_of(name), self.family_slugs)
            self.families[name] = Family(name, slug, entry["section"])
        return self.families[name]

    def form_of(self, entry: Json) -> Form:
        family, name = self.family_of(entry), entry["form"]
        if name not in family.forms:
            page = f"{family.page}/{unique(slug_of(name), self.form_slugs)}"
            family.forms[name] = Form(name, page, entry["pattern"], entry["line"])
            self.anchors = set()
        return family.forms[name]

    def shared(self, value: Any) -> Any:
        return self.values.setdefault(repr(value), value)

    def add_variant(self, entry: Json) -> None:
        form = self.form_of(entry)
        variant = Variant(
            mnemonic=entry["mnemonic"],
            syntax=entry["syntax"],
            anchor=entry["c"] or unique(identifier(entry["syntax"]).strip("_"), self.anchors),
            signature=entry["signature"],
            requirement=self.shared(key_of(entry)),
            variables=entry["variables"],
            first_synonym=min([entry["syntax"], *entry["synonyms"]]),
            ir_prints=entry.get("ir_prints"),
            shared={name: self.shared(entry[name]) for name in SHARED_FIELDS},
        )
        form.variants.append(variant)


def read(lines: Iterable[str]) -> Catalogue | None:
    """Parses the listing, which has one variant per line. Returns None if it is incomplete."""
    reader, rest = Reader(), iter(lines)
    opening = next(rest, None)
    for line in rest:
        if line.startswith("]"):
            listing = json.loads(f"{opening}{line}{''.join(rest)}")
            for entry in listing["declared"]:
                reader.family_of(entry).declared.append(entry)
            families = sorted(reader.families.values(), key=lambda family: family.name)
            requirements = {key_of(entry): entry for entry in listing["requirements"]}
            return Catalogue(families, listing["isa"], requirements)
        reader.add_variant(json.loads(line.rstrip(",\n")))
    return None
