"""Measures ptxspec beside other tools and its first release, and prints Markdown tables.

`./run bench [PART...]` runs it, and docs/performance.md gives the method. Each part is a function
in PARTS, which runs in an empty folder of its own.
"""

import contextlib
import json
import random
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import first_release
import machine_code
from commands import CORES, Word, cuda_root, output_of

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SPECS = ROOT / "specs"
PROGRAM = ROOT / "build" / "ptxspec"


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def measure(*command: Word, runs: int = 10, status: int = 0) -> Cost:
    """The median time and the peak memory. Each run starts without the file or folder `out`."""
    output_of("rm", "-rf", "out")
    # This run also checks the exit status, and fills the caches for the timed ones.
    output_of("time", "-q", "-o", "peak", "-f", "%M", *command, status=status)
    output_of(
        *("hyperfine", "--shell=none", "--ignore-failure", f"--runs={runs}"),
        *("--prepare=rm -rf out", "--export-json=times", shlex.join(map(str, command))),
    )
    seconds = json.loads(Path("times").read_text())["results"][0]["median"]
    return Cost(seconds, int(Path("peak").read_text()) / 1024)


def llvm_folder(which: str) -> Path:
    return Path(output_of("llvm-config-22", f"--{which}").strip())


def write_product(forms: int, variables: int) -> Path:
    """A spec of `forms` forms, each with 10 ** `variables` variants and as many intrinsics."""
    digits = " ".join(f".v{digit};" for digit in range(10))
    holes = "".join(f".<x{n}>" for n in range(variables))
    loops = " ".join(f"for x{n} in digits;" for n in range(variables))
    spec = Path(f"bench_{forms}_{variables}.ptxspec")
    spec.write_text(
        f"set digits {{ {digits} }}\n"
        + "".join(
            f"form f{n} {{ syntax op{n}{holes}; {loops} requires ptx 8.0 and sm_90;"
            " effects fence; intrinsic; }\n"
            for n in range(forms)
        )
    )
    return spec


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*titles: str) -> None:
    row(*titles)
    print("|---" * len(titles) + "|")


def time_ratio(ours: Cost, theirs: Cost) -> str:
    return f"{ours.seconds / theirs.seconds:.1f}× the time"


def growth(large: Cost, small: Cost) -> str:
    return f"{time_ratio(large, small)}, {large.mebibytes / small.mebibytes:.1f}× the memory"


def specs() -> None:
    tblgen, include = llvm_folder("bindir") / "llvm-tblgen", llvm_folder("includedir")
    source = include / "llvm/IR/Intrinsics.td"
    theirs = measure(tblgen, "-gen-intrinsic-impl", f"-I{include}", source, "-o", "out", runs=5)
    choices: dict[str, list[str]] = {"all outputs": [], "declarations": ["--emit=intrinsics"]}
    for outputs, flags in choices.items():
        ours = measure(PROGRAM, "generate", *flags, SPECS)
        row(f"`specs/` to {outputs}", ours, f"llvm-tblgen: {theirs}", time_ratio(ours, theirs))


def scan() -> None:
    bitcode = cuda_root() / "nvvm/libdevice/libdevice.10.bc"
    llc = llvm_folder("bindir") / "llc"
    output_of(llc, "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80", bitcode, "-o", "libdevice.ptx")
    theirs = measure("ptxas", "-arch=compute_80", "libdevice.ptx")
    ours = measure(PROGRAM, "scan", "libdevice.ptx")
    row("`scan` of libdevice", ours, f"ptxas's front end: {theirs}", time_ratio(ours, theirs))
    for copies in (10, 100):
        Path(f"{copies}.ptx").write_text(Path("libdevice.ptx").read_text() * copies)
    small, large = (measure(PROGRAM, "scan", f"{copies}.ptx", runs=3) for copies in (10, 100))
    row("`scan` of 100 copies of it", large, f"10 copies: {small}", growth(large, small))


def scaling() -> None:
    for shape, sizes in {
        "one form": [(1, 4), (1, 5)],
        "many forms": [(1000, 1), (10000, 1)],
    }.items():
        small, large = (measure(PROGRAM, "generate", write_product(*size)) for size in sizes)
        row(f"100,000 variants, {shape}", large, f"10,000: {small}", growth(large, small))


def limits() -> None:
    """This is the costliest refusal, since only the last combination exceeds the limit."""
    Path("past.ptxspec").write_text(
        "form f { syntax op.<a>.<b>; for a in 1..8000; for b in 1..1000;"
        " where a * 1000 + b > 7000999; effects fence; }"
    )
    ours = measure(PROGRAM, "generate", "past.ptxspec", status=1)
    row("Refusing 1,000,001 variants", ours, "", "")


def write_single_probes(kept: Path, count: int) -> str:
    """Writes a random sample of the probes, one per file. Returns a makefile that runs them."""
    known = set(re.findall(r"'(compute_\w+)'", output_of("ptxas", "--help")))
    rng = random.Random(1)
    modules = sorted(kept.glob("ptxas/*.ptx"))
    weights = [module.read_text().count(".entry ") for module in modules]
    lines = []
    for number, module in enumerate(rng.choices(modules, weights, k=count)):
        head, *kernels = module.read_text().split(".entry ")
        Path(f"probe{number}.ptx").write_text(f"{head}.entry {rng.choice(kernels)}")
        arch = "compute_" + re.findall(r"\.target sm_(\w+)", head)[0]
        # ptxas reads a module for a target that it has dropped when it is given a later one.
        command = f"ptxas -o /dev/null -arch {arch if arch in known else 'compute_121'}"
        lines.append(f"all: run{number}\nrun{number}:\n\t{command} probe{number}.ptx\n")
    return "".join(lines)


def ptxas() -> None:
    sample = 1000
    command: list[Word] = [PROGRAM, "verify", "--with", "ptxas", SPECS / "mbarrier.ptxspec"]
    report = json.loads(output_of(*command, "--json", "--keep", "kept"))
    probes = sum(line["proven"] for line in report["rows"])
    Path("probes").write_text(write_single_probes(Path("kept"), sample))
    # Make starts these with no shell, and goes on past the probes that are rejected.
    single = measure("make", "-f", "probes", f"-j{CORES}", "--ignore-errors", runs=2)
    ours = measure(*command, runs=2)
    baseline = single.seconds / sample * probes
    row(
        f"`verify --with ptxas`, {probes:,} probes",
        f"{ours.seconds:.1f} s",
        f"one process per probe: {baseline:.0f} s",
        f"{baseline / ours.seconds:.0f}× faster",
    )


def headers() -> None:
    """The family's header that costs nvcc most, of the eight largest."""
    output_of(PROGRAM, "generate", "--emit", "header", "-o", "headers", SPECS)
    largest = sorted(Path("headers/include/ptx").glob("*.h"), key=lambda path: path.stat().st_size)

    def including(header: str) -> Cost:
        Path("file.cu").write_text(f"#include <{header}>\n")
        flags = ["-arch=compute_100a", "-Iheaders/include", "-ptx", "file.cu", "-o", "out"]
        return measure("nvcc", *flags, runs=5)

    theirs = including("cuda/ptx")
    costs = {path.name: including(f"ptx/{path.name}") for path in largest[-8:]}
    name = max(costs, key=lambda name: costs[name].seconds)
    work = f"nvcc on the costliest header, `{name}`"
    row(work, costs[name], f"`<cuda/ptx>`: {theirs}", time_ratio(costs[name], theirs))


def release() -> None:
    """Times the two commands that an author waits for most often, beside the first release."""
    first = first_release.build(ROOT, PROGRAM.parent)

    def compare(work: str, *arguments: Word, runs: int) -> None:
        ours, theirs = (measure(program, *arguments, runs=runs) for program in (PROGRAM, first))
        row(work, ours, f"the first release: {theirs}", time_ratio(ours, theirs))

    compare("`explain` of one instruction", "explain", "mbarrier.init.shared.b64", runs=30)
    # Naming the checks makes a missing tool an error, where it would otherwise save time.
    checks, spec = "--with=ptxas,llvm,cc,docs", HERE / "createpolicy.ptxspec"
    compare("`verify` of one new form", "verify", checks, spec, runs=5)


def wrappers() -> None:
    """It has a table of its own, so it is the last part."""
    output_of(PROGRAM, "generate", "--emit", "header", SPECS)
    print()
    heading("kernel", "compiler", "wrappers", "inline asm", "`cuda::ptx`", "spills")
    for source in machine_code.KERNELS:
        for compiler in ["nvcc", "clang"]:
            ours, asm, library = machine_code.compare(Path(), compiler, source, Path("out/include"))
            row(f"`{source.stem}`", compiler, ours, asm, library or "", ours.spills)


PARTS = [specs, scan, scaling, limits, ptxas, headers, release, wrappers]


def main(names: list[str]) -> None:
    known = [part.__name__ for part in PARTS]
    for name in names:
        if name not in known:
            sys.exit(f"bench: there is no part '{name}'; the parts are {', '.join(known)}")
    parts = [part for part in PARTS if part.__name__ in names or not names]
    if parts != [wrappers]:
        heading("work", "ptxspec", "beside", "ratio")
    for part in parts:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
