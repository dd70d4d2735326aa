"""Help, wrong usage, and completion."""

import pytest

from support import ptxspec, run

COMMANDS = ["generate", "list", "explain", "scan", "verify", "coverage", "draft", "patch", "audit"]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(command):
    assert f"\n  {command} " in ptxspec("--help").stdout
    text = ptxspec(command, "--help").stdout
    assert text.startswith(f"usage: ptxspec {command} ")
    assert f"ptxspec {command}" in text.split("\nexample:\n")[1]
    assert text == ptxspec("help", command).stdout == ptxspec("-h", command).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "usage: ptxspec COMMAND"),
        (["genrate"], "did you mean 'generate'?"),
        (["--verison"], "did you mean '--version'?"),
        (["--version", "list"], "--version takes nothing after it"),
        (["audit"], "--tree must name"),
        (["generate", "--chekc"], "did you mean '--check'?"),
        (["generate", "--chec"], "did you mean '--check'?"),
        (["generate", "-x"], "no option '-x'"),
        (["generate", "--check=yes"], "--check takes no value"),
        (["generate", "-o"], "--output needs a DIR"),
        (["generate", "-o", ""], "--output needs a DIR"),
        (["generate", "--emit", "docs,heder"], "did you mean 'header'?"),
        (["generate", "--llvm", "20"], "--llvm takes 21, 22, 23 or main, not '20'"),
        (["generate", "gone.ptxspec"], "cannot read 'gone.ptxspec': No such file"),
        (["generate", "notes.txt"], "neither a .ptxspec file nor a folder [not-a-spec]"),
        (["list", "fence.sc"], "use --name"),
        (["explain", "fence.sc.gpu", "fence.sc.cta"], "explain takes one NAME"),
        (["scan", "my.ptxspec"], "give it after --specs"),
        (["generate", "."], "has no .ptxspec file"),
    ],
)
def test_wrong_usage_is_status_2_and_writes_nothing(tmp_path, words, message):
    result = ptxspec(*words, cwd=tmp_path, status=2)
    assert message in result.stderr
    assert (result.stdout, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ptxspec ge", "generate"),
        ("ptxspec generate --ch", "--check"),
        ("ptxspec generate --emit docs,he", "docs,header"),
        ("ptxspec generate --llvm m", "main"),
        ("ptxspec list n", "new.ptxspec"),
    ],
)
def test_bash_completion(tmp_path, line, offered):
    (tmp_path / "new.ptxspec").touch()
    (tmp_path / "notes.txt").touch()
    script = ptxspec("--bash-completion").stdout + (
        f"COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n"
        '_ptxspec ptxspec "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[*]}"'
    )
    assert run("bash", "-c", script, cwd=tmp_path).stdout == offered + "\n"


def test_a_repeated_option_says_that_only_the_last_counts():
    result = ptxspec("list", "--name", "elect.sync", "--name", "membar.gl")
    assert "'elect.sync' is ignored [repeated-option]" in result.stderr
    assert "membar.gl" in result.stdout and "elect" not in result.stdout
