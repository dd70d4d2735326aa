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
    return run(PROGRAM, *arguments, **options)


def write_spec(folder, text, name="sample"):
    path = folder / f"{name}.ptxspec"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def generate(folder, *arguments):
    """Generates into `folder`/out and returns that."""
    ptxspec("generate", "-o", folder / "out", *arguments)
    return folder / "out"


def variants(*specs):
    return json.loads(ptxspec("list", "--json", *specs).stdout)["variants"]


def diagnostic_names(result):
    return re.findall(r"(?:error|warning|note): .* \[([a-z0-9-]+)\]$", result.stderr, re.M)


def read_tree(folder):
    """Every file below a folder: relative path to bytes."""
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
    """Skips the test loudly, or fails it in CI."""
    message = f"NOT RUN: {what} is missing; `./run test` installs it"
    if os.environ.get("CI"):
        pytest.fail(message)
    pytest.skip(message)


def tool(name):
    """A program on PATH."""
    return Path(shutil.which(name) or missing(name))


def llvm_folder(which):
    """A folder of LLVM 22, as llvm-config names it: bindir, includedir."""
    return Path(run(tool("llvm-config-22"), f"--{which}").stdout.strip())


def llvm_tool(name):
    path = llvm_folder("bindir") / name
    return path if path.exists() else missing(f"LLVM 22's {name}")


def conda_prefix(name):
    """A package that `./run test` took from conda-forge.

    One of cuda-13.2, cuda-13.0, cuda-12.9, ptxas-13.0, ptxas-12.9, nvrtc-13.4 and llvm-21.
    """
    path = Path(os.environ.get("PTXSPEC_TOOLS", "/nonexistent")) / name
    return path if path.is_dir() else missing(name)
