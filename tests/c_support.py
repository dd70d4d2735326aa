"""Compiles C and CUDA against generated headers, and C++ against LLVM's libraries."""

import re
import textwrap

import pytest

from support import INPUTS, ROOT, conda_prefix, llvm_folder, llvm_tool, run, tool

OPERANDS = INPUTS / "c" / "operands.ptxspec"
SHAPES = INPUTS / "c" / "shapes.ptxspec"
GPU_PROGRAMS = sorted([*(ROOT / "examples").glob("*.cu"), *(INPUTS / "gpu").glob("*.cu")])
# The targets of the programs that are not built for plain sm_90.
PROGRAM_TARGETS = {"hopper_gemm": "90a", "mma_gemm": "80", "tcgen05_tile": "100f"}
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wundef", "-pedantic", "-Werror"]

# With these macros, one source compiles as C and as CUDA with clang, and with nvcc and NVRTC.
KERNEL = """\
#if defined(__NVCC__) || defined(__CUDACC_RTC__)
#define KERNEL extern "C" __global__ void
#define DEVICE __device__
#elif defined(__CUDA__)
#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#else
#define KERNEL __attribute__((nvptx_kernel)) void
#endif
"""


def write_source(folder, text, *headers, name="use.c"):
    """Writes a source that includes ptx/HEADER.h for each header, and can use KERNEL."""
    includes = "".join(f"#include <ptx/{header}.h>\n" for header in headers)
    path = folder / name
    path.write_text(includes + KERNEL + textwrap.dedent(text), encoding="utf-8")
    return path


def clang(out, source, *flags, target="sm_90", **options):
    """Compiles C99; the PTX is the result's stdout."""
    return run(
        *[llvm_tool("clang"), "--target=nvptx64-nvidia-cuda", f"-march={target}"],
        *["--cuda-feature=+ptx88", "-std=c99", "-O2", *STRICT, f"-I{out}/include"],
        *[*flags, "-S", source, "-o", "-"],
        **options,
    )


def clang_cuda(out, source, *flags, target="sm_90", **options):
    """Compiles CUDA without its library; the PTX is the result's stdout."""
    return run(
        *[llvm_tool("clang"), "-xcuda", "--cuda-device-only", "-nogpuinc", "-nogpulib"],
        *["--cuda-path=/none", f"--offload-arch={target}", "--cuda-feature=+ptx88", "-O2"],
        *[*STRICT, f"-I{out}/include", *flags, "-S", source, "-o", "-"],
        **options,
    )


def with_ptx(result, ptx):
    """Makes the result of a compiler that writes its PTX to a file look like clang's."""
    result.stdout = ptx.read_text() if result.returncode == 0 else ""
    return result


def nvcc(out, source, *flags, target="sm_90", release=None, **options):
    """Compiles CUDA; the PTX is the result's stdout."""
    ptx = source.with_suffix(".ptx")
    program = conda_prefix(f"cuda-{release}") / "bin" / "nvcc" if release else tool("nvcc")
    result = run(
        *[program, "-x", "cu", f"-arch={target.replace('sm', 'compute')}"],
        *["-Werror=all-warnings", f"-I{out}/include", "-ptx", source, "-o", ptx, *flags],
        **options,
    )
    return with_ptx(result, ptx)


def nvrtc(out, source, *flags, target="sm_90", **options):
    """Compiles and assembles CUDA with no include path but ours; the PTX is the result's stdout."""
    ptx, program = source.with_suffix(".ptx"), out.parent / "nvrtc"
    if not program.exists():
        folder = conda_prefix("cuda-13.2") / "lib"
        linking = [folder / "libnvrtc.so.13", f"-Wl,-rpath,{folder}"]
        run(tool("gcc"), ROOT / "gen/tools/data/nvrtc_nvcc.c", "-o", program, *linking)
    result = run(
        *[program, source, "-o", ptx, f"-arch={target}", f"-I{out}/include", *flags],
        **options,
    )
    assert "warning" not in result.stderr
    return with_ptx(result, ptx)


all_compilers = pytest.mark.parametrize("compiler", [clang, clang_cuda, nvcc, nvrtc])
cxx_compilers = pytest.mark.parametrize("compiler", [clang_cuda, nvcc, nvrtc])
clang_and_nvcc = pytest.mark.parametrize("compiler", [clang, nvcc])
c_and_cxx = pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]])


def error_lines(result, source):
    """Maps the text of each source line that has errors to its messages."""
    lines = source.read_text().splitlines()
    found = {}
    for number, message in re.findall(r"use\.c[:(](\d+)\S* error[^:]*: (.*)", result.stderr):
        line = lines[int(number) - 1].strip()
        found[line] = found.get(line, "") + message
    return found


def assemble(folder, ptx, target="sm_90"):
    (folder / "in.ptx").write_text(ptx)
    run(tool("ptxas"), f"-arch={target}", folder / "in.ptx", "-o", folder / "out.cubin")
    assert (folder / "out.cubin").read_bytes().startswith(b"\x7fELF")


def build_program(out, source, program):
    """Compiles, assembles and links one of GPU_PROGRAMS."""
    target = PROGRAM_TARGETS.get(source.stem, "90")
    run(
        *[tool("nvcc"), f"-gencode=arch=compute_{target},code=[sm_{target},compute_{target}]"],
        *["-Werror=all-warnings", f"-I{out}/include", f"-I{ROOT}/examples", source, "-o", program],
    )


def build_with_llvm(source, program, *flags):
    """Compiles C++ as LLVM compiles its own, and links it with the installed libLLVM."""
    library = llvm_folder("libdir")
    run(
        *[llvm_tool("clang++"), "-std=c++17", "-fno-rtti", "-Wall", "-Werror", source, *flags],
        *["-isystem", llvm_folder("includedir"), "-o", program],
        *[f"-L{library}", f"-Wl,-rpath,{library}", "-lLLVM"],
    )
    return program
