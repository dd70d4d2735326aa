"""How `verify` runs tools, also ones that are missing, broken or interrupted. All are mocks."""

import contextlib
import os
import pty
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

from planting import verify
from support import (
    PROGRAM,
    diagnostic_names,
    one_line,
    ptxspec,
    read_tree,
    run,
    write_script,
    write_spec,
)

SPEC = """
    form sample {
      syntax   sample.<kind>;
      for      kind in { .good, .odd, .fine };
      effects  fence;
    }
"""

# A ptxas that knows sm_10 to sm_13 and PTX 1.2, and takes every instruction but
# the invalid one that `verify` tests it with. `Sandbox.mock` fills in three parts:
# VERSION answers --version, CANARY refuses that instruction, and PROBES runs on
# every other module.
MOCK = r"""
PATH=/usr/bin:/bin
for word; do
  case $word in
    --version) VERSION; exit ;;
    --help) echo "'sm_13'"; exit ;;
    -) echo "ptxas -, line 1; fatal   : current version is '1.2'" >&2; exit 255 ;;
    *.ptx) source=$word ;;
    --output-file=*) printf '\177ELF' > "${word#*=}"; object=${word#*=} ;;
  esac
done
CANARY
PROBES
"""
CANARY = """
if grep -q no_such_instruction "$source"; then
  echo "ptxas $source, line 4; error   : Unknown: 'no_such_instruction'" >&2
  exit 255
fi
"""
# A tool that hangs, with a temporary file and a child that ignores signals.
HANG = """
touch "$TMPDIR/litter"
(trap '' INT TERM HUP; exec sleep 60) &
echo $$ $! >> "$PIDS"
wait
"""


class Sandbox:
    """A spec, a mock ptxas alone on PATH, and a TMPDIR of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.spec = write_spec(folder, SPEC)
        self.bin, self.temp, self.pids = folder / "bin", folder / "temp", folder / "pids"
        self.bin.mkdir()
        self.temp.mkdir()
        self.env = os.environ | {
            "PATH": str(self.bin),
            "TMPDIR": str(self.temp),
            "PIDS": str(self.pids),
            "TERM": "xterm",
        }

    def mock(self, probes="", canary=CANARY, version="echo 'release 1.2, V1.2.3'"):
        text = MOCK.replace("PROBES", probes).replace("CANARY", canary)
        write_script(self.bin / "ptxas", text.replace("VERSION", version))

    def verify(self, *arguments, status=0):
        verdict = verify("--with", "ptxas", *arguments, self.spec, status=status, env=self.env)
        assert not list(self.temp.iterdir())
        return verdict

    def refuse(self, *arguments):
        return ptxspec("verify", *arguments, self.spec, status=2, env=self.env, cwd=self.folder)

    def started_pids(self):
        return [int(pid) for pid in self.pids.read_text().split()] if self.pids.exists() else []


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_ended(pids):
    assert pids
    wait_until(lambda: not any(map(is_running, pids)))


def test_what_a_tool_does_not_know_is_listed_and_is_no_failure(sandbox):
    sandbox.mock()
    verdict = sandbox.verify("--strict")
    assert verdict.report["result"] == "passed"
    row = verdict.row("ptxas", "accept")
    # Three variants on four targets, and at the newest version on the oldest.
    assert (row["version"], row["proven"], row["failed"]) == ("1.2.3", 15, 0)
    assert {"what": "sm_90", "count": 3} in row["out_of_reach_list"]
    assert row["out_of_reach"] == sum(item["count"] for item in row["out_of_reach_list"])


def test_the_text_report_is_a_table(sandbox):
    sandbox.mock()
    lines = ptxspec("verify", sandbox.spec, env=sandbox.env).stdout.splitlines()
    heading = "check row tool counts proven failed warned not run out of reach"
    assert one_line(lines[0]) == heading
    assert one_line(lines[3]) == "ptxas assemble ptxas 1.2.3 probes 3 0 0 0 0"
    assert any(line.startswith("out of reach, ptxas accept: sm_20 (3), ") for line in lines)
    assert lines[-1] == "passed: 3 variants, 0 intrinsics; some checks did not run"


BROKEN = {
    "crashes": ({"probes": "kill -SEGV $$"}, "crashed (Segmentation fault)"),
    "prints nonsense": ({"probes": r"printf 'blah \377\033[2J' >&2; exit 255"}, "blah ?"),
    "fails in silence": ({"probes": "exit 255"}, "unexpected answer (exit status 255)"),
    "has another status": ({"probes": "exit 3"}, "unexpected answer (exit status 3)"),
    "runs out of memory": (
        {"probes": "echo 'ptxas fatal   : Memory allocation failure' >&2; exit 255"},
        "an empty module",
    ),
    "blames no kernel's line": (
        {"probes": "echo 'ptxas x, line 99999; error   : Bad' >&2; exit 255"},
        "line 99999",
    ),
    "passes with an error": ({"probes": "echo 'ptxas x, line 4; error   : Bad' >&2"}, "status 0"),
    "writes no machine code": ({"probes": 'rm -f "$object"'}, "while assembling"),
    "accepts everything": ({"canary": ""}, "its answers prove nothing"),
    "has no version": ({"version": "echo hello"}, "telling its version"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_tool_is_never_a_pass(sandbox, case):
    parts, words = BROKEN[case]
    sandbox.mock(**parts)
    verdict = sandbox.verify(status=2)
    verdict.expect("tool-failed", "ptxas", words, "repeat it with: ")
    assert verdict.report["result"] == "incomplete"
    assert not any(row["proven"] for row in verdict.report["rows"])
    assert "\033" not in verdict.stderr


def test_a_tool_that_never_stops_printing(sandbox):
    sandbox.mock(version="yes")
    sandbox.verify(status=2).expect("tool-failed", "would not stop printing")


def test_a_program_that_is_no_ptxas(sandbox):
    write_script(sandbox.bin / "ptxas", "echo 1.0")
    sandbox.verify(status=2).expect("tool-failed", "listing its targets")
    # A file without a #! line must not be handed to a shell.
    (sandbox.bin / "ptxas").write_text("touch ran-in-a-shell\n")
    sandbox.verify(status=2).expect("tool-failed", "could not be started (Exec format error)")


def test_a_crash_is_traced_to_its_variant(sandbox):
    sandbox.mock('if grep -q sample.odd "$source"; then kill -SEGV $$; fi')
    diagnostic = sandbox.verify(status=2).expect("tool-failed", "crashed", "'sample.odd;'")
    assert diagnostic["notes"][0]["line"] == 2


def test_an_error_with_no_line_is_traced_to_its_variant(sandbox):
    sandbox.mock("""
        if [ -n "$object" ] && grep -q sample.odd "$source"; then
          echo 'ptxas error   : Too odd' >&2
          exit 255
        fi
    """)
    verdict = sandbox.verify(status=1)
    verdict.expect("ptxas-assembly", "'sample.odd;'", "ptxas: Too odd")
    row = verdict.row("ptxas", "assemble")
    assert (row["proven"], row["failed"]) == (2, 1)


def test_an_error_that_another_hides_is_found(sandbox):
    sandbox.mock("""
        line=$(grep -n -m1 -e sample.odd -e sample.fine "$source" | cut -d: -f1)
        [ -z "$line" ] || { echo "ptxas x, line $line; error   : No" >&2; exit 255; }
    """)
    sandbox.verify(status=1).expect("ptxas-spelling", "those where kind in {.odd, .fine}")


def test_a_tool_that_hangs_is_ended_with_its_children(sandbox):
    sandbox.mock(HANG)
    sandbox.verify("--timeout", 1, status=2).expect("tool-failed", "did not finish in 1 s")
    assert_all_ended(sandbox.started_pids())


def test_what_a_finished_tool_left_running_is_ended(sandbox):
    sandbox.mock(HANG.replace("wait", ""))
    sandbox.verify()
    assert_all_ended(sandbox.started_pids())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_child_and_no_file(sandbox, number):
    sandbox.mock(HANG)
    with subprocess.Popen(
        [PROGRAM, "verify", sandbox.spec],
        env=sandbox.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A test runner in the background may have been told to ignore it.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        wait_until(sandbox.started_pids)
        assert list(sandbox.temp.rglob("litter"))
        process.send_signal(number)
        assert process.communicate(timeout=30)[0] == b""
    assert process.returncode == -number
    assert_all_ended(sandbox.started_pids())
    assert not list(sandbox.temp.iterdir())


@pytest.mark.parametrize("jobs", [1, 3])
def test_jobs_is_how_many_run_at_once(sandbox, jobs):
    sandbox.mock('echo + >> "$PIDS"; sleep 0.1; echo - >> "$PIDS"')
    sandbox.verify("--jobs", jobs)
    steps = [1 if sign == "+" else -1 for sign in sandbox.pids.read_text().split()]
    assert max(sum(steps[:end]) for end in range(len(steps))) == jobs


def test_missing_tools(sandbox):
    # The llvm check needs no tool until there is an intrinsic.
    write_spec(sandbox.folder, SPEC.replace("effects", "intrinsic; effects"))
    assert diagnostic_names(sandbox.refuse()) == ["nothing-ran"]
    for check in ["ptxas", "llvm", "cc", "docs"]:
        assert set(diagnostic_names(sandbox.refuse("--with", check))) == {"tool-missing"}
    sandbox.mock()
    rows = verify(sandbox.spec, env=sandbox.env).report["rows"]
    assert {row["check"] for row in rows if row["proven"]} == {"ptxas"}


def test_an_llvm_that_is_too_old_is_refused(sandbox):
    write_spec(sandbox.folder, SPEC.replace("effects", "intrinsic; effects"))
    write_script(sandbox.bin / "llc", "echo 'LLVM version 14.0.6'")
    assert "LLVM 14.0.6" in sandbox.refuse("--with", "llvm", "--llvm-bin", sandbox.bin).stderr
    assert set(diagnostic_names(sandbox.refuse("--with", "llvm"))) == {"old-llvm", "tool-missing"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--with", "ptxsa"], "did you mean 'ptxas'"),
        (["--ptxas", "nowhere/ptxas"], "not a program"),
        (["--llvm-bin", "nowhere"], "not a folder"),
        (["--from", "nowhere"], "not a folder"),
        (["--only", "sample,smaple"], "did you mean 'sample'"),
        (["--jobs", "0"], "from 1 to"),
        (["--timeout", "soon"], "from 1 to"),
        (["--keep", "bin"], "files that ptxspec did not put there"),
        (["--keep", "."], "a folder of its own"),
        (["--keep", "sample.ptxspec/x"], "cannot write"),
    ],
)
def test_wrong_usage_changes_nothing(sandbox, arguments, words):
    sandbox.mock()
    before = read_tree(sandbox.folder)
    result = sandbox.refuse(*arguments)
    assert words in result.stderr
    assert result.stdout == ""
    assert read_tree(sandbox.folder) == before


@pytest.mark.parametrize(
    ("globs", "count"), [("sample", 3), ("*.odd", 1), ("ptx_sample_good,sample.f*", 2)]
)
def test_only_selects_variants_by_form_mnemonic_or_wrapper(sandbox, globs, count):
    sandbox.mock()
    verdict = sandbox.verify("--only", globs)
    assert verdict.report["variants"] == verdict.row("ptxas", "assemble")["proven"] == count


def test_keep_leaves_only_the_files_of_the_last_run(sandbox):
    sandbox.mock()
    kept = sandbox.folder / "it's $(kept), line 1; here"
    sandbox.verify("--keep", kept)
    assert any(b"sample.good;" in text for text in read_tree(kept).values())
    (kept / "link").symlink_to(sandbox.bin)
    sandbox.verify("--keep", kept, "--only", "*.odd")
    assert not any(b"sample.good;" in text for text in read_tree(kept).values())
    assert (sandbox.bin / "ptxas").exists()


def test_the_printed_commands_reproduce_a_tool_failure(sandbox):
    sandbox.spec = write_spec(sandbox.folder / "it's $here", SPEC)
    sandbox.mock("echo 'I am lost' >&2; exit 7")

    def repeat(text, status):
        command = text.split("repeat it with: ")[1].splitlines()[0]
        shell = ["/bin/sh", "-c", command]
        return run(*shell, status=status, env=sandbox.env, cwd=sandbox.folder).stderr

    kept = repeat(sandbox.verify(status=2).stderr, 2)
    assert f"&& {shlex.quote(str(sandbox.bin / 'ptxas'))} -arch=" in kept
    assert repeat(kept, 7) == "I am lost\n"


def test_progress_is_drawn_only_on_a_terminal(sandbox):
    sandbox.mock()
    assert sandbox.verify().stderr == ""
    screen, terminal = pty.openpty()
    command = [PROGRAM, "verify", "--with", "ptxas", sandbox.spec]
    with subprocess.Popen(command, env=sandbox.env, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        drawn = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                drawn += chunk
    os.close(screen)
    assert b"ptxas: trying every target [0/" in drawn
    assert drawn.endswith(b"\r\033[K")


def test_an_intrinsic_that_cannot_be_written_stops_nothing_else(sandbox):
    sandbox.mock()
    late = """
    form late {
      syntax late;
      requires ptx 8.3 and (sm_90a or sm_100f or sm_101f or sm_120f);
      effects fence;
      intrinsic;
    }
    """
    spec = write_spec(sandbox.folder, SPEC + late)
    verdict = verify("--llvm", "21", spec, status=1, env=sandbox.env)
    verdict.expect("cannot-say", "LLVM 21")
    assert {"what": "they cannot be written for LLVM 21", "count": 1} in verdict.row(
        "llvm", "selection"
    )["not_run_list"]
    assert verdict.row("ptxas", "assemble")["proven"] == 3
