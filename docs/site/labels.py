"""Names forms, and groups of a form's variants, by their modifiers."""

import os
import re
from collections import Counter

from catalogue import Family, Form

LONGEST_CHOICE = 30  # A hole's values are written out if they fit in this many characters.
LONGEST_TITLE = 70  # A longer title writes out only its shortest choices.
MOST_EXACT_CONDITIONS = 2  # The most variables that an exact row label may name.
HOLE = re.compile(r"(?P<joint>\.|::)?<(?P<name>\w+)(?P<column>\.\w+)?(?P<optional>\?)?>")

Value = str | None
# A box limits some variables to the listed values, and holds the variants within those limits.
Box = dict[str, list[Value]]


def choice(values: list[str]) -> str:
    """Writes values as a shell's brace expansion, such as `cta_group::{1,2}`."""
    if len(values) == 1:
        return values[0]
    shared = "".join(os.path.commonprefix(values).rpartition("::")[:2])
    return f"{shared}{{{','.join(value.removeprefix(shared) for value in values)}}}"


def fill_holes(form: Form, pattern: str, longest: int = LONGEST_CHOICE) -> str:
    """Leaves out optional modifiers, and writes out the values of a hole that has few."""

    def fill(hole: re.Match[str]) -> str:
        if hole["optional"]:
            return ""
        values = dict.fromkeys(each.variables.get(hole["name"]) for each in form.variants)
        text = f"<{hole['name']}>"
        if not hole["column"] and None not in values:
            written = choice([value.removeprefix(".") for value in values if value] or [""])
            text = written if len(values) == 1 or len(written) <= longest else text
        return f"{hole['joint'] or ''}{text}"

    filled = HOLE.sub(fill, pattern)
    if len(filled) > LONGEST_TITLE and longest > LONGEST_CHOICE // 2:
        return fill_holes(form, pattern, LONGEST_CHOICE // 2)
    return filled


def form_titles(family: Family) -> dict[str, str]:
    """Maps each form's name to its mnemonic, with operands where those tell forms apart."""
    mnemonics = {}
    for form in family.forms.values():
        mnemonic = fill_holes(form, form.pattern.split(" ")[0].rstrip(";"))
        opcodes = dict.fromkeys(each.mnemonic.split(".")[0] for each in form.variants)
        mnemonics[form.name] = re.sub(r"^<\w+>(?=\.|$)", choice(list(opcodes)), mnemonic)
    counts = Counter(mnemonics.values())
    titles = {}
    for form in family.forms.values():
        title, operands = mnemonics[form.name], form.pattern.rstrip(";").partition(" ")[2]
        if "%" in operands or (counts[title] > 1 and len(operands) <= 2 * LONGEST_CHOICE):
            title += f" {fill_holes(form, operands)}"
        titles[form.name] = title.strip()
    return titles


def mask_of(places: list[int]) -> int:
    return sum(1 << place for place in places)


def without(box: Box, name: str) -> Box:
    return {other: values for other, values in box.items() if other != name}


class Conditions:
    """Describes a subset of a form's variants by the values of their variables.

    A subset is a bit mask. A description may also cover combinations that the form excludes.
    """

    def __init__(self, form: Form) -> None:
        self.variants = form.variants
        self.everything = (1 << len(form.variants)) - 1
        places: dict[str, dict[Value, list[int]]] = {}
        operands: dict[str, list[int]] = {}
        for place, variant in enumerate(form.variants):
            for operand in dict.fromkeys(re.findall(r"%?\w+", variant.operand_text)):
                operands.setdefault(operand, []).append(place)
            for name, value in variant.variables.items():
                places.setdefault(name, {}).setdefault(value, []).append(place)
        self.operands = {operand: mask_of(each) for operand, each in operands.items()}
        self.masks = {
            name: {value: mask_of(each) for value, each in values.items()}
            for name, values in places.items()
            if len(values) > 1
        }

    def inside(self, box: Box) -> int:
        mask = self.everything
        for name, values in box.items():
            mask &= sum(self.masks[name][value] for value in values)
        return mask

    def grow(self, place: int, wanted: int, allowed: int, order: list[str]) -> Box:
        """Widens a box around the variant at `place`, as long as it holds only allowed variants."""
        box = {name: [self.variants[place].variables[name]] for name in self.masks}
        for name in order:
            if not self.inside(without(box, name)) & ~allowed:
                del box[name]
        for name in box:
            others = self.inside(without(box, name))
            box[name] = [
                value
                for value, mask in self.masks[name].items()
                if mask & others & wanted and not mask & others & ~allowed
            ]
        return box

    def cover(self, wanted: int, allowed: int) -> list[Box]:
        """Greedily picks boxes that hold all wanted variants, and only allowed ones."""
        names = list(self.masks)
        orders = [names[at:] + names[:at] for at in range(len(names))] or [names]
        boxes: list[Box] = []
        left = wanted
        while left:
            place = (left & -left).bit_length() - 1
            grown = [self.grow(place, wanted, allowed, order) for order in orders]
            boxes.append(
                max(grown, key=lambda it: ((self.inside(it) & left).bit_count(), -len(it)))
            )
            left &= ~self.inside(boxes[-1])
        return boxes

    def operand_for(self, box: Box, name: str) -> str | None:
        """An operand, such as `_`, that picks the same variants as the variable does in the box."""
        others, inside = self.inside(without(box, name)), self.inside(box)
        return next((it for it, mask in self.operands.items() if mask & others == inside), None)

    def phrase(self, box: Box, name: str) -> str:
        """Such as ".acquire/.release", "no count", "k = 32/64" or "atype .f16"."""
        present = [value for value in self.masks[name] if value is not None]
        chosen = [value for value in box[name] if value is not None]
        if present == [name]:  # An optional operand.
            return name if chosen else f"no {name}"
        is_modifier = all(value.startswith(".") for value in present)
        if not is_modifier and chosen and (operand := self.operand_for(box, name)):
            return operand
        elsewhere = {value for other in self.masks if other != name for value in self.masks[other]}
        prefix = "" if is_modifier and elsewhere.isdisjoint(present) else f"{name} "
        equals = "" if is_modifier else "= "
        if not chosen:
            return f"no {present[0] if len(present) == 1 and not prefix else name}"
        if len(chosen) == len(present) > 3:
            return f"any {name}"
        plain = f"{prefix}{equals}{'/'.join(chosen)}{f' or no {name}' if None in box[name] else ''}"
        if None in self.masks[name] and None not in box[name]:
            return plain
        negated = f"{prefix}not {'/'.join(value for value in present if value not in chosen)}"
        return negated if len(box[name]) > 2 and len(negated) < len(plain) else plain

    def texts(self, boxes: list[Box]) -> list[str]:
        return [", ".join(self.phrase(box, name) for name in box) for box in boxes]


def row_labels(form: Form, rows: list[list[int]]) -> tuple[list[list[str]], bool]:
    """Takes the indices of each row's variants, and returns each row's labels and a flag.

    If exact labels would be long, the flag is true, and a row's labels may also match variants of
    later rows. A variant then belongs to the last row that matches it.
    """
    if len(rows) == 1:
        return [["any modifiers"]], False
    conditions = Conditions(form)
    masks = [mask_of(places) for places in rows]
    exact = [conditions.cover(mask, mask) for mask in masks]
    if all(len(boxes) == 1 and len(boxes[0]) <= MOST_EXACT_CONDITIONS for boxes in exact):
        return [conditions.texts(boxes) for boxes in exact], False
    later = [conditions.cover(masks[at], sum(masks[at:])) for at in range(1, len(masks))]
    return [["none of the below"], *map(conditions.texts, later)], True
