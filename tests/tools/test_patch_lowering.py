"""The C++ that `patch` adds to NVPTXISelLowering.cpp, run on a real SelectionDAG."""

import re

import pytest

from c_support import build_with_llvm
from checkout import LOWERING, SELECTED, SELECTION, Checkout
from support import INPUTS, diagnostic_names, llvm_tool, run, write_spec

STORES = """
    form put {
      syntax put.global.<vec>.<type> [p], v; for vec in { .v2 n = 2, .v4 n = 4 };
      for type in { .b32, .f32 }; operand p: ptr(.global); operand v: <type>[vec.n];
      effects writes p; intrinsic "put.<vec><type>"(p, v, mode: b32 = 1);
    }
    form wide {
      syntax wide.<type> [p], v; for type in { .b64, .b128 };
      operand p: ptr; operand v: <type>; effects writes p; intrinsic "wide"(p, v: any);
    }
    form mixed {
      syntax mixed h, v, k; operand h: f16x2; operand v: f16[2]; operand k: b64;
      effects fence; intrinsic;
    }
    form poke {
      syntax poke.<space> v, [p]; for space in { .global, .shared::cta };
      operand v: b32; operand p: ptr(space); effects writes p; intrinsic "poke";
    }
"""

LOADS = """
    form get {
      syntax get.<space>.<vec> d, s, [p]; for space in { .global, .shared::cta };
      for vec in { .v2 n = 2, .v4 n = 4 }; result d: f32[vec.n]; result s: b32;
      operand p: ptr(space); effects reads p; intrinsic "get.<vec>";
    }
    form swap {
      syntax swap d, [p], v; result d: b128; operand p: ptr; operand v: b128;
      effects reads p, writes p; intrinsic;
    }
    form sum { syntax sum d, v; result d: f32; operand v: f32[4]; effects state; intrinsic; }
    form fold { syntax fold d, v; result d: b32; operand v: b128; effects pure; intrinsic; }
    form spread {
      syntax spread.<vec> d, v; for vec in { .v2 n = 2, .v4 n = 4 };
      result d: b32[vec.n]; operand v: b32; effects pure; intrinsic;
    }
"""

# The intrinsic, the types of a call, and the node that the driver must print for that call.
CALLS = [
    (
        "put_v2b32",
        "void (ptr addrspace(1), <2 x i32>, i32 immarg)",
        "NVVM_PUT_V2B32 chain in0:i64 in1:i32 in2:i32 imm",
    ),
    (
        "put_v2f32",
        "void (ptr addrspace(1), <2 x float>, i32 immarg)",
        "NVVM_PUT_V2F32 chain in0:i64 in1:f32 in2:f32 imm",
    ),
    (
        "put_v4f32",
        "void (ptr addrspace(1), <4 x float>, i32 immarg)",
        "NVVM_PUT_V4F32 chain in0:i64 in1:f32 in2:f32 in3:f32 in4:f32 imm",
    ),
    ("wide", "void (ptr, i128)", "NVVM_WIDE chain in0:i64 in1:i64 in2:i64"),
    ("wide", "void (ptr, i64)", "intrinsic chain in0:i64 in1:i64"),
    (
        "mixed",
        "void (<2 x half> inreg, <2 x half>, i64)",
        "NVVM_MIXED chain in0:v2f16 in1:f16 in2:f16 in3:i64",
    ),
    (
        "poke",
        "void (i32, ptr addrspace(3)) memory(argmem: write)",
        "intrinsic chain in0:i32 in1:i64 space=3 store",
    ),
    (
        "get_v2",
        "{<2 x float>, i32} (ptr addrspace(1)) memory(argmem: read)",
        "NVVM_GET_V2 chain in0:i64 space=1 load out0=0 out1=1 out2=2",
    ),
    (
        "get_v4",
        "{<4 x float>, i32} (ptr addrspace(3))",
        "NVVM_GET_V4 chain in0:i64 space=3 load store out0=0 out1=1 out2=2 out3=3 out4=4",
    ),
    ("swap", "i128 (ptr, i128)", "NVVM_SWAP chain in0:i64 in1:i64 in2:i64 out0=0 out1=1"),
    ("sum", "float (<4 x float>)", "NVVM_SUM chain in0:f32 in1:f32 in2:f32 in3:f32 out0=0"),
    ("fold", "i32 (i128) memory(none)", "NVVM_FOLD in0:i64 in1:i64 out0=0"),
    ("spread_v2", "<2 x i32> (i32) memory(none)", "NVVM_SPREAD_V2 in0:i32 out0=0 out1=1"),
    (
        "spread_v4",
        "<4 x i32> (i32) memory(none)",
        "NVVM_SPREAD_V4 in0:i32 out0=0 out1=1 out2=2 out3=3",
    ),
    ("exit", "void ()", "intrinsic chain"),
]


def specs(folder):
    return write_spec(folder, STORES, "stores"), write_spec(folder, LOADS, "loads")


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    """Builds the driver from two patched trees. Returns its folder, and each intrinsic's ID.

    The tree of LLVM 22 gets one patch per spec, and that of main gets a single --fork patch.
    """
    folder = tmp_path_factory.mktemp("lowering")
    old = Checkout(folder / "22", "22", SELECTED, builds=True)
    for spec in specs(folder):
        assert old.apply(spec).stderr == ""
    assert Checkout(folder / "main", "main", SELECTED).apply("--fork", *specs(folder)).stderr == ""

    enums = old.intrinsic_enums()
    (folder / "IntrinsicsNVPTX.h").write_text(enums)
    (folder / "NVPTXGenSDNodeInfo.inc").write_text(old.backend_tblgen("-gen-sd-node-info"))
    source = INPUTS / "lowering_driver.cpp"
    build_with_llvm(source, folder / "driver", "-fno-access-control", f"-I{folder}")
    names = re.findall(r"(?m)^\s+nvvm_(\w+)", enums)
    first = int(re.search(r"nvvm_\w+ = (\d+)", enums)[1])
    return folder, {name: first + index for index, name in enumerate(names)}


# Vectors of two 32-bit elements are legal on the second target only, and take another route.
@pytest.mark.parametrize("cpu", ["sm_90", "sm_100"])
@pytest.mark.parametrize("release", ["22", "main"])
def test_each_call_becomes_the_node_that_its_pattern_matches(driver, release, cpu):
    folder, ids = driver
    module = "".join(
        f'declare {types.replace(" (", f" @f{index}(", 1)} "id"="{ids[name]}"\n'
        for index, (name, types, _) in enumerate(CALLS)
    )
    printed = run(folder / "driver", release, cpu, input=module).stdout
    assert printed.replace("NVPTXISD::", "").splitlines() == [node for _, _, node in CALLS]


def test_the_code_is_formatted_and_a_later_patch_only_adds_to_it(driver):
    folder, _ = driver
    for release in ("22", "main"):
        text = (folder / release / LOWERING).read_text()
        assert text.count("static bool splitIntrinsic(") == 1
        assert "}\n\n// This comment belongs to the function below it.\nstatic" in text
        text = re.sub(r" *// BEGIN.*\n\n|\n *// END.*\n", "", text)
        formatted = run(llvm_tool("clang-format"), "--style=LLVM", input=text).stdout
        assert formatted == text
    text = (folder / "22" / LOWERING).read_text()
    # The tree has v2i32 and v4i32 for calls with no result.
    assert "ISD::INTRINSIC_VOID,\n" + " " * 21 + "{MVT::v2f32, MVT::v4f32, MVT::i128," in text


def test_a_fork_regenerates_its_tables(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    stores, loads = specs(tmp_path)
    tree.apply("--fork", stores, loads)
    assert tree.patch("--fork", stores, loads).stdout == ""
    assert tree.patch("--fork", stores).stdout == ""
    tree.apply("--fork", write_spec(tmp_path, "", "stores"))
    text = tree.read(LOWERING)
    assert "ptxspec stores" not in text and "nvvm_put" not in text and "nvvm_poke" not in text
    assert text.count("case Intrinsic::nvvm_get_v2:") == 2


def test_a_crlf_file_gets_the_same_code(tmp_path):
    plain, crlf = (Checkout(tmp_path / name, intrinsics="") for name in ("plain", "crlf"))
    crlf.replace(LOWERING, "\n", "\r\n")
    diffs = [tree.patch("--emit", "lowering", *specs(tmp_path)).stdout for tree in (plain, crlf)]
    assert "splitIntrinsic" in diffs[0] and diffs[0] == diffs[1].replace("\r", "")


@pytest.mark.parametrize(
    "anchor",
    [
        "NVPTXTargetLowering::NVPTXTargetLowering",
        "lowerIntrinsicVoid",
        "lowerIntrinsicWChain",
        "ReplaceINTRINSIC_W_CHAIN",
        "NVPTXTargetLowering::getTgtMemIntrinsic",
    ],
)
def test_a_missing_anchor_says_what_to_write_by_hand(tmp_path, anchor):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    tree.replace(LOWERING, f"{anchor}(", "elsewhere(")
    result = tree.patch(*specs(tmp_path), status=2)
    assert result.stdout == "" and diagnostic_names(result) == ["missing-anchor"]
    assert f"`{anchor}`" in result.stderr and "needs C++" in result.stderr
    assert re.search(r"(stores|loads)\.ptxspec:\d+:", result.stderr)


def test_lowering_is_refused_for_llvm_21_which_lists_its_nodes_by_hand(tmp_path):
    tree = Checkout(tmp_path / "tree", "21", "")
    stores, _ = specs(tmp_path)
    result = tree.patch(stores, status=2)
    assert result.stdout == "" and "NVPTXISD" in result.stderr
    kinds = re.search(r"--emit (\S+)", result.stderr)[1]
    rest = tree.apply("--emit", kinds, stores)
    assert diagnostic_names(rest) == ["lowering-needed"]
    assert SELECTION in tree.changed() and LOWERING not in tree.changed()


def test_scalars_need_no_code_and_so_no_file(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    (tree.root / LOWERING).unlink()
    text = 'form f { syntax f d; result d: b32[4]; effects state; intrinsic "f"() -> (d%s); }'
    assert tree.patch(write_spec(tmp_path, text % "...")).stderr == ""
    result = tree.patch(write_spec(tmp_path, text % ""), status=2)
    assert diagnostic_names(result) == ["missing-file"] and "needs C++" in result.stderr
