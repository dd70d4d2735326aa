"""Patches of the real specs, on the real files of LLVM 21 and 22."""

import re
import shlex
import shutil
import sys

import pytest

from checkout import (
    ALL_INTRINSICS,
    DECLARATIONS,
    DOCS,
    LOWERING,
    MARKDOWN_DOCS,
    SELECTION,
    TESTS,
    VERIFIER_TESTS,
    Checkout,
    packaged_docs,
)
from standin import filter_index, filter_program
from support import (
    ROOT,
    SPECS,
    conda_ptxas,
    diagnostic_names,
    generate,
    llvm_tool,
    run,
)

GAINED_IN_22 = {
    f"llvm.nvvm.fence.{name}"
    for name in (
        "acquire.sync_restrict.space.cluster.scope.cluster",
        "release.sync_restrict.space.cta.scope.cluster",
        "mbarrier_init.release.cluster",
        "proxy.async_generic.acquire.sync_restrict.space.cluster.scope.cluster",
        "proxy.async_generic.release.sync_restrict.space.cta.scope.cluster",
        "proxy.alias",
        "proxy.async",
        "proxy.async.global",
        "proxy.async.shared_cluster",
        "proxy.async.shared_cta",
    )
}

FAMILIES = {
    "tensormap.cp_fenceproxy": "llvm.nvvm.tensormap.cp_fenceproxy.*",
    "st.async": "llvm.nvvm.st.async*",
    "red.async": "llvm.nvvm.red.async*",
    "cp.reduce.async.bulk": "llvm.nvvm.cp.reduce.async.bulk*",
    "multimem": "llvm.nvvm.multimem.*",
}


def test_patching_the_fences_into_21_gives_the_records_of_22(tmp_path):
    old, new = Checkout(tmp_path / "21", "21", builds=True), Checkout(tmp_path / "22")
    before = old.records()
    old.apply("--only", "llvm.nvvm.fence.*")
    after, shipped = old.records(), new.records()
    assert set(after) - set(before) == GAINED_IN_22
    assert after == before | {name: shipped[name] for name in GAINED_IN_22}
    matcher = old.backend_tblgen("-gen-dag-isel")
    assert all(f"Dst: ({shipped[name]['record'].upper()})" in matcher for name in GAINED_IN_22)

    text = old.read(DECLARATIONS)
    fences = text[text.index("// Membar") : text.index("// Async Copy")]
    assert "mbarrier_init" in fences
    assert old.patch("--only", "llvm.nvvm.fence.*").stdout == ""
    assert new.patch("--only", "llvm.nvvm.fence.*").stdout == ""


def patch_each_family(folder, release, families):
    """Applies one patch per family to a new tree. Returns the tree, and what each one changed."""
    tree = Checkout(folder / "tree", release, builds=True)
    changes = {}
    for family in families:
        result = tree.apply("--only", FAMILIES[family])
        assert set(diagnostic_names(result)) <= {"large-patch"}
        assert "ptxspec" not in result.stdout.lower()
        changes[family] = tree.changed()
    return tree, changes


@pytest.fixture(scope="module")
def patched(tmp_path_factory):
    return patch_each_family(tmp_path_factory.mktemp("families"), "22", FAMILIES)


def check_parts(tree, changes):
    for family, changed in changes.items():
        edited = {DECLARATIONS, SELECTION, MARKDOWN_DOCS if tree.release == "main" else DOCS}
        edited |= {LOWERING} if family in ("st.async", "multimem") else set()
        assert {path for path in changed if changed[path] == "M"} == edited
        tests = [path for path in changed if changed[path] == "A"]
        assert tests and all(family in tree.read(path) for path in tests)
        assert all(path.startswith((TESTS, VERIFIER_TESTS)) for path in tests)
    assert tree.patch("--only", ",".join(FAMILIES[family] for family in changes)).stdout == ""


def test_each_patch_has_its_parts_and_none_is_left_to_add(patched):
    check_parts(*patched)


@pytest.mark.parametrize("release", ["23", "main"])
def test_the_patches_suit_later_trees(tmp_path, release):
    tree, changes = patch_each_family(
        tmp_path, release, [each for each in FAMILIES if each != "st.async"]
    )
    check_parts(tree, changes)
    runs = tree.git("grep", "-h", "RUN:", "--", TESTS)
    assert ("-target-abi=shortptr" in runs) == (release == "main")
    assert ("--nvptx-short-ptr" in runs) == (release == "23")


def test_the_patched_tree_passes_tblgen(patched):
    tree, _ = patched
    tables = tree.tblgen("-gen-intrinsic-impl", tree.root / ALL_INTRINSICS)
    matcher = tree.backend_tblgen("-gen-dag-isel")
    writer = tree.backend_tblgen("-gen-asm-writer")
    for family in FAMILIES:
        assert f'"llvm.nvvm.{family}' in tables
        assert f"NVPTX::INT_NVVM_{family.replace('.', '_').upper()}" in matcher
        assert f'"{family}.' in writer


def sphinx_warnings(folder, page):
    folder.mkdir()
    (folder / "conf.py").write_text("html_theme = 'basic'\n")
    shutil.copyfile(page, folder / "index.rst")
    build = run(
        sys.executable, "-m", "sphinx", "-q", "-N", "-n", "-b", "html", folder, folder / "html"
    )
    return sorted(re.sub(r"^.*index\.rst:\d+: ", "", line) for line in build.stderr.splitlines())


def test_the_patched_guide_has_no_new_warning_or_finding(patched, tmp_path):
    tree, _ = patched
    after = sphinx_warnings(tmp_path / "after", tree.root / DOCS)
    assert after == sphinx_warnings(tmp_path / "before", packaged_docs())
    html = (tmp_path / "after/html/index.html").read_text()
    headings = re.sub("<.*?>", "", "".join(re.findall("<h4>.*?</h4>", html)))
    assert all(f"llvm.nvvm.{family}" in headings for family in FAMILIES)
    findings = tree.command("audit", status=1).stdout
    assert not any(family in findings for family in FAMILIES)


def declare_callees(suite, generated):
    """Adds the declarations that a patch's tests leave out, since LLVM 22 cannot infer them."""
    text = "".join(test.read_text() for test in generated.rglob("*.ll"))
    lines = {
        match[1]: match[0] for match in re.finditer(r"(?m)^declare [^@]*(@[\w.]+)\(.*\n", text)
    }
    for test in suite.iterdir():
        callees = sorted(set(re.findall(r"@llvm\.[\w.]+", test.read_text())))
        test.write_text(test.read_text() + "".join(lines[callee] for callee in callees))


def test_the_patches_tests_pass_through_the_filter(patched, tmp_path):
    tree, _ = patched
    suite = shutil.copytree(tree.root / TESTS, tmp_path / "suite")
    count = len(list(suite.iterdir()))
    names = ("fence", "st_async", "red_async", "cp_reduce_async_bulk", "multimem")
    out = generate(tmp_path, "--emit", "tests", *(SPECS / f"{name}.ptxspec" for name in names))
    declare_callees(suite, out / "test")
    shutil.copy(out / "test/lit.cfg.py", suite)
    parameters = {
        "filter": filter_program(),
        "index": filter_index(tmp_path, tree.backend_tblgen("--dump-json")),
        "llvm_bin": tree.bin,
        "ptxas": conda_ptxas(),
    }
    flags = (f"-D{name}={value}" for name, value in parameters.items())
    report = run(llvm_tool("lit"), "-sv", suite, *flags).stdout
    assert f"Passed on llc: 0; through the filter: {count}\n" in report
    assert f"ptxas lines that ran: {count} of {count}\n" in report


def test_the_guide_shows_the_commit_that_its_commands_make(tmp_path):
    guide = (ROOT / "docs/upstreaming.md").read_text()
    tree = Checkout(tmp_path / "tree")
    arguments = re.search(r"\$ ptxspec patch --tree \S+ (.*) >", guide)[1]
    tree.git("am", "-k", input=tree.patch(*shlex.split(arguments)).stdout)
    shown = re.search(r"```text\n(.*?)```", guide, re.S)[1]
    assert tree.git("show", "--format=%s", "--name-only") == shown
    text = tree.read(DECLARATIONS)
    assert text.index("// Membar") < text.index("cp_fenceproxy") < text.index("// Async Copy")
