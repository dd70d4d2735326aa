"""Packs the catalogue into the compact data that static/catalogue.js unpacks.

A form's variants are stored by columns. A column has each distinct value once in `values`, and the
index of each variant's value in `picks`. The data is written as scripts, because a page that is
opened from a folder may not fetch files.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any

from catalogue import Catalogue, Family, Form, Json, Variant, identifier, key_of
from pairs import pairs_text

# The fields of an operand that static/ptx-operands.js reads.
MATCHED_FIELDS = ["name", "kind", "access", "bits", "length", "handle", "negation", "sink"]
MATCHED_FIELDS += ["suffixes", "value_set", "constant_set"]
# To save space, these stand for the mnemonic and the wrapper's name. The scripts put those back.
MNEMONIC_MARK, WRAPPER_MARK = "*", "@"


def script(name: str, data: Any) -> str:
    """Defines a JavaScript constant. `<` is escaped, so that an HTML page can inline it."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"const {name} = {text};\n"


def column(values: Iterable[Any]) -> Json:
    numbers: dict[str, int] = {}
    distinct: list[Any] = []
    picks = []
    for value in values:
        picks.append(numbers.setdefault(repr(value), len(numbers)))
        if len(numbers) > len(distinct):
            distinct.append(value)
    return {"values": distinct, "picks": picks} if len(distinct) > 1 else {"values": distinct}


def shared_column(form: Form, name: str, pack: Callable[[Any], Any] = lambda it: it) -> Json:
    """The column of one of the SHARED_FIELDS, whose values need packing only once each."""
    values = {id(variant.shared[name]): variant.shared[name] for variant in form.variants}
    packed = column(map(pack, values.values()))
    if "picks" in packed:
        picks = dict(zip(values, packed["picks"], strict=True))
        packed["picks"] = [picks[id(variant.shared[name])] for variant in form.variants]
    return packed


def list_column(form: Form, name: str, pack: Callable[[Any], Any] = lambda it: it) -> Json:
    """Like shared_column, for lists. Each distinct item is stored once, in `items`."""
    items: dict[str, tuple[int, Any]] = {}

    def number_of(item: Any) -> int:
        return items.setdefault(repr(item), (len(items), item))[0]

    packed = shared_column(form, name, lambda value: [number_of(item) for item in pack(value)])
    return packed | {"items": [item for _, item in items.values()]}


def names_of(intrinsic: Json) -> list[str]:
    """Lists the intrinsic's own name first. The record is left out if it follows from that."""
    record = intrinsic["record"]
    is_plain = record == identifier(intrinsic["name"]).replace("llvm", "int", 1)
    names = [intrinsic["name"], intrinsic["callee"], None if is_plain else record]
    names += [intrinsic.get("builtin"), *intrinsic.get("old_names", [])]
    return list(dict.fromkeys(name for name in names if name))


def search_names(intrinsics: list[Json]) -> list[Json]:
    return [
        {"names": names_of(each), "releases": each["releases"]}
        | ({"isSynonym": 1} if "prints" in each else {})
        for each in intrinsics
    ]


def matched_operands(operands: list[Json]) -> list[Json]:
    return [{name: each[name] for name in MATCHED_FIELDS if name in each} for each in operands]


def anchor_template(variant: Variant) -> str:
    return variant.anchor.replace(identifier(variant.mnemonic), MNEMONIC_MARK, 1)


class Packer:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.numbers = {key: number for number, key in enumerate(catalogue.requirements)}

    def pairs(self, entry: Json) -> Json:
        """For each target, the first and the last version, counted from 1; 0 stands for none."""
        isa = self.catalogue.isa
        places = {version: place for place, version in enumerate(isa["versions"], 1)}
        return {
            name: [places.get(entry[field].get(each["name"]), 0) for each in isa["targets"]]
            for name, field in (("firsts", "targets"), ("lasts", "last_versions"))
        }

    def isa(self) -> Json:
        isa = self.catalogue.isa
        current = self.catalogue.current_targets
        return {
            "targets": [each | {"isCurrent": each["name"] in current} for each in isa["targets"]],
            "versions": isa["versions"],
            "spaces": isa["spaces"],
            "releases": [{"name": each["name"]} | self.pairs(each) for each in isa["releases"]],
            "requirements": [
                {"text": pairs_text(isa, each)} | self.pairs(each)
                for each in self.catalogue.requirements.values()
            ],
        }

    def options(self, options: list[Json]) -> list[Json]:
        """An option's `excludes` are indices into the same list."""
        places = {each["modifier"]: place for place, each in enumerate(options)}
        return [
            {
                "modifier": each["modifier"],
                "requirement": self.numbers[key_of(each)],
                "excludes": [places[other] for other in each["excludes"]],
            }
            for each in options
        ]

    def accepted(self, accepted: Json | None) -> Json | None:
        if not accepted:
            return None
        return {"requirement": self.numbers[key_of(accepted)], "because": accepted["because"]}

    def searched(self, family: Family, form: Form, title: str) -> Json:
        """What searching and filtering need."""
        words: dict[str, int] = {}
        mnemonics = [
            [words.setdefault(word, len(words)) for word in variant.mnemonic.split(".")]
            for variant in form.variants
        ]
        return {
            "name": form.name,
            "title": title,
            "page": form.page,
            "family": family.name,
            "section": family.section,
            "words": list(words),
            "mnemonics": mnemonics,
            "columns": {
                "operandText": column(each.operand_text for each in form.variants),
                "anchorTemplate": column(map(anchor_template, form.variants)),
                "requirement": column(self.numbers[each.requirement] for each in form.variants),
                "operands": list_column(form, "operands", matched_operands),
                "options": list_column(form, "options", self.options),
                "intrinsics": list_column(form, "intrinsics", search_names),
                "ir": shared_column(form, "ir"),
            },
        }

    def shown(self, form: Form, shared_docs: list[str]) -> Json:
        """The further columns that the form's own page needs."""
        synonyms: dict[str, int] = {}
        return {
            "instruction": column(
                synonyms.setdefault(each.first_synonym, len(synonyms)) for each in form.variants
            ),
            "signatureTemplate": column(
                each.signature and each.signature.replace(each.anchor, WRAPPER_MARK, 1)
                for each in form.variants
            ),
            "irPrints": column(each.ir_prints for each in form.variants),
            "calls": list_column(form, "intrinsics"),
            "operandFacts": list_column(form, "operands"),
            "effects": shared_column(form, "effects"),
            "accepted": shared_column(form, "accepted", self.accepted),
            "see": shared_column(form, "see"),
            "docs": list_column(
                form, "doc", lambda docs: [doc for doc in docs if doc not in shared_docs]
            ),
        }

    def declared(self) -> list[Json]:
        return [
            {
                "names": names_of(each),
                "because": each["because"],
                "page": family.page,
                "form": each["form"],
            }
            for family in self.catalogue.families
            for each in family.declared
        ]
