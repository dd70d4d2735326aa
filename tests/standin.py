"""Puts generated fragments through llvm-tblgen on the stand-in target."""

import json
import re

from support import INPUTS, ROOT, llvm_folder, llvm_tool, run

STAND_IN = ROOT / "gen" / "emit" / "td" / "data"
INVENTED = INPUTS / "tablegen" / "invented.ptxspec"
SHIPPED = INPUTS / "tablegen" / "shipped.ptxspec"
NVVM_BLOCK = 'let TargetPrefix = "nvvm" in {'


def fragments(out, kind):
    return "".join(path.read_text("utf-8") for path in sorted(out.glob(f"td/*.{kind}.td")))


def write_overlay(out, include):
    """Our declarations in place of upstream's, and no other target's."""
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


def tblgen(out, action, llvm="22", prefix=None):
    """Runs one action, which must not even warn. `prefix` is another LLVM's."""
    include = prefix / "include" if prefix else llvm_folder("includedir")
    program = prefix / "bin/llvm-tblgen" if prefix else llvm_tool("llvm-tblgen")
    folders = (write_overlay(out, include), STAND_IN, include)
    result = run(program, action, *(f"-I{f}" for f in folders), STAND_IN / f"standin-{llvm}.td")
    assert result.stderr == ""
    return result.stdout


class Records:
    """A JSON dump, with anonymous records replaced by what they hold."""

    def __init__(self, out, llvm="22", prefix=None):
        self.dump = json.loads(tblgen(out, "--dump-json", llvm, prefix))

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
