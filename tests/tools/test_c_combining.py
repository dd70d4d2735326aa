"""Headers from different runs of ptxspec work together or give an error, in any order."""

from itertools import permutations

import pytest

from c_support import KERNEL, STRICT, clang
from planting import replaced
from support import INPUTS, SPECS, generate, run, tool, write_spec

# What the first release wrote for a spec `old` with one form, `fence.proxy.async`.
FIRST_RELEASE = INPUTS / "released" / "headers" / "include" / "ptx"
# An edit that appends a target to the first set of targets.ptxspec.
NEW_TARGET = ("targets", "\n}\n", "\n  .sm_130 sm = 130 requires ptx 9.2;\n}\n")


def form(mnemonic, rest="requires ptx 8.0 and sm_90;"):
    return f"form f {{ syntax {mnemonic}; {rest} effects fence; }}"


def headers(folder, name, text, edit=None):
    """The folder of one run's headers. `edit` changes a built-in file: (stem, old, new)."""
    specs = [write_spec(folder, text, name)]
    if edit:
        stem, old, new = edit
        edited = replaced((SPECS / f"{stem}.ptxspec").read_text(), old, new)
        specs.append(write_spec(folder, edited, stem))
    return generate(folder, "--emit", "header,table", *specs) / "include" / "ptx"


def sources(folder, paths, text):
    """For each order of the headers, writes a source that includes them before the text."""
    for order in permutations(paths):
        source = folder / "use.c"
        source.write_text("".join(f'#include "{path}"\n' for path in order) + text)
        yield source


def host_build(source, status=0):
    return run(
        tool("gcc"), "-std=c99", *STRICT, source, "-o", source.with_suffix(""), status=status
    )


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    return headers(tmp_path_factory.mktemp("stock"), "stock", form("fence.proxy.alias"))


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    text = form("griddepcontrol.wait") + "form g { syntax brkpt; requires sm_130; effects fence; }"
    return headers(tmp_path_factory.mktemp("edited"), "edited", text, NEW_TARGET)


def test_each_table_answers_from_its_own_targets(tmp_path, stock, edited):
    tables = [stock / "table/stock.h", edited / "table/edited.h", FIRST_RELEASE / "table/old.h"]
    text = r"""
        #include <stdio.h>
        int main(void) {
          printf("%d %d %d", ptxspec_lowest_ptx(ptxspec_stock_variants, "sm_130"),
                 ptxspec_lowest_ptx(ptxspec_edited_variants, "sm_130"),
                 ptxspec_is_available(ptxspec_old_variants, "sm_90", 80));
          return 0;
        }
    """
    for source in sources(tmp_path, tables, text):
        host_build(source)
        assert run(source.with_suffix("")).stdout == "0 92 1"


def test_device_headers_combine(tmp_path, stock, edited):
    calls = "ptx_fence_proxy_alias(); ptx_griddepcontrol_wait(); ptx_fence_proxy_async();"
    text = f"""{KERNEL}KERNEL k(void) {{ {calls} }}
        #if PTXSPEC_SM_130 || !PTXSPEC_SM_100F
        #error wrong target
        #endif
    """
    paths = [stock / "stock.h", edited / "edited.h", FIRST_RELEASE / "old.h"]
    for source in sources(tmp_path, paths, text):
        assert clang(tmp_path, source, target="sm_103a").stdout.count("fence.proxy") == 2


def test_a_header_is_refused_once_a_later_run_drops_its_target(tmp_path):
    folder = headers(tmp_path, "edited", form("brkpt", "requires sm_130;"), NEW_TARGET)
    [source] = sources(tmp_path, [folder / "edited.h"], "int x;\n")
    clang(tmp_path, source)
    assert headers(tmp_path, "stock", form("membar.gl")) == folder
    assert "a run that lacked a target" in clang(tmp_path, source, status=1).stderr


def test_runs_that_disagree_on_a_family_conflict_only_on_that_target(tmp_path, stock):
    edit = ("targets", '"a" families = "sm_100f sm_103f"', '"a" families = "sm_103f"')
    other = headers(tmp_path, "other", form("membar.gl"), edit)
    for source in sources(tmp_path, [stock / "stock.h", other / "other.h"], "int x;\n"):
        clang(tmp_path, source, target="sm_100a")
        errors = clang(tmp_path, source, target="sm_103a", status=1).stderr
        assert "disagree on whether this target is in sm_100f" in errors


def test_runs_with_different_state_spaces_conflict(tmp_path, stock):
    edit = ("prelude", "addrspace = 4 ", "addrspace = 44 ")
    other = headers(tmp_path, "other", form("membar.gl"), edit)
    for source in sources(tmp_path, [stock / "stock.h", other / "other.h"], ""):
        assert "a different support/device.h" in clang(tmp_path, source, status=1).stderr


@pytest.mark.parametrize("kind", ["", "table/"])
def test_two_specs_of_one_name_conflict_unless_they_are_equal(tmp_path, stock, kind):
    def build(paths, status):
        return [
            clang(tmp_path, source, status=status).stderr
            if kind == ""
            else host_build(source, status).stderr
            for source in sources(tmp_path, paths, "int main(void) { return 0; }\n")
        ]

    same = headers(tmp_path / "same", "stock", form("fence.proxy.alias"))
    build([stock / f"{kind}stock.h", same / f"{kind}stock.h"], 0)
    later = headers(tmp_path / "later", "stock", form("fence.proxy.alias", "requires sm_100;"))
    for errors in build([stock / f"{kind}stock.h", later / f"{kind}stock.h"], 1):
        assert "another run of ptxspec wrote a different" in errors
    old = headers(tmp_path / "old", "old", form("fence.proxy.async", "requires sm_100;"))
    build([FIRST_RELEASE / f"{kind}old.h", old / f"{kind}old.h"], 1)


def test_a_table_with_withdrawals_must_come_before_one_of_the_first_release(tmp_path):
    new = headers(tmp_path, "new", form("membar.gl", "withdrawn ptx 6.4 and sm_70;"))
    text = 'int main(void) { return ptxspec_is_available(ptxspec_new_variants, "sm_70", 64); }\n'
    orders = sources(tmp_path, [new / "table/new.h", FIRST_RELEASE / "table/old.h"], text)
    host_build(next(orders))
    run(tmp_path / "use")
    assert "include this table before" in host_build(next(orders), status=1).stderr
