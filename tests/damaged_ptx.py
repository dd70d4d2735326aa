"""Damages spellings from the specs at random, and asks both ptxas and `scan` about them.

`python3 damaged_ptx.py SEED SETTINGS LINES` prints each line on which the two differ.
"""

import json
import random
import re
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from support import ptxspec, run, tool

TYPES = ("pred", "b8", "b16", "b32", "b64", "b128", "u32", "f32", "f64")
REGISTER = re.compile(r"%(?:pred|[buf]\d+)_\d+")
NUMBER = re.compile(r"(?<![\w.%])\d+\b")
# The error on this line keeps ptxas from compiling, and shows that it has read the whole module.
LAST_LINE = "no_such_instruction;"
TARGETS = ("sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f")
TARGETS += ("sm_103a", "sm_110a", "sm_120", "sm_120a")
NEWEST_VERSION = "9.2"


@dataclass
class Line:
    text: str
    damage: str
    setting: str = ""
    # Why each of the two refuses the line, or None if it accepts it.
    ptxas: str | None = None
    scan: str | None = None


def read_specs():
    """The ISA, and each form's variants as unparsed JSON: there are too many to parse."""
    text = ptxspec("list", "--json").stdout
    forms = defaultdict(list)
    for row in text.splitlines():
        if name := re.match(r'\{"c": [^,]*, "form": "(\w+)", "file": "([^"]*)"', row):
            forms[name.groups()].append(row.rstrip(","))
    isa = json.JSONDecoder().raw_decode(text[text.index("{", text.rindex('"isa":')) :])[0]
    return isa, list(forms.values())


def member(values, rng):
    """A random member of a `value_set` from `list --json`."""
    if not values:
        return 1
    return rng.choice(
        values.get("list") or range(values["low"], values["high"] + 1, values["step"])
    )


def operand_text(operand, rng):
    if operand["kind"] == "immediate":
        return str(member(operand.get("value_set"), rng))
    name = "pred" if operand["bits"] == 1 else f"b{operand['bits']}"
    if "length" in operand:
        return "{" + ", ".join(f"%{name}_{i}" for i in range(operand["length"])) + "}"
    return f"%{name}_{rng.randrange(4)}"


def spelling(variant, rng):
    """The words of the mnemonic, and the operands as registers and numbers.

    Returns None for a variant that needs a symbol or a sampler to be declared.
    """
    operands = {operand["name"]: operand for operand in variant["operands"]}
    if any(it["kind"] == "symbol" or it.get("scalar") == "sampler" for it in operands.values()):
        return None
    rest = re.sub(
        r"(?<![\w.%])[a-z]\w*",
        lambda name: operand_text(operands[name[0]], rng),
        variant["syntax"][len(variant["mnemonic"]) : -1],
    )
    words = variant["mnemonic"].split(".")
    if variant["options"] and rng.random() < 0.5:
        words.insert(max(len(words) - 1, 1), rng.choice(variant["options"])["modifier"][1:])
    return words, rest


def replace_one(pattern, text, rng, choices):
    found = list(pattern.finditer(text))
    if not found:
        return text
    chosen = rng.choice(found)
    return text[: chosen.start()] + rng.choice(choices) + text[chosen.end() :]


def damage_modifiers(kind, words, others, rng):
    at = rng.randrange(1, len(words)) if len(words) > 1 else 1
    before, word, after = words[:at], words[at : at + 1], words[at + 1 :]
    other = [rng.choice(others[1:] or ["b32"])]
    return {
        "drop": before + after,
        "repeat": before + word + word + after,
        "swap": before + after[:1] + word + after[1:],
        "replace": before + other + after,
        "insert": before + other + word + after,
        "misspell": before + [it[:-1] + "z" for it in word] + after,
    }[kind]


def damage_operands(kind, rest, rng):
    if kind == "extra":
        return rest + (", %b32_0" if rest else " %b32_0")
    pattern, choices = {
        "fewer": (re.compile(r", %\w+(?![\w.|])"), [""]),
        "longer": (re.compile(r"\}"), [", %b32_0}"]),
        "register": (REGISTER, [f"%{name}_0" for name in TYPES]),
        "constant": (REGISTER, ["0", "3", "32", "0f3F800000"]),
        "number": (NUMBER, ["-1", "0", "3", "7", "17", "257", "%b32_0"]),
    }[kind]
    return replace_one(pattern, rest, rng, choices)


MODIFIER_DAMAGE = ("drop", "repeat", "swap", "replace", "insert", "misspell")
OPERAND_DAMAGE = ("extra", "fewer", "longer", "register", "constant", "number")


def damaged_line(forms, target, rng):
    """Most lines start from a variant that the target has, so that the damage decides."""
    while True:
        form = rng.choice(forms)
        variant = json.loads(rng.choice(form))
        spelt = spelling(variant, rng)
        first = variant["targets"].get(target)
        if not spelt or not (
            (first and float(first) <= float(NEWEST_VERSION)) or rng.random() < 0.2
        ):
            continue
        words, rest = spelt
        kind = rng.choice(("none", *MODIFIER_DAMAGE, *OPERAND_DAMAGE))
        if kind in MODIFIER_DAMAGE:
            donor = rng.choice(form if rng.random() < 0.7 else rng.choice(forms))
            words = damage_modifiers(kind, words, json.loads(donor)["mnemonic"].split("."), rng)
        elif kind in OPERAND_DAMAGE:
            rest = damage_operands(kind, rest, rng)
        if kind == "none" or (words, rest) != spelt:
            return Line(f"{'.'.join(words)}{rest};", kind)


def write_module(path, target, version, texts):
    """The first instruction stands on line 2."""
    registers = " ".join(f".reg .{name} %{name}_<300>;" for name in TYPES)
    start = f".version {version} .target {target} .address_size 64 .entry k() {{ {registers}"
    path.write_text("\n".join([start, *texts, "}\n"]))


def ask_ptxas(path, target, version, lines):
    """Sets `ptxas` in each line that it refuses.

    A syntax error ends a run of ptxas, and some lines crash it, so this takes several runs.
    """
    while lines:
        write_module(path, target, version, [*(line.text for line in lines), LAST_LINE])
        said = run(tool("ptxas"), f"-arch={target}", path, "-o", "/dev/null", status=None).stderr
        errors = re.findall(r"line (\d+); (error|fatal) *: (.*)", said)
        # How many lines ptxas read before each error that ended the run.
        stops = [
            int(at) - 1 for at, kind, _ in errors if kind == "fatal" or int(at) - 1 > len(lines)
        ]
        if not stops and len(lines) > 1:
            ask_ptxas(path, target, version, lines[: len(lines) // 2])
            lines = lines[len(lines) // 2 :]
            continue
        if not stops:
            lines[0].ptxas = "a crash"
        for at, _, message in reversed(errors):
            if 0 <= int(at) - 2 < len(lines):
                lines[int(at) - 2].ptxas = message
        lines = lines[stops[0] :] if stops else []


def compare(folder, seed, settings, count):
    """Returns `count` judged lines for each of `settings` pairs of a target and a version."""
    rng = random.Random(seed)
    isa, forms = read_specs()
    first_versions = {target["name"]: target["first_version"] for target in isa["targets"]}
    lines = []
    for number in range(settings):
        target = TARGETS[number % len(TARGETS)]
        oldest, newest = float(first_versions[target]), float(NEWEST_VERSION)
        versions = [it for it in isa["versions"] if oldest <= float(it) <= newest]
        version = rng.choice([rng.choice(versions), NEWEST_VERSION])
        batch = [damaged_line(forms, target, rng) for _ in range(count)]
        for line in batch:
            line.setting = f"{target} {version}"
        ask_ptxas(folder / "probe.txt", target, version, batch)
        write_module(folder / f"{number:04}.ptx", target, version, [line.text for line in batch])
        lines += batch
    verdicts = json.loads(ptxspec("scan", "--json", folder, status=1).stdout)["instructions"]
    for line, verdict in zip(lines, verdicts, strict=True):
        line.scan = verdict.get("reason")
    return lines


def main(seed, settings, count):
    with tempfile.TemporaryDirectory() as folder:
        lines = compare(Path(folder), seed, settings, count)
    for line in lines:
        if bool(line.ptxas) != bool(line.scan):
            who = "only ptxas" if line.ptxas else "only scan"
            print(who, line.damage, line.setting, line.text, line.ptxas or line.scan, sep="\t")
    refused = [line for line in lines if line.ptxas]
    print(f"ptxas refuses {len(refused)} of {len(lines)} lines", end=", ")
    print(f"and scan takes {sum(not line.scan for line in refused)} of those.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
