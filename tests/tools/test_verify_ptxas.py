"""The `ptxas` check against real ptxas: right specs pass, and planted mistakes are named.

A run starts one process per target, however little it checks, so mistakes share
runs. Each form has a file of its own, so a diagnostic's file tells its mistake.
"""

import re
from typing import NamedTuple

import pytest

from planting import Verdict, plant_in_spec, replaced, verify
from support import SPECS, conda_ptxas, ptxspec, run, write_spec

FAMILIES = "(sm_100f or sm_101f)"

RIGHT = {
    "proxy": "syntax fence.proxy.async;\nrequires ptx 8.0 and sm_90;",
    "alias": "syntax fence.proxy.alias;\nrequires ptx 7.5 and sm_70;",
    "arch": "syntax wgmma.fence.sync.aligned;\nrequires ptx 8.0 and sm_90a;",
    "family": f"syntax tcgen05.fence::before_thread_sync;\nrequires ptx 8.6 and {FAMILIES};",
    "groups": f"""syntax tcgen05.relinquish_alloc_permit.<group>.sync.aligned;
        for group in {{ .cta_group::1, .cta_group::2 }};
        requires ptx 8.6 and {FAMILIES};""",
    "registers": f"""syntax tcgen05.ld.sync.aligned.32x32b.x128.b32 r, [taddr];
        result r: b32[128];
        operand taddr: ptr(.tmem);
        requires ptx 8.6 and {FAMILIES};""",
    "wide": """syntax clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 p, response;
        result p: pred;
        operand response: b128;
        requires ptx 8.6 and sm_100;""",
    "sink": """syntax elect.sync d|p, mask;
        result d?: b32;
        result p: pred;
        operand mask: b32;
        requires ptx 8.0 and sm_90;""",
    "count": """syntax setmaxnreg.inc.sync.aligned.u32 count;
        operand count: imm u32 in 24..256 step 8;
        requires ptx 8.0 and (sm_90a or sm_100f or sm_101f or sm_120f);""",
    "size": """syntax fence.proxy.tensormap::generic.acquire.gpu [addr], size;
        operand addr: ptr;
        operand size: imm b32 in {128};
        requires ptx 8.3 and sm_90;""",
    "init": """syntax mbarrier.init.shared.b64 [addr], count;
        operand addr: ptr(.shared);
        operand count: u32;
        requires ptx 7.0 and sm_80;""",
    "scopes": """syntax fence.<order>.<reach>;
        for order in { .sc, .acq_rel, .acquire, .release };
        for reach in { .cta, .cluster, .gpu, .sys };
        requires ptx 6.0 and sm_70;
        requires ptx 7.8 and sm_90 if reach == .cluster;
        requires ptx 8.6 and sm_90 if order in {.acquire, .release};""",
}


def form(name, body):
    return f"form {name} {{\n{body}\neffects fence, convergent;\n}}\n"


class Mistake(NamedTuple):
    form: str
    right: str
    wrong: str
    name: str  # The name of the diagnostic.
    statement: str  # The start of the line that the diagnostic points at.
    words: tuple


def mistake(*fields):
    return Mistake(*fields[:5], fields[5:])


# fmt: off
MISTAKES = {
    "version too low": mistake(
        "alias", "ptx 7.5", "ptx 7.4", "ptxas-rejects", "requires",
        "at PTX 7.4", "requires PTX ISA .version 7.5", "\n  requires ptx 7.5 and sm_70;"),
    "version too high": mistake(
        "alias", "ptx 7.5", "ptx 8.0", "ptxas-accepts", "requires",
        "at PTX 7.8", "\n  requires ptx 7.5 and sm_70;"),
    "target too low": mistake(
        "proxy", "sm_90", "sm_89", "ptxas-rejects", "requires",
        "on sm_89", "sm_90 or higher", "\n  requires ptx 8.0 and sm_90;"),
    "target too high": mistake(
        "proxy", "sm_90", "sm_100", "ptxas-accepts", "requires",
        "on sm_90 ", "\n  requires ptx 8.0 and sm_90;"),
    "plain target for an architecture": mistake(
        "arch", "sm_90a", "sm_90", "ptxas-rejects", "requires",
        "not supported on .target 'sm_90'", "sm_90a;"),
    "architecture for a family": mistake(
        "family", "sm_100f", "sm_100a", "ptxas-accepts", "requires",
        "on sm_100f", f"{FAMILIES};"),
    "a family too many": mistake(
        "groups", "sm_101f", "sm_101f or sm_120f", "ptxas-rejects", "requires",
        "on sm_120a", "2 of the form's 2 variants", f"{FAMILIES};"),
    "a lost condition": mistake(
        "scopes", "requires ptx 7.8 and sm_90 if reach == .cluster;", "",
        "ptxas-rejects", "requires ptx 6.0", "'fence.sc.cluster;'", "sm_90 if reach == .cluster;"),
    "a misspelt modifier": mistake(
        "proxy", ".async", ".asnyc", "ptxas-spelling", "syntax", "Unknown modifier '.asnyc'"),
    "a misspelt instruction": mistake(
        "arch", "wgmma", "wgmna", "ptxas-spelling", "syntax", "any known instruction"),
    "a syntax error": mistake(
        "sink", "d|p, mask", "d|p|mask", "ptxas-spelling", "syntax", "Parsing error near '|'"),
    "swapped operands": mistake(
        "init", "[addr], count", "count, [addr]", "ptxas-spelling", "syntax",
        "count, [addr];' on every target", "Arguments mismatch"),
    "a wrong space": mistake(
        "init", "shared.b64 [addr], count;\n        operand addr: ptr(.shared)",
        "global.b64 [addr], count;\n        operand addr: ptr(.global)", "ptxas-spelling", "syntax",
        "'mbarrier.init.global.b64", "ptxas: "),
    "a wrong type": mistake(
        "wide", "response: b128", "response: b64", "ptxas-spelling", "syntax",
        "Arguments mismatch"),
    "a wrong vector length": mistake(
        "registers", "b32[128]", "b32[64]", "ptxas-spelling", "syntax", "vector"),
    "a register for an immediate": mistake(
        "size", "imm b32 in {128}", "b32", "ptxas-spelling", "syntax", "Arguments mismatch"),
    "a wrong immediate": mistake(
        "size", "{128}", "{64}", "ptxas-spelling", "syntax", "'64'", "128"),
    "a range too high": mistake(
        "count", "24..256", "24..264", "ptxas-immediate", "operand count", "count = 264"),
    "a range too low": mistake(
        "count", "24..256", "16..256", "ptxas-immediate", "operand count", "count = 16"),
    "a lost step": mistake(
        "count", " step 8", "", "ptxas-immediate", "operand count", "count = 25", "multiple of 8"),
}
# fmt: on


def ptxas(name="cuda-13.2"):
    return ["--with", "ptxas", "--ptxas", conda_ptxas(name)]


def share_out(mistakes):
    """Divides the mistakes into rounds, each with at most one mistake per form."""
    rounds = []
    for title, case in mistakes.items():
        free = (r for r in rounds if all(other.form != case.form for other in r.values()))
        chosen = next(free, None)
        if chosen is None:
            rounds.append(chosen := {})
        chosen[title] = case
    return rounds


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """For each mistake, its file and what `verify` reported about that file."""
    outcomes = {}
    for mistakes in share_out(MISTAKES):
        folder = tmp_path_factory.mktemp("planted")
        bodies = RIGHT | {
            case.form: replaced(RIGHT[case.form], case.right, case.wrong)
            for case in mistakes.values()
        }
        files = {name: write_spec(folder, form(name, body), name) for name, body in bodies.items()}
        verdict = verify(*ptxas(), "--strict", folder, status=1)
        blamed = {fault["file"] for fault in verdict.faults()}
        assert blamed <= {str(files[case.form]) for case in mistakes.values()}, verdict.stderr
        for title, case in mistakes.items():
            own = [fault for fault in verdict.faults() if fault["file"] == str(files[case.form])]
            outcomes[title] = files[case.form], Verdict({"diagnostics": own}, verdict.stderr)
    return outcomes


@pytest.mark.parametrize("title", MISTAKES)
def test_a_planted_mistake_is_named(planted, title):
    case = MISTAKES[title]
    path, verdict = planted[title]
    diagnostic = verdict.expect(case.name, *case.words)
    assert verdict.faults() == [diagnostic]
    assert diagnostic["severity"] == "error"
    line = path.read_text().splitlines()[diagnostic["line"] - 1]
    assert line.strip().startswith(case.statement)


@pytest.mark.parametrize("title", ["version too low", "version too high", "a range too high"])
def test_the_command_repeats_the_probe(planted, title):
    notes = [note["message"] for note in planted[title][1].faults()[0]["notes"]]
    quoted = [note.removeprefix("ptxas: ") for note in notes if note.startswith("ptxas: ")]
    command = notes[-1].removeprefix("repeat it with: ")
    result = run("sh", "-c", command, status=255 if quoted else 0)
    assert all(text.splitlines()[0] in result.stderr for text in quoted)


def test_right_forms_pass(tmp_path):
    spec = write_spec(tmp_path, "".join(form(*item) for item in RIGHT.items()))
    verdict = verify(*ptxas(), "--strict", spec)
    assert verdict.faults() == []
    assert verdict.report["variants"] == 29
    # The immediate with a range is tried at all of its 30 values.
    assert verdict.row("ptxas", "assemble")["proven"] == 29 + 29
    assert not any(row["not_run"] for row in verdict.report["rows"])
    unknown = {it["what"] for row in verdict.report["rows"] for it in row["out_of_reach_list"]}
    assert unknown == {"sm_107", "sm_107a", "sm_107f"}


def test_exhaustive_assembles_and_tries_the_newest_version_on_every_target(tmp_path):
    # sm_90a and sm_120a, each at its lowest version and at the newest.
    body = RIGHT["count"].replace("sm_100f or sm_101f or sm_120f", "sm_120a")
    spec = write_spec(tmp_path, form("count", body.replace("24..256 step 8", "{24}")))
    for flags, accepted, assembled in [([], 3, 1), (["--exhaustive"], 4, 2)]:
        verdict = verify(*ptxas(), *flags, spec)
        assert verdict.row("ptxas", "accept")["proven"] == accepted
        assert verdict.row("ptxas", "assemble")["proven"] == assembled


def test_a_ptxas_that_is_too_old_for_a_variant_proves_nothing_of_it(tmp_path):
    nonsense = form("late", "syntax no.such.thing; requires ptx 9.2 and sm_90;")
    verdict = verify(*ptxas("ptxas-12.9"), write_spec(tmp_path, nonsense), status=2)
    verdict.expect("nothing-ran", "do not know")
    assert verdict.row("ptxas", "reject")["proven"] == 0
    assert "variants of 'late'" in verdict.out_of_reach("ptxas", "reject")


def test_a_spec_that_is_too_strict_only_warns(tmp_path):
    text = form("alias", RIGHT["alias"])
    verdict = plant_in_spec(tmp_path, text, "sm_70", "sm_72", *ptxas(), status=0)
    assert verdict.expect("ptxas-accepts", "on sm_70")["severity"] == "warning"
    assert verdict.row("ptxas", "reject")["warned"] == 1


def test_the_advice_for_a_form_with_no_requires_is_right(tmp_path):
    body = """syntax mbarrier.arrive.<place?>.b64 state, [addr], count;
        for place in { .shared, .shared::cta };
        result state?: b64;
        operand addr: ptr(place);
        operand count?: u32;"""
    bare = {
        "arrive": body,
        "scopes": RIGHT["scopes"].split("requires")[0],
        "barriers": """syntax <name>.<cta?>.sync number;
            for name in { .bar, .barrier };
            for cta in { .cta };
            operand number: imm u32 in 0..15;""",
    }
    spec = write_spec(tmp_path, "".join(form(*item) for item in bare.items()))
    verdict = verify(*ptxas(), spec, status=1)
    assert len(verdict.faults()) == len(bare)
    advice = {}
    for name in bare:
        notes = verdict.expect("ptxas-rejects", f"form '{name}' would say")["notes"]
        advice[name] = re.findall(r"^  (requires .*)", "\n".join(n["message"] for n in notes), re.M)
    assert advice["scopes"][-1] == "requires ptx 8.6 and sm_90 if order in {.acquire, .release};"
    # The variant with both `barrier` and `.cta` needs no line of its own.
    assert len(advice["barriers"]) == 2
    mended = "".join(form(name, bare[name] + "\n".join(advice[name])) for name in bare)
    assert verify(*ptxas(), "--strict", write_spec(tmp_path, mended)).faults() == []


def test_a_syntax_error_hides_no_other_variant_and_proves_nothing(tmp_path):
    broken = form("sink", replaced(RIGHT["sink"], "d|p, mask", "d|p|mask"))
    spec = write_spec(tmp_path, broken + form("proxy", RIGHT["proxy"]))
    verdict = verify(*ptxas(), spec, status=1)
    assert verdict.faults() == [verdict.expect("ptxas-spelling", "2 of the form's 2 variants")]
    assert verdict.row("ptxas", "assemble")["proven"] == 1
    # Both forms have the same requirement, so each variant has as many probes.
    reject = verdict.row("ptxas", "reject")
    assert reject["not_run"] == 2 * reject["proven"] > 0


def test_a_withdrawn_instruction_is_named(tmp_path):
    body = """syntax vote.all.pred d, p;
        result d: pred;
        operand p: pred;
        requires sm_70;"""
    verdict = verify(*ptxas(), write_spec(tmp_path, form("vote", body)), status=1)
    verdict.expect("ptxas-withdrawn", "on sm_70 at PTX 9.2", "without '.sync'")


@pytest.mark.parametrize(("name", "unknown"), [("ptxas-12.9", {"sm_88"}), ("ptxas-13.0", set())])
def test_an_older_ptxas_passes_the_fences(name, unknown):
    verdict = verify(*ptxas(name), SPECS / "fence.ptxspec")
    assert {fault["severity"] for fault in verdict.faults()} == {"warning"}
    verdict.expect("ptxas-accepts", "fence.acquire")
    assert verdict.out_of_reach("ptxas", "accept") & {"sm_88", "sm_90"} == unknown


def test_an_older_ptxas_is_excused_only_for_a_default_of_its_own(tmp_path):
    # 13.2 takes this at PTX 8.6. 12.9 reads it as having `.block32`, which needs 8.8.
    scaled = """syntax tcgen05.mma.cta_group::1.kind::mxf4.block_scale [d], a, b, i, [s], [t], p;
        operand d: ptr(.tmem); operand s: ptr(.tmem); operand t: ptr(.tmem);
        operand a: b64; operand b: b64; operand i: b32; operand p: pred;
        requires ptx 8.6 and (sm_100f or sm_101f);"""
    text = form("scaled", scaled) + form("alias", RIGHT["alias"])
    verdict = plant_in_spec(tmp_path, text, "ptx 7.5", "ptx 7.4", *ptxas("ptxas-12.9"))
    assert verdict.expect("ptxas-default", "'.block32'")["severity"] == "warning"
    assert verdict.expect("ptxas-rejects", "fence.proxy.alias")["severity"] == "error"
    assert verdict.row("ptxas", "assemble")["warned"] == 1


def test_an_error_in_ptxas_own_code_is_not_blamed_on_another_probe(tmp_path):
    """The second form makes ptxas report errors in `<macro util>`, at the first one's line."""
    text = """
        form meet {
          syntax bar.warp.sync lanes; operand lanes: b32;
          requires ptx 6.0 and sm_30; effects fence, convergent;
        }
        form arrive {
          syntax mbarrier.arrive.release.cluster.shared::cluster.b64 _, [addr], count;
          operand addr: ptr(.shared::cluster); operand count: b32;
          requires ptx 6.0 and sm_70; effects fence;
        }
        """
    result = ptxspec("verify", *ptxas(), write_spec(tmp_path, text), status=1)
    assert "form 'arrive' would say" in result.stderr and "bar.warp" not in result.stderr


def test_a_fault_of_an_optional_modifier_says_that_it_is_present(tmp_path):
    body = """syntax barrier.cluster.arrive.<order?>;
        for order in { .release, .relaxed };
        requires ptx 7.8 and sm_90;"""
    spec = write_spec(tmp_path, form("arrive", body))
    result = ptxspec("verify", *ptxas(), spec, status=1)
    assert "have this fault: those where order is present\n" in result.stderr


def test_a_condition_with_and_and_or_has_parentheses(tmp_path):
    body = """syntax red.global.<op>.<type> [a], b;
        for op in { .and, .inc };
        for type in { .b32, .u32 };
        operand a: ptr(.global);
        operand b: b32;
        requires ptx 1.2 and sm_11;"""
    result = ptxspec("verify", *ptxas(), write_spec(tmp_path, form("red", body)), status=1)
    wrong = "(op == .and and type == .u32) or (op == .inc and type == .b32)"
    assert f"have this fault: those where {wrong}\n" in result.stderr
