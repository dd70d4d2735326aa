"""Measures ptxspec beside llvm-tblgen and ptxas in one run, and prints Markdown tables.

`./run bench [PART...]` runs it; the parts are specs, scan, scaling, limits, ptxas, headers and
wrappers.
docs/performance.md gives the method.
"""

import json
import os
import random
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import machine_code

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / "build" / "ptxspec"
DIGITS = [f"v{digit}" for digit in range(10)]


def output_of(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, check=True, **options).stdout


INCLUDE = Path(output_of("llvm-config-22", "--includedir").strip())
TBLGEN = Path(output_of("llvm-config-22", "--bindir").strip()) / "llvm-tblgen"


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self):
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def measure(*command, runs=10, status=0):
    """The median time and the peak memory, each run starting with no `out`."""
    words = [str(word) for word in command]
    output_of("rm", "-rf", "out")
    once = subprocess.run(["time", "-q", "-o", "peak", "-f", "%M", *words], capture_output=True)
    assert once.returncode == status, once.stderr.decode()
    output_of(
        *("hyperfine", "--shell=none", "--ignore-failure", f"--runs={runs}"),
        *("--prepare=rm -rf out", "--export-json=times", shlex.join(words)),
    )
    seconds = json.loads(Path("times").read_text())["results"][0]["median"]
    return Cost(seconds, int(Path("peak").read_text()) / 1024)


def write_product(forms, variables):
    """A spec of `forms` forms, each with 10 ** `variables` variants and as many intrinsics."""
    holes = "".join(f".<x{n}>" for n in range(variables))
    loops = " ".join(f"for x{n} in digits;" for n in range(variables))
    spec = Path(f"bench_{forms}_{variables}.ptxspec")
    spec.write_text(
        f"set digits {{ {' '.join(f'.{digit};' for digit in DIGITS)} }}\n"
        + "".join(
            f"form f{n} {{ syntax op{n}{holes}; {loops} requires ptx 8.0 and sm_90;"
            " effects fence; intrinsic; }\n"
            for n in range(forms)
        )
    )
    return spec


def row(work, ours, other="", ratio=""):
    print(f"| {work} | {ours} | {other} | {ratio} |", flush=True)


def time_ratio(ours, theirs):
    return f"{ours.seconds / theirs.seconds:.1f}× the time"


def growth(large, small):
    return f"{time_ratio(large, small)}, {large.mebibytes / small.mebibytes:.1f}× the memory"


def specs():
    source = INCLUDE / "llvm/IR/Intrinsics.td"
    theirs = measure(TBLGEN, "-gen-intrinsic-impl", f"-I{INCLUDE}", source, "-o", "out", runs=5)
    for outputs, flags in {"all outputs": [], "declarations": ["--emit=intrinsics"]}.items():
        ours = measure(PROGRAM, "generate", *flags, ROOT / "specs")
        row(f"`specs/` to {outputs}", ours, f"llvm-tblgen: {theirs}", time_ratio(ours, theirs))


def scan():
    cuda = Path(shutil.which("ptxas")).resolve().parents[1]
    bitcode = cuda / "nvvm/libdevice/libdevice.10.bc"
    llc = TBLGEN.with_name("llc")
    output_of(llc, "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80", bitcode, "-o", "libdevice.ptx")
    theirs = measure("ptxas", "-arch=compute_80", "libdevice.ptx")
    ours = measure(PROGRAM, "scan", "libdevice.ptx")
    row("`scan` of libdevice", ours, f"ptxas's front end: {theirs}", time_ratio(ours, theirs))
    for copies in (10, 100):
        Path(f"{copies}.ptx").write_text(Path("libdevice.ptx").read_text() * copies)
    small, large = (measure(PROGRAM, "scan", f"{copies}.ptx", runs=3) for copies in (10, 100))
    row("`scan` of 100 copies of it", large, f"10 copies: {small}", growth(large, small))


def scaling():
    for shape, sizes in {
        "one form": [(1, 4), (1, 5)],
        "many forms": [(1000, 1), (10000, 1)],
    }.items():
        small, large = (measure(PROGRAM, "generate", write_product(*size)) for size in sizes)
        row(f"100,000 variants, {shape}", large, f"10,000: {small}", growth(large, small))


def limits():
    """The costliest refusal: the whole product is filtered before the count is passed."""
    Path("past.ptxspec").write_text(
        "form f { syntax op.<a>.<b>; for a in 1..8000; for b in 1..1000;"
        " where a * 1000 + b > 7000999; effects fence; }"
    )
    ours = measure(PROGRAM, "generate", "past.ptxspec", status=1)
    row("Refusing 1,000,001 variants", ours)


def write_single_probes(kept, count):
    """Cuts a random sample of the kept probes into modules of one. Returns a rule for each."""
    known = set(re.findall(r"'(compute_\w+)'", output_of("ptxas", "--help")))
    rng = random.Random(1)
    modules = sorted(kept.glob("ptxas/*.ptx"))
    weights = [module.read_text().count(".entry ") for module in modules]
    lines = []
    for number, module in enumerate(rng.choices(modules, weights, k=count)):
        head, *kernels = module.read_text().split(".entry ")
        Path(f"probe{number}.ptx").write_text(f"{head}.entry {rng.choice(kernels)}")
        arch = "compute_" + re.search(r"\.target sm_(\w+)", head)[1]
        command = f"ptxas -o /dev/null -arch {arch if arch in known else 'compute_121'}"
        lines.append(f"all: run{number}\nrun{number}:\n\t{command} probe{number}.ptx\n")
    return "".join(lines)


def ptxas():
    sample = 1000
    command = [PROGRAM, "verify", "--with", "ptxas", ROOT / "specs/mbarrier.ptxspec"]
    report = json.loads(output_of(*command, "--json", "--keep", "kept"))
    probes = sum(line["proven"] for line in report["rows"])
    Path("probes").write_text(write_single_probes(Path("kept"), sample))
    cores = len(os.sched_getaffinity(0))
    # Make starts these with no shell, and goes on past the probes that are rejected.
    single = measure("make", "-f", "probes", f"-j{cores}", "--ignore-errors", runs=2)
    ours = measure(*command, runs=2)
    baseline = single.seconds / sample * probes
    row(
        f"`verify --with ptxas`, {probes:,} probes",
        f"{ours.seconds:.1f} s",
        f"a process a probe: {baseline:.0f} s",
        f"{baseline / ours.seconds:.0f}× faster",
    )


def headers():
    """The family's header that costs nvcc most, of the eight largest."""
    output_of(PROGRAM, "generate", "--emit", "header", "-o", "headers", ROOT / "specs")
    largest = sorted(Path("headers/include/ptx").glob("*.h"), key=lambda path: path.stat().st_size)

    def including(header):
        Path("file.cu").write_text(f"#include <{header}>\n")
        flags = ["-arch=compute_100a", "-Iheaders/include", "-ptx", "file.cu", "-o", "out"]
        return measure("nvcc", *flags, runs=5)

    theirs = including("cuda/ptx")
    costs = {path.name: including(f"ptx/{path.name}") for path in largest[-8:]}
    name = max(costs, key=lambda name: costs[name].seconds)
    work = f"nvcc on the costliest header, `{name}`"
    row(work, costs[name], f"`<cuda/ptx>`: {theirs}", time_ratio(costs[name], theirs))


def wrappers():
    """It has a table of its own, so it is the last part."""
    output_of(PROGRAM, "generate", "--emit", "header", ROOT / "specs")
    print("\n| kernel | compiler | wrappers | inline asm | `cuda::ptx` | spills | holds |")
    print("|---|---|---|---|---|---|---|")
    for source in machine_code.KERNELS:
        for compiler in ["nvcc", "clang"]:
            ours, asm, library = machine_code.compare(Path(), compiler, source, "out/include")
            holds = "yes" if machine_code.meets_goals(ours, asm, library) else "NO"
            cells = [f"`{source.stem}`", compiler, ours, asm, library or "", ours.spills, holds]
            print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main(names):
    parts = {
        part.__name__: part for part in (specs, scan, scaling, limits, ptxas, headers, wrappers)
    }
    if not set(names) <= set(parts):
        sys.exit(f"bench: the parts are {', '.join(parts)}")
    names = sorted(names or parts, key=list(parts).index)
    if names != ["wrappers"]:
        print("| work | ptxspec | beside | ratio |\n|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            parts[name]()
            os.chdir(ROOT)


if __name__ == "__main__":
    main(sys.argv[1:])
