"""The examples and the GPU tests compile, assemble and link. test_gpu_run.py runs them."""

import os
import re

import pytest

from c_support import GPU_PROGRAMS, build_program
from support import SPECS, generate, run


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("gpu"), "--emit", "header", SPECS)


@pytest.mark.parametrize("source", GPU_PROGRAMS, ids=lambda path: path.stem)
def test_program_uses_wrappers_and_no_asm_or_builtin_barrier(source):
    assert not re.search(r"\b(asm|__asm__|__syncthreads|__threadfence)\b", source.read_text())


@pytest.mark.parametrize("source", GPU_PROGRAMS, ids=lambda path: path.stem)
def test_program_builds_and_reports_that_it_needs_a_gpu(out, source, tmp_path):
    build_program(out, source, tmp_path / "program")
    no_devices = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    result = run(tmp_path / "program", status=77, env=no_devices)
    assert "NOT RUN: this needs a GPU of " in result.stderr
    assert result.stdout == ""
