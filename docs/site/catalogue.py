"""Groups what `ptxspec list --json` prints into families and forms."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LISTING = "variants.json"  # Its name in Sphinx's source folder.

Variant = dict[str, Any]


@dataclass
class Form:
    name: str
    page: str
    variants: list[Variant] = field(default_factory=list)


@dataclass
class Family:
    """One spec."""

    name: str
    slug: str
    forms: dict[str, Form] = field(default_factory=dict)

    @property
    def page(self) -> str:
        return f"ptx/{self.slug}"

    @property
    def variants(self) -> list[Variant]:
        return [variant for form in self.forms.values() for variant in form.variants]


def unique_slug(name: str, taken: set[str]) -> str:
    """A file name that is safe in a URL, and new even where case is ignored."""
    slug = re.sub(r"\W+", "-", name, flags=re.ASCII).strip("-_") or "spec"
    while slug.lower() in taken:
        slug += "-2"
    taken.add(slug.lower())
    return slug


def load(listing: Path) -> list[Family]:
    families: dict[str, Family] = {}
    family_slugs: set[str] = set()
    form_slugs: set[str] = set()
    anchors: set[str] = set()
    for variant in json.loads(listing.read_text(encoding="utf-8"))["variants"]:
        name, form = variant["spec"], variant["form"]
        if name not in families:
            families[name] = Family(name, unique_slug(name, family_slugs))
        family = families[name]
        if form not in family.forms:
            family.forms[form] = Form(form, f"{family.page}/{unique_slug(form, form_slugs)}")
        # A variant with no wrapper has no C name.
        variant["anchor"] = variant["c"] or unique_slug(variant["syntax"], anchors)
        family.forms[form].variants.append(variant)
    return list(families.values())


def names_of(variant: Variant) -> list[str]:
    """All that the search should find a variant by."""
    names = [variant["mnemonic"], variant["c"], variant["ir"]]
    for intrinsic in variant["intrinsics"]:
        names += [intrinsic[key] for key in ("name", "callee", "record")]
        names += [intrinsic.get("builtin"), *intrinsic.get("old_names", [])]
    return list(dict.fromkeys(name for name in names if name))
