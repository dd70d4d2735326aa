"""`scan` against ptxas: on compilers' output, on each rule for operands, and on damaged lines."""

import json

import pytest

from damaged_ptx import Line, ask_ptxas, compare, write_module
from support import conda_prefix, llvm_tool, ptxspec, run, tool

CUB = """
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

void sort_and_scan(void *work, size_t &size, const float *in, float *out, int count) {
  cub::DeviceRadixSort::SortKeys(work, size, in, out, count);
  cub::DeviceScan::InclusiveSum(work, size, in, out, count);
}
"""


def compile_libdevice(path):
    bitcode = conda_prefix("cuda-13.2") / "nvvm" / "libdevice" / "libdevice.10.bc"
    run(llvm_tool("llc"), "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_80", bitcode, "-o", path)


def compile_cub(path):
    path.with_suffix(".cu").write_text(CUB)
    nvcc = conda_prefix("cuda-13.2") / "bin" / "nvcc"
    run(nvcc, "-ptx", "-arch=sm_80", path.with_suffix(".cu"), "-o", path)


@pytest.mark.parametrize("compile_to", [compile_libdevice, compile_cub])
def test_a_compilers_output_is_legal_from_the_version_that_scan_gives(tmp_path, compile_to):
    path = tmp_path / "module.ptx"
    compile_to(path)
    found = json.loads(ptxspec("scan", "--json", path).stdout)
    assert len(found["instructions"]) > 3000
    assert {row["status"] for row in found["instructions"]} == {"legal"}
    before, _, after = path.read_text().partition("\n.version ")
    version = found["targets"]["sm_80"]
    # The last line keeps ptxas from compiling, which would take many seconds.
    path.write_text(f"{before}\n.version {version}{after[3:]}\n.entry last() {{ unknown; }}")
    stderr = run(tool("ptxas"), "-arch=sm_80", path, "-o", "/dev/null", status=255).stderr
    errors = [line for line in stderr.splitlines() if "; error" in line or "; fatal" in line]
    assert [line.partition(": ")[2] for line in errors] == [
        "Not a name of any known instruction: 'unknown'"
    ]


# Each instruction is tried with each of its texts in place of X.
OPERANDS = {
    "add.u32 %b32_0, X, 1": "%u32_0 %f32_0 %b64_0 %pred_0 %b32_300 1.5 WARP_SZ %tid.x g v.y v",
    "add.f32 %b32_0, X, %f32_0": "%u32_0 %f64_0 1 .5 1e-3 -0f3F800000 0d3FF0000000000000",
    "and.b32 %b32_0, X, 1": "%f32_0 0f3F800000 1.5 (1?2:3) 1/0 (.u64)-1",
    "and.pred %pred_0, X, %pred_1": "!%pred_0 %b32_0 1",
    "add.f16 %b16_0, X, %b16_1": "%b32_0 1.5",
    "ld.global.u8 X, [%b64_0]": "%b8_0 %u32_0 %b64_0 %f32_0 %pred_0 {%b16_0} _",
    "ld.global.f32 X, [%b64_0]": "%b64_0 %f64_0 %b16_0",
    "ld.global.v2.b32 X, [%b64_0]": "v %b64_0 {%b32_0,_} {_,_} {%b32_0,%b64_0} {%b64_0,%b64_1}",
    "ld.global.b32 %b32_0, X": "[g+4] [s] [%f32_0] [%b64_0+-4] [%b64_0-4] [4] g[1] g[%b32_0+1] g",
    "ld.shared.b32 %b32_0, X": "[s] [%b32_0] [%b64_0] [%b32_0+%b32_1]",
    "ld.local.b32 %b32_0, X": "[4]",
    "cvt.u64.u32 %b64_0, X": "%b64_0 %b16_0 %tid.x",
    "cvt.rna.tf32.f32 X, %f32_0": "%b32_0 %b64_0",
    "mov.b32 %b32_0, X": "%clock %clock64 %clocks %tid.q s s+4 g[1]",
    "mov.u16 %b16_0, X": "%ntid.y",
    "mov.u32 %b32_0, X": "%gridid",
    "mov.b64 X, %b64_0": "v {%b32_0,_} {%b32_0,%b16_0}",
    "cvta.shared.u64 %b64_0, X": "s g %b32_0",
    "stackrestore.u64 X": "%b64_0 0",
    "bar.sync X": "3*5 4<<2 7|8 17%4 -1 ~0&15 2>1",
    "@X ret": "%pred_0 !%pred_0 %b32_0 missing",
    "X %b32_0, %b32_0, %b32_0": "mul.lo.s32 mul.s32.lo add.s32.sat",
}


def test_operands_are_judged_as_ptxas_judges_them(tmp_path):
    declarations = ".reg .v2 .b32 v; .shared .b32 s[2]; .global .b32 g[2];"
    lines = [
        Line(f"{{ {declarations} {text.replace('X', value)}; }}", "")
        for text, values in OPERANDS.items()
        for value in values.split()
    ]
    path = tmp_path / "module.ptx"
    ask_ptxas(path, "sm_90", "9.0", lines)
    write_module(path, "sm_90", "9.0", [line.text for line in lines])
    verdicts = json.loads(ptxspec("scan", "--json", path, status=1).stdout)["instructions"]
    assert 30 < sum(bool(line.ptxas) for line in lines) < len(lines) - 30
    differences = [
        (verdict["text"], line.ptxas, verdict.get("reason"))
        for line, verdict in zip(lines, verdicts, strict=True)
        if bool(line.ptxas) == (verdict["status"] == "legal")
    ]
    assert not differences


def test_scan_refuses_nearly_all_damaged_lines_that_ptxas_refuses(tmp_path):
    lines = compare(tmp_path, seed=1, settings=13, count=400)
    refused = [line for line in lines if line.ptxas]
    missed = [line.text for line in refused if not line.scan]
    assert len(refused) > len(lines) / 2
    assert len(missed) <= len(refused) * 0.005, missed
    # An undamaged line is in the manual, so it can only be unavailable.
    whole = [line for line in lines if line.damage == "none" and not line.ptxas]
    assert len(whole) > 200
    assert [line.text for line in whole if line.scan and "not available" not in line.scan] == []
