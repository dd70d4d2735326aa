"""Builds a kernel on the wrappers, on inline asm or on cuda::ptx, and measures its machine code."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"

# Each kernel, with its target.
KERNELS = {
    HERE / "tma_pipeline.cu": "sm_90a",
    EXAMPLES / "hopper_gemm.cu": "sm_90a",
    EXAMPLES / "mma_gemm.cu": "sm_80",
    EXAMPLES / "tcgen05_tile.cu": "sm_100a",
    EXAMPLES / "tma_load.cu": "sm_90",
    EXAMPLES / "cluster_handoff.cu": "sm_90",
}
PIPELINES = list(KERNELS)[:2]


@dataclass
class Code:
    instructions: int
    registers: int
    spills: int  # The instructions that load or store local memory.

    def __str__(self):
        return f"{self.instructions} ({self.registers})"


def output_of(*command):
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def disassemble(cubin):
    """The instructions, without the padding and the endless loop that follow a kernel."""
    text = output_of("nvdisasm", "-c", cubin)
    text = re.sub(r"^(\.L\w+):\n.*BRA `\(\1\);", "", text, flags=re.M)
    return [line for line in re.findall(r"/\*\w{4}\*/\s+(.*?)\s*;", text) if line != "NOP"]


def measure(cubin):
    instructions = disassemble(cubin)
    registers = re.search(
        r"EIATTR_REGCOUNT.*?\.word\s+index.*?\.word\s+(0x\w+)", output_of("nvdisasm", cubin), re.S
    )
    spills = sum(bool(re.search(r"\b(LDL|STL)\b", line)) for line in instructions)
    return Code(len(instructions), int(registers[1], 16), spills)


def clang_cuda_flags(folder):
    """What clang needs to use the headers of the nvcc on PATH."""
    root = Path(shutil.which("nvcc")).resolve().parents[1]
    root = next(root.glob("targets/*/nvvm"), root / "nvvm").parent
    # clang always includes this header of cuRAND, which is a package of its own.
    (folder / "curand_mtgp32_kernel.h").touch()
    return [
        *["-xcuda", "--cuda-device-only", f"--cuda-path={root}", "-Wno-unknown-cuda-version"],
        *["-idirafter", folder, "-isystem", root / "include" / "cccl"],
    ]


def stand_in_headers(folder, source):
    """An include folder in which each ptx/ header of the source is inline_asm.h."""
    (folder / "ptx").mkdir(exist_ok=True)
    for name in re.findall(r"#include <(ptx/\w+\.h)>", source.read_text()):
        (folder / name).write_text(f'#include "{HERE / "inline_asm.h"}"\n')
    return folder


def build(folder, compiler, source, *flags):
    """Both compilers' PTX goes through the same ptxas."""
    target, ptx, cubin = KERNELS[source], folder / "kernel.ptx", folder / "kernel.cubin"
    if compiler == "nvcc":
        command = ["nvcc", "-ptx", f"-arch={target.replace('sm', 'compute')}"]
    else:
        command = ["clang-22", *clang_cuda_flags(folder), f"--offload-arch={target}", "-O3", "-S"]
    output_of(*command, *flags, source, "-o", ptx)
    output_of("ptxas", f"-arch={target}", ptx, "-o", cubin)
    return measure(cubin)


def compare(folder, compiler, source, include):
    """The code on the wrappers, on inline asm, and for a pipeline on cuda::ptx, else None."""
    stand_in = f"-I{stand_in_headers(folder, source)}"
    return (
        build(folder, compiler, source, f"-I{include}"),
        build(folder, compiler, source, stand_in),
        build(folder, compiler, source, stand_in, "-DWITH_CUDA_PTX")
        if source in PIPELINES
        else None,
    )


def meets_goals(ours, asm, library):
    return (
        ours.instructions <= 1.03 * asm.instructions
        and ours.registers <= 1.03 * asm.registers
        and (library is None or ours.instructions <= 1.01 * library.instructions)
        and ours.spills == 0
    )
