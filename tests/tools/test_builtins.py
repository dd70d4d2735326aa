"""The clang builtins that `patch` adds, with clang-tblgen and clang."""

import re

import pytest

from checkout import BUILTINS, Checkout
from patching import file_check
from support import (
    diagnostic_names,
    llvm_folder,
    llvm_tool,
    run,
    write_spec,
)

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
