"""The packages, and a project that uses ptxspec through find_package or FetchContent."""

import shutil
import tarfile
import time

import pytest

from support import INPUTS, PROGRAM, ROOT, differences_from_out, read_tree, run, tool, write_spec


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run(tool("cpack"), "--config", PROGRAM.parent / "CPackConfig.cmake", "-B", folder)
    return folder


@pytest.fixture(scope="module")
def prefix(packages):
    (deb,) = packages.glob("*.deb")
    run(tool("dpkg-deb"), "--extract", deb, packages / "root")
    return packages / "root/usr"


def test_the_installed_program_needs_no_checkout(tmp_path, prefix):
    program = prefix / "bin/ptxspec"
    assert str(ROOT / "specs").encode() not in program.read_bytes()
    run(program, "generate", "-o", tmp_path / "all", cwd=tmp_path)
    assert differences_from_out(tmp_path / "all") == []
    assert read_tree(prefix / "include") == read_tree(tmp_path / "all/include")

    write_spec(tmp_path, 'include "sets.ptxspec"; form f { syntax op.<scope>; effects fence; }')
    run(program, "generate", "sample.ptxspec", cwd=tmp_path)
    assert "ptx_op_cluster" in (tmp_path / "out/include/ptx/sample.h").read_text()


def test_the_tarball_has_what_the_deb_has(packages, prefix):
    (tarball,) = packages.glob("*.tar.gz")
    with tarfile.open(tarball) as archive:
        names = {entry.name.split("/", 1)[1] for entry in archive if entry.isfile()}
    assert names == set(read_tree(prefix))
    assert {"bin/ptxspec", "share/bash-completion/completions/ptxspec"} <= names


def test_the_man_page_and_the_completion_are_well_formed(prefix):
    page = run(tool("man"), "--warnings", "--local-file", prefix / "share/man/man1/ptxspec.1")
    assert page.stderr == ""
    assert "--depfile FILE" in page.stdout
    run(tool("shellcheck"), prefix / "share/bash-completion/completions/ptxspec")


def git_url(folder):
    """A repository of the working tree as it is, committed or not."""
    names = run(tool("git"), "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).stdout
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message", "The working tree")
    return folder.as_uri()


def modification_times(build):
    products = [build / "count", build / "mine.ptxspec.d", *build.rglob("*.o")]
    return [path.stat().st_mtime_ns for path in products]


@pytest.mark.parametrize(
    ("route", "generator"),
    [("find_package", "Unix Makefiles"), ("find_package", "Ninja"), ("FetchContent", "Ninja")],
)
def test_an_outside_project_builds_and_regenerates_only_after_a_change(
    tmp_path, prefix, route, generator
):
    tool("ninja")
    source = shutil.copytree(INPUTS / "outside", tmp_path / "a project")
    build = tmp_path / "build"
    if route == "find_package":
        where = f"-DCMAKE_PREFIX_PATH={prefix}"
    else:
        where = f"-DPTXSPEC_URL={git_url(tmp_path / 'origin')}"
    run(tool("cmake"), "-S", source, "-B", build, "-G", generator, where)
    run("cmake", "--build", build)
    assert run(build / "count").stdout == "58 fences, 4 of mine\n"

    before = modification_times(build)
    assert "with ptxspec" not in run("cmake", "--build", build).stdout
    assert modification_times(build) == before

    time.sleep(0.05)  # Past the file system's clock tick.
    (source / "specs/levels.ptxspec").write_text("set level { .low; .high; }\n")
    run("cmake", "--build", build)
    assert run(build / "count").stdout == "58 fences, 8 of mine\n"

    if route == "FetchContent":
        run(build / "_deps/ptxspec-build/ptxspec", "generate", "-o", tmp_path / "all")
        assert differences_from_out(tmp_path / "all") == []
