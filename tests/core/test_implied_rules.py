"""What a spelling implies about effects and addresses, and how `despite` overrules that."""

import pytest

from support import diagnostic_names, ptxspec, variants, write_spec

COPY = "syntax copy.shared.global [dst], [src]; effects writes dst, reads src;"
# Each has a form's statements, the warning's name, a part of its message, and what `despite` names.
MISTAKES = [
    ("syntax op.sync.any; effects state;", "missing-effect", "'convergent'", ".sync"),
    ("syntax op.release.gpu; effects state;", "missing-effect", "'fence'", ".release"),
    ("syntax op.acquire.gpu; effects state;", "missing-effect", "'fence'", ".acquire"),
    ("syntax op.acq_rel; effects state;", "missing-effect", "'fence'", ".acq_rel"),
    ("syntax fence.proxy.alias; effects state;", "missing-effect", "'fence'", ".fence"),
    ("syntax add.cc; effects state;", "missing-effect", "'writes carry'", ".cc"),
    ("syntax op.fence::before; effects state;", "missing-effect", "'fence'", ".fence"),
    ("syntax st.b32 [a]; operand a: ptr; effects reads a;", "missing-effect", "'writes'", ".st"),
    ("syntax ld.b32 d; result d: b32; effects pure;", "missing-effect", "'reads'", ".ld"),
    ("syntax bar.sync; effects state, convergent;", "missing-effect", "'fence'", ".bar.sync"),
    (
        "syntax barrier.arrive; effects fence;",
        "missing-effect",
        "'barrier.arrive' starts with 'barrier', so",
        ".barrier",
    ),
    (
        "syntax op.<order?>; option order in { .acquire }; effects state;",
        "missing-effect",
        "'op' can take '.acquire'",
        ".acquire",
    ),
    (
        "syntax op.shared::cluster d; result d: ptr; effects pure;",
        "space-mismatch",
        "'d' is a generic address",
        "d",
    ),
    (
        "syntax op.param::entry [a]; operand a: ptr; effects reads a;",
        "space-mismatch",
        "takes a '.param' address",
        "a",
    ),
    (
        "syntax op.shared [a]; operand a: ptr(.shared); effects reads a;"
        "intrinsic(a: ptr(.shared::cluster));",
        "space-mismatch",
        "has a '.shared::cluster' address for 'a'",
        "a",
    ),
    (
        "syntax ld.shared [a]; operand a: ptr; effects reads a;",
        "space-mismatch",
        "'a' is a generic address, but 'ld.shared' takes a '.shared' address there",
        "a",
    ),
    (
        "syntax ld.b32 [a]; operand a: ptr(.shared); effects reads a;",
        "space-mismatch",
        "takes a generic address there",
        "a",
    ),
    (
        "syntax ld.global [a + n]; operand a: ptr(.local); operand n: imm s32; effects reads a;",
        "space-mismatch",
        "'a' is a '.local' address",
        "a",
    ),
    (
        COPY + "operand dst: ptr(.shared); operand src: ptr(.shared);",
        "space-mismatch",
        "'src' is a '.shared' address",
        "src",
    ),
    (
        "syntax ld.shared [a]; operand a: ptr(.shared); effects reads a; intrinsic(a: ptr);",
        "space-mismatch",
        "'llvm.nvvm.ld.shared' has a generic address for 'a'",
        "a",
    ),
]


def list_form(folder, body, **options):
    return ptxspec("list", write_spec(folder, f"form f {{ {body} }}"), **options)


@pytest.mark.parametrize(("body", "name", "words", "subject"), MISTAKES)
def test_a_mistake_warns_until_it_is_overruled(tmp_path, body, name, words, subject):
    result = list_form(tmp_path, body)
    assert diagnostic_names(result) == [name]
    assert ": warning: " in result.stderr
    assert words in result.stderr
    assert f'despite {subject} because "...";' in result.stderr

    spec = write_spec(tmp_path, f'form f {{ {body} despite {subject} because "It is so."; }}')
    assert ptxspec("list", spec).stderr == ""
    assert variants(spec)[0]["doc"] == ["It is so."]


@pytest.mark.parametrize(
    "body",
    [
        "syntax op.sync_restrict::shared::cta; effects state;",
        "syntax op.relaxed; effects state;",
        "syntax st.b32 [a]; operand a: ptr; effects fence;",
        "syntax isspacep.local p, a; result p: pred; operand a: ptr; effects pure;",
        "syntax op.param::func [a]; operand a: ptr(.param); effects reads a;",
        COPY + "operand dst: ptr(.shared::cta); operand src: ptr(.global);",
        "syntax cvta.global d, a; result d: ptr; operand a: ptr(.global); effects pure;",
        "syntax op [t]; operand t: ptr(.tmem); effects reads t;",
        "syntax op.shared.global [a], [map, x], [bar]; operand a: ptr(.shared); operand map: ptr;"
        "operand x: s32; operand bar: ptr(.shared); effects fence;",
        "syntax op.shared::cluster [a]; operand a: ptr(.shared::cluster); effects reads a;"
        "intrinsic(a: ptr(.shared));",
    ],
)
def test_a_right_spec_draws_no_warning(tmp_path, body):
    assert list_form(tmp_path, body).stderr == ""


@pytest.mark.parametrize(
    ("body", "name", "words"),
    [
        ("syntax op a; operand a: b32; effects pure;", "missing-effect", "would drop it"),
        (
            "syntax op.<s?> [a]; option s in { .shared }; operand a: ptr; effects reads a;",
            "space-mismatch",
            "give 's' its values with `for`",
        ),
    ],
)
def test_a_mistake_that_nothing_can_overrule(tmp_path, body, name, words):
    result = list_form(tmp_path, body)
    assert diagnostic_names(result) == [name]
    assert words in result.stderr


def test_swapped_spaces_are_both_reported(tmp_path):
    body = COPY + "operand dst: ptr(.global); operand src: ptr(.shared);"
    result = list_form(tmp_path, body)
    assert diagnostic_names(result) == ["space-mismatch", "space-mismatch"]


def test_despite_names_a_rule_or_an_operand(tmp_path):
    for subject, name in [(".snyc", "unknown-name"), ("nothing", "undeclared-operand")]:
        body = f'syntax op; effects fence; despite {subject} because "So.";'
        assert diagnostic_names(list_form(tmp_path, body, status=1)) == [name]


def test_a_warning_does_not_hide_an_error_at_the_same_place(tmp_path):
    body = "syntax op.<m>; for m in { .sync, .aligned }; effects state;"
    result = list_form(tmp_path, body, status=1)
    assert "warning: 'op.sync' has '.sync'" in result.stderr
    assert "error: 'op.aligned' has '.aligned'" in result.stderr
