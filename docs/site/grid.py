"""Works out a grid: a row for each group of variants, and a column for each target."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from catalogue import Catalogue, Family, Form, RequirementKey
from labels import Conditions


@dataclass
class Cell:
    kind: str  # Its class in the style sheet: all, later, some or none.
    version: str
    title: str
    is_withdrawn: bool = False


@dataclass
class Row:
    labels: list[str]  # Alternatives.
    remark: str
    link: str
    cells: list[Cell]


@dataclass
class Grid:
    targets: list[str]
    older: set[str]  # The targets that are hidden at first.
    leading: set[str]  # Those before the first that a row has, which a narrow window leaves out.
    rows: list[Row]

    @property
    def column_classes(self) -> list[str]:
        groups = {"older": self.older, "leading": self.leading}
        return [" ".join(name for name in groups if it in groups[name]) for it in self.targets]

    @property
    def kinds(self) -> set[str]:
        cells = [cell for row in self.rows for cell in row.cells]
        return {cell.kind for cell in cells} | {"withdrawn" for each in cells if each.is_withdrawn}


def cell(catalogue: Catalogue, counts: Counter[RequirementKey], target: str) -> Cell:
    order = catalogue.isa["versions"].index
    legal = {key: it for key in counts if target in (it := catalogue.requirements[key])["targets"]}
    if not legal:
        return Cell("none", "", f"{target}: no variant")
    versions = sorted({each["targets"][target] for each in legal.values()}, key=order)
    lasts = [last for each in legal.values() if (last := each["last_versions"].get(target))]
    count = sum(counts[key] for key in legal)
    title = f"{target}: {count} of {counts.total()}, from PTX {versions[0]}"
    if len(versions) > 1:
        title += f", the last from {versions[-1]}"
    if lasts:
        title += (
            f"; {'' if len(lasts) == len(legal) else 'some '}only up to {min(lasts, key=order)}"
        )
    kind = "some" if len(legal) < len(counts) else "later" if len(versions) > 1 else "all"
    return Cell(kind, versions[0], title, bool(lasts))


def cells(catalogue: Catalogue, counts: Counter[RequirementKey]) -> list[Cell]:
    return [cell(catalogue, counts, target["name"]) for target in catalogue.isa["targets"]]


def grid_of(catalogue: Catalogue, rows: list[Row]) -> Grid:
    """Older targets are hidden at first, unless the rows have no others."""
    targets = [target["name"] for target in catalogue.isa["targets"]]
    used = {name for row in rows for name, it in zip(targets, row.cells, strict=True) if it.version}
    current = catalogue.current_targets
    older = set(targets) - current if used & current else set()
    return Grid(targets, older, set(takewhile(lambda name: name not in used, targets)), rows)


def variants_text(count: int) -> str:
    return f"{count:,} variant{'s' * (count != 1)}"


def family_grid(catalogue: Catalogue, family: Family, titles: dict[str, str]) -> Grid:
    """A row for each form."""
    rows = [
        Row(
            [titles[form.name]],
            f"{form.name}, {variants_text(len(form.variants))}",
            f"{form.page.removeprefix('ptx/')}.html",
            cells(catalogue, Counter(variant.requirement for variant in form.variants)),
        )
        for form in family.forms.values()
    ]
    return grid_of(catalogue, rows)


def form_grid(catalogue: Catalogue, form: Form) -> Grid:
    """A row for each requirement, with the most widely available first."""
    groups: dict[RequirementKey, list[int]] = {}
    for place, variant in enumerate(form.variants):
        groups.setdefault(variant.requirement, []).append(place)
    conditions = Conditions(form)

    def lateness(key: RequirementKey) -> tuple[int, int]:
        floors = catalogue.requirements[key]["targets"].values()
        return -len(floors), sum(map(catalogue.isa["versions"].index, floors))

    # A link gives the requirement's number in the form's column of them, counted from 1.
    numbers = {key: number for number, key in enumerate(groups, 1)}
    rows = [
        Row(
            conditions.describe(groups[key]),
            variants_text(len(groups[key])),
            f"?row={numbers[key]}#variants",
            cells(catalogue, Counter({key: len(groups[key])})),
        )
        for key in sorted(groups, key=lateness)
    ]
    return grid_of(catalogue, rows)
