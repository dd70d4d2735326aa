"""Compiles C and CUDA against generated headers."""

import re
import textwrap

from support import INPUTS, ROOT, conda_prefix, llvm_tool, run, tool

SHAPES = INPUTS / "c" / "shapes.ptxspec"
GPU_PROGRAMS = sorted([*(ROOT / "examples").glob("*.cu"), *(INPUTS / "gpu").glob("*.cu")])
# Those that are not built for plain sm_90.
PROGRAM_TARGETS = {"hopper_gemm": "90a", "mma_gemm": "80", "tcgen05_tile": "100f"}
STRICT = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Wundef", "-pedantic", "-Werror"]

# Lets one source serve clang, as C or CUDA, nvcc and NVRTC.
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


def error_lines(result, source):
    """The source lines that have errors, each with its messages."""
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
