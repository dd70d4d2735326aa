"""`generate` removes and replaces only the files that it wrote, and never a user's copy of one."""

import re
import shutil

import pytest

from support import INPUTS, diagnostic_names, generate, read_tree, regenerate, write_spec

ALL = ("--emit", "intrinsics,isel,header,table,docs,tests,upgrade,mlir")
OLD = 'form a { syntax op.a; effects fence; intrinsic "op.a" { builtin; renamed "was"; } }\n'
NEW = "form b { syntax op.b; effects fence; intrinsic; }\n"
NO_FORMS = "// No forms any more.\n"
# The first release did not record a test's path in its banner. This folder has such an output.
RELEASED = INPUTS / "unnamed-tests"
each_next_spec = pytest.mark.parametrize(
    "text",
    [NEW, NO_FORMS, (RELEASED / "sample.ptxspec").read_text()],
    ids=["another form", "no forms", "unchanged"],
)


def removed(result, out):
    pattern = rf"note: removed '{re.escape(str(out))}/(.*)', which .* \[removed-output\]"
    return set(re.findall(pattern, result.stderr))


def copy(out, source, target):
    (out / target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(out / source, out / target)
    return target


def copy_everywhere(out):
    """Copies each output under other names and into other folders."""
    originals = read_tree(out)
    copies = set()
    for path in originals:
        folder, name = path.rsplit("/", 1)
        stem, ending = name.split(".", 1)
        for target in [
            f"{folder}/my-own.{ending}",
            f"{folder}/my-{name}",
            f"{folder}/{stem}.old.{ending}",
            f"{folder}/{stem}-2.{ending}",
            f"{folder}/{stem}-7.{ending}",
            f"{folder}/{name}.orig",
            f"{folder}/backup/{name}",
            f"{folder}/sample/{name}",
            f"test/{name}",
            f"test/backup/{name}",
            f"upgrade/old/{name}",
        ]:
            if target not in originals:
                copies.add(copy(out, path, target))
    return copies


@pytest.fixture
def out(tmp_path):
    return generate(tmp_path, *ALL, write_spec(tmp_path, OLD))


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(RELEASED / "out", tmp_path / "out")


def test_every_leftover_is_removed_with_a_note_and_every_copy_stays(out):
    own = {path for path in read_tree(out) if "sample" in path}
    copy_everywhere(out)
    copy(out, "docs/sample.rst", "docs/sample.md")
    (out / "td/.ptxspec-partial-notes").write_text("Mine.\n")
    before = read_tree(out)
    assert regenerate(out, OLD, *ALL, "--check").stderr == ""
    assert regenerate(out, OLD, *ALL).stderr == ""
    assert removed(regenerate(out, NO_FORMS, *ALL), out) == own
    assert read_tree(out) == {path: text for path, text in before.items() if path not in own}


def test_only_the_kinds_and_specs_of_the_run_are_removed(out):
    assert removed(regenerate(out, NEW, *ALL, name="renamed"), out) == set()
    result = regenerate(out, NO_FORMS, "--emit", "isel,header")
    assert removed(result, out) == {"td/sample.isel.td", "include/ptx/sample.h"}


def test_the_docs_for_another_llvm_are_a_leftover(out):
    result = regenerate(out, OLD, "--emit", "docs", "--llvm", "main")
    assert removed(result, out) == {"docs/sample.rst"}
    assert removed(regenerate(out, OLD, "--emit", "docs"), out) == {"docs/sample.md"}


def test_leftovers_are_removed_from_a_folder_that_was_moved(out):
    (test,) = (out / "test/sample").iterdir()
    moved = out.rename(out.with_name("moved"))
    assert f"test/sample/{test.name}" in removed(regenerate(moved, NEW), moved)


@pytest.mark.parametrize("kind", ["header", "test"])
def test_a_copy_is_not_overwritten(out, tmp_path, kind):
    if kind == "header":
        name = "mine"
        copy(out, "include/ptx/sample.h", "include/ptx/mine.h")
    else:
        name = "sample"
        (test,) = (out / "test/sample").iterdir()
        copy(out, test, test.with_name(test.name.replace("op-a", "op-b")))
    before = read_tree(out)
    assert diagnostic_names(regenerate(out, NEW, name=name, status=2)) == ["foreign-file"]
    assert read_tree(out) == before


def test_a_file_with_an_edited_banner_is_kept(out):
    header = out / "include/ptx/sample.h"
    header.write_text(header.read_text().replace("Do not edit.", "Do not edit. Now mine.", 1))
    regenerate(out, NO_FORMS)
    assert header.exists()


@each_next_spec
def test_a_folder_of_the_first_release_regenerates_cleanly(released, tmp_path, text):
    regenerate(released, text)
    fresh = generate(tmp_path / "fresh", tmp_path / "sample.ptxspec")
    assert read_tree(released) == read_tree(fresh)


@each_next_spec
def test_copies_in_a_folder_of_the_first_release_stay(released, text):
    copies = copy_everywhere(released)
    before = read_tree(released)
    for each in (text, text, NEW):
        regenerate(released, each)
        after = read_tree(released)
        assert {path for path in copies if after.get(path) != before[path]} == set()
    assert "test/sample/op-single-sm90-ptx80.ll" not in after


def test_a_shortened_copy_of_a_released_test_stays(released):
    original = released / "test/sample/levels-sm80-ptx70.ll"
    start, _, second = original.read_text().split("\ndefine ")
    mine = original.with_name("mine-sm80-ptx70.ll")
    mine.write_text(f"{start}\ndefine {second}")
    regenerate(released, NEW)
    assert mine.exists() and not original.exists()


def test_a_numbered_copy_of_a_released_test_with_its_function_renamed_stays(released):
    original = released / "test/sample/op-single-sm90-ptx80.ll"
    mine = original.with_name("op-single-sm90-ptx80-2.ll")
    mine.write_text(original.read_text().replace("test_op", "test_my"))
    regenerate(released, NEW)
    assert mine.exists() and not original.exists()
