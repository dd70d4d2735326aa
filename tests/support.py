"""What every suite needs: running the program, and finding real tools."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SPECS = ROOT / "specs"
INPUTS = ROOT / "tests" / "inputs"
PROGRAM = Path(os.environ.get("PTXSPEC", ROOT / "build" / "ptxspec"))


def run(*command, status=0, **options):
    """Runs a command and asserts its exit status, unless `status` is None."""
    options.setdefault("timeout", 800)
    result = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        encoding="utf-8",
        check=False,
        **options,
    )
    assert status is None or result.returncode == status, (
        f"{' '.join(result.args)} gave {result.returncode}\n"
        f"{result.stdout[-4000:]}{result.stderr[-8000:]}"
    )
    return result


def ptxspec(*arguments, **options):
    """Runs the program under test. The options are those of `run`."""
    return run(PROGRAM, *arguments, **options)


def write_spec(folder, text, name="sample"):
    path = folder / f"{name}.ptxspec"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def write_script(path, body):
    """Writes a shell script that stands in for a tool."""
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def generate(folder, *arguments):
    """Generates into `folder`/out and returns that."""
    ptxspec("generate", "-o", folder / "out", *arguments)
    return folder / "out"


def regenerate(out, text, *flags, name="sample", **options):
    """Replaces the spec beside the folder `out`, and generates into that folder again."""
    return ptxspec("generate", "-o", out, *flags, write_spec(out.parent, text, name), **options)


def listing(*arguments, **options):
    """The whole output of `list --json`."""
    return json.loads(ptxspec("list", "--json", *arguments, **options).stdout)


def variants(*arguments, **options):
    return listing(*arguments, **options)["variants"]


def field(rows, name):
    return [row[name] for row in rows]


def one_line(text):
    """Joins wrapped lines, so that a test does not depend on where they break."""
    return " ".join(text.split())


def diagnostic_names(result):
    return re.findall(r"(?:error|warning|note): .* \[([a-z0-9-]+)\]$", result.stderr, re.M)


def read_tree(folder):
    """Maps the relative path of every file below a folder to its bytes."""
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def differences_from_out(folder):
    """The paths at which a folder differs from the digests of out/ in out.sha256."""
    lines = (ROOT / "out.sha256").read_text().splitlines()
    pinned = {tuple(line.split("  out/")) for line in lines}
    found = {(hashlib.sha256(text).hexdigest(), path) for path, text in read_tree(folder).items()}
    return sorted({path for _, path in found ^ pinned})


def missing(what):
    """Skips a test that lacks a tool. In CI, where every tool must be present, it fails."""
    message = f"NOT RUN: {what} is missing; `./run test` installs it"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def tool(name):
    """A program on PATH."""
    return Path(shutil.which(name) or missing(name))


def llvm_folder(which):
    """The folder of LLVM 22 that llvm-config prints for "bindir" or "includedir"."""
    return Path(run(tool("llvm-config-22"), f"--{which}").stdout.strip())


def llvm_tool(name):
    path = llvm_folder("bindir") / name
    return path if path.exists() else missing(f"LLVM 22's {name}")


def conda_prefix(name):
    """The folder of a package, such as cuda-13.2, that .ci/tools.sh installs from conda-forge."""
    path = Path(os.environ.get("PTXSPEC_TOOLS", "/nonexistent")) / name
    return path if path.is_dir() else missing(name)


def conda_ptxas(name="cuda-13.2"):
    """The ptxas of one release, for a test whose expected values hold only for that release."""
    return conda_prefix(name) / "bin" / "ptxas"


def first_on_path(folder):
    """An environment in which the programs of a folder hide any others of their names."""
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
