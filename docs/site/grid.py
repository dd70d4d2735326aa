"""Works out a grid: a row for each group of variants, and a column for each target."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile

from catalogue import Catalogue, Family, Form, RequirementKey
from labels import row_labels


@dataclass
class Cell:
    kind: str  # Its class in the style sheet: all, later, some or none.
    version: str
    title: str
    is_withdrawn: bool = False


@dataclass
class Row:
    labels: list[str]  # The row has the variants that match any of these.
    remark: str
    link: str
    cells: list[Cell]


@dataclass
class Grid:
    targets: list[str]
    older: set[str]  # The targets that are hidden at first.
    leading: set[str]  # The targets before the first non-empty column. A narrow window hides them.
    rows: list[Row]
    has_exceptions: bool = False  # A variant belongs to the last row whose label fits it.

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
    """Variants share a row if they need the same versions on the current targets."""
    order = catalogue.isa["versions"].index
    current = catalogue.current_targets

    def row_key(key: RequirementKey) -> tuple[int, int, str]:
        """Identifies a row, and sorts the most widely available one first."""
        entry = catalogue.requirements[key]
        minimums = {name: it for name, it in entry["targets"].items() if name in current}
        minimums = minimums or entry["targets"]
        return (
            -len(minimums),
            sum(map(order, minimums.values())),
            f"{minimums}{entry['last_versions']}",
        )

    counts = Counter(variant.requirement for variant in form.variants)
    row_of = {key: row_key(key) for key in counts}
    places: dict[tuple[int, int, str], list[int]] = {row: [] for row in sorted(row_of.values())}
    for place, variant in enumerate(form.variants):
        places[row_of[variant.requirement]].append(place)
    labels, has_exceptions = row_labels(form, list(places.values()))
    rows = []
    for row, label in zip(places, labels, strict=True):
        own = Counter({key: count for key, count in counts.items() if row_of[key] == row})
        # These are indices into the form's `requirement` column, as static/form-page.js expects.
        numbers = "-".join(str(number) for number, key in enumerate(counts) if key in own)
        link = f"?row={numbers}#variants"
        rows.append(Row(label, variants_text(own.total()), link, cells(catalogue, own)))
    return replace(grid_of(catalogue, rows), has_exceptions=has_exceptions)
