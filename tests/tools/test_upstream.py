"""The upgrade of old names, clang's builtins and MLIR's operations, on real tools."""

import re

import pytest
from markdown_it import MarkdownIt

from checkout import BUILTINS, MLIR, MLIR_DIALECT, UPGRADE, Checkout, packaged_mlir_include
from support import (
    INPUTS,
    SPECS,
    conda_prefix,
    diagnostic_names,
    generate,
    llvm_folder,
    llvm_tool,
    ptxspec,
    run,
    variants,
    write_spec,
)

FENCE = SPECS / "fence.ptxspec"


def compile_cxx(*arguments):
    includes = ("-isystem", llvm_folder("includedir"))
    run(llvm_tool("clang++"), "-std=c++17", "-fno-rtti", "-Wall", "-Werror", *arguments, *includes)


def file_check(test, text, status=0):
    run(llvm_tool("FileCheck"), test, input=text, status=status)


# A shipped intrinsic that is overloaded, with two names that it never had.
RENAMED_OVERLOAD = """
    form rank {
      syntax tensormap.replace.tile.rank.<space>.b1024.b32 [addr], value;
      for space in { .global, .shared::cta };
      operand addr: ptr(space);
      operand value: b32;
      requires ptx 8.3 and sm_90a;
      effects writes addr;
      intrinsic "tensormap.replace.rank" { renamed "map.rank"; renamed "map.set.rank"; }
    }
"""


def test_the_upgrade_compiles_and_renames_calls(tmp_path):
    tree = Checkout(tmp_path / "tree")
    specs = (FENCE, write_spec(tmp_path, RENAMED_OVERLOAD))
    tree.apply("--emit", "upgrade", *specs)
    tests = [tree.root / path for path in tree.changed() if path != UPGRADE]
    assert [test.name for test in tests] == [
        "auto_upgrade_nvvm_fence.ll",
        "auto_upgrade_nvvm_sample.ll",
    ]
    assert tree.patch("--emit", "upgrade", *specs).stdout == ""

    program = tmp_path / "upgrade"
    library = llvm_folder("libdir")
    compile_cxx(
        tree.root / UPGRADE, "-o", program, f"-L{library}", f"-Wl,-rpath,{library}", "-lLLVM"
    )
    for test in tests:
        file_check(test, run(program, input=test.read_text()).stdout)
        file_check(test, run(llvm_tool("opt"), "-S", test).stdout, status=1)

    old = "llvm.nvvm.fence.acquire.sync_restrict.space.shared_cluster.scope.cluster"
    module = f"declare void @{old}()\ndefine void @f() {{\n call void @{old}()\n ret void\n}}"
    upgraded = run(program, input=module).stdout
    assert (
        "call void @llvm.nvvm.fence.acquire.sync_restrict.space.cluster.scope.cluster" in upgraded
    )
    assert old not in upgraded
    assert tests[0].read_text().count("; CHECK: call") == 4

    out = generate(tmp_path, "--emit", "upgrade", *specs)
    assert (out / "upgrade/fence.inc").read_text().partition("\n")[2] in tree.read(UPGRADE)
    assert (out / "upgrade/fence.ll").read_text().partition("\n")[2] == tests[0].read_text()


def test_a_spec_with_no_rename_has_no_upgrade(tmp_path):
    sample = write_spec(tmp_path, "form f { syntax f; effects fence; intrinsic; }")
    assert not (generate(tmp_path, "--emit", "upgrade,intrinsics", sample) / "upgrade").exists()


def test_an_old_name_that_the_tree_defines_draws_a_warning(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="def int_nvvm_stale : Intrinsic<[]>;")
    text = 'form f { syntax f; effects fence; intrinsic { renamed "stale"; } }'
    result = tree.apply("--emit", "intrinsics,upgrade", write_spec(tmp_path, text))
    assert diagnostic_names(result) == ["old-name-defined"]
    assert '.Case("stale", Intrinsic::nvvm_f)' in tree.read(UPGRADE)


# Builtins that clang 22 has, so that it can judge their entries and tests.
SHIPPED_BUILTINS = """
    form level { syntax membar.gl; effects fence; intrinsic { builtin; } }
    form wait {
      syntax cp.async.wait_group n; operand n: imm s32;
      requires ptx 7.0 and sm_80; effects fence;
      intrinsic "cp.async.wait.group" { builtin; }
    }
    form reduce {
      syntax redux.sync.min.f32 d, a, mask; result d: f32; operand a: f32; operand mask: s32;
      requires ptx 8.6 and sm_100a; effects state, convergent;
      intrinsic "redux.sync.fmin" { builtin; }
    }
    form probe {
      syntax isspacep.global d, p; result d: pred; operand p: ptr; effects pure;
      intrinsic { builtin; properties IntrNoMem, ReadOnly(p); }
    }
    form vote {
      syntax vote.sync.all.pred d, a, mask; result d: pred; operand a: pred; operand mask: u32;
      requires ptx 6.0; effects state, convergent;
      intrinsic "vote.all.sync"(mask, a) { builtin; }
    }
"""


def builtin_table(text):
    """clang-tblgen's table: each builtin's encoded type and its features."""
    pattern = r"StrOffsets\{\d+ /\* (\w+) \*/, \d+ /\* (\S*) \*/, [^,]*, \d+ /\* (\S*) \*/"
    return {name: (encoded, features) for name, encoded, features in re.findall(pattern, text)}


def test_builtins_equal_clangs_own_and_their_tests_pass(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    sample = write_spec(tmp_path, SHIPPED_BUILTINS)
    tree.apply("--emit", "builtins", sample)
    text = tree.read(BUILTINS)
    assert (
        text.index("__nvvm_membar_cta") < text.index("__nvvm_membar_gl") < text.index("// Others")
    )
    assert 'NVPTXBuiltinSMAndPTX<"void(_Constant int)", SM_80, PTX70>;' in text
    assert tree.patch("--emit", "builtins", sample).stdout == ""

    table = run(llvm_tool("clang-tblgen"), "-gen-clang-builtins", tree.root / BUILTINS).stdout
    ours = builtin_table(table)
    theirs = builtin_table(
        (llvm_folder("includedir") / "clang/Basic/BuiltinsNVPTX.inc").read_text()
    )
    for name in ("membar_gl", "isspacep_global"):
        assert ours[f"__nvvm_{name}"] == theirs[f"__nvvm_{name}"]
    for name in ("redux_sync_fmin", "cp_async_wait_group", "vote_all_sync"):
        assert ours[f"__nvvm_{name}"][0] == theirs[f"__nvvm_{name}"][0]

    tests = [tree.root / path for path in tree.changed() if path != BUILTINS]
    assert sum(test.read_text().count("// CHECK: call") for test in tests) == 5
    for test in tests:
        flags = re.search(r"%clang_cc1 (.*) %s \|", test.read_text().replace("\\\n// RUN:", ""))
        file_check(test, run(llvm_tool("clang"), "-cc1", *flags[1].split(), test).stdout)


def test_every_type_has_a_prototype_that_clang_tblgen_takes(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    text = """
        form f {
          syntax f d, [p], [q], a, b, c, e, v, n;
          result d: f16x2; operand p: ptr(.global); operand q: ptr(.shared::cluster);
          operand a: u16; operand b: s64; operand c: bf16; operand e: b128;
          operand v: b32[4]; operand n: imm u32;
          requires (ptx 8.0 and sm_90a) or (ptx 8.7 and sm_120a);
          effects reads p, writes q; intrinsic { builtin; }
        }
    """
    tree.apply("--emit", "builtins", write_spec(tmp_path, text))
    table = run(llvm_tool("clang-tblgen"), "-gen-clang-builtins", tree.root / BUILTINS).stdout
    encoded, features = builtin_table(table)["__nvvm_f"]
    assert encoded == "V2xvC*1v*7UsLLiyLLLiV4UiIUi"
    later = "ptx87|ptx88|ptx90|ptx99"
    assert features == f"((sm_90a),(ptx80|ptx83|ptx86|{later}))|((sm_120a),({later}))"
    (test,) = (tree.root / path for path in tree.changed() if path != BUILTINS)
    declared = ("-D__nvvm_f(...)=0", "-triple", "nvptx64-nvidia-cuda", "-fsyntax-only")
    run(llvm_tool("clang"), "-cc1", *declared, test)


@pytest.mark.parametrize(
    ("requirement", "features"),
    [
        ("ptx 8.8 and sm_100", "(sm_100|sm_190),(ptx88|ptx90|ptx99)"),
        # The file has no record for 8.5 or for sm_89.
        ("ptx 8.5 and sm_89", "(sm_89|sm_90|sm_100|sm_190),(ptx85|ptx86|ptx87|ptx88|ptx90|ptx99)"),
        ("ptx 9.0 and sm_100f", "(sm_100f|sm_100a|sm_103f|sm_103a|sm_107f),(ptx90|ptx99)"),
        ("ptx 9.0 and sm_120f", "(sm_120a|sm_120f|sm_121a|sm_121f),(ptx90|ptx99)"),
    ],
)
def test_a_builtin_has_the_trees_later_targets_and_versions(tmp_path, requirement, features):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    text = f"form f {{ syntax f; requires {requirement}; effects fence; intrinsic {{ builtin; }} }}"
    tree.apply("--emit", "builtins", write_spec(tmp_path, text))
    table = run(llvm_tool("clang-tblgen"), "-gen-clang-builtins", tree.root / BUILTINS).stdout
    assert builtin_table(table)["__nvvm_f"][1] == features


def test_a_builtin_that_needs_code_is_an_error(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    text = """
        form f {
          syntax f a|b; result a: b32; result b: pred; effects state; intrinsic { builtin; }
        }
    """
    result = tree.patch(write_spec(tmp_path, text), status=1)
    assert result.stdout == "" and diagnostic_names(result) == ["builtin-needs-code"]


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
    """The fences get the usual syntax, and then the others that of strict properties."""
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
    main = tree.root / "llvm/include/llvm/IR/Intrinsics.td"
    enums = tree.tblgen("-gen-intrinsic-enums", "-intrinsic-prefix=nvvm", main)
    (tmp_path / "IntrinsicsNVPTX.h").write_text(enums)
    (tmp_path / "unit.cpp").write_text(MLIR_UNIT)
    program, library = tmp_path / "reader", llvm_folder("libdir")
    flags = ("-Wno-comment", "-Wno-trigraphs", f"-L{library}", f"-Wl,-rpath,{library}")
    compile_cxx(tmp_path / "unit.cpp", "-o", program, *flags, "-lMLIR", "-lLLVM")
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
def test_tritons_route_gives_the_specs_ptx(tmp_path, target, version):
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
    lines = [" ".join(line.split()) for line in ptx.splitlines()]
    (branch,) = (index for index, line in enumerate(lines) if " bra " in line)
    assert branch < lines.index(fence) < lines.index(lines[branch].split()[-1].replace(";", ":"))
    (tmp_path / "route.ptx").write_text(ptx)
    ptxas = conda_prefix("cuda-13.2") / "bin/ptxas"
    run(ptxas, f"-arch={target}", tmp_path / "route.ptx", "-o", tmp_path / "route.cubin")
