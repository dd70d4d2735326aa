"""Lays out a git tree like llvm-project's, from the installed packages' files.

The files that no package has, such as the back end's, come from inputs/checkout/.
"""

import json
import os
import re
import shutil
from pathlib import Path

from support import INPUTS, conda_prefix, llvm_folder, llvm_tool, missing, ptxspec, run, tool

ALL_INTRINSICS = "llvm/include/llvm/IR/Intrinsics.td"
DECLARATIONS = "llvm/include/llvm/IR/IntrinsicsNVVM.td"
VERSION = "cmake/Modules/LLVMVersion.cmake"
BACKEND = "llvm/lib/Target/NVPTX"
TARGET = f"{BACKEND}/NVPTX.td"
PREDICATES = f"{BACKEND}/NVPTXInstrInfo.td"
REGISTERS = f"{BACKEND}/NVPTXRegisterInfo.td"
SELECTION = f"{BACKEND}/NVPTXIntrinsics.td"
LOWERING = f"{BACKEND}/NVPTXISelLowering.cpp"
TARGET_MACHINE = f"{BACKEND}/NVPTXTargetMachine.cpp"
DOCS = "llvm/docs/NVPTXUsage.rst"
MARKDOWN_DOCS = "llvm/docs/NVPTXUsage.md"
TESTS = "llvm/test/CodeGen/NVPTX"
VERIFIER_TESTS = "llvm/test/Verifier/NVPTX"
UPGRADE = "llvm/lib/IR/AutoUpgrade.cpp"
BUILTINS = "clang/include/clang/Basic/BuiltinsNVPTX.td"
MLIR = "mlir/include/mlir/Dialect/LLVMIR/NVVMOps.td"
MLIR_DIALECT = "mlir/include/mlir/Dialect/LLVMIR/NVVMDialect.td"
MLIR_TRAITS = "mlir/include/mlir/Dialect/LLVMIR/NVVMRequiresSMTraits.td"

STAND_INS = INPUTS / "checkout"
# The intrinsics that the stand-in for NVPTXIntrinsics.td selects.
SELECTED = """
def int_nvvm_bar_warp_sync : Intrinsic<[], [llvm_i32_ty]>;
foreach name = ["membar_cta", "membar_sys", "fence_sc_cluster", "cp_async_bulk_commit_group",
                "exit"] in
  def int_nvvm_ # name : Intrinsic<[]>;
"""
# The MLIR traits that LLVM 23 added. These stand-ins only parse: their C++ is not installed.
FAMILY_TRAITS = """
class NVVMRequiresSMf<list<int> families> : NVVMRequiresSM<families[0]>;
class NVVMRequiresSMaOrSMf<list<int> exact, list<int> families> : NVVMRequiresSMa<exact # families>;
"""
# LLVM's main branch names this printer in the declarations of its reductions.
REDUCTION_PRINTER = 'defvar reduction_printer = "printTMAReductionOp";\n'
# From LLVM 23 on, getTgtMemIntrinsic fills in a list.
LISTED_MEMORY_HOOK = """void NVPTXTargetLowering::getTgtMemIntrinsic(
    SmallVectorImpl<IntrinsicInfo> &Infos, const CallBase &I,
    MachineFunction &MF, unsigned Intrinsic) const {
  IntrinsicInfo Info;
}
"""

PACKAGED_DOCS = Path("/usr/share/doc/llvm-22-doc/html/_sources/NVPTXUsage.rst.txt")
GIT_ENVIRONMENT = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def packaged_docs():
    return PACKAGED_DOCS if PACKAGED_DOCS.exists() else missing("llvm-22-doc")


def packaged_mlir_include():
    include = llvm_folder("includedir")
    return include if (include / "mlir").is_dir() else missing("libmlir-22-dev")


class Checkout:
    """A tree of release "21", "22", "23" or "main". The last two have 22's declarations.

    With `intrinsics`, that text stands in place of upstream's NVVM intrinsics,
    which makes llvm-tblgen several times faster. With `builds`, the tree has
    NVPTX.td, so that `patch` runs llvm-tblgen on the back end.
    """

    def __init__(self, root, release="22", intrinsics=None, builds=False):
        self.release = release
        self.root = root
        if release == "21":
            self.bin = conda_prefix("llvm-21") / "bin"
            self.packaged = conda_prefix("llvm-21") / "include"
        else:
            self.bin = llvm_tool("llvm-tblgen").parent
            self.packaged = llvm_folder("includedir")
        self.copy_includes("llvm/IR/Intrinsics*.td")
        self.copy_includes("llvm/CodeGen/*.td")
        if intrinsics is not None:
            self.keep_only(intrinsics)
        elif release == "main":
            self.write(DECLARATIONS, self.read(DECLARATIONS) + REDUCTION_PRINTER)
        number = 24 if release == "main" else release
        self.write(
            VERSION, f"if(NOT DEFINED LLVM_VERSION_MAJOR)\n  set(LLVM_VERSION_MAJOR {number})\n"
        )
        self.add_backend()
        if builds:
            self.add_target()
        for path in (UPGRADE, BUILTINS):
            self.copy(STAND_INS / Path(path).name, path)
        if release == "main":
            self.copy(STAND_INS / "NVPTXUsage.md", MARKDOWN_DOCS)
        else:
            self.copy(packaged_docs(), DOCS)
        self.git("init", "-q")
        self.git("config", "user.name", "A Contributor")
        self.git("config", "user.email", "contributor@example.org")
        self.commit()

    def add_backend(self):
        self.copy(STAND_INS / self.release.replace("23", "22") / Path(PREDICATES).name, PREDICATES)
        for name in ("NVPTXIntrinsics.td", "NVPTXISelLowering.cpp", "NVPTXISelLowering.h"):
            self.copy(STAND_INS / name, f"{BACKEND}/{name}")
        if self.release == "21":
            self.write(f"{BACKEND}/NVPTXISelLowering.h", "enum NodeType : unsigned { FIRST };\n")
        if self.release in ("23", "main"):
            hook = r"(?ms)^bool NVPTXTargetLowering::getTgtMemIntrinsic.*?^}\n"
            self.write(LOWERING, re.sub(hook, LISTED_MEMORY_HOOK, self.read(LOWERING)))
        flag = "shortptr" if self.release == "main" else "nvptx-short-ptr"
        self.write(TARGET_MACHINE, f'const char *ShortPointers = "{flag}";\n')

    def add_target(self):
        for name in ("NVPTX.td", "NVPTXRegisterInfo.td", "NVPTXInstrFormats.td"):
            self.copy(STAND_INS / name, f"{BACKEND}/{name}")
        self.copy_includes("llvm/Target/**/*.td")

    def copy_includes(self, pattern):
        for path in self.packaged.glob(pattern):
            self.copy(path, Path("llvm/include") / path.relative_to(self.packaged))

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def copy(self, source, path):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, self.root / path)

    def keep_only(self, intrinsics):
        """Replaces the intrinsics of every target with this text."""
        text = self.read(DECLARATIONS)
        kept = re.findall(r"^def llvm_\w+_ptr_ty.*?\n|^class NVVMBuiltin.*?^}\n", text, re.M | re.S)
        block = f'\nlet TargetPrefix = "nvvm" in {{\n{intrinsics}\n}}\n'
        self.write(DECLARATIONS, "".join(kept) + block)
        self.blank_other_targets(self.root / "llvm/include")

    def blank_other_targets(self, include):
        (include / "llvm/IR").mkdir(parents=True, exist_ok=True)
        for path in self.packaged.glob("llvm/IR/Intrinsics?*.td"):
            if path.name != Path(DECLARATIONS).name:
                (include / "llvm/IR" / path.name).write_text("")

    def add_mlir(self):
        for path in (MLIR, MLIR_TRAITS):
            self.copy(packaged_mlir_include() / path.removeprefix("mlir/include/"), path)
        if self.release in ("23", "main"):
            self.replace(MLIR_TRAITS, "#endif", f"{FAMILY_TRAITS}\n#endif")
        self.commit()

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def git(self, *arguments, **options):
        return run(tool("git"), "-C", self.root, *arguments, env=GIT_ENVIRONMENT, **options).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "A step")

    def command(self, name, *arguments, **options):
        """Runs a command of ptxspec on this tree."""
        options.setdefault("env", GIT_ENVIRONMENT)
        return ptxspec(name, "--tree", self.root, "--llvm-bin", self.bin, *arguments, **options)

    def patch(self, *arguments, **options):
        return self.command("patch", *arguments, **options)

    def apply(self, *arguments):
        """Makes a patch, applies it cleanly, commits, and returns ptxspec's run."""
        result = self.patch(*arguments)
        assert self.git("status", "--porcelain", "--ignored") == ""
        self.git("apply", "--index", input=result.stdout)
        self.git("diff", "--cached", "--check")
        self.commit()
        return result

    def changed(self):
        """Maps each path that the last commit changed to its status: A, M or D."""
        lines = self.git("diff", "--name-status", "--no-renames", "HEAD~").splitlines()
        return {line[2:]: line[0] for line in lines}

    def tblgen(self, *arguments):
        """Runs llvm-tblgen over the tree's includes, with the other targets blanked."""
        overlay = self.root.parent / f"{self.root.name}-overlay"
        self.blank_other_targets(overlay)
        folders = (overlay, self.root / "llvm/include", self.packaged)
        result = run(self.bin / "llvm-tblgen", *(f"-I{folder}" for folder in folders), *arguments)
        assert result.stderr == ""
        return result.stdout

    def backend_tblgen(self, action):
        return self.tblgen(action, f"-I{self.root / BACKEND}", self.root / TARGET)

    def intrinsic_enums(self):
        """The text of IntrinsicsNVPTX.h."""
        arguments = ("-gen-intrinsic-enums", "-intrinsic-prefix=nvvm")
        return self.tblgen(*arguments, self.root / ALL_INTRINSICS)

    def records(self):
        """Each NVVM intrinsic's record, with anonymous records written out."""
        dump = json.loads(self.tblgen("--dump-json", self.root / ALL_INTRINSICS))

        def plain(value):
            if isinstance(value, list):
                return [plain(item) for item in value]
            if not isinstance(value, dict):
                return value
            record = dump[value["def"]]
            if not record["!anonymous"]:
                return value["def"]
            fields = {key: plain(item) for key, item in record.items() if key[0] != "!"}
            return f"{record['!superclasses'][-1]}{fields}"

        records = {}
        for name in dump["!instanceof"]["Intrinsic"]:
            record = dump[name]
            if record["TargetPrefix"] == "nvvm":
                records[record["LLVMName"] or "llvm" + name[3:].replace("_", ".")] = {
                    "record": name,
                    "results": plain(record["RetTypes"]),
                    "parameters": plain(record["ParamTypes"]),
                    "properties": sorted(plain(record["IntrProperties"])),
                    "no defaults": record["DisableDefaultAttributes"],
                    "builtin": record.get("ClangBuiltinName"),
                }
        return records
