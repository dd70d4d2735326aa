"""Runs the programs that the benchmark needs."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

Word = str | Path
CORES = len(os.sched_getaffinity(0))


def output_of(*command: Word, status: int = 0) -> str:
    """Raises an error with the command's own messages if its exit status is not `status`."""
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode != status:
        raise RuntimeError(f"{shlex.join(words)} gave {result.returncode}:\n{result.stderr}")
    return result.stdout


def cuda_root() -> Path:
    """The folder that holds nvvm/ and include/ for the nvcc on PATH."""
    nvcc = shutil.which("nvcc")
    if not nvcc:
        raise RuntimeError("there is no nvcc on PATH")
    root = Path(nvcc).resolve().parents[1]
    # conda-forge keeps them one level down, in a folder named for the host.
    return next(root.glob("targets/*/nvvm"), root / "nvvm").parent
