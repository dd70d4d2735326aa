"""Writes the fuzzer's seeds and dictionary: seed.py FOLDER.

Each form of each spec in the repository becomes a spec of its own, small enough
for most mutations to reach the emitters.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What the parser or the expander reads as a word of its own, though the scanner does not.
PHRASES = (
    *("because ", " step ", "ptx 6.4", " sm_70", " or imm", " or !a", " or -a", " not in "),
    *("imm ", "handle ", "ptr(", "ptr to ", ": any", ": like ", " = _", "wrapper none;"),
    *("reads ", "writes ", "carry", "noreturn", "[|p]", "%tid", "$d", "0f3F800000", "%0"),
    *(", ...}", ": any f32", ": any ptr", " = -1.0", "Range(x, 5)"),
    *(" or suffix in ", "[0-7]"),
)


def seeds(text):
    text = re.sub(r"^\s*//.*\n", "", text, flags=re.M)
    text = re.sub(r'""".*?"""', '"Of `x`."', text, flags=re.S)
    start, *forms = re.split(r"^(?=form )", text, flags=re.M)
    return [re.sub(" +", " ", start + form) for form in forms]


def main(folder):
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


if __name__ == "__main__":
    main(Path(sys.argv[1]))
