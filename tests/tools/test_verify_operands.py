"""What the `ptxas` check finds out about operands, and how it passes on ptxas's warnings."""

import re

import pytest

from planting import verify
from support import conda_ptxas, generate, one_line, write_spec

PRODUCT = "wgmma.mma_async.sync.aligned.m64n8k16.f32.{0}.{0} acc, a, b, {1}, 1, 1, 0, 0"
ON_HOPPER = "operand a: b64; operand b: b64; requires ptx 8.0 and sm_90a;"

# Each form has one operand with a wrong direction. It maps to that operand and its right keyword.
WRONG = {
    "syntax ld.shared.b16 x, [p]; operand x: b16; operand p: ptr(.shared);": ("x", "result"),
    "syntax st.local.f32 [p], y; result y: f32; operand p: ptr(.local);": ("y", "operand"),
    "syntax ld.global.v2.b32 z, [p]; inout z: b32[2]; operand p: ptr(.global);": ("z", "result"),
    "syntax st.shared.b32 [p], w; inout w: b32; operand p: ptr(.shared);": ("w", "operand"),
    "syntax setp.lt.s32 p|q, a, b; result p: pred; operand q: pred;"
    " operand a: s32; operand b: s32;": ("q", "result"),
    "syntax selp.b32 d, a, b, c; result d: b32; operand a: b32; operand b: b32; result c: pred;": (
        "c",
        "operand",
    ),
    "syntax ld.const.b8 e, [p]; operand e: b8; operand p: ptr(.const);": ("e", "result"),
    f"syntax {PRODUCT.format('f16', 'add')}; result acc: f32[4]; operand add: pred; {ON_HOPPER}": (
        "acc",
        "inout",
    ),
}

RIGHT = [
    "syntax ld.shared.b16 x, [p]; result x: b16; operand p: ptr(.shared);",
    "syntax st.local.f32 [p], y; operand y: f32; operand p: ptr(.local);",
    # With a literal 0, it does not read the accumulator.
    f"syntax {PRODUCT.format('f16', '<add>')}; for add in 0..1; inout acc: f32[4]; {ON_HOPPER}",
    f"syntax {PRODUCT.format('bf16', '0')}; result acc: f32[4]; {ON_HOPPER}",
]

MULTICAST = """
    syntax cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.<many?>
      [d], [s], n, [m], mask;
    for many in { .multicast::cluster };
    operand d: ptr(.shared::cluster); operand s: ptr(.global); operand n: u32;
    operand m: ptr(.shared::cluster); operand mask: b16 if many;
    requires ptx 8.0 and sm_90;
"""


def spec_of(folder, *bodies):
    forms = (
        f"form f{i} {{ {body} effects fence, convergent; }}\n" for i, body in enumerate(bodies)
    )
    return write_spec(folder, "".join(forms))


def check(spec, *flags, status=0):
    return verify("--with", "ptxas", "--ptxas", conda_ptxas(), *flags, spec, status=status)


@pytest.fixture(scope="module")
def misdirected(tmp_path_factory):
    return check(spec_of(tmp_path_factory.mktemp("wrong"), *WRONG), "--strict", status=1)


@pytest.mark.parametrize(("name", "keyword"), WRONG.values())
def test_a_wrong_direction_is_named(misdirected, name, keyword):
    misdirected.expect("ptxas-direction", f"'{name}' is declared", f"declare it with `{keyword}`")


def test_no_other_operand_is_blamed(misdirected):
    assert [fault["name"] for fault in misdirected.faults()] == ["ptxas-direction"] * len(WRONG)
    row = misdirected.row("ptxas", "directions")
    assert (row["proven"], row["failed"]) == (0, len(WRONG))


def test_a_wrong_direction_only_warns_without_strict(tmp_path):
    verdict = check(spec_of(tmp_path, next(iter(WRONG))))
    assert verdict.expect("ptxas-direction")["severity"] == "warning"


def test_despite_exempts_an_operand_from_the_check(tmp_path):
    body, (name, _) = next(iter(WRONG.items()))
    verdict = check(spec_of(tmp_path, f'{body} despite {name} because "It is meant.";'), "--strict")
    assert verdict.faults() == []
    assert verdict.row("ptxas", "directions")["proven"] == 0


def test_right_directions_are_proven(tmp_path):
    verdict = check(spec_of(tmp_path, *RIGHT), "--strict")
    assert verdict.faults() == []
    assert verdict.row("ptxas", "directions")["proven"] == 5


def test_a_small_set_is_tried_whole_and_a_type_at_its_top_bit(tmp_path):
    copy = """syntax cp.async.ca.shared.global [d], [s], bytes; requires ptx 7.0 and sm_80;
        operand d: ptr(.shared); operand s: ptr(.global); operand bytes: imm u32 in 4..16 step 4;"""
    wait = "syntax wgmma.wait_group.sync.aligned n; operand n: imm u64; requires sm_90a;"
    verdict = check(spec_of(tmp_path, copy, wait), status=1)
    verdict.expect("ptxas-immediate", "bytes = 12")
    verdict.expect("ptxas-immediate", f"n = {1 << 63}")


def test_a_sink_or_a_constant_is_tried_where_the_spec_allows_it(tmp_path):
    rest = "operand p: ptr(.global); requires ptx 8.8 and sm_100;"
    spec = spec_of(
        tmp_path,
        f"syntax ld.global.u32 refused, [p]; result refused: u32 or _; {rest}",
        f"syntax st.global.v2.u32 [p], narrow; operand narrow: u32[2] or _; {rest}",
        f"syntax st.global.v8.u32 [p], b; operand b: u32[8] or imm or _; {rest}",
        f"syntax atom.global.or.b32 d, [p], 1; result d: b32 or _; {rest}",
    )
    verdict = check(spec, status=1)
    blamed = [fault for fault in verdict.faults() if fault["name"] == "ptxas-immediate"]
    assert blamed == [
        verdict.expect("ptxas-immediate", "refused = _"),
        verdict.expect("ptxas-immediate", "narrow = _"),
    ]


def test_a_suffix_pattern_is_tried_at_both_ends(tmp_path):
    text = """set lanes { ".h[0-3][0-4]"; }
        form halves { syntax vadd2.u32.u32.u32 d, a, b, c; requires ptx 3.0 and sm_30; effects pure;
          result d: u32; operand a: u32 or suffix in lanes; operand b: u32; operand c: u32; }"""
    check(write_spec(tmp_path, text), status=1).expect("ptxas-immediate", "with a.h34 ")
    assert check(write_spec(tmp_path, text.replace("0-4", "0-3")), "--strict").faults() == []


def test_a_warning_of_ptxas_is_reported_until_the_docs_carry_it(tmp_path):
    verdict = check(spec_of(tmp_path, MULTICAST), "--strict")
    warning = verdict.expect("ptxas-advisory", "on sm_90 ", "reduced performance")
    assert verdict.faults() == [warning]
    (advice,) = re.findall(r"^ *(despite advisory .* if many;)$", verdict.stderr, re.M)

    spec = spec_of(tmp_path, MULTICAST + advice)
    assert check(spec, "--strict").faults() == []
    page = (generate(tmp_path, "--emit", "docs", spec) / "docs/sample.rst").read_text()
    assert "reduced performance" in one_line(page)


def advice_of(verdict):
    return re.findall(r"^ {8,}((?:requires|withdrawn|where) .*;)$", verdict.stderr, re.M)


def test_the_advice_for_a_withdrawn_instruction_can_be_followed(tmp_path):
    body = "syntax vote.any.pred d, a; result d: pred; operand a: pred;"
    advice = advice_of(check(spec_of(tmp_path, body), status=1))
    assert advice == ["requires ptx 1.2 and sm_12;", "withdrawn ptx 6.4 and sm_70;"]
    check(spec_of(tmp_path, body + "".join(advice)), "--strict")


def test_options_are_tried_alone_and_in_pairs(tmp_path):
    body = """syntax ld.global.<cache?>.<keep?>.b32 d, [p]; result d: b32; operand p: ptr(.global);
        option cache in { .cg }; option keep in { .L1::evict_last };"""
    advice = advice_of(check(spec_of(tmp_path, body), status=1))
    assert "requires ptx 7.4 and sm_70 if keep;" in advice
    assert "where not (cache and keep);" in advice
    check(spec_of(tmp_path, body + "".join(advice)), "--strict")
