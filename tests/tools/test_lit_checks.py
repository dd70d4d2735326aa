"""Runs single generated tests with the real llc, llvm-as and FileCheck."""

import pytest

from support import generate, llvm_tool, run, write_spec


def only_test(tmp_path, text):
    out = generate(tmp_path, "--emit", "tests", write_spec(tmp_path, text))
    (test,) = out.glob("test/sample/*.ll")
    return test


@pytest.mark.parametrize(("opcode", "status"), [("mbarrier", 0), ("barrier", 1)])
def test_a_check_line_does_not_match_the_end_of_a_longer_mnemonic(tmp_path, opcode, status):
    test = only_test(
        tmp_path,
        f"""
        form f {{
          syntax {opcode}.inval.b64 [addr]; operand addr: ptr; requires sm_80;
          effects writes addr; intrinsic "mbarrier.inval";
        }}
        """,
    )
    flags = ("-mtriple=nvptx64", "-mcpu=sm_80")
    ptx = run(llvm_tool("llc"), *flags, input=test.read_text()).stdout
    run(llvm_tool("FileCheck"), test, input=ptx, status=status)


@pytest.mark.parametrize("result", ["result a0: u32;", "result a0: u32[2];"])
@pytest.mark.parametrize(("more", "other"), [("", ""), ("|p", "result p: pred;")])
def test_a_result_may_have_the_name_of_an_element(tmp_path, result, more, other):
    test = only_test(
        tmp_path,
        f"""
        form f {{
          syntax op a0{more}, a; {result} {other} operand a: u32[2];
          effects state; intrinsic (a...);
        }}
        """,
    )
    run(llvm_tool("llvm-as"), test, "-o", tmp_path / "test.bc")
