"""`ptxspec patch` on small trees: what it adds, where, and what it refuses."""

import re
import subprocess

import pytest

from checkout import (
    BUILTINS,
    DECLARATIONS,
    DOCS,
    GIT_ENVIRONMENT,
    MARKDOWN_DOCS,
    SELECTION,
    TESTS,
    UPGRADE,
    Checkout,
)
from patching import NEW_FENCE, UPSTREAM, form, in_order, spec
from support import PROGRAM, diagnostic_names, first_on_path, ptxspec, tool, write_script


@pytest.fixture
def tree(tmp_path):
    return Checkout(tmp_path / "tree", intrinsics=UPSTREAM)


def test_each_text_stands_beside_its_family_and_a_second_run_is_empty(tree, tmp_path):
    sample = spec(tmp_path, NEW_FENCE)
    result = tree.apply(sample)
    assert result.stderr == ""
    assert "ptxspec" not in result.stdout.lower()
    changed = tree.changed()
    assert [path for path, kind in changed.items() if kind == "M"] == [
        DOCS,
        DECLARATIONS,
        SELECTION,
    ]
    assert all(path.startswith(f"{TESTS}/fence-fresh") for path in changed if changed[path] == "A")
    assert not re.search(r"^-(?!-- )", result.stdout, re.M), "the patch removes a line"
    record = "int_nvvm_fence_fresh"
    assert in_order(tree.read(DECLARATIONS), "} // fences\n\n", record, "\n\n// Others")
    assert in_order(tree.read(SELECTION), "} // hasSideEffects\n\n", record, "\n\n// Copies")
    assert in_order(
        tree.read(DOCS),
        "fence.proxy.tensormap_generic.acquire.sys",
        "llvm.nvvm.fence.fresh",
        "\n\nAddress Space Intrinsics\n",
    )
    again = tree.patch(sample)
    assert again.stdout == "" and diagnostic_names(again) == ["empty-patch"]


def test_text_goes_beside_intrinsics_of_its_spec_rather_than_a_similar_name(tree, tmp_path):
    mates = form("mates", "membar.<scope>", "for scope in {.cta, .sys}; intrinsic;")
    stray = form("stray", "old_style", 'intrinsic "old_style";')
    tree.apply(spec(tmp_path, mates, stray, form("new", "exit.fresh")))
    assert in_order(tree.read(DECLARATIONS), "} // fences", "nvvm_exit_fresh", "// Others")
    assert in_order(tree.read(SELECTION), '"membar."', "nvvm_exit_fresh", "let hasSideEffects")


def test_new_families_go_last_and_share_new_sections(tree, tmp_path):
    for name, section in (("a", "Widgets"), ("b", "Gadgets"), ("c", "Widgets")):
        spec(tmp_path / "specs", form(name, f"novel.{name}"), section=section, name=name)
    tree.apply(tmp_path / "specs")
    assert in_order(tree.read(DECLARATIONS), "old_style", "novel_a", "novel_b", "novel_c")
    assert in_order(tree.read(SELECTION), "STANDIN_EXIT", "novel_a", "novel_b", "novel_c")
    docs = tree.read(DOCS)
    assert docs.count("\nWidgets\n-------\n") == 1
    assert in_order(
        docs, "pm.event.mask", "Widgets", "novel.a", "novel.c", "Gadgets", "novel.b", "Other Intr"
    )


def test_selection_stands_below_the_helpers_that_it_uses(tree, tmp_path):
    helper = "class BasicNVPTXInst;\nclass NVPTXInst;\n"
    tree.replace(SELECTION, "// Others", helper + "// Others")
    tree.commit()
    tree.apply("--emit", "isel", spec(tmp_path, NEW_FENCE))
    assert in_order(tree.read(SELECTION), "class BasicNVPTXInst", "fence_fresh", "// Others")


def test_successive_patches_of_one_spec_do_not_collide(tree, tmp_path):
    sample = spec(tmp_path, form("new", "fence.fresh.<x>", "for x in {.a, .b, .c}; intrinsic;"))
    tree.apply("--only", "llvm.nvvm.fence.fresh.b", sample)
    first = tree.changed()
    assert "fresh.a" not in tree.git("show")
    tree.apply("--only", "*.a,*.c", sample)
    assert not [path for path in tree.changed() if path.startswith(TESTS) and path in first]
    assert {name for name in tree.records() if "fresh" in name} == {
        f"llvm.nvvm.fence.fresh.{x}" for x in "abc"
    }


@pytest.mark.parametrize(("kind", "path"), [("isel", SELECTION), ("docs", DOCS), ("tests", TESTS)])
def test_emit_limits_the_files_that_are_changed_and_needed(tree, tmp_path, kind, path):
    sample = spec(tmp_path, NEW_FENCE)
    for other in {SELECTION, DOCS, UPGRADE, BUILTINS} - {path}:
        tree.git("rm", "-q", other)
    tree.commit()
    tree.apply("--emit", kind, sample)
    assert all(changed.startswith(path) for changed in tree.changed())
    assert tree.patch("--emit", kind, sample).stdout == ""


def test_an_intrinsic_that_differs_is_left_alone(tree, tmp_path):
    other = form("other", "fence.sc.cluster x", "operand x: b32; intrinsic;")
    weaker = form("weaker", "exit")
    result = tree.apply(spec(tmp_path, other, weaker, NEW_FENCE))
    assert diagnostic_names(result) == ["tree-differs"] * 2
    assert "parameters: the spec has i32; the tree has none" in result.stderr
    assert "properties: the spec has IntrNoCallback; the tree has none" in result.stderr
    added = [line for line in result.stdout.splitlines() if line.startswith("+")]
    assert not [line for line in added if "sc.cluster" in line or "exit" in line]


def test_a_name_of_an_overloaded_intrinsic_is_not_taken_from_it(tree, tmp_path):
    both = form("new", "wide.<x>", "for x in {.i32, .more}; intrinsic;")
    result = tree.apply("--emit", "intrinsics", spec(tmp_path, both))
    assert diagnostic_names(result) == ["tree-differs"] and "wide.i32" in result.stderr
    assert [name for name in tree.records() if "wide." in name] == ["llvm.nvvm.wide.more"]


@pytest.mark.parametrize(
    ("path", "anchor"),
    [
        (DECLARATIONS, 'let TargetPrefix = "nvvm" in'),
        (DOCS, "NVPTX Intrinsics"),
        (UPGRADE, 'consume_front("nvvm.")'),
        (BUILTINS, "NVPTXBuiltin"),
        (SELECTION, None),
    ],
)
def test_a_missing_anchor_or_file_is_named_and_gives_no_patch(tree, tmp_path, path, anchor):
    sample = spec(tmp_path, form("new", "fence.fresh", 'intrinsic { builtin; renamed "stale"; }'))
    if anchor:
        other = 'let TargetPrefix="nvvm" in' if path == DECLARATIONS else "Elsewhere"
        tree.replace(path, anchor, other)
        result = tree.patch(sample, status=2)
        assert result.stdout == "" and diagnostic_names(result) == ["missing-anchor"]
        assert path in result.stderr and anchor in result.stderr
    (tree.root / path).unlink()
    result = tree.patch(sample, status=2)
    assert result.stdout == "" and diagnostic_names(result) == ["missing-file"]
    assert path in result.stderr
    assert ("the other kinds with --emit" in result.stderr) == (path != DECLARATIONS)


def test_a_record_that_the_tree_has_under_another_name_is_an_error(tree, tmp_path):
    result = tree.patch(spec(tmp_path, form("new", "old.style")), status=1)
    assert result.stdout == "" and diagnostic_names(result) == ["record-taken"]
    assert "llvm.nvvm.old_style" in result.stderr


def test_a_builtin_that_the_tree_gives_to_another_intrinsic_is_an_error(tree, tmp_path):
    holder = 'def int_nvvm_holder : ClangBuiltin<"__nvvm_wanted">, Intrinsic<[], []>;\n'
    opening = 'let TargetPrefix = "nvvm" in {\n'
    tree.replace(DECLARATIONS, opening, opening + holder)
    text = "form wanted { syntax wanted; effects fence; intrinsic { builtin; } }"
    result = tree.patch(spec(tmp_path, text), status=1)
    assert result.stdout == "" and diagnostic_names(result) == ["record-taken"]
    assert "__nvvm_wanted" in result.stderr and "llvm.nvvm.holder" in result.stderr


def test_a_version_that_the_release_lacks_draws_a_warning(tree, tmp_path):
    text = "form late { syntax late; requires ptx 9.2 and sm_90; effects fence; intrinsic; }"
    result = tree.patch(spec(tmp_path, text))
    assert diagnostic_names(result) == ["too-new"] and "int_nvvm_late" in result.stdout


@pytest.mark.parametrize(("length", "warnings"), [(15, []), (16, ["too-many-ties"])])
def test_too_many_tied_operands_draw_a_warning_and_a_note_in_the_docs(
    tree, tmp_path, length, warnings
):
    rest = f'inout d: b32[{length}]; intrinsic "fence.wide"(d...) -> (d...);'
    sample = spec(tmp_path, form("wide", "fence.wide d", rest))
    assert diagnostic_names(tree.patch(sample)) == warnings
    ptxspec("generate", "--emit", "docs", "-o", tmp_path / "out", sample)
    (page,) = (tmp_path / "out" / "docs").iterdir()
    assert ("can tie only the first 15 results" in page.read_text()) == bool(warnings)


def test_a_tree_that_tblgen_refuses_is_quoted(tree, tmp_path):
    tree.write(DECLARATIONS, tree.read(DECLARATIONS) + "def broken : NoSuchClass;\n")
    result = tree.patch(spec(tmp_path, NEW_FENCE), status=2)
    assert result.stdout == "" and "[tblgen-refused]" in result.stderr
    assert "NoSuchClass" in result.stderr and DECLARATIONS in result.stderr


def test_declarations_that_the_tree_cannot_take_give_no_patch(tree, tmp_path):
    tree.replace(DECLARATIONS, "llvm_global_ptr_ty", "renamed_ty")
    sample = spec(tmp_path, form("new", "fence.fresh [p]", "operand p: ptr(.global); intrinsic;"))
    result = tree.patch(sample, status=2)
    assert result.stdout == "" and "refuses the patched intrinsics" in result.stderr


def test_a_printer_that_the_tree_lacks_draws_a_warning(tree, tmp_path):
    block = 'operand n: imm b32; intrinsic { properties IntrNoCallback, ArgInfo(n, "printN"); }'
    result = tree.patch(spec(tmp_path, form("new", "fence.fresh n", block)))
    assert diagnostic_names(result) == ["printer-needed"]


def test_a_name_that_the_tree_upgrades_draws_a_warning(tree, tmp_path):
    tree.replace(UPGRADE, '"fence."', '"fence.fresh"')
    assert diagnostic_names(tree.patch(spec(tmp_path, NEW_FENCE))) == ["name-upgraded"]


def test_a_glob_that_matches_nothing_is_an_error(tree, tmp_path):
    result = tree.patch("--only", "fence.fre", spec(tmp_path, NEW_FENCE), status=1)
    assert result.stdout == "" and diagnostic_names(result) == ["no-match"]
    assert "'llvm.nvvm.fence.fre*'" in result.stderr
    result = tree.patch("--only", "a_form", spec(tmp_path, NEW_FENCE), status=1)
    assert "matches the names of intrinsics" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "name", "words"),
    [
        ([], "usage", "--tree must name"),
        (["--tree", "no/such/tree"], "missing-file", f"no/such/tree/{DECLARATIONS}"),
        (["--tree", ".", "--emit", "header"], "usage", "not 'header'"),
        (["--tree", ".", "--format", "zip"], "usage", "not 'zip'"),
        (["--tree", ".", "--author", "A <a@b>"], "usage", "--author needs --format am"),
        (
            ["--tree", ".", "--format", "am", "--author", "A <a@b>\nBcc: <c@d>"],
            "usage",
            "--author takes 'NAME <ADDRESS>'",
        ),
    ],
)
def test_a_wrong_flag_is_named(arguments, name, words):
    result = ptxspec("patch", *arguments, status=2)
    assert result.stdout == "" and diagnostic_names(result) == [name]
    assert words in result.stderr


def test_git_am_takes_the_mail(tree, tmp_path):
    rest = 'for x in {.a, .b}; intrinsic; see "https://example.org/manual";'
    sample = spec(tmp_path, form("new", "fence.fresh.global.<x>", rest))
    tree.git("am", "-k", input=tree.patch("--format", "am", sample).stdout)
    assert tree.git("log", "-1", "--format=%an <%ae>%n%B").strip().splitlines() == [
        "A Contributor <contributor@example.org>",
        "[NVPTX] Add fence.fresh intrinsics",
        "",
        "This adds the intrinsics:",
        "",
        "- llvm.nvvm.fence.fresh.global.a",
        "- llvm.nvvm.fence.fresh.global.b",
        "",
        "PTX ISA:",
        "https://example.org/manual",
    ]
    assert tree.patch("--format", "am", sample).stdout == ""


def test_the_mail_needs_an_author(tree, tmp_path):
    sample = spec(tmp_path, NEW_FENCE)
    tree.git("config", "--remove-section", "user")
    tree.git("config", "user.useConfigOnly", "true")
    nobody = {key: value for key, value in GIT_ENVIRONMENT.items() if "_AUTHOR_" not in key}
    result = tree.patch("--format", "am", sample, status=2, env=nobody)
    assert result.stdout == "" and diagnostic_names(result) == ["no-author"]
    mail = tree.patch("--format", "am", "--author", "Zoë <z@example.org>", sample).stdout
    assert "\nFrom: Zoë <z@example.org>\n" in mail


@pytest.mark.parametrize("mode", [[], ["--fork"], ["--format", "am"]])
def test_a_crlf_tree_keeps_its_line_ends(tmp_path, mode):
    sample = spec(tmp_path, form("new", "fence.fresh", 'intrinsic { builtin; renamed "stale"; }'))
    plain, crlf = (Checkout(tmp_path / name, intrinsics=UPSTREAM) for name in ("plain", "crlf"))
    plain.apply(*mode, sample)
    for path in (DECLARATIONS, SELECTION, DOCS, UPGRADE, BUILTINS):
        crlf.replace(path, "\n", "\r\n")
    crlf.commit()
    # The patch is passed as bytes, since `run` would lose its carriage returns.
    command = [PROGRAM, "patch", "--tree", crlf.root, *mode, sample]
    diff = subprocess.run(command, capture_output=True, check=True).stdout
    git = ["git", "am", "-k", "--keep-cr"] if "am" in mode else ["git", "apply"]
    subprocess.run(git, input=diff, cwd=crlf.root, env=GIT_ENVIRONMENT, check=True)
    for path in plain.changed():
        assert crlf.read(path) == plain.read(path).replace("\n", "\r\n")
    assert crlf.patch(*mode, sample).stdout == ""


def test_a_file_with_no_last_newline_can_be_patched(tree, tmp_path):
    tree.write(SELECTION, tree.read(SELECTION).rstrip())
    tree.commit()
    tree.apply("--emit", "isel", spec(tmp_path, form("new", "novel")))
    assert "[(int_nvvm_exit)]>;\n\n" in tree.read(SELECTION)


def test_awkward_names_and_text_stay_text(tree, tmp_path):
    doc = r'intrinsic; doc "*/ }] \" %s RUN: .. raw:: naïve 日本 trailing_ \\";'
    sample = spec(tmp_path, form("new", "novel", doc), section="A *b* c_", name="é a+b.c")
    tree.apply(sample)
    assert all(path.isascii() and " " not in path for path in tree.changed())
    tree.apply(spec(tmp_path, form("more", "novel.more"), section="A *b* c_"))
    assert len([line for line in tree.read(DOCS).splitlines() if line.startswith("A \\*b")]) == 1


@pytest.mark.parametrize(
    ("release", "predicate"),
    [("21", "hasPTX<83>"), ("22", "hasPTX<83>"), ("23", "hasPTX<83>"), ("main", "PTX83")],
)
def test_the_llvm_release_is_read_from_the_tree(tmp_path, release, predicate):
    tree = Checkout(tmp_path / "tree", release, UPSTREAM)
    assert predicate in tree.apply(spec(tmp_path, NEW_FENCE)).stdout
    family = form("family", "fence.family", "requires sm_100f; intrinsic;")
    result = tree.patch(spec(tmp_path, family), status=1 if release == "21" else 0)
    if release == "21":
        assert result.stdout == "" and diagnostic_names(result) == ["cannot-say"]
    else:
        assert ("SM100f" if release == "main" else "PTXWithFamilySMs") in result.stdout
    if release == "main":
        docs = tree.read(MARKDOWN_DOCS)
        assert in_order(docs, "### Not a heading", "fence.fresh", "\n\n(stand-in-label)=")
        assert "\n#### '`llvm.nvvm.fence.fresh`'\n" in docs


def test_the_llvm_flag_overrides_the_release_of_the_tree(tree, tmp_path):
    result = tree.patch("--llvm", "main", "--emit", "isel", spec(tmp_path, NEW_FENCE))
    assert "[PTX83, SM90]" in result.stdout


def test_diff_is_started_only_for_the_files_that_are_edited(tree, tmp_path):
    log = tmp_path / "calls"
    write_script(tmp_path / "diff", f'echo >> {log}\nexec {tool("diff")} "$@"')
    sample = spec(tmp_path, *(form(f"f{n}", f"fence.fresh{n}") for n in range(5)))
    diff = tree.patch(sample, env=first_on_path(tmp_path)).stdout
    assert diff.count("\nnew file mode") == 5
    assert len(log.read_text().splitlines()) == len([DOCS, DECLARATIONS, SELECTION])
