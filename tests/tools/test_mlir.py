"""The generated MLIR operations and their tests, with mlir-tblgen and MLIR's libraries."""

import re

import pytest
from markdown_it import MarkdownIt

from c_support import build_with_llvm
from checkout import MLIR, MLIR_DIALECT, Checkout, packaged_mlir_include
from patching import RENAMED_OVERLOAD, file_check
from support import (
    INPUTS,
    SPECS,
    conda_ptxas,
    diagnostic_names,
    generate,
    llvm_tool,
    one_line,
    ptxspec,
    run,
    variants,
    write_spec,
)

FENCE = SPECS / "fence.ptxspec"


EVERY_SHAPE = r"""
    form shapes {
      syntax shapes.<space>.<mode> d|p, [default], operands, v, h, n;
      for space in { .global, .shared::cta };
      for mode in { .a n = 0, .b n = 3, .c n = 4 };
      result d: b32; result p: pred;
      operand default: ptr(space); operand operands: b64; operand v: b32[4]; operand h: f16x2;
      operand n: imm b32 in 1..9;
      requires ptx 8.0 and (sm_90a or sm_100a); effects writes default;
      intrinsic "shapes"(default, operands, v, h, n, m: pred = mode, kind: b8 = mode.n);
      doc "Text with }] and */ and \" and %s and ??/ and 日本 stays text \\";
    }
    form calm { syntax calm d, a; result d: f32[2]; operand a: b128; effects pure; intrinsic; }
"""

# The new operations' classes, and their lowering as the real translation includes it.
MLIR_UNIT = """
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "IntrinsicsNVPTX.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMRequiresSMTraits.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/ModuleTranslation.h"
#define GET_OP_CLASSES
#include "gen-op-decls.inc"
#define GET_OP_CLASSES
#include "gen-op-defs.inc"
using namespace mlir;
struct NewOps : Dialect {
  explicit NewOps(MLIRContext *context) : Dialect("nvvm", context, TypeID::get<NewOps>()) {}
};
LogicalResult lower(Operation &opInst, llvm::IRBuilderBase &builder,
                    LLVM::ModuleTranslation &moduleTranslation) {
#include "lowering.inc"
  return failure();
}
// Reads a test with the new operations added to the dialect, and prints it in generic form.
template <typename... Ops> void add(Dialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}
int main(int, char **argv) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  add<
#define GET_OP_LIST
#include "gen-op-defs.inc"
      >(*context.getOrLoadDialect("nvvm", TypeID::get<NewOps>(), [&] {
    return std::make_unique<NewOps>(&context);
  }));
  context.loadDialect<LLVM::LLVMDialect>();
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(argv[1], &context);
  if (module)
    module->print(llvm::outs(), OpPrintingFlags().printGenericOpForm());
  return !module;
}
"""


def mlir_tblgen(action, path, *flags, tree=None):
    folders = [tree.root / "mlir/include"] if tree else []
    includes = (f"-I{folder}" for folder in (*folders, packaged_mlir_include()))
    return run(llvm_tool("mlir-tblgen"), action, *includes, *flags, path).stdout


def test_mlir_operations_compile_against_the_patched_tree_and_read_their_tests(tmp_path):
    """The fences are patched into a dialect without strict properties, and the rest with them."""
    tree = Checkout(tmp_path / "tree")
    tree.add_mlir()
    tree.apply("--emit", "intrinsics,mlir", "--only", "*.cp_fenceproxy.*", FENCE)
    tree.write(MLIR_DIALECT, "let useStrictPropertiesInAssemblyFormat = 1;\n")
    tree.commit()
    strict = tree.apply("--emit", "intrinsics,mlir", write_spec(tmp_path, EVERY_SHAPE)).stdout
    attributes = re.findall(r"Attr\b.*:(\$\w+)", strict)
    assert attributes == ["$nImm", "$mImm", "$kindImm"]
    assert all(f"`(` {name} `)`" in strict for name in attributes)
    text = tree.read(MLIR)
    assert text.index("def NVVM_Tcgen05MMAWsSparseOp") < text.index("def NVVM_IntrShapesOp")
    assert text.index("def NVVM_IntrCalmOp") < text.index("// NVVM target attribute")

    for action in ("gen-op-decls", "gen-op-defs"):
        code = mlir_tblgen(f"-{action}", tree.root / MLIR, r"-op-include-regex=^nvvm\.intr\.")
        (tmp_path / f"{action}.inc").write_text(code)
    conversions = mlir_tblgen("-gen-llvmir-conversions", tree.root / MLIR)
    lowering = [
        case for case in re.split(r"(?m)^(?=if \(auto op)", conversions) if "::Intr" in case[:50]
    ]
    assert len(lowering) == 6
    assert "Intrinsic::nvvm_shapes,2,{},{0},{4, 5, 6}" in "".join(lowering)
    (tmp_path / "lowering.inc").write_text("".join(lowering))
    (tmp_path / "IntrinsicsNVPTX.h").write_text(tree.intrinsic_enums())
    (tmp_path / "unit.cpp").write_text(MLIR_UNIT)
    flags = ("-Wno-comment", "-Wno-trigraphs", "-lMLIR")
    program = build_with_llvm(tmp_path / "unit.cpp", tmp_path / "reader", *flags)
    tests = tree.root / "mlir/test/Target/LLVMIR/nvvm"
    assert run(program, tests / "fence.mlir").stdout.count("<{sizeImm = 128 : i32}>") == 4
    properties = "<{kindImm = 0 : i8, mImm = true, nImm = 9 : i32}>"
    assert run(program, tests / "sample.mlir").stdout.count(properties) == 2


@pytest.mark.parametrize(
    ("requirement", "old", "new"),
    [
        ("sm_90", "SM<90>", "SM<90>"),
        ("sm_90a or sm_101a", "SMa<[90, 101]>", "SMa<[90, 101]>"),
        ("ptx 8.6 and (sm_100f or sm_101f)", "SM<100>", "SMf<[100, 101, 110]>"),
        ("sm_90a or sm_103f", "SM<90>", "SMaOrSMf<[90], [103]>"),
        ("sm_90a or sm_120", "SM<90>", "SM<90>"),
    ],
)
def test_mlir_has_the_family_trait_where_the_tree_does(tmp_path, requirement, old, new):
    text = f"form f {{ syntax f; requires {requirement}; effects fence; intrinsic; }}"
    for release, trait in (("22", old), ("23", new)):
        tree = Checkout(tmp_path / release, release, "")
        tree.add_mlir()
        diff = tree.apply("--emit", "mlir", write_spec(tmp_path, text)).stdout
        assert f"traits = [NVVMRequires{trait}]" in diff
    if "SMaOr" in new:
        assert "IntrFOp" in mlir_tblgen("-gen-op-decls", tree.root / MLIR, tree=tree)


def as_intrinsic_calls(test):
    """The test with each new operation as llvm.call_intrinsic, which MLIR 22 has."""

    def rewrite(match):
        result, name, values, attributes, types, returned = match.groups()
        assert not attributes
        call = f'llvm.call_intrinsic "llvm.nvvm.{name}"({values}) : ({types}) -> {returned}'
        return f"  {result}{call}"

    return re.sub(
        r"(?m)^  (%0 = |)nvvm\.intr\.([\w.]+)\((.*?)\)( \{.*\}|) : \((.*)\) -> (.*)$", rewrite, test
    )


def test_mlir_tests_check_what_the_translation_prints(tmp_path):
    elect = """
        form elect {
          syntax elect.sync d|p, mask; result d: b32; result p: pred; operand mask: b32;
          effects state, convergent; intrinsic;
        }
    """
    sample = write_spec(tmp_path, RENAMED_OVERLOAD + elect)
    test = generate(tmp_path, "--emit", "mlir", sample) / "mlir/sample.mlir"
    module = as_intrinsic_calls(test.read_text())
    assert module.count("llvm.call_intrinsic") == 3
    file_check(test, run(llvm_tool("mlir-translate"), "-mlir-to-llvmir", input=module).stdout)


def test_the_mlir_output_is_opt_in_and_joins_the_installed_dialect(tmp_path):
    assert not (generate(tmp_path, FENCE) / "mlir").exists()
    out = generate(tmp_path, "--emit", "mlir", FENCE)
    main = tmp_path / "main.td"
    main.write_text(f'include "mlir/Dialect/LLVMIR/NVVMOps.td"\ninclude "{out}/mlir/fence.td"\n')
    names = re.findall(r'StringLiteral\("(nvvm\.[\w.]+)"\)', mlir_tblgen("-gen-op-decls", main))
    intrinsics = {each["name"] for variant in variants(FENCE) for each in variant["intrinsics"]}
    for_main = [
        *(f"tensormap.cp_fenceproxy.{scope}" for scope in ("cta", "cluster", "gpu", "sys")),
        *(
            f"fence.proxy.{proxies}alias.{order}.sys"
            for proxies in ("", "generic_fabric.", "fabric_generic.", "fabric_fabric.")
            for order in ("acquire", "release")
        ),
        "fence.proxy.async_generic.release.sync_restrict.space.cluster.read.scope.cluster",
    ]
    intrinsics -= {f"llvm.nvvm.{name}" for name in for_main}
    assert {name for name in names if name.startswith("nvvm.intr.")} == {
        name.replace("llvm.nvvm.", "nvvm.intr.") for name in intrinsics
    }


def test_a_doc_reaches_mlirs_markdown_as_text(tmp_path):
    text = 'form f { syntax a; effects fence; intrinsic; doc "Sets 4*x*y of <in> in __out__."; }'
    out = generate(tmp_path, "--emit", "mlir", write_spec(tmp_path, text))
    main = tmp_path / "main.td"
    main.write_text(f'include "mlir/Dialect/LLVMIR/NVVMOps.td"\ninclude "{out}/mlir/sample.td"\n')
    page = mlir_tblgen("-gen-op-doc", main, r"-op-include-regex=^nvvm\.intr\.")
    assert "<p>Sets 4*x*y of &lt;in&gt; in __out__.</p>" in MarkdownIt().render(page)


def test_mlir_names_that_would_clash_are_an_error(tmp_path):
    text = "form f { syntax f.<x>; for x in {.a_b, .other}; effects fence; intrinsic; }"
    text += 'form g { syntax g; effects fence; intrinsic "f.AB"; }'
    result = ptxspec(
        "generate", "-o", tmp_path / "out", "--emit", "mlir", write_spec(tmp_path, text), status=1
    )
    assert diagnostic_names(result) == ["mlir-name-clash"]


@pytest.mark.parametrize(("target", "version"), [("sm_90", "8.3"), ("sm_100a", "8.6")])
def test_a_call_from_mlir_as_triton_writes_it_gives_the_specs_ptx(tmp_path, target, version):
    name = "ptx_fence_proxy_tensormap_generic_acquire_gpu"
    (variant,) = (each for each in variants(FENCE) if each["c"] == name)
    assert variant["targets"][target] == version
    module = run(
        llvm_tool("mlir-translate"), "-mlir-to-llvmir", INPUTS / "triton_route.mlir"
    ).stdout
    assert f"call void @{variant['intrinsics'][0]['name']}(ptr " in module
    flags = ("-mtriple=nvptx64", f"-mcpu={target}", f"-mattr=+ptx{version.replace('.', '')}")
    ptx = run(llvm_tool("llc"), *flags, input=module).stdout
    generic = re.search(r"cvta\.global\.u64\s+(%\w+),", ptx)[1]
    fence = variant["syntax"].replace("addr", generic).replace("size", "128")
    assert fence == f"fence.proxy.tensormap::generic.acquire.gpu [{generic}], 128;"
    lines = [one_line(line) for line in ptx.splitlines()]
    (branch,) = (index for index, line in enumerate(lines) if " bra " in line)
    assert branch < lines.index(fence) < lines.index(lines[branch].split()[-1].replace(";", ":"))
    (tmp_path / "route.ptx").write_text(ptx)
    run(conda_ptxas(), f"-arch={target}", tmp_path / "route.ptx", "-o", tmp_path / "route.cubin")
