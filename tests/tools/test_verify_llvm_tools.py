"""The `llvm` check of verify with an LLVM that is broken, missing or built by the user."""

import os

from planting import verify
from support import diagnostic_names, llvm_folder, llvm_tool, ptxspec, write_script, write_spec


def llvm_with(folder, name, script):
    """Links LLVM 22's programs into a folder. One of them runs a script before any real work."""
    folder.mkdir()
    for program in llvm_folder("bindir").iterdir():
        if program.name != name:
            (folder / program.name).symlink_to(program)
    real = llvm_tool(name)
    queries = f'case "$*" in *--version*|*=help*) exec {real} "$@";; esac'
    write_script(folder / name, f'{queries}\n{script}\nexec {real} "$@"')
    return folder


ALIAS = """
    form alias {
      syntax fence.proxy.alias;  requires ptx 7.5 and sm_70;  effects fence;  intrinsic;
    }
"""
RESTRICTED = """
    form restricted {
      syntax    fence.mbarrier_init.release.cluster;
      requires  ptx 8.0 and sm_90;
      effects   fence;
      intrinsic;
    }
"""


def test_an_llc_that_cannot_load_a_plugin_still_proves_the_edges(tmp_path):
    script = 'case "$*" in *-load=*) touch "$0.asked"; exit 1;; esac'
    llvm = llvm_with(tmp_path / "bin", "llc", script)
    spec = write_spec(tmp_path, ALIAS + RESTRICTED)
    options = ("--with", "llvm", "--strict", "--llvm-bin", llvm)
    edges = verify(*options, spec).row("llvm", "edges")
    assert (llvm / "llc.asked").exists()
    assert edges["proven"] > 4 and edges["failed"] == 0


def test_a_silent_crash_of_llc_is_not_taken_for_a_refusal(tmp_path):
    llvm = llvm_with(tmp_path / "bin", "llc", 'case "$*" in *sm_62*) kill -SEGV $$;; esac')
    spec = write_spec(tmp_path, ALIAS)
    verdict = verify("--with", "llvm", "--llvm-bin", llvm, spec, status=2)
    assert "crashed" in verdict.stderr and "sm_62" in verdict.stderr
    assert verdict.row("llvm", "edges")["proven"] == 0
    assert verdict.row("llvm", "llc")["proven"] == 0


def test_the_users_lit_variables_leave_no_test_out(tmp_path):
    environment = os.environ | {"LIT_FILTER_OUT": "alias", "LIT_FILTER": "other"}
    verdict = verify("--with", "llvm", write_spec(tmp_path, ALIAS), env=environment)
    assert verdict.row("llvm", "llc")["proven"] == 1


def test_a_lit_that_reports_no_test_is_an_error(tmp_path):
    llvm = llvm_with(tmp_path / "bin", "lit", """echo '{"tests": []}' > "$2"; exit""")
    verdict = verify("--with", "llvm", "--llvm-bin", llvm, write_spec(tmp_path, ALIAS), status=2)
    verdict.expect("tool-failed", "lit", "left out")


def test_outputs_that_are_not_there_are_named(tmp_path):
    spec = write_spec(tmp_path, ALIAS)
    verdict = verify("--with", "llvm,docs", "--from", tmp_path, spec, status=2)
    assert {fault["name"] for fault in verdict.faults()} == {"missing-file"}
    for name in ("sample.intrinsics.td", "sample.rst", "sm70-ptx75.ll"):
        verdict.expect("missing-file", name)


def test_a_missing_llvm_is_an_error(tmp_path):
    spec = write_spec(tmp_path, ALIAS)
    result = ptxspec("verify", "--with", "llvm", spec, status=2, env={"PATH": "/nonexistent"})
    assert set(diagnostic_names(result)) == {"tool-missing"}


def test_a_build_tree_may_have_what_is_proposed(tmp_path):
    """LLVM 22 stands for a build with the patch applied."""
    bin_folder = tmp_path / "build/bin"
    bin_folder.mkdir(parents=True)
    for program in llvm_tool("llvm-tblgen").resolve().parent.iterdir():
        (bin_folder / program.name).symlink_to(program)
    (tmp_path / "build/include").symlink_to(llvm_folder("includedir"))
    spec = write_spec(
        tmp_path,
        "form f { syntax membar.cta; effects fence; intrinsic { builtin; proposed; } }",
    )
    arguments = ("--with", "llvm", "--llvm-bin", bin_folder, spec)
    assert verify(*arguments, status=1).row("llvm", "records")["failed"] == 1
    (tmp_path / "build/CMakeCache.txt").touch()
    assert verify(*arguments).row("llvm", "records")["proven"] == 1
