"""Measures ptxspec beside llvm-tblgen and ptxas in one run, and prints Markdown tables.

`./run bench [PART...]` runs it; the parts are specs, scaling, limits, ptxas and wrappers.
docs/performance.md gives the method.
"""

import json
import os
import random
import re
import shlex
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


def row(work, ours, other, reached, goal, holds):
    print(
        f"| {work} | {ours} | {other} | {reached} | {goal} | {'yes' if holds else 'NO'} |",
        flush=True,
    )


def specs():
    source = INCLUDE / "llvm/IR/Intrinsics.td"
    theirs = measure(TBLGEN, "-gen-intrinsic-impl", f"-I{INCLUDE}", source, "-o", "out", runs=5)
    ours = measure(PROGRAM, "generate", ROOT / "specs")
    speed = theirs.seconds / ours.seconds
    work = "`specs/` to all outputs"
    row(work, ours, f"llvm-tblgen: {theirs}", f"{speed:.1f}× faster", "no slower", speed >= 1)


def scaling():
    for shape, sizes in {
        "one form": [(1, 4), (1, 5)],
        "many forms": [(1000, 1), (10000, 1)],
    }.items():
        small, large = (measure(PROGRAM, "generate", write_product(*size)) for size in sizes)
        time, memory = large.seconds / small.seconds, large.mebibytes / small.mebibytes
        row(
            f"100,000 variants, {shape}",
            large,
            f"10,000: {small}",
            f"{time:.1f}× the time, {memory:.1f}× the memory",
            "at most 12×",
            max(time, memory) <= 12,
        )


def limits():
    """The costliest refusal: the whole product is filtered before the count is passed."""
    Path("past.ptxspec").write_text(
        "form f { syntax op.<a>.<b>; for a in 1..8000; for b in 1..1000;"
        " where a * 1000 + b > 7000999; effects fence; }"
    )
    ours = measure(PROGRAM, "generate", "past.ptxspec", status=1)
    holds = ours.seconds <= 2 and ours.mebibytes <= 256
    row("Refusing 1,000,001 variants", ours, "", "", "2 s, 256 MiB", holds)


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
    command = [PROGRAM, "verify", "--with", "ptxas", ROOT / "specs"]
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
        "50× faster",
        baseline / ours.seconds >= 50,
    )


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
    parts = {part.__name__: part for part in (specs, scaling, limits, ptxas, wrappers)}
    if not set(names) <= set(parts):
        sys.exit(f"bench: the parts are {', '.join(parts)}")
    names = sorted(names or parts, key=list(parts).index)
    if names != ["wrappers"]:
        print("| work | ptxspec | beside | reached | goal | holds |\n|---|---|---|---|---|---|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            parts[name]()
            os.chdir(ROOT)


if __name__ == "__main__":
    main(sys.argv[1:])
