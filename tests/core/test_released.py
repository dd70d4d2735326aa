"""The specs of the first release still mean what they meant then.

tests/inputs/released/ has those specs, and digests of what that release's own program made of
them. Never edit either. The digests came from running this file with PTXSPEC naming that program.
"""

import hashlib
import json
import re
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest

from support import INPUTS, SPECS, generate, variants

RELEASED = INPUTS / "released"
# The fields of `list --json` that the first release has. Later releases may add others.
FIELDS = {
    "variant": "c form file line mnemonic syntax operands targets intrinsics ir spec section"
    " pattern variables signature requires effects doc see",
    "operands": "name type result points_to values",
    "intrinsics": "name constants callee call record builtin old_names",
}
# A wrapper's name and parameters, and then the strings of its asm statement.
WRAPPER = re.compile(
    r"^(?P<head>(?:#define |\w+ \*?)ptx_\w+\([^)]*\)).*?__asm__(?P<volatile> volatile)?\("
    r'(?P<text>(?:[\s\\]*"[^"]*")+)',
    re.M | re.S,
)


def released_fields(item, kind="variant"):
    return {
        field: [released_fields(part, field) for part in item[field]]
        if field in FIELDS
        else item[field]
        for field in FIELDS[kind].split()
        if field in item
    }


def digest(items):
    text = json.dumps(items, sort_keys=True)
    return f"{len(items)} {hashlib.sha256(text.encode()).hexdigest()[:16]}"


def released_variants(folder=RELEASED):
    return variants("specs", cwd=folder)


def form_digests(rows):
    forms = defaultdict(list)
    for row in rows:
        forms[row["form"]].append(released_fields(row))
    return {name: digest(members) for name, members in forms.items()}


def in_first_layout(header):
    """Rewrites a header as the first release laid it out, without changing any signature.

    That release has no macro in front of a function, and its macros name their parameters.
    """
    header = re.sub(r"^#define ptx_.*\n  PTXSPEC_(CALL|ADAPT)\(", "", header, flags=re.M)
    header = re.sub(r"ptxspec_bits(\d+)", r"uint\1_t", header)

    def with_names(found):
        names = dict.fromkeys(re.findall(r"\bptx_(\w+)_\b", found[2]))
        return f"{found[1]}({', '.join(names)}) __asm__"

    return re.sub(
        r"^(#define ptx_\w+)\(\.\.\.\)(.*?)__asm__", with_names, header, flags=re.M | re.S
    )


def wrapper_digests(folder):
    out = generate(folder, "--emit", "header", RELEASED / "specs")
    return {
        header.name: digest(
            [
                [
                    re.sub(r"[\s\\]+", "", found["head"]),
                    found["volatile"],
                    "".join(re.findall(r'"([^"]*)"', found["text"])),
                ]
                for found in WRAPPER.finditer(in_first_layout(header.read_text(encoding="utf-8")))
            ]
        )
        for header in sorted((out / "include/ptx").glob("*.h"))
    }


@pytest.fixture(scope="module")
def expected():
    return json.loads((RELEASED / "digests.json").read_text(encoding="utf-8"))


def total(digests):
    return sum(int(text.split()[0]) for text in digests.values())


def test_the_released_specs_give_the_same_variants_and_fields(expected):
    assert total(expected["forms"]) == 4152
    assert form_digests(released_variants()) == expected["forms"]


def test_the_released_specs_give_the_same_variants_with_the_built_in_prelude(expected, tmp_path):
    omitted = shutil.ignore_patterns("prelude.ptxspec", "sets.ptxspec")
    shutil.copytree(RELEASED / "specs", tmp_path / "specs", ignore=omitted)
    assert form_digests(released_variants(tmp_path)) == expected["forms"]


def test_the_released_specs_give_the_same_wrappers(expected, tmp_path):
    assert total(expected["wrappers"]) == 4152
    assert wrapper_digests(tmp_path) == expected["wrappers"]


def test_the_current_specs_keep_every_released_wrapper_and_intrinsic():
    current = {row["c"]: row for row in variants(SPECS)}
    for old in released_variants():
        new = current[old["c"]]
        for field in ["spec", "syntax", "signature"]:
            assert new[field] == old[field]
        assert {item["callee"] for item in old["intrinsics"]} <= {
            item["callee"] for item in new["intrinsics"]
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        made = {
            "forms": form_digests(released_variants()),
            "wrappers": wrapper_digests(Path(scratch)),
        }
    print(json.dumps(made, indent=2))
