"""`ptxspec coverage`, and the pages of docs/ that are generated from it."""

import json
import re

import pytest

import manual_index
import refresh_pages
from support import SPECS, diagnostic_names, llvm_folder, one_line, ptxspec, variants, write_spec


def coverage(*specs):
    arguments = ("--llvm-bin", llvm_folder("bindir"), *specs)
    return json.loads(ptxspec("coverage", "--json", *arguments).stdout)


def test_every_intrinsic_of_llvm_22_has_an_equal_record():
    enums = (llvm_folder("includedir") / "llvm/IR/IntrinsicsNVPTX.h").read_text()
    shipped = set(re.findall(r"// (llvm\.nvvm\.[\w.]+)", enums))
    assert len(shipped) == 2569
    assert {name for family in coverage(SPECS)["families"] for name in family["equal"]} == shipped


def test_no_instruction_of_the_ptx_manual_is_missing_through_9_2():
    counts = manual_index.count_variants(variants(SPECS))
    titles = {chapter.title for chapter in manual_index.THROUGH_9_2}
    assert [entry for entry, count in counts.items() if entry[0] in titles and not count] == []


def test_records_are_compared_field_by_field(tmp_path):
    spec = write_spec(
        tmp_path,
        """
        form level {
          syntax    membar.<level>;
          for       level in { .cta, .gl, .sys };
          effects   fence;
          intrinsic { builtin if level != .gl; record "other" if level == .sys; }
        }
        form wait {
          syntax    griddepcontrol.<what> d, a;
          for       what in { .wait, .launch_dependents };
          result    d: b32;
          operand   a: b64;
          effects   fence;
          intrinsic "griddepcontrol.wait" if what == .wait { properties IntrCold; }
        }
        """,
    )
    report = coverage(spec)
    family = report["families"][0]
    assert (report["equal"], report["total"]) == (1, 2569)
    assert family["equal"] == ["llvm.nvvm.membar.cta"]
    found = {
        field: [(row["name"].removeprefix("llvm.nvvm."), row["ours"], row["llvm"]) for row in rows]
        for field, rows in family["differences"].items()
    }
    assert found == {
        "builtin": [
            ("membar.gl", "none", "__nvvm_membar_gl"),
            ("membar.sys", "__nvvm_other", "__nvvm_membar_sys"),
        ],
        "record": [("membar.sys", "int_nvvm_other", "int_nvvm_membar_sys")],
        "results": [("griddepcontrol.wait", "i32", "none")],
        "parameters": [("griddepcontrol.wait", "i64", "none")],
        "properties": [("griddepcontrol.wait", "IntrCold", "IntrHasSideEffects, IntrNoMem")],
    }
    text = one_line(ptxspec("coverage", "--llvm-bin", llvm_folder("bindir"), spec).stdout)
    assert "| sample | 5 | 4 | 1 | 1 | 0 |" in text
    assert "Equal records: 1 of LLVM 22's 2569 NVVM intrinsics." in text
    assert (
        "The field `builtin` differs in 2 intrinsics:"
        " - sample, where only LLVM has one: `membar.gl`"
        " - sample, where LLVM names it otherwise: `membar.sys`"
    ) in text
    assert "the spec has `i64`, and LLVM has none: `griddepcontrol.wait`" in text


def test_unbound_intrinsics_go_to_the_nearest_family(tmp_path):
    def spec(name, syntax, binding):
        text = f"form {name} {{ syntax {syntax}; requires sm_90; effects fence; {binding} }}"
        return write_spec(tmp_path, text, name)

    spec("bars", "membar.gl", 'intrinsic; intrinsic "membar.new";')
    spec("down", "setmaxnreg.dec", "")
    spec("up", "setmaxnreg.inc", "")
    families = coverage(tmp_path)["families"]
    expected = {
        "name": "bars",
        "variants": 1,
        "both": ["llvm.nvvm.membar.gl"],
        "only_llvm": ["llvm.nvvm.membar.cta", "llvm.nvvm.membar.sys"],
        "only_ours": ["llvm.nvvm.membar.new"],
    }
    assert {field: families[0][field] for field in expected} == expected
    assert [family["only_llvm"] for family in families[1:]] == [
        ["llvm.nvvm.setmaxnreg.dec.sync.aligned.u32"],
        ["llvm.nvvm.setmaxnreg.inc.sync.aligned.u32"],
    ]


def test_no_llvm_is_an_error():
    result = ptxspec("coverage", status=2, env={"PATH": "/nonexistent"})
    assert diagnostic_names(result) == ["tool-missing"]
    assert result.stdout == ""


@pytest.mark.parametrize("page", refresh_pages.PAGES, ids=lambda page: page.name)
def test_page_is_current(page):
    llvm_folder("bindir")
    assert page.read_text("utf-8") == refresh_pages.current_text(page), "run tests/refresh_pages.py"
