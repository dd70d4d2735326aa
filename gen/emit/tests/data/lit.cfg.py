"""Runs the generated tests on an installed LLVM: `lit -s FOLDER`.

A test is unsupported if that LLVM lacks one of its intrinsics, targets or PTX
versions. These parameters can be set with -DNAME=VALUE:

  llvm_bin   The folder of llc, opt and FileCheck.
  ptxas      The assembler. Leave it empty to skip assembling. The default is
             $LLVM_PTXAS_EXECUTABLE, or else the ptxas on PATH.
  filter     ptxspec-filter, which runs the tests of intrinsics that LLVM lacks.
  index      The folder of the filter's index.
  exec_root  The folder that the tests write to. The default is a temporary one.
"""

import atexit
import copy
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

# lit defines these before it runs the file.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

# The LLVM release that the tests are written for.
RELEASE = 0
# Targets that a newer ptxas knows only by another name.
SUCCESSORS: dict[str, str] = {}

ROOT = Path(os.path.abspath(__file__)).parent
DECLARATION = re.compile(r"^declare [^@\n]*@(llvm\.[\w.]+)\(.*$", re.M)
Substitutions = list[tuple[str, str]]


def ask(*command: Any, text: str = "", may_fail: bool = False) -> str:
    """Returns what a tool prints. A failure is fatal, or gives "" if `may_fail` is set."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(words, input=text, capture_output=True, text=True, check=False)
    except OSError as error:
        lit_config.fatal(f"cannot run {words[0]}: {error.strerror}")
    if result.returncode != 0 and not may_fail:
        lit_config.fatal(f"{' '.join(words)} failed:\n{result.stderr}")
    return result.stdout + result.stderr if result.returncode == 0 else ""


def path_parameter(name: str) -> str:
    value: str = lit_config.params.get(name, "")
    return os.path.abspath(value) if value else ""


def quoted(path: str) -> str:
    """Quotes a path as one word of a RUN line."""
    return '"' + re.sub(r'(["\\])', r"\\\1", path) + '"'


def find_llvm() -> Path:
    if path_parameter("llvm_bin"):
        return Path(path_parameter("llvm_bin"))
    if llvm_config := shutil.which(f"llvm-config-{RELEASE}"):
        return Path(ask(llvm_config, "--bindir").strip())
    llc = shutil.which("llc", path=Path(sys.argv[0]).resolve().parent) or shutil.which("llc")
    if not llc:
        lit_config.fatal("llc was not found; name its folder with -Dllvm_bin=DIR")
    return Path(str(llc)).resolve().parent


def chosen_tests() -> Iterator[Path]:
    """Yields the tests that lit's command line names, directly or through a folder."""
    for word in sys.argv[1:]:
        path = Path(os.path.abspath(word))
        if path == ROOT or ROOT in path.parents:
            yield from [path] if os.path.isfile(path) else path.rglob("*.ll")


class Intrinsics:
    """Finds out which intrinsics LLVM has. opt adds attributes only to those that it knows."""

    def __init__(self, opt: Path) -> None:
        self.opt = opt
        self.is_known: dict[str, bool] = {}

    def learn(self, texts: Iterable[str]) -> None:
        """Looks up all the new intrinsics that the texts declare, in one run of opt."""
        matches = (match for text in texts for match in DECLARATION.finditer(text))
        new = {match[1]: match[0] for match in matches if match[1] not in self.is_known}
        if not new:
            return
        self.is_known.update(dict.fromkeys(new, False))
        module = ask(self.opt, "-S", "-disable-verify", text="\n".join(new.values()))
        for match in DECLARATION.finditer(module):
            self.is_known[match[1]] = bool(re.search(r"\) #\d+$", match[0]))

    def lacked_by(self, text: str) -> set[str]:
        self.learn([text])
        return {match[1] for match in DECLARATION.finditer(text) if not self.is_known[match[1]]}


def sm_number(target: str) -> int:
    return int(re.sub(r"\D", "", target))


def ptxas_versions(ptxas: str, known_to_llc: set[str], arch: str) -> list[str]:
    """Returns the PTX versions that ptxas accepts. An older one has no flag to list them."""
    if listed := ask(ptxas, "--list-version", may_fail=True).split():
        return listed
    numbers = sorted(int(name[3:]) for name in known_to_llc if name.startswith("ptx"))
    versions = [f"{number // 10}.{number % 10}" for number in numbers]
    while versions:
        probe = f".version {versions[-1]}\n.target {arch}\n"
        if ask(ptxas, "-v", f"-arch={arch}", "-o", os.devnull, "-", text=probe, may_fail=True):
            break
        versions.pop()
    return versions


def enable_ptxas(ptxas: str, known_to_llc: set[str]) -> None:
    """Defines upstream's ptxas features and %ptxas-verify. print_counts counts the .cubins."""
    archs = {name: name for name in re.findall(r"'(sm_\w+)'", ask(ptxas, "--help"))}
    if not archs:
        lit_config.fatal(f"{ptxas} names no target in its --help")
    oldest = min(archs, key=sm_number)
    for target in known_to_llc - set(archs):
        if SUCCESSORS.get(target) in archs:
            archs[target] = SUCCESSORS[target]
        elif target.startswith("sm_") and sm_number(target) < sm_number(oldest):
            archs[target] = oldest
    config.available_features.add("ptxas")
    for version in ptxas_versions(ptxas, known_to_llc, oldest):
        config.available_features.add(f"ptxas-isa-{version}")
    command = f'{quoted(ptxas)} -c - -o "%t.cubin"'
    for target, arch in archs.items():
        config.available_features.add(f"ptxas-{target}")
        if arch != target:
            renamed = f"{command} -arch={arch}"
            config.substitutions.append((rf"%ptxas-verify -arch={target}\b", renamed))
    config.substitutions.append(("%ptxas-verify", command))


def filter_substitutions(llc: Path) -> Substitutions:
    program, index = path_parameter("filter"), path_parameter("index")
    if bool(program) != bool(index):
        lit_config.fatal("-Dfilter=PROGRAM and -Dindex=DIR go together")
    words = (program, f"--index={index}", f"--llc={llc}")
    return [(r"\bllc(?= < %s)", " ".join(map(quoted, words)))] if program else []


class NvptxTest(lit.formats.ShTest):  # type: ignore[misc]
    """Reads what a test needs from its RUN and declare lines, so that it needs no REQUIRES."""

    def __init__(
        self, known_to_llc: set[str], intrinsics: Intrinsics, through_filter: Substitutions
    ) -> None:
        super().__init__()
        self.known_to_llc = known_to_llc
        self.intrinsics = intrinsics
        self.through_filter = through_filter
        self.tests: list[Any] = []

    def __reduce__(self) -> tuple[Any, ...]:
        # lit's worker processes cannot import this class. They only run the tests
        # that it has found, so a plain ShTest is enough for them.
        return lit.formats.ShTest, ()

    def getTestsForPath(self, *arguments: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(*arguments):
            text = Path(test.getSourcePath()).read_text("utf-8", "replace")
            lacked = self.intrinsics.lacked_by(text)
            if lacked and self.through_filter:
                test.config = copy.copy(test.config)
                test.config.substitutions = self.through_filter + test.config.substitutions
                test.is_filtered = True
                lacked = set()
            lacked |= set(re.findall(r" -(?:mcpu=|mattr=\+)(\w+)", text)) - self.known_to_llc
            test.requires += sorted(lacked)
            self.tests.append(test)
            yield test


def print_counts(tests: list[Any], started: float) -> None:
    """Prints how many tests really ran ptxas, since lit skips a false %if silently."""
    passed = [test for test in tests if test.result and test.result.code == lit.Test.PASS]
    cubins = [Path(lit.TestRunner.getTempPaths(test)[1] + ".tmp.cubin") for test in passed]
    assembled = sum(path.exists() and path.stat().st_mtime >= started for path in cubins)
    filtered = sum(hasattr(test, "is_filtered") for test in passed)
    if passed:
        print(f"Passed on llc: {len(passed) - filtered}; through the filter: {filtered}")
        print(f"ptxas lines that ran: {assembled} of {len(passed)}")


def make_exec_root() -> Path:
    if not path_parameter("exec_root"):
        folder = tempfile.mkdtemp(prefix="nvptx-tests-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)
    os.makedirs(path_parameter("exec_root"), exist_ok=True)
    return Path(path_parameter("exec_root"))


def configure() -> None:
    llvm = find_llvm()
    config.name = "NVPTX"
    config.suffixes = [".ll"]
    config.test_source_root = str(ROOT)
    config.test_exec_root = str(make_exec_root())
    folders = (llvm, Path(sys.argv[0]).resolve().parent, config.environment["PATH"])
    config.environment["PATH"] = os.pathsep.join(map(str, folders))
    # llc crashes when it cannot select, and symbolizing the stack trace is slow.
    config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"
    config.substitutions += [(r"%s\b", '"%s"'), (r"%t\b", '"%t"')]

    choices = ask(llvm / "llc", "-mtriple=nvptx64", "-mcpu=help")
    known_to_llc = set(re.findall(r"^ +(sm_\w+|ptx\d+) ", choices, re.M))
    ptxas = lit_config.params.get("ptxas", os.environ.get("LLVM_PTXAS_EXECUTABLE"))
    if ptxas is None:
        ptxas = shutil.which("ptxas")
    if ptxas:
        enable_ptxas(os.path.abspath(shutil.which(ptxas) or ptxas), known_to_llc)
    else:
        lit_config.note("there is no ptxas, so nothing is assembled")

    intrinsics = Intrinsics(llvm / "opt")
    intrinsics.learn(path.read_text("utf-8", "replace") for path in chosen_tests())
    config.test_format = NvptxTest(known_to_llc, intrinsics, filter_substitutions(llvm / "llc"))
    stamp = Path(config.test_exec_root, "started")
    stamp.touch()
    atexit.register(print_counts, config.test_format.tests, stamp.stat().st_mtime)


configure()
