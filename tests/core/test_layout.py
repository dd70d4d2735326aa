"""The source follows the rules of docs/architecture.md."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

from support import ROOT, SPECS, ptxspec

# Each folder of gen/, and the others that it may include besides base/.
ALLOWED = {
    "base": "",
    "syntax": "model",
    "model": "",
    "tools": "model",
    "expand": "syntax model",
    "check": "model lower",
    "compile": "model expand check",
    "lower": "model",
    "ptx": "model",
    "llvm": "model lower tools",
    "emit": "model lower llvm",
    "write": "emit",
    "query": "model lower ptx llvm emit tools",
    "scan": "syntax model compile ptx llvm",
    "verify": "model lower ptx llvm emit tools scan",
    "patch": "model lower llvm emit tools scan",
    "fix": "syntax compile write verify",
    "survey": "model lower ptx llvm verify",
    "draft": "model lower ptx compile survey verify",
    "audit": "model llvm tools patch survey verify",
    "filter": "model compile llvm",
    "cli": "compile llvm emit write query scan verify fix patch draft audit",
}
SOURCES = [path for path in sorted((ROOT / "gen").rglob("*")) if path.is_file()]


def includes(path):
    return re.findall(r'^#include "([\w/]+)\.h"', path.read_text(encoding="utf-8"), re.M)


def test_a_folder_includes_only_what_it_may():
    forbidden = [
        f"{path.relative_to(ROOT)} includes {header}.h"
        for path in SOURCES
        for folder in [path.relative_to(ROOT).parts[1]]
        for header in includes(path)
        if "/" in header and header.split("/")[0] not in {"base", folder, *ALLOWED[folder].split()}
    ]
    assert forbidden == []


def test_the_allowed_includes_have_no_cycle():
    graph = {folder: others.split() for folder, others in ALLOWED.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(ALLOWED)


# Whatever instruction a wrapper, a test or a probe is for, it needs these to get its values
# into registers and out again.
PLUMBING = {
    *("ld.global", "ld.param", "st.global", "st.volatile", "cvta.to"),
    *("mov.b128", "setp.eq", "setp.ne", "selp.u32", "selp.b16", "selp.b32", "and.b16"),
}


def test_the_code_names_no_instruction_or_target():
    """Comments and the commands' help may give examples; code may not."""
    beginnings = set(re.findall(r"^\w+\.\w+", ptxspec("list", SPECS).stdout, re.M)) - PLUMBING
    assert "fence.proxy" in beginnings
    family = re.compile(r"mbarrier|tcgen05|tensormap|multimem|wgmma|membar|setmaxnreg|\bsm_\d")
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in SOURCES
        if path.parent.name != "cli"
        for line in path.read_text(encoding="utf-8").splitlines()
        for code in [re.sub(r"(//|# ).*", "", line)]
        if family.search(code) or beginnings.intersection(re.findall(r"(?=\b(\w+\.\w+))", code))
    ]
    assert found == []


# The name that a typedef defines. The groups are for a body of several lines, a function type,
# a plain alias, and a body on one line.
TYPE_NAME = re.compile(
    r"^(?:\} (\w+);|typedef [\w *]+?\(?\*?(\w+)\)?\([^;{]*\);|typedef [^;{\n]*?(\w+);"
    r"|typedef [^\n]*\} (\w+);)",
    re.M,
)


def test_no_two_types_share_a_name():
    """This includes types that are private to a file, since a reader searches by name."""
    files_by_name = defaultdict(set)
    for path in SOURCES:
        if path.suffix in {".c", ".h"} and path.parent.name != "data":
            for groups in TYPE_NAME.findall(path.read_text(encoding="utf-8")):
                files_by_name["".join(groups)].add(str(path.relative_to(ROOT)))
    # Check that the pattern finds each kind of typedef.
    assert {"Variant", "Strings", "Planner", "Dialect"} <= set(files_by_name)
    assert {name: files for name, files in files_by_name.items() if len(files) > 1} == {}
