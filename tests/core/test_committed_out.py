"""The repository's out/ and out.sha256 match specs/. `./run` updates both."""

from support import ROOT, differences_from_out, generate, run, tool


def test_out_is_what_the_built_in_specs_give(tmp_path):
    assert differences_from_out(generate(tmp_path)) == []


def test_the_part_of_out_that_git_keeps_is_current_and_small(tmp_path):
    # An empty repository applies .gitignore even where the source is no git checkout.
    run(tool("git"), "init", "--bare", tmp_path)
    git = (tool("git"), f"--git-dir={tmp_path}", "--work-tree=.")
    kept = run(*git, "ls-files", "--others", "--exclude-standard", "out", cwd=ROOT).stdout.split()
    assert "out/include/ptx/fence.h" in kept
    assert {f"out/{path}" for path in differences_from_out(ROOT / "out")}.isdisjoint(kept)
    assert sum((ROOT / path).stat().st_size for path in kept) < 15_000_000
