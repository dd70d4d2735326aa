"""Builds the first release from the git history, so that it can be measured beside this one."""

import subprocess
import sys
from pathlib import Path

from commands import CORES, output_of

COMMIT = "888f6aef941a0091ae380a0873cbc8bdd67d3112"
SHARED_SETTINGS = ("CMAKE_BUILD_TYPE:", "CMAKE_C_COMPILER:", "CMAKE_C_FLAGS")


def build(checkout: Path, current_build: Path) -> Path:
    """Builds it as `current_build` was built, in a folder within that, and returns the program."""
    lookup = ["git", "-C", str(checkout), "cat-file", "-e", COMMIT]
    if subprocess.run(lookup, capture_output=True).returncode != 0:
        sys.exit(
            f"bench: the git history lacks the first release, commit {COMMIT[:7]}; use a full clone"
            " (`git fetch --unshallow` completes a shallow one), or name parts other than `release`"
        )
    folder = current_build / "first-release"
    source, archive = folder / "source", folder / "source.tar"
    source.mkdir(parents=True, exist_ok=True)
    # The files get the commit's date, so a later run compiles nothing again.
    output_of("git", "-C", checkout, "archive", "--output", archive, COMMIT)
    output_of("tar", "-xf", archive, "-C", source)
    archive.unlink()
    cache = (current_build / "CMakeCache.txt").read_text().splitlines()
    settings = [f"-D{line}" for line in cache if line.startswith(SHARED_SETTINGS)]
    output_of("cmake", "-S", source, "-B", folder / "build", "-DPTXSPEC_TESTS=OFF", *settings)
    # This also builds ptxspec-filter, without which `verify` would run fewer checks.
    output_of("cmake", "--build", folder / "build", f"-j{CORES}")
    return folder / "build" / "ptxspec"
