"""What `generate` does to a folder, also when things go wrong."""

import os
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from support import (
    PROGRAM,
    diagnostic_names,
    generate,
    ptxspec,
    read_tree,
    regenerate,
    run,
    write_spec,
)

OLD = "form a { syntax op.a; effects fence; intrinsic; }\n"
NEW = "form b { syntax op.b; effects fence; intrinsic; }\n"


def large_spec(folder, word):
    forms = (
        f"form f{n} {{ syntax {word}.f{n}.<v>; for v in 1..8; effects fence; intrinsic; }}\n"
        for n in range(100)
    )
    return write_spec(folder / word, "".join(forms))


@pytest.fixture
def out(tmp_path):
    return generate(tmp_path, write_spec(tmp_path, OLD))


def test_each_output_names_its_spec_and_no_local_path(out):
    files = read_tree(out)
    tests = [path for path in files if path.startswith("test/sample/") and path.endswith(".ll")]
    assert tests and "test/lit.cfg.py" in files
    for path in [
        "td/sample.intrinsics.td",
        "td/sample.isel.td",
        "include/ptx/sample.h",
        "include/ptx/table/sample.h",
        "docs/sample.rst",
        *tests,
    ]:
        assert b"from sample.ptxspec" in files[path].splitlines()[0]
    assert not any(str(out.parent).encode() in text for text in files.values())


def test_only_a_changed_file_is_replaced(out):
    before = {path: path.stat().st_ino for path in out.rglob("*")}
    regenerate(
        out, OLD.replace("intrinsic;", "intrinsic { builtin; }"), "--emit", "intrinsics,isel"
    )
    changed = [path.name for path, inode in before.items() if path.stat().st_ino != inode]
    assert changed == ["sample.intrinsics.td"]


def test_nothing_is_written_after_an_error(out):
    before = read_tree(out)
    regenerate(out, NEW + "form c { }", status=1)
    assert read_tree(out) == before


def test_only_the_leftovers_of_the_given_specs_are_removed(out, tmp_path):
    generate(tmp_path, write_spec(tmp_path, NEW.replace("op.b", "other"), "other"))
    (old_test,) = (out / "test/sample").iterdir()
    keep = [out / "test/sample/mine.ll", out / "include/ptx/backup.h", out / "td/sample.isel.td~"]
    keep[0].write_text("; mine\n")
    shutil.copy(out / "include/ptx/sample.h", keep[1])
    shutil.copy(out / "td/sample.isel.td", keep[2])
    regenerate(out, NEW, "--emit", "docs")
    assert old_test.exists()
    regenerate(out, NEW)
    assert not old_test.exists()
    regenerate(out, "// No forms any more.")
    assert sorted(path for path in out.rglob("*") if "sample" in path.name) == sorted(
        [out / "test/sample", keep[2]]
    )
    assert all(path.exists() for path in [*keep, out / "td/other.isel.td"])


@pytest.mark.parametrize("obstacle", ["text", "empty", "folder", "link"])
def test_a_foreign_file_stops_the_whole_run(out, tmp_path, obstacle):
    path = out / "docs/sample.rst"
    path.rename(tmp_path / "elsewhere.rst")
    if obstacle == "folder":
        path.mkdir()
    elif obstacle == "link":
        path.symlink_to(tmp_path / "elsewhere.rst")
    else:
        path.write_text("Mine.\n" if obstacle == "text" else "")
    before = read_tree(out)
    assert diagnostic_names(regenerate(out, NEW, status=2)) == ["foreign-file"]
    assert read_tree(out) == before


def test_check_finds_stale_missing_and_leftover_files(out):
    assert regenerate(out, OLD, "--check").stderr == ""
    (out / "td/sample.isel.td").unlink()
    before = read_tree(out)
    result = regenerate(out, NEW, "--check", status=1)
    assert "stale-output" in diagnostic_names(result)
    stderr = result.stderr
    assert "td/sample.intrinsics.td' is stale" in stderr
    assert "td/sample.isel.td' is missing" in stderr
    assert ".ll' is left over" in stderr
    assert read_tree(out) == before


def test_the_depfile_names_every_file_read(tmp_path):
    write_spec(tmp_path / "a b", "set s { .x; }", "shared")
    write_spec(tmp_path, 'include "a b/shared.ptxspec"; include "sets.ptxspec";' + OLD)
    ptxspec("generate", "--depfile", "deps.d", "sample.ptxspec", cwd=tmp_path)
    assert (tmp_path / "deps.d").read_text().split("\n")[:3] == [
        "deps.d: \\",
        "  sample.ptxspec \\",
        "  a\\ b/shared.ptxspec",
    ]


def test_the_depfile_replaces_only_a_depfile(tmp_path):
    spec = write_spec(tmp_path, OLD)
    result = ptxspec("generate", "--depfile", spec, cwd=tmp_path, status=2)
    assert diagnostic_names(result) == ["foreign-file"]
    assert read_tree(tmp_path) == {"sample.ptxspec": OLD.encode()}
    for depfile in ("a b.d", tmp_path / "a b.d", "a b.d"):
        ptxspec("generate", "--depfile", depfile, spec, cwd=tmp_path)


def test_a_full_disk_leaves_the_old_files(out, tmp_path):
    def allow_small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    before = read_tree(out)
    spec = large_spec(tmp_path, "big")
    result = ptxspec("generate", "-o", out, spec, preexec_fn=allow_small_files_only, status=2)
    assert diagnostic_names(result) == ["unwritable-file"]
    assert read_tree(out) == before
    generate(tmp_path, spec)
    generate(tmp_path, "--check", spec)


def test_a_read_only_folder_leaves_the_old_files():
    # Root may write anywhere, and pytest's own folders are closed to others.
    user = {"user": 65534} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        command = [shutil.copy(PROGRAM, folder), "generate", "-o", folder / "out"]
        run(*command, write_spec(folder, OLD), **user)
        before = read_tree(folder / "out")
        (folder / "out/docs").chmod(0o555)
        result = run(*command, write_spec(folder, NEW), status=2, **user)
        assert "Permission denied" in result.stderr
        assert read_tree(folder / "out") == before
        (folder / "out/docs").chmod(0o755)


def test_a_closed_standard_error_does_not_stop_the_writing(out):
    reader, writer = os.pipe()
    os.close(reader)
    # The warning about the vanished name is what meets the closed pipe.
    spec = write_spec(out.parent, NEW)
    subprocess.run([PROGRAM, "generate", "-o", out, spec], stderr=writer, check=False)
    os.close(writer)
    regenerate(out, NEW, "--check")


def test_a_kill_leaves_whole_files_and_the_next_run_mends_the_folder(tmp_path):
    old, new = large_spec(tmp_path, "old"), large_spec(tmp_path, "new")
    wanted = read_tree(generate(tmp_path / "reference", new))
    for _ in range(50):
        out = generate(tmp_path, old)
        before = read_tree(out)
        process = subprocess.Popen([PROGRAM, "generate", "-o", out, new], stderr=subprocess.DEVNULL)
        while process.poll() is None and not any(name[0] == "." for name in os.listdir(out / "td")):
            time.sleep(0)
        process.kill()
        process.wait()
        if any(out.rglob(".ptxspec-partial-*")):
            break
    else:
        pytest.fail("the run was never caught while it wrote")
    for path, text in read_tree(out).items():
        assert ".ptxspec-partial-" in path or text in (before.get(path), wanted.get(path))
    assert read_tree(generate(tmp_path, new)) == wanted


def test_two_runs_at_once_leave_the_result_of_one(tmp_path):
    specs = [large_spec(tmp_path, word) for word in ("one", "two")]
    wanted = [read_tree(generate(spec.parent, spec)) for spec in specs]
    runs = [
        subprocess.Popen(
            [PROGRAM, "generate", "-o", tmp_path / "out", spec], stderr=subprocess.DEVNULL
        )
        for spec in specs * 2
    ]
    assert [process.wait() for process in runs] == [0] * 4
    assert read_tree(tmp_path / "out") in wanted
