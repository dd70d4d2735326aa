"""Random valid specs, each with the variants that it must give.

The expected variants come from a brute-force product in Python, and from the
facts about targets that are written out here.
"""

import itertools
import random
from dataclasses import dataclass

# A sample of targets: the first PTX version of each, and the families that cover it.
TARGETS = {
    "sm_70": (60, ()),
    "sm_80": (70, ()),
    "sm_89": (78, ()),
    "sm_90": (78, ()),
    "sm_90a": (80, ()),
    "sm_100": (86, ()),
    "sm_100a": (86, ("sm_100f",)),
    "sm_100f": (88, ("sm_100f",)),
    "sm_103a": (88, ("sm_100f", "sm_103f")),
    "sm_103f": (88, ("sm_100f", "sm_103f")),
    "sm_120": (87, ()),
    "sm_120a": (87, ("sm_120f",)),
    "sm_120f": (88, ("sm_120f",)),
    "sm_121a": (88, ("sm_120f", "sm_121f")),
}
VERSIONS = [60, 63, 70, 75, 78, 80, 83, 86, 87, 88, 90]


def number(target):
    return int(target[3:].rstrip("af"))


def meets(target, required):
    if required[-1] == "f":
        return required in TARGETS[target][1]
    return target == required if required[-1] == "a" else number(target) >= number(required)


def requirement(rng, depth=2):
    """A random requirement's text, and its test of a target and a version. It allows sm_120a."""
    if depth == 0 or rng.random() < 0.3:
        if rng.random() < 0.5:
            version = rng.choice(VERSIONS)
            return f"ptx {version / 10}", lambda _, ptx: ptx >= version
        required = rng.choice([name for name in TARGETS if meets("sm_120a", name)])
        return required, lambda target, _: meets(target, required)
    text, holds = requirement(rng, depth - 1)
    more, also = requirement(rng, depth - 1)
    if rng.random() < 0.5:
        return f"({text} and {more})", lambda t, ptx: holds(t, ptx) and also(t, ptx)
    other = rng.choice(list(TARGETS))
    return (
        f"({text} or {other} and {more})",
        lambda t, ptx: holds(t, ptx) or meets(t, other) and also(t, ptx),
    )


def condition(rng, domains, depth=2):
    """A random condition's text, and its test of the variables. `.vN` has the column n = N."""
    name = rng.choice(list(domains))
    present = [value for value in domains[name] if value is not None]
    if depth == 0 or rng.random() < 0.3:
        value = rng.choice(present)
        some = rng.sample(present, rng.randint(1, len(present)))
        return rng.choice(
            [
                (name, lambda v: v[name] is not None),
                (f"{name} == .v{value}", lambda v: v[name] == value),
                (f"{name}.n * 2 < {value}", lambda v: (v[name] or 0) * 2 < value),
                (f"{name}.n % 2 == 1", lambda v: (v[name] or 0) % 2 == 1),
                (f"{name} not in {{.v{value}}}", lambda v: v[name] != value),
                (
                    f"{name} in {{{', '.join(f'.v{each}' for each in some)}}}",
                    lambda v: v[name] in some,
                ),
            ]
        )
    text, holds = condition(rng, domains, depth - 1)
    more, also = condition(rng, domains, depth - 1)
    return rng.choice(
        [
            (f"not ({text})", lambda v: not holds(v)),
            (f"({text} and {more})", lambda v: holds(v) and also(v)),
            (f"({text} or {more})", lambda v: holds(v) or also(v)),
            (f"((not ({text})) == (not ({more})))", lambda v: holds(v) == also(v)),
        ]
    )


@dataclass
class Expected:
    mnemonic: str
    has_intrinsic: bool
    requirements: list

    def allows(self, target, ptx):
        return ptx >= TARGETS[target][0] and all(holds(target, ptx) for holds in self.requirements)

    def first_version(self, target):
        """The lowest PTX version that has the variant on the target, or 0."""
        return next((ptx for ptx in VERSIONS if self.allows(target, ptx)), 0)


def random_form(rng, stem):
    domains, row_requirements, syntax, lines = {}, {}, stem, []
    for place, name in enumerate("abcd"[: rng.randint(1, 4)]):
        values = [10 * place + each for each in range(rng.randint(1, 3))]
        is_optional = rng.random() < 0.4
        domains[name] = [None] * is_optional + values
        syntax += f".<{name}{'?' * is_optional}>"
        rows = [f".v{value} n = {value}" for value in values]
        if rng.random() < 0.3:
            text, row_requirements[values[0]] = requirement(rng)
            rows[0] += f" requires {text}"
        lines.append(f"for {name} in {{ {', '.join(rows)} }};")
    (where, passes), (when, applies), (binds, is_bound) = (condition(rng, domains) for _ in "123")
    (always, base), (sometimes, extra) = requirement(rng), requirement(rng)
    lines += [f"where {where};", f"requires {always};", f"requires {sometimes} if {when};"]

    # The withdrawal spares sm_120a, so that every variant keeps a target.
    withdrawal = []
    if rng.random() < 0.3:
        version, target = rng.choice(VERSIONS), rng.choice(["sm_90a", "sm_100f", "sm_121a"])
        lines.append(f"withdrawn ptx {version / 10} and {target};")
        withdrawal = [lambda t, ptx: not (ptx >= version and meets(t, target))]

    expected = []
    for combination in itertools.product(*domains.values()):
        values = dict(zip(domains, combination, strict=True))
        if passes(values):
            requirements = [
                base,
                *(row_requirements[v] for v in combination if v in row_requirements),
            ]
            expected.append(
                Expected(
                    stem + "".join(f".v{v}" for v in combination if v is not None),
                    is_bound(values),
                    requirements + [extra] * applies(values) + withdrawal,
                )
            )
    if any(variant.has_intrinsic for variant in expected):
        lines.append(f"intrinsic if {binds};")
    body = "\n  ".join([f"syntax {syntax};", "effects fence;", *lines])
    return f"form {stem} {{\n  {body}\n}}\n", expected


def random_spec(seed, forms):
    rng = random.Random(seed)
    made = [random_form(rng, f"op{index}") for index in range(forms)]
    return "".join(text for text, some in made if some), [v for _, some in made for v in some]
