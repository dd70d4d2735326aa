"""`verify` with tools that are missing, broken or interrupted. It needs no real tool."""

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
from support import PROGRAM, diagnostic_names, ptxspec, read_tree, run, write_spec

SPEC = """
    form sample {
      syntax   sample.<kind>;
      for      kind in { .good, .odd, .fine };
      effects  fence;
    }
"""

# A ptxas that knows sm_10 to sm_13 and PTX 1.2, and takes every instruction but
# the one that `verify` tests it with. PROBES runs on each module of probes.
MOCK = r"""#!/bin/sh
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
# It leaves a temporary file, and a grandchild that ignores signals.
HANG = """
touch "$TMPDIR/litter"
(trap '' INT TERM HUP; exec sleep 60) &
echo $$ $! >> "$PIDS"
wait
"""


class Bench:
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
        (self.bin / "ptxas").write_text(text.replace("VERSION", version))
        (self.bin / "ptxas").chmod(0o755)

    def verify(self, *arguments, status=0):
        verdict = verify("--with", "ptxas", *arguments, self.spec, status=status, env=self.env)
        assert not list(self.temp.iterdir())
        return verdict

    def refuse(self, *arguments):
        return ptxspec("verify", *arguments, self.spec, status=2, env=self.env, cwd=self.folder)

    def started_pids(self):
        return [int(pid) for pid in self.pids.read_text().split()] if self.pids.exists() else []


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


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


def test_what_a_tool_does_not_know_is_listed_and_is_no_failure(bench):
    bench.mock()
    verdict = bench.verify("--strict")
    assert verdict.report["result"] == "passed"
    row = verdict.row("ptxas", "accept")
    # Three variants on four targets, and at the newest version on the oldest.
    assert (row["version"], row["proven"], row["failed"]) == ("1.2.3", 15, 0)
    assert {"what": "sm_90", "count": 3} in row["out_of_reach_list"]
    assert row["out_of_reach"] == sum(item["count"] for item in row["out_of_reach_list"])


def test_the_table(bench):
    bench.mock()
    lines = ptxspec("verify", bench.spec, env=bench.env).stdout.splitlines()
    heading = "check row tool counts proven failed warned not run out of reach"
    assert lines[0].split() == heading.split()
    assert " ".join(lines[3].split()) == "ptxas assemble ptxas 1.2.3 probes 3 0 0 0 0"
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
def test_a_broken_tool_is_never_a_pass(bench, case):
    parts, words = BROKEN[case]
    bench.mock(**parts)
    verdict = bench.verify(status=2)
    verdict.expect("tool-failed", "ptxas", words, "repeat it with: ")
    assert verdict.report["result"] == "incomplete"
    assert not any(row["proven"] for row in verdict.report["rows"])
    assert "\033" not in verdict.stderr


def test_a_tool_that_never_stops_printing(bench):
    bench.mock(version="yes")
    bench.verify(status=2).expect("tool-failed", "would not stop printing")


def test_a_program_that_is_no_ptxas(bench):
    (bench.bin / "ptxas").write_text("#!/bin/sh\necho 1.0\n")
    (bench.bin / "ptxas").chmod(0o755)
    bench.verify(status=2).expect("tool-failed", "listing its targets")
    (bench.bin / "ptxas").write_text("touch ran-in-a-shell\n")
    bench.verify(status=2).expect("tool-failed", "could not be started (Exec format error)")


def test_a_crash_is_traced_to_its_variant(bench):
    bench.mock('if grep -q sample.odd "$source"; then kill -SEGV $$; fi')
    diagnostic = bench.verify(status=2).expect("tool-failed", "crashed", "'sample.odd;'")
    assert diagnostic["notes"][0]["line"] == 2


def test_an_error_with_no_line_is_traced_to_its_variant(bench):
    bench.mock("""
        if [ -n "$object" ] && grep -q sample.odd "$source"; then
          echo 'ptxas error   : Too odd' >&2
          exit 255
        fi
    """)
    verdict = bench.verify(status=1)
    verdict.expect("ptxas-assembly", "'sample.odd;'", "ptxas: Too odd")
    row = verdict.row("ptxas", "assemble")
    assert (row["proven"], row["failed"]) == (2, 1)


def test_an_error_that_another_hides_is_found(bench):
    bench.mock("""
        line=$(grep -n -m1 -e sample.odd -e sample.fine "$source" | cut -d: -f1)
        [ -z "$line" ] || { echo "ptxas x, line $line; error   : No" >&2; exit 255; }
    """)
    bench.verify(status=1).expect("ptxas-spelling", "those where kind in {.odd, .fine}")


def test_a_tool_that_hangs_is_ended_with_its_children(bench):
    bench.mock(HANG)
    bench.verify("--timeout", 1, status=2).expect("tool-failed", "did not finish in 1 s")
    assert_all_ended(bench.started_pids())


def test_what_a_finished_tool_left_running_is_ended(bench):
    bench.mock(HANG.replace("wait", ""))
    bench.verify()
    assert_all_ended(bench.started_pids())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_child_and_no_file(bench, number):
    bench.mock(HANG)
    with subprocess.Popen(
        [PROGRAM, "verify", bench.spec],
        env=bench.env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A test runner in the background may have been told to ignore it.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        wait_until(bench.started_pids)
        assert list(bench.temp.rglob("litter"))
        process.send_signal(number)
        assert process.communicate(timeout=30)[0] == b""
    assert process.returncode == -number
    assert_all_ended(bench.started_pids())
    assert not list(bench.temp.iterdir())


@pytest.mark.parametrize("jobs", [1, 3])
def test_jobs_is_how_many_run_at_once(bench, jobs):
    bench.mock('echo + >> "$PIDS"; sleep 0.1; echo - >> "$PIDS"')
    bench.verify("--jobs", jobs)
    steps = [1 if sign == "+" else -1 for sign in bench.pids.read_text().split()]
    assert max(sum(steps[:end]) for end in range(len(steps))) == jobs


def test_missing_tools(bench):
    # The llvm check needs no tool until there is an intrinsic.
    write_spec(bench.folder, SPEC.replace("effects", "intrinsic; effects"))
    assert diagnostic_names(bench.refuse()) == ["nothing-ran"]
    for check in ["ptxas", "llvm", "cc", "docs"]:
        assert set(diagnostic_names(bench.refuse("--with", check))) == {"tool-missing"}
    bench.mock()
    rows = verify(bench.spec, env=bench.env).report["rows"]
    assert {row["check"] for row in rows if row["proven"]} == {"ptxas"}


def test_an_llvm_that_is_too_old_is_refused(bench):
    write_spec(bench.folder, SPEC.replace("effects", "intrinsic; effects"))
    (bench.bin / "llc").write_text("#!/bin/sh\necho 'LLVM version 14.0.6'\n")
    (bench.bin / "llc").chmod(0o755)
    assert "LLVM 14.0.6" in bench.refuse("--with", "llvm", "--llvm-bin", bench.bin).stderr
    assert set(diagnostic_names(bench.refuse("--with", "llvm"))) == {"old-llvm", "tool-missing"}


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
def test_wrong_usage_changes_nothing(bench, arguments, words):
    bench.mock()
    before = read_tree(bench.folder)
    result = bench.refuse(*arguments)
    assert words in result.stderr
    assert result.stdout == ""
    assert read_tree(bench.folder) == before


@pytest.mark.parametrize(
    ("globs", "count"), [("sample", 3), ("*.odd", 1), ("ptx_sample_good,sample.f*", 2)]
)
def test_only(bench, globs, count):
    bench.mock()
    verdict = bench.verify("--only", globs)
    assert verdict.report["variants"] == verdict.row("ptxas", "assemble")["proven"] == count


def test_keep_holds_one_run(bench):
    bench.mock()
    kept = bench.folder / "it's $(kept), line 1; here"
    bench.verify("--keep", kept)
    assert any(b"sample.good;" in text for text in read_tree(kept).values())
    (kept / "link").symlink_to(bench.bin)
    bench.verify("--keep", kept, "--only", "*.odd")
    assert not any(b"sample.good;" in text for text in read_tree(kept).values())
    assert (bench.bin / "ptxas").exists()


def test_the_commands_repeat_a_tool_failure(bench):
    bench.spec = write_spec(bench.folder / "it's $here", SPEC)
    bench.mock("echo 'I am lost' >&2; exit 7")

    def repeat(text, status):
        command = text.split("repeat it with: ")[1].splitlines()[0]
        shell = ["/bin/sh", "-c", command]
        return run(*shell, status=status, env=bench.env, cwd=bench.folder).stderr

    kept = repeat(bench.verify(status=2).stderr, 2)
    assert f"&& {shlex.quote(str(bench.bin / 'ptxas'))} -arch=" in kept
    assert repeat(kept, 7) == "I am lost\n"


def test_progress_is_drawn_only_on_a_terminal(bench):
    bench.mock()
    assert bench.verify().stderr == ""
    screen, terminal = pty.openpty()
    command = [PROGRAM, "verify", "--with", "ptxas", bench.spec]
    with subprocess.Popen(command, env=bench.env, stdout=subprocess.DEVNULL, stderr=terminal):
        os.close(terminal)
        drawn = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                drawn += chunk
    os.close(screen)
    assert b"ptxas: trying every target [0/" in drawn
    assert drawn.endswith(b"\r\033[K")


def test_an_intrinsic_that_cannot_be_written_stops_nothing_else(bench):
    bench.mock()
    late = """
    form late {
      syntax late;
      requires ptx 8.3 and (sm_90a or sm_100f or sm_101f or sm_120f);
      effects fence;
      intrinsic;
    }
    """
    spec = write_spec(bench.folder, SPEC + late)
    verdict = verify("--llvm", "21", spec, status=1, env=bench.env)
    verdict.expect("cannot-say", "LLVM 21")
    assert {"what": "they cannot be written for LLVM 21", "count": 1} in verdict.row(
        "llvm", "selection"
    )["not_run_list"]
    assert verdict.row("ptxas", "assemble")["proven"] == 3
