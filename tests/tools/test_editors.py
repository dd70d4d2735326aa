"""The Vim and TextMate grammars highlight what the scanner reads."""

import json
import re

import pytest

from support import ROOT, run, tool

GRAMMAR = ROOT / "grammar"
SCANNER = (GRAMMAR / "scanner.l").read_text(encoding="utf-8")
VIM = (GRAMMAR / "vim" / "syntax" / "ptxspec.vim").read_text(encoding="utf-8")
TEXTMATE = json.loads((GRAMMAR / "ptxspec.tmLanguage.json").read_text(encoding="utf-8"))

ALL_WORDS = set(re.findall(r'^"([a-z_]+)"\s', SCANNER, re.M))
RESERVED = set(re.findall(r'^"([a-z_]+)"\s+return ', SCANNER, re.M))

SAMPLE = '''\
set level { .gl flag = 0; .shared::cta requires ptx 8.6 and sm_90a; } // form here
form sample {
  syntax    op.and.<level?> [addr], doc;
  operand   result: imm u32 in 24..256 step 8;
  intrinsic "x.<level> // \\" if" { builtin; }
  doc """
    where "quoted" words stay text
  """ if not level;
}
form later {
  syntax    mov d, %tid.<axis>, label;
  inout     d: b8x4; operand t: label; operand s: handle u64; where n%k == 0;
  wrapper   none; ir "%d = load $d";
  intrinsic (a: like d) -> (d: any) { since 22; }
  operand   a: u32 or suffix in part;
}
'''

# A line of SAMPLE, a text in that line, and how that text must be highlighted.
EXPECTED = [
    (1, "set", "statement"),
    (1, "flag", None),
    (1, ".shared::cta", "modifier"),
    (1, "requires", "reserved"),
    (1, "8.6", "number"),
    (1, "sm_90a", "target"),
    (1, "form here", "comment"),
    (3, "syntax", "statement"),
    (3, ".and", "modifier"),
    (3, "<level?>", "hole"),
    (3, "doc", None),
    (4, "result", None),
    (4, "u32", "type"),
    (4, "24..256", "number"),
    (4, "step", "clause"),
    (5, "<level>", "hole"),
    (5, "//", "string"),
    (5, '\\"', "escape"),
    (5, "if", "string"),
    (5, "builtin", "statement"),
    (7, 'where "quoted" words', "string"),
    (8, "not", "reserved"),
    (11, "%tid", "register"),
    (11, "label", None),
    (12, "inout", "statement"),
    (12, "b8x4", "type"),
    (12, "label", "type"),
    (12, "handle", "clause"),
    (12, "%k", None),
    (13, "none", "clause"),
    (13, "%d", "string"),
    (13, "$d", "hole"),
    (14, "like", "clause"),
    (14, "any", "type"),
    (14, "since", "statement"),
    (15, "suffix", "type"),
]


def assert_highlights(kinds):
    """`kinds` has one list per line, which gives the kind of each character, or None."""
    for line, text, kind in EXPECTED:
        start = SAMPLE.splitlines()[line - 1].index(text)
        assert set(kinds[line - 1][start : start + len(text)]) == {kind}, (line, text)


def test_the_keywords_are_found_in_the_scanner():
    assert {"if", "requires"} <= RESERVED
    assert {"form", "syntax", "properties"} <= ALL_WORDS - RESERVED


def test_vim_keywords_are_the_scanners():
    assert set(re.search(r"keyword ptxspecReserved (.*)", VIM)[1].split()) == RESERVED
    statements = re.search(r"s:statements = \[(.*?)\]", VIM, re.S)[1]
    assert set(re.findall(r"'(\w+)'", statements)) == ALL_WORDS - RESERVED


@pytest.mark.parametrize(
    ("scope", "words"), [("reserved", RESERVED), ("statement", ALL_WORDS - RESERVED)]
)
def test_textmate_keywords_are_the_scanners(scope, words):
    [pattern] = [each for each in TEXTMATE["patterns"] if f".{scope}." in json.dumps(each)]
    assert set(re.findall(r"(?<!\\)[a-z_]{2,}", pattern["match"])) == words


def test_vim_detects_and_highlights_a_spec(tmp_path):
    spec, result = tmp_path / "sample.ptxspec", tmp_path / "kinds.json"
    spec.write_text(SAMPLE)
    names = "{_, c -> synIDattr(synID(l, c, 1), 'name')}"
    kinds = f"map(range(1, line('$')), {{_, l -> map(range(1, len(getline(l))), {names})}})"
    setup = f"let &runtimepath = '{GRAMMAR / 'vim'},' . &runtimepath | filetype on | syntax on"
    write = f"call writefile([json_encode({kinds})], '{result}')"
    options = ["-Nes", "-u", "NONE", "-i", "NONE", "-n", "--cmd", setup]
    run(tool("vim"), *options, "-c", write, "-c", "quit", spec, input="")
    lines = json.loads(result.read_text())
    assert_highlights([[n.removeprefix("ptxspec").lower() or None for n in ns] for ns in lines])


def kind_of(scope):
    kinds = {kind for _, _, kind in EXPECTED if kind}
    return next(word for word in scope.replace("numeric", "number").split(".") if word in kinds)


def textmate_kinds(line, region):
    """Highlights one line as TextMate does, and returns the kinds and the region left open.

    The earliest match wins, and of those the first rule. Regions do not nest.
    """
    kinds = []
    while len(kinds) < len(line):
        outside = kind_of(region["name"]) if region else None
        rules = [{"match": region["end"]}, *region["patterns"]] if region else TEXTMATE["patterns"]
        found = [
            (re.compile(r.get("match") or r["begin"]).search(line, len(kinds)), r) for r in rules
        ]
        found = [(match, rule) for match, rule in found if match]
        if not found:
            return kinds + [outside] * (len(line) - len(kinds)), region
        match, rule = min(found, key=lambda pair: pair[0].start())
        start, scope = match.start(), rule.get("name")
        if "captures" in rule:
            start, scope = match.start(2), rule["captures"]["2"]["name"]
        kinds += [outside] * (start - len(kinds))
        kinds += [kind_of(scope) if scope else outside] * (match.end() - start)
        region = rule if "begin" in rule else region if scope else None
    return kinds, region


def test_textmate_patterns_highlight_a_spec():
    lines, region = [], None
    for line in SAMPLE.splitlines():
        kinds, region = textmate_kinds(line, region)
        lines.append(kinds)
    assert_highlights(lines)
