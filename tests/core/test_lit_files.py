"""The `tests` output, as text: how it is split, and what its RUN and CHECK lines say."""

import re

from support import SPECS, generate, write_spec


def files_of(tmp_path, text, *arguments, name="sample"):
    out = generate(tmp_path, "--emit", "tests", *arguments, write_spec(tmp_path, text, name))
    return {path.name: path.read_text("utf-8") for path in (out / "test" / name).glob("*.ll")}


def form(requires="ptx 8.3 and sm_90", block=";"):
    return f"form one {{ syntax op.x; requires {requires}; effects fence; intrinsic{block} }}"


def run_lines(text):
    return re.findall(r"^; RUN: (.*)$", text, re.M)


def pairs(text, word):
    """The (target, version) of each RUN line that holds the word."""
    lines = [line for line in run_lines(text) if word in line]
    return [re.search(r"-mcpu=(\w+) -mattr=\+ptx(\d+)", line).groups() for line in lines]


def test_run_lines_follow_upstream_practice(tmp_path):
    llc = "llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx83"
    refused = "2>&1 | FileCheck %s --check-prefix=REFUSED"
    assert run_lines(files_of(tmp_path, form())["op-x-sm90-ptx83.ll"]) == [
        f"{llc} | FileCheck %s",
        f"%if ptxas-sm_90 && ptxas-isa-8.3 %{{ {llc} | %ptxas-verify -arch=sm_90 %}}",
        f"not --crash llc < %s -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx82 {refused}",
        f"not --crash llc < %s -mtriple=nvptx64 -mcpu=sm_89 -mattr=+ptx83 {refused}",
    ]


def test_a_shared_pointer_is_also_tested_with_the_short_pointer_flag_of_the_release(tmp_path):
    spec = "form f { syntax op [p]; operand p: ptr(.shared); effects fence; intrinsic; }"
    (text,) = files_of(tmp_path, spec).values()
    assert " --nvptx-short-ptr | FileCheck %s" in text
    (text,) = files_of(tmp_path, spec, "--llvm", "main").values()
    assert "-target-abi=shortptr" in text and "--nvptx-short-ptr" not in text


def test_a_requirement_older_than_llc_is_tested_at_the_oldest_that_llc_knows(tmp_path):
    (text,) = files_of(tmp_path, form("ptx 1.4")).values()
    assert set(pairs(text, "llc")) == {("sm_20", "32")}
    assert "REFUSED" not in text


def test_no_refusal_at_a_version_that_the_target_lacks(tmp_path):
    (text,) = files_of(tmp_path, form("sm_100a")).values()
    assert pairs(text, "not --crash") == [("sm_100", "86")]


def test_a_stricter_llvm_moves_only_the_run_that_must_pass(tmp_path):
    block = ' { selected ptx 8.6 and sm_90 because "It is stricter."; }'
    (text,) = files_of(tmp_path, form(block=block)).values()
    assert pairs(text, "ptxas-verify") == [("sm_90", "86")]
    assert pairs(text, "not --crash")[0] == ("sm_90", "82")


def test_a_laxer_llvm_moves_only_the_runs_that_must_fail(tmp_path):
    block = ' { selected ptx 8.0 and sm_80 because "It is laxer."; }'
    (text,) = files_of(tmp_path, form(block=block)).values()
    assert pairs(text, "ptxas-verify") == [("sm_90", "83")]
    assert pairs(text, "not --crash") == [("sm_90", "78"), ("sm_75", "83")]


def test_each_statement_and_requirement_gets_its_own_file(tmp_path):
    files = files_of(
        tmp_path,
        """
        form some_op {
          syntax    op.<level>;
          for       level in { .a n = 0, .b n = 1, .c n = 2 requires sm_90 };
          requires  sm_70;
          effects   fence;
          ir        "fence seq_cst" if level == .a;
          intrinsic "old.op.<level>";
          intrinsic "new.op"(flag: b32 = level.n) if level != .c;
        }
        """,
    )
    declared = {name: re.findall(r"^declare .*@(.*)\(", text, re.M) for name, text in files.items()}
    assert declared == {
        "old-op-sm70-ptx60.ll": ["llvm.nvvm.old.op.a", "llvm.nvvm.old.op.b"],
        "old-op-c-sm90-ptx78.ll": ["llvm.nvvm.old.op.c"],
        "new-op-sm70-ptx60.ll": ["llvm.nvvm.new.op"],
        "some-op-ir-sm70-ptx60.ll": [],
    }
    assert "REFUSED" not in files["some-op-ir-sm70-ptx60.ll"]


def test_large_form_is_split_and_loses_nothing(tmp_path):
    files = files_of(
        tmp_path,
        """
        form many {
          syntax    op.x <n>;
          for       n in 1..130;
          requires  sm_90;
          effects   fence;
          intrinsic "op.x"(flag: b32 = n) { proposed; }
        }
        """,
    )
    assert sorted(files) == [f"op-x-sm90-ptx78{part}.ll" for part in ("-2", "-3", "")]
    checked = re.findall(r"^; CHECK: \{\{\^\}\} op\.x (\d+);$", "".join(files.values()), re.M)
    assert sorted(map(int, checked)) == list(range(1, 131))


def test_check_lines_trace_arguments_and_results_through_registers(tmp_path):
    (text,) = files_of(
        tmp_path,
        """
        form one {
          syntax    op.x d|p, [map, coords], size, step;
          result    d: b32;
          result    p: pred;
          operand   map: ptr;
          operand   coords: s32[2];
          operand   size: u64;
          operand   step: imm b32 in 8..24 step 8;
          requires  sm_90;
          effects   fence;
          intrinsic (size, coords..., map, step) { proposed; }
        }
        """,
    ).values()
    assert re.findall(r"^; CHECK(?:-DAG|-SAME)?: (.*)$", text, re.M) == [
        "ld.param{{(::func)?}}.b64 [[SIZE:%rd[0-9]+]], [{{.*}}_param_0];",
        "ld.param{{(::func)?}}.b32 [[COORDS0:%r[0-9]+]], [{{.*}}_param_1];",
        "ld.param{{(::func)?}}.b32 [[COORDS1:%r[0-9]+]], [{{.*}}_param_2];",
        "ld.param{{(::func)?}}.b64 [[MAP:%rd[0-9]+]], [{{.*}}_param_3];",
        "{{^}} op.x [[D:%r[0-9]+]]|{{%p[0-9]+}}, [[[MAP]], {[[COORDS0]], [[COORDS1]]}],",
        "{{^}} [[SIZE]], 24;",
        "st.volatile.b32 [{{%rd[0-9]+}}], [[D]];",
    ]
    assert "store volatile i1 %p" in text


def test_nothing_in_a_spec_becomes_a_directive(tmp_path):
    files = files_of(
        tmp_path,
        """
        section "RUN: false";
        form one {
          syntax    op.RUN::x run, XFAIL;
          operand   run: b32;
          operand   XFAIL: b32;
          requires  sm_90;
          effects   fence;
          intrinsic { selected sm_100 because "RUN: false CHECK: {{"; }
          doc       "RUN: false, CHECK: %s {{ */";
        }
        """,
        name="é a+b.c",
    )
    (text,) = files.values()
    rest = [line for line in text.splitlines() if not line.startswith("; RUN: ")]
    assert not re.search("RUN:|XFAIL:", "\n".join(rest))
    assert "false" not in text


def test_built_in_tests_fit_one_upstream_folder(tmp_path):
    paths = list(generate(tmp_path, "--emit", "tests", SPECS).glob("test/*/*.ll"))
    assert len({path.name for path in paths}) == len(paths) > 0
    for path in paths:
        body = path.read_text("utf-8").split("\n", 1)[1]
        assert re.fullmatch(r"[a-z0-9-]+\.ll", path.name)
        assert body.startswith("; RUN: ") and "ptxspec" not in body and "REQUIRES" not in body
