"""Writes the fuzzers' seeds and dictionaries: seed.py FOLDER.

Each form of each spec in the repository becomes a spec of its own, small enough
for most mutations to reach the emitters. The seeds for `scan` are its tests' inputs.
"""

import re
import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Phrases that the parser or the expander recognises, but that are no tokens of the scanner.
PHRASES = (
    *("because ", " step ", "ptx 6.4", " sm_70", " or imm", " or !a", " or -a", " not in "),
    *("imm ", "handle ", "ptr(", "ptr to ", ": any", ": like ", " = _", "wrapper none;"),
    *("reads ", "writes ", "carry", "noreturn", "[|p]", "%tid", "$d", "0f3F800000", "%0"),
    *(", ...}", ": any f32", ": any ptr", " = -1.0", "Range(x, 5)"),
    *(" or suffix in ", "[0-7]"),
)

SCAN_PHRASES = (
    *("asm volatile(", " asm sideeffect ", "__asm__", "%0", "%%", "%=", "%[a]", "${0}", "${:uid}"),
    *(".reg ", ".v4 ", ".func ", ".entry ", ".version ", ".target ", ".section ", "WARP_SZ", "<<"),
    *("#if", "#else", "#define ", "R", "0f3F800000", "%tid.x", "(.s64)", "?1:", "g[1]"),
    *("tex.a1d.v4.f32.f32 {a,b,c,_}|p, [t, {x,y}];", "vmad.s32.s32.s32 d, -a.b0, b, c;"),
    *("ld.global.ca.b32 d, [a+4];", "cp.async.ca.shared.global [a], [b], 4;"),
)


def seeds(text):
    text = re.sub(r"^\s*//.*\n", "", text, flags=re.M)
    text = re.sub(r'""".*?"""', '"Of `x`."', text, flags=re.S)
    start, *forms = re.split(r"^(?=form )", text, flags=re.M)
    return [re.sub(" +", " ", start + form) for form in forms]


def seed_specs(folder):
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for spec in [*ROOT.glob("specs/*.ptxspec"), *ROOT.glob("tests/inputs/**/*.ptxspec")]:
        for number, seed in enumerate(seeds(spec.read_text(encoding="utf-8"))):
            (folder / "corpus" / f"{spec.stem}-{number}").write_text(seed, encoding="utf-8")
    scanner = (ROOT / "grammar" / "scanner.l").read_text(encoding="utf-8")
    prelude = (ROOT / "specs" / "prelude.ptxspec").read_text(encoding="utf-8")
    # The prelude's rows are the state spaces, types, symbols and properties.
    rows = re.findall(r"(?:^  |; )\.([\w:]+)", prelude, flags=re.M)
    words = re.findall(r'^"[^"\\]+"', scanner, flags=re.M)
    words += [f'"{word}"' for word in (*rows, *PHRASES)]
    (folder / "dictionary").write_text("\n".join(words) + "\n", encoding="utf-8")


def seed_scan(folder):
    shutil.copytree(ROOT / "tests" / "inputs" / "scan", folder / "corpus", dirs_exist_ok=True)
    words = "".join(f'"{phrase}"\n' for phrase in SCAN_PHRASES)
    (folder / "dictionary").write_text(words, encoding="utf-8")


if __name__ == "__main__":
    seed_specs(Path(sys.argv[1]) / "spec")
    seed_scan(Path(sys.argv[1]) / "scan")
