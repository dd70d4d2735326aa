"""What `./run` and ptxspec say on a machine that is not as they expect.

PATH holds only mock programs, so nothing is built or installed.
"""

import shutil

import pytest

from support import ROOT, diagnostic_names, ptxspec, run, write_script, write_spec

DEBIAN_12 = 'ID=debian\nVERSION_ID="12"\nPRETTY_NAME="Debian 12"\n'
DEBIAN_13 = DEBIAN_12.replace("12", "13")
UBUNTU = 'ID=ubuntu\nID_LIKE=debian\nVERSION_ID="24.04"\nPRETTY_NAME="Ubuntu 24.04"\n'


class Machine:
    """A copy of `./run` in a folder whose bin/ is the whole of PATH."""

    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "bin"
        self.bin.mkdir()
        for name in ("bash", "env", "dirname", "find", "sort", "xargs"):
            (self.bin / name).symlink_to(shutil.which(name))
        for name in (".ci", "build", "out/test"):
            (folder / name).mkdir(parents=True)
        for name in ("run", ".ci/tools.sh"):
            shutil.copy(ROOT / name, folder / name)
        self.add("cmake")
        self.add("../build/ptxspec")

    def add(self, name, script=""):
        """Adds a mock program, which logs its arguments and then runs the script."""
        write_script(self.bin / name, f'echo "{name} $*" >> "{self.folder}/calls"\n{script}')

    def add_apt(self, system):
        (self.folder / "os-release").write_text(system)
        self.add("apt-get")
        self.add("sudo", 'exec "$@"')
        self.add("dpkg-query", '[ "$4" = flex ] || printf installed')

    def add_llvm(self, version):
        self.add("llvm-config", f'[ "$1" = --version ] && echo {version} || echo "{self.bin}"')

    def run(self, *arguments, status=0, **variables):
        environment = {
            "PATH": self.bin,
            "HOME": self.folder,
            "PTXSPEC_OS_RELEASE": self.folder / "os-release",
        }
        environment |= variables
        return run(self.folder / "run", *arguments, env=environment, status=status).stderr

    def calls(self):
        return (self.folder / "calls").read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("counter", ["nproc", "getconf", "sysctl"])
def test_any_program_that_counts_processors_is_used(machine, counter):
    machine.add(counter, "echo 7")
    assert "nproc" not in machine.run()
    assert "--parallel 7\n" in machine.calls()


def test_without_a_processor_count_run_names_the_variable_to_set(machine):
    assert "set CMAKE_BUILD_PARALLEL_LEVEL" in machine.run()
    assert "--parallel 1\n" in machine.calls()
    assert "nproc" not in machine.run(CMAKE_BUILD_PARALLEL_LEVEL="3")
    assert "--parallel 3\n" in machine.calls()


def test_debian_12_gets_the_missing_packages(machine):
    machine.add_apt(DEBIAN_12)
    machine.run()
    assert "install -y --no-install-recommends flex\n" in machine.calls()


@pytest.mark.parametrize(("package", "is_llvm"), [("llvm-22", True), ("flex", False)])
def test_a_failed_install_of_llvm_names_the_suite_that_has_it(machine, package, is_llvm):
    machine.add_apt(DEBIAN_12)
    machine.add("apt-get", "exit 100")
    machine.add("dpkg-query", f'[ "$4" = {package} ] || printf installed')
    stderr = machine.run("verify", status=2)
    assert f"apt-get install {package}\n" in stderr
    assert ("bookworm-security" in stderr) == is_llvm


@pytest.mark.parametrize(
    ("system", "name"),
    [(UBUNTU, "Ubuntu 24.04"), (DEBIAN_13, "Debian 13"), ("", "an unknown system")],
)
def test_another_system_with_apt_gets_packages_only_on_request(machine, system, name):
    machine.add_apt(system)
    stderr = machine.run()
    assert f"this is {name}, not Debian 12" in stderr
    assert "form of: flex\n" in stderr and "PTXSPEC_USE_APT=1" in stderr
    assert "apt-get" not in machine.calls()
    machine.run(PTXSPEC_USE_APT="1")
    assert "install -y --no-install-recommends flex\n" in machine.calls()


def test_run_says_that_the_llvm_on_path_is_too_old(machine):
    machine.add_llvm("14.0.6")
    stderr = machine.run("verify")
    assert "is 14.0.6, which is too old" in stderr and "install LLVM 22" in stderr
    machine.add("llvm-config-22")
    assert "too old" not in machine.run("verify")


@pytest.mark.parametrize("command", [["verify", "--with", "llvm"], ["coverage"]])
def test_ptxspec_says_that_the_llvm_on_path_is_too_old(machine, command):
    machine.add_llvm("14.0.6")
    spec = write_spec(machine.folder, "form a { syntax op.a; effects fence; intrinsic; }")
    result = ptxspec(*command, spec, status=2, env={"PATH": machine.bin})
    assert diagnostic_names(result).count("old-llvm") == 1
    assert f"in '{machine.bin}', is 14.0.6, and 21 is the oldest" in result.stderr
    assert "install LLVM 22" in result.stderr
