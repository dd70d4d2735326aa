"""Builds a kernel on the wrappers, on inline asm or on cuda::ptx, and measures its machine code."""

import re
from dataclasses import dataclass
from pathlib import Path

from commands import cuda_root, output_of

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
# inline_asm.h has cuda::ptx calls for the instructions of these kernels.
PIPELINES = [HERE / "tma_pipeline.cu", EXAMPLES / "hopper_gemm.cu"]


@dataclass
class Code:
    instructions: int
    registers: int
    spills: int  # The instructions that load or store local memory.

    def __str__(self) -> str:
        return f"{self.instructions} ({self.registers})"


def disassemble(cubin: Path) -> list[str]:
    """The instructions, without the padding and the endless loop that follow a kernel."""
    text = output_of("nvdisasm", "-c", cubin)
    text = re.sub(r"^(\.L\w+):\n.*BRA `\(\1\);", "", text, flags=re.M)
    return [line for line in re.findall(r"/\*\w{4}\*/\s+(.*?)\s*;", text) if line != "NOP"]


def measure(cubin: Path) -> Code:
    instructions = disassemble(cubin)
    count = r"EIATTR_REGCOUNT.*?\.word\s+index.*?\.word\s+(0x\w+)"
    registers = re.findall(count, output_of("nvdisasm", cubin), re.S)[0]
    spills = sum(bool(re.search(r"\b(LDL|STL)\b", line)) for line in instructions)
    return Code(len(instructions), int(registers, 16), spills)


def clang_cuda_flags(folder: Path) -> list[str]:
    """What clang needs to use the headers of the nvcc on PATH."""
    root = cuda_root()
    # clang always includes this header of cuRAND, which is a package of its own.
    (folder / "curand_mtgp32_kernel.h").touch()
    return [
        *["-xcuda", "--cuda-device-only", f"--cuda-path={root}", "-Wno-unknown-cuda-version"],
        *["-idirafter", str(folder), "-isystem", f"{root}/include/cccl"],
    ]


def stand_in_headers(folder: Path, source: Path) -> Path:
    """An include folder in which each ptx/ header of the source is inline_asm.h."""
    (folder / "ptx").mkdir(exist_ok=True)
    for name in re.findall(r"#include <(ptx/\w+\.h)>", source.read_text()):
        (folder / name).write_text(f'#include "{HERE / "inline_asm.h"}"\n')
    return folder


def build(folder: Path, compiler: str, source: Path, *flags: str) -> Code:
    """Both compilers' PTX goes through the same ptxas."""
    target, ptx, cubin = KERNELS[source], folder / "kernel.ptx", folder / "kernel.cubin"
    if compiler == "nvcc":
        command = ["nvcc", "-ptx", f"-arch={target.replace('sm', 'compute')}"]
    else:
        command = ["clang-22", *clang_cuda_flags(folder), f"--offload-arch={target}", "-O3", "-S"]
    output_of(*command, *flags, source, "-o", ptx)
    output_of("ptxas", f"-arch={target}", ptx, "-o", cubin)
    return measure(cubin)


def compare(
    folder: Path, compiler: str, source: Path, include: Path
) -> tuple[Code, Code, Code | None]:
    """The code on the wrappers, on inline asm and on cuda::ptx. Only a pipeline has the last."""
    stand_in = f"-I{stand_in_headers(folder, source)}"
    return (
        build(folder, compiler, source, f"-I{include}"),
        build(folder, compiler, source, stand_in),
        build(folder, compiler, source, stand_in, "-DWITH_CUDA_PTX")
        if source in PIPELINES
        else None,
    )
