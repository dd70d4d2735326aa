"""Runs llvm-tblgen on generated fragments, in a small target that stands in for NVPTX."""

import json
import re

from support import INPUTS, PROGRAM, ROOT, conda_prefix, llvm_folder, llvm_tool, missing, run

STAND_IN = ROOT / "gen" / "emit" / "td" / "data"
INVENTED = INPUTS / "tablegen" / "invented.ptxspec"
SHIPPED = INPUTS / "tablegen" / "shipped.ptxspec"
NVVM_BLOCK = 'let TargetPrefix = "nvvm" in {'


def fragments(out, kind):
    return "".join(path.read_text("utf-8") for path in sorted(out.glob(f"td/*.{kind}.td")))


def write_overlay(out, include):
    """Writes an include folder with our declarations in place of those of every target."""
    overlay = out / "overlay"
    (overlay / "llvm/IR").mkdir(parents=True, exist_ok=True)
    intrinsics = (include / "llvm/IR/Intrinsics.td").read_text()
    for name in re.findall(r'^include "(llvm/IR/Intrinsics\w+\.td)"', intrinsics, re.M):
        (overlay / name).write_text("")
    head = (include / "llvm/IR/IntrinsicsNVVM.td").read_text().split(NVVM_BLOCK)[0]
    (overlay / "llvm/IR/IntrinsicsNVVM.td").write_text(
        f"{head}{NVVM_BLOCK}\n{fragments(out, 'intrinsics')}}}\n", "utf-8"
    )
    (overlay / "NVPTXIntrinsics.td").write_text(fragments(out, "isel"), "utf-8")
    return overlay


def tblgen(out, action, llvm="22"):
    """Runs one action of LLVM 21's or 22's llvm-tblgen, which must not even warn."""
    prefix = conda_prefix("llvm-21") if llvm == "21" else None
    include = prefix / "include" if prefix else llvm_folder("includedir")
    program = prefix / "bin/llvm-tblgen" if prefix else llvm_tool("llvm-tblgen")
    folders = (write_overlay(out, include), STAND_IN, include)
    result = run(program, action, *(f"-I{f}" for f in folders), STAND_IN / f"standin-{llvm}.td")
    assert result.stderr == ""
    return result.stdout


def filter_program():
    path = PROGRAM.with_name("ptxspec-filter")
    return path if path.exists() else missing("ptxspec-filter")


def filter_index(folder, dump):
    """Makes the index from which ptxspec-filter selects, out of llvm-tblgen's JSON dump."""
    (folder / "dump.json").write_text(dump)
    run(filter_program(), f"--index={folder / 'index'}", f"--prepare={folder / 'dump.json'}")
    return folder / "index"


class Records:
    """A JSON dump, with anonymous records replaced by what they hold."""

    def __init__(self, out):
        self.dump = json.loads(tblgen(out, "--dump-json"))

    def resolve(self, value):
        if isinstance(value, list):
            return [self.resolve(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("kind") == "def":
            record = self.dump[value["def"]]
            return self.resolve(record) if record["!anonymous"] else value["def"]
        ignored = ("!locs", "!name", "!fields", "printable")
        return {key: self.resolve(item) for key, item in value.items() if key not in ignored}

    def ours(self):
        """Every intrinsic, node and instruction that the fragments define."""
        return {
            name: self.resolve(record)
            for name, record in self.dump.items()
            if name.startswith(("int_nvvm_", "INT_NVVM_", "nvvm_"))
        }
