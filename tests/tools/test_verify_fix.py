"""`verify --fix` and the advice that it follows, against real ptxas and llc."""

import textwrap

import pytest

from support import conda_ptxas, diagnostic_names, llvm_folder, ptxspec, write_spec

BEFORE = """\
// Fences, with requirements to fix.
form thread {
  syntax    fence.<order>.<reach>;
  for       order in { .sc, .acquire };
  for       reach in { .cta, .cluster };

  // It orders everything.
  effects   fence;
}

form proxy {
\tsyntax fence.proxy.<kind>;
\tfor kind in { .alias, .async };
\trequires ptx   7.5 and sm_70;  // Right as it is.
\trequires ptx 8.3 // From the manual?
\t  and sm_90 if kind == .async;  // Too late.
\trequires sm_100 if kind == .alias;
\trequires sm_80;  // Surplus.
\teffects fence;
}

form ballot { syntax vote.ballot.b32 d, a; result d: b32; operand a: pred; \
effects state, convergent; }

form right { syntax membar.gl; requires  ptx 1.4; effects fence; }
"""

AFTER = """\
// Fences, with requirements to fix.
form thread {
  syntax    fence.<order>.<reach>;
  for       order in { .sc, .acquire };
  for       reach in { .cta, .cluster };

  requires  ptx 6.0 and sm_70;
  requires  ptx 7.8 and sm_90 if reach == .cluster;
  requires  ptx 8.6 and sm_90 if order == .acquire;
  // It orders everything.
  effects   fence;
}

form proxy {
\tsyntax fence.proxy.<kind>;
\tfor kind in { .alias, .async };
\trequires ptx   7.5 and sm_70;  // Right as it is.
\t// From the manual?
\trequires ptx 8.0 and sm_90 if kind == .async;  // Too late.
\t// Surplus.
\teffects fence;
}

form ballot { syntax vote.ballot.b32 d, a; result d: b32; operand a: pred; \
requires ptx 2.0 and sm_20; withdrawn ptx 6.4 and sm_70; effects state, convergent; }

form right { syntax membar.gl; requires  ptx 1.4; effects fence; }
"""

SINGLE = "form f {\n  syntax fence.sc.cta;\n  effects fence;\n}\n"


def verify(*arguments, checks="ptxas", **options):
    tools = ("--ptxas", conda_ptxas(), "--llvm-bin", llvm_folder("bindir"))
    return ptxspec("verify", "--with", checks, *tools, *arguments, **options)


def test_requirements_are_written_and_nothing_else_changes(tmp_path):
    """The second file has a byte order mark and CRLF line ends, and is behind a symbolic link."""
    plain = write_spec(tmp_path, BEFORE)
    saved = tmp_path / "elsewhere" / "saved.ptxspec"
    saved.parent.mkdir()
    text = "\ufeff// é\n" + SINGLE.replace("cta", "gpu")
    saved.write_bytes(text.replace("\n", "\r\n").encode())
    saved.chmod(0o640)
    link = tmp_path / "link.ptxspec"
    link.symlink_to(saved)

    result = verify("--fix", "--strict", plain, link)
    assert plain.read_text() == AFTER
    fixed = text.replace("  effects", "  requires ptx 6.0 and sm_70;\n  effects")
    assert saved.read_bytes() == fixed.replace("\n", "\r\n").encode()
    assert link.is_symlink() and saved.stat().st_mode & 0o777 == 0o640
    assert diagnostic_names(result).count("fixed") == 4
    assert "passed" in result.stdout

    assert "fixed" not in diagnostic_names(verify("--fix", plain))
    assert plain.read_text() == AFTER


def test_selected_lines_follow_the_requirements(tmp_path):
    """llc 22 selects `shf` everywhere, and `bmsk` just where PTX has it."""
    operands = "result d: b32; operand a: b32; operand b: b32;"
    text = f"""\
        form shift {{
          syntax    shf.l.clamp.b32 d, a, b, c;
          {operands} operand c: b32;
          effects   pure;
          intrinsic "fshl.clamp"(b: like d, a: like d, c: like d) -> (d: any);
        }}
        form back {{
          syntax    shf.r.clamp.b32 d, a, b, c;
          {operands} operand c: b32;
          requires  ptx 3.1 and sm_32;
          effects   pure;
          intrinsic "fshr.clamp"(b: like d, a: like d, c: like d) -> (d: any) {{
            selected sm_70 because "My own words.";
          }}
        }}
        form mask {{
          syntax    bmsk.clamp.b32 d, a, b;
          {operands}
          requires  ptx 7.6 and sm_70;
          effects   pure;
          intrinsic "bmsk.clamp" {{
            selected sm_90 because "Not so.";
            since 21;
          }}
        }}
        """
    spec = write_spec(tmp_path, text)
    verify("--fix", "--strict", spec, checks="ptxas,llvm")
    everywhere = "ptx 3.2 and sm_20 or ptx 3.1 and sm_32"
    expected = (
        textwrap.dedent(text)
        .replace("  effects", "  requires  ptx 3.1 and sm_32;\n  effects", 1)
        .replace(
            "any);",
            f"any) {{\n    selected {everywhere} because "
            '"That is where llc 22.1.8 selects it.";\n  }',
        )
        .replace("selected sm_70", "selected ptx 3.2 and sm_20")
        .replace('    selected sm_90 because "Not so.";\n', "")
    )
    assert spec.read_text() == expected


def test_where_lines_are_advised_but_not_written(tmp_path):
    text = """\
        form add {
          syntax   add.<sat?>.<type> d, a, b;
          for      sat in { .sat };
          for      type in { .s32, .s16, .s64 };
          result   d: <type>;
          operand  a: <type>;
          operand  b: <type>;
          effects  pure;
        }
        """
    spec = write_spec(tmp_path, text)
    advice = "where type == .s32 if sat;"
    result = verify("--fix", spec, status=1)
    assert diagnostic_names(result) == ["ptxas-spelling"]
    assert f"would say:\n          {advice}\n" in result.stderr
    assert spec.read_text() == textwrap.dedent(text)
    verify("--strict", write_spec(tmp_path, text.replace("effects", f"{advice} effects")))


def test_a_form_that_is_checked_in_part_is_left_alone(tmp_path):
    spec = write_spec(tmp_path, BEFORE)
    result = verify("--fix", "--only", "fence.sc.cta", spec, status=1)
    assert "not-fixed" in diagnostic_names(result)
    assert spec.read_text() == BEFORE


def test_advice_that_would_not_compile_is_taken_back(tmp_path):
    """The value's own requirement and the advised one have no target in common."""
    text = """\
        form g {
          syntax  wgmma.<what>.sync.aligned;
          for     what in { .fence requires sm_100 };
          effects fence, convergent;
        }
        """
    spec = write_spec(tmp_path, text)
    other = write_spec(tmp_path, SINGLE, "other")
    result = verify("--fix", spec, other, status=1)
    assert "not-fixed" in diagnostic_names(result)
    assert (spec.read_text(), other.read_text()) == (textwrap.dedent(text), SINGLE)
    assert sorted(tmp_path.iterdir()) == [other, spec]


@pytest.mark.parametrize("arguments", [[], ["--from", ".", "x.ptxspec"]])
def test_fix_needs_files_of_its_own(arguments):
    assert diagnostic_names(verify("--fix", *arguments, status=2)) == ["usage"]
