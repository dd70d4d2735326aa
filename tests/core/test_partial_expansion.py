"""`explain` and `list --name` expand only the forms that can match what is asked for."""

import pytest

from support import diagnostic_names, ptxspec, variants, write_spec

# Expanding this form is an error, so a run that succeeds has skipped it.
FAULTY = "form faulty { syntax faulty.<n>; for n in 0..1; where 1 / n; effects fence; }"
NAMED = """
form one {
  syntax one.<a>.z; for a in { .x, .y }; effects fence;
  intrinsic "other.<a>" { builtin; renamed "former.<a>"; }
}
form holed { syntax <op>.z; for op in { .up, .down }; effects fence; }
form joined { syntax jo.<a?>in; for a in { .x }; effects fence; }
form plain { syntax plain; effects fence; ir "fence seq_cst"; }
"""


@pytest.mark.parametrize(
    ("name", "syntax"),
    [
        ("one.x.z", "one.x.z;"),
        ("@p one.z.y;", "one.y.z;"),
        ("PTX_ONE_X_Z", "one.x.z;"),
        ("call void @llvm.nvvm.other.y()", "one.y.z;"),
        ("llvm.nvvm.former.y", "one.y.z;"),
        ("int_nvvm_other_x", "one.x.z;"),
        ("__nvvm_other_x", "one.x.z;"),
        ("down.z", "down.z;"),
        ("join", "join;"),
        (" fence seq_cst", "plain;"),
    ],
)
def test_explain_skips_a_form_that_cannot_match(tmp_path, name, syntax):
    result = ptxspec("explain", name, write_spec(tmp_path, NAMED + FAULTY))
    assert syntax in result.stdout.splitlines()


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("one.x*", ["one.x.z"]),
        ("o?e.x*", ["one.x.z"]),
        ("o\\ne.x*", ["one.x.z"]),
        ("ptx_on*", ["one.x.z", "one.y.z"]),
        ("llvm.nvvm.former.[y]", ["one.y.z"]),
        ("u*", ["up.z"]),
    ],
)
def test_list_skips_a_form_that_cannot_match(tmp_path, pattern, expected):
    rows = variants("--name", pattern, write_spec(tmp_path, NAMED + FAULTY))
    assert [row["mnemonic"] for row in rows] == expected


@pytest.mark.parametrize("pattern", ["ther.x", "*.x", "llvm.*.x", "pt?_one_x_z"])
def test_a_pattern_that_fixes_no_first_word_finds_its_variant(tmp_path, pattern):
    rows = variants("--name", pattern, write_spec(tmp_path, NAMED))
    assert [row["mnemonic"] for row in rows] == ["one.x.z"]


@pytest.mark.parametrize(
    ("name", "extra", "error"),
    [
        ("faulty.1", FAULTY, "division-by-zero"),
        ("nothing", FAULTY, "division-by-zero"),
        ("one.x.z", "form typo { syntax typo.<n>; effects fence; }", "unknown-name"),
    ],
)
def test_explain_still_reports_errors(tmp_path, name, extra, error):
    result = ptxspec("explain", name, write_spec(tmp_path, NAMED + extra), status=1)
    assert diagnostic_names(result) == [error]


def test_explain_sees_every_form_that_binds_the_intrinsic(tmp_path):
    text = "".join(
        f"form {name} {{ syntax {name} [p]; operand p: ptr({space}); effects reads p;"
        ' intrinsic "touch"; }'
        for name, space in [("near", ".shared"), ("far", ".global")]
    )
    assert "@llvm.nvvm.touch.p3(" in ptxspec("explain", "near", write_spec(tmp_path, text)).stdout
