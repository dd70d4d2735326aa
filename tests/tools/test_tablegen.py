"""The two TableGen outputs: their records, their loops, and each LLVM release's predicates."""

import re

import pytest

from standin import INVENTED, SHIPPED, Records, fragments, tblgen
from support import (
    SPECS,
    diagnostic_names,
    generate,
    ptxspec,
    run,
    tool,
    variants,
    write_spec,
)

TD = ("--emit", "intrinsics,isel")
ANY_VALUE = "{ properties IntrNoCallback; }"  # No Range, so the pattern must test the value.


@pytest.fixture(scope="module")
def invented(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("invented"), *TD, INVENTED)


@pytest.fixture(scope="module")
def records(invented):
    return Records(invented).ours()


def one_form(requires, more=""):
    return f"form f {{ syntax made.up; requires {requires}; effects fence; intrinsic; {more} }}"


def operand_form(operand, block=";"):
    return f"form f {{ syntax made.up a; {operand}; effects fence; intrinsic {block} }}"


@pytest.mark.parametrize("action", ["-gen-dag-isel", "-gen-asm-writer", "-gen-intrinsic-impl"])
def test_llvm_tblgen_takes_the_whole_language(invented, action):
    assert "made" in tblgen(invented, action)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("MADE_UP_GPU_SLOW_EXACT_L2_HINT", "made.up.gpu.slow::exact.L2::hint \t[$addr], $value;"),
        ("MADE_FLAGS_flags_200_2_1", "made.flags.high.group::2.masked \t[$addr], $mask;"),
        ("MADE_RESULTS", "made.results \t$d|$p, $a, $c;"),
        ("MADE_SINK", "made.sink _, [$addr];"),
        ("MADE_LOAD_X1", "made.load.x1 {{$r0}}, [$addr];"),
        ("MADE_LOAD_X4", "made.load.x4 {{$r0, $r1, $r2, $r3}}, [$addr];"),
        ("MADE_STORE", "made.store [$map, {{$at0, $at1}}], {{$v_0, $v_1, $v_2, $v_3}}, $v0;"),
        ("MADE_OVERLOADED_TWO_as_3_flags_4", "made.overloaded.two.shared [$addr], 4;"),
        ("MADE_IMMEDIATES", "made.immediates 128, $stepped, $ranged, $listed, $any;"),
    ],
)
def test_an_instruction_has_its_asm_string(records, name, text):
    assert records[f"INT_NVVM_{name}"]["AsmString"] == text


def test_constants_are_sign_extended_and_lost_operands_ignored(records):
    (pattern,) = records["INT_NVVM_MADE_FLAGS_flags_200_2_0"]["Pattern"]
    _, mask, kind, groups, use = (value for value, _ in pattern["args"])
    assert (mask["operator"], mask["args"]) == ("i16", [["srcvalue", None]])
    assert kind["PredicateCode"].endswith("getSExtValue() == -56;")
    assert (groups["args"], use["args"]) == ([[2, None]], [[0, None]])
    (pattern,) = records["INT_NVVM_MADE_FLAGS_flags_0_1_1"]["Pattern"]
    assert pattern["args"][-1][0]["args"] == [[-1, None]]


@pytest.mark.parametrize(
    ("values", "taken"),
    [
        ("{0 - 1, 7, 40000}", [-25536, -1, 7]),
        ("{0 - 8, 40000}", [-25536, -8]),
        ("{0 - 20000, 10000, 40000}", [-25536, -20000, 10000]),
        ("32764..32772 step 4", [-32768, -32764, 32764]),
    ],
)
def test_the_predicate_of_an_immediate_takes_exactly_its_bit_patterns(tmp_path, values, taken):
    """Runs the pattern's C++ on every i16, which LLVM hands over sign-extended."""
    spec = write_spec(tmp_path, operand_form(f"operand a: imm b16 in {values}", ANY_VALUE))
    records = Records(generate(tmp_path, *TD, spec))
    (pattern,) = records.ours()["INT_NVVM_MADE_UP"]["Pattern"]
    source = f"""
        #include <stdio.h>
        static int takes(long long Imm) {{ {records.dump[pattern["args"][0][0]]["ImmediateCode"]} }}
        int main(void) {{ for (int i = -32768; i < 32768; i++) if (takes(i)) printf("%d ", i); }}
    """
    run(tool("gcc"), "-Wall", "-Werror", "-xc", "-", "-o", tmp_path / "takes", input=source)
    assert list(map(int, run(tmp_path / "takes").stdout.split())) == taken


def test_only_a_name_with_an_underscore_is_spelled_out(records):
    assert records["int_nvvm_made_up_cta_fast"]["LLVMName"] == ""
    assert records["int_nvvm_made_up_cta_odd_one"]["LLVMName"] == "llvm.nvvm.made.up.cta.odd_one"
    builtin = records["int_nvvm_made_triangle_r3_c2"]["ClangBuiltinName"]
    assert builtin == "__nvvm_made_triangle_r3_c2"
    assert "int_nvvm_made_triangle_r2_c3" not in records


@pytest.mark.parametrize("spec", [INVENTED, SPECS], ids=["invented", "specs"])
def test_folded_and_flat_give_equal_records(tmp_path, spec):
    folded = generate(tmp_path / "folded", *TD, spec)
    flat = generate(tmp_path / "flat", *TD, "--flat", spec)
    for kind in ("intrinsics", "isel"):
        assert "\n  foreach " in fragments(folded, kind)
        assert " foreach " not in fragments(flat, kind)
    from_folded, from_flat = Records(folded).ours(), Records(flat).ours()
    assert from_folded.keys() == from_flat.keys()
    assert [name for name in from_flat if from_folded[name] != from_flat[name]] == []
    if spec == INVENTED:  # Each of its bindings has exactly one instruction.
        bindings = sum(len(variant["intrinsics"]) for variant in variants(spec))
        assert sum(name.startswith("INT_") for name in from_flat) == bindings


def test_values_that_read_alike_make_no_product(tmp_path):
    """The values 1 and "1" print alike, which must not make these variants look like a product."""
    text = """
        form f {
          syntax made.<x.word>.<y>;
          for x in { 1 word = .p, "1" word = .q, 2 word = .r };
          for y in { .m, .n };
          where x.word == .r or y == .m;
          effects fence;
          intrinsic;
        }
    """
    ours = Records(generate(tmp_path, *TD, write_spec(tmp_path, text))).ours()
    names = [name.removeprefix("int_nvvm_made_") for name in ours if name.islower()]
    assert sorted(names) == ["p_m", "q_m", "r_m", "r_n"]


def test_a_clean_product_is_one_nest_of_loops(tmp_path):
    spec = write_spec(
        tmp_path,
        """
        form f {
          syntax made.<op>.<field>.<fast?>;
          for op in { .add, .min, .max };
          for field in { .x, .y };
          for fast in { .fast };
          requires ptx 8.0 and sm_90;
          effects fence;
          intrinsic;
        }
        """,
    )
    out = generate(tmp_path, *TD, spec)
    assert fragments(out, "intrinsics").split("\n", 2)[2] == (
        """\
// made.<op>.<field>.<fast?>;
let IntrProperties = [IntrNoCallback] in {
  foreach op = ["add", "min", "max"] in {
    foreach field_val = ["x", "y"] in {
      foreach fast = ["", "_fast"] in {
        def int_nvvm_made_ # op # "_" # field_val # fast : Intrinsic<[]>;
      }
    }
  }
}
"""
    )
    assert fragments(out, "isel").count("def ") == 1


@pytest.mark.parametrize("flags", [(), ("--flat",), ("--llvm", "main")])
def test_only_a_long_name_makes_a_line_exceed_80_columns(tmp_path, flags):
    out = generate(tmp_path, *TD, *flags, INVENTED, SPECS)
    for line in (fragments(out, "intrinsics") + fragments(out, "isel")).splitlines():
        if "Generated by" in line:
            continue
        assert line == line.rstrip()
        # A class's name and its only argument stay on one line.
        assert len(line) <= 80 or max(map(len, re.findall(r"\w+(?:<\w+>)?", line))) > 45, line


@pytest.mark.parametrize(
    ("llvm", "requires", "predicates"),
    [
        ("21", "ptx 8.3 and sm_90", "hasPTX<83>, hasSM<90>"),
        ("21", "ptx 8.3 and sm_90a", "hasPTX<83>, hasSM90a"),
        ("22", "ptx 8.3 and sm_90", "hasPTX<83>, hasSM<90>"),
        ("22", "ptx 8.0 and sm_90a", "PTXWithAccelSMs<80, [90]>"),
        ("22", "ptx 8.6 and (sm_100f or sm_101f)", "PTXWithFamilySMs<86, [100, 101, 110]>"),
        ("22", "ptx 9.1 and sm_90", "hasPTX<91>, hasSM<90>"),
        ("main", "ptx 8.3 and sm_90", "PTX83, SM90"),
        ("main", "ptx 7.8 and sm_90", "SM90"),
        ("main", "ptx 8.6 and (sm_100f or sm_101f)", "PredOr<[SM100f, SM110f]>"),
        ("main", "ptx 8.7 and (sm_100a or sm_120a)", "PTX87, PredOr<[SM100a, SM120a]>"),
        ("main", "sm_80 or ptx 8.1 and sm_75", "PredOr<[PTX81, SM80]>, SM75"),
    ],
)
def test_a_requirement_becomes_the_predicates_of_each_release(tmp_path, llvm, requires, predicates):
    out = generate(tmp_path, *TD, "--llvm", llvm, write_spec(tmp_path, one_form(requires)))
    assert f"let Predicates = [{predicates}] in\n" in fragments(out, "isel")


def test_what_every_target_has_needs_no_predicate(tmp_path):
    out = generate(tmp_path, *TD, write_spec(tmp_path, one_form("ptx 2.0 and sm_20")))
    assert "Predicates" not in fragments(out, "isel")


def test_a_list_of_targets_that_forms_share_is_written_once(tmp_path):
    text = "".join(
        f"form {name} {{ syntax made.{name}; requires {requires}; effects fence; intrinsic; }}"
        for name, requires in {"a": "sm_100f", "b": "sm_100f", "c": "sm_90a", "d": "sm_90"}.items()
    )
    out = generate(tmp_path, *TD, write_spec(tmp_path, text))
    isel = fragments(out, "isel")
    assert isel.count("FamilySMs") == isel.count("defvar") == 1
    assert isel.count("let Predicates = sample_preds in") == 2
    assert len(Records(out).ours()["INT_NVVM_MADE_B"]["Predicates"]) == 1


def test_no_loop_is_written_that_needs_subst_or_if(tmp_path):
    isel = fragments(generate(tmp_path, *TD, SPECS / "fence.ptxspec"), "isel")
    assert "foreach" in isel and "!subst" not in isel and "!if" not in isel


def test_llvm_21_takes_what_is_written_for_it(tmp_path):
    text = re.sub(r"sm_1(00|01|20)f", r"sm_1\1a", INVENTED.read_text())
    out = generate(tmp_path, *TD, "--llvm", "21", write_spec(tmp_path, text))
    matcher = tblgen(out, "-gen-dag-isel", "21")
    assert "getSmVersion() == 120 && Subtarget->hasArchAccelFeatures()" in matcher


TWO_OVERLOADS = """form f { syntax made.<x>.<y> [a], [b]; for x in { .global, .shared };
  for y in { .global, .shared }; operand a: ptr(x); operand b: ptr(y);
  effects fence; intrinsic "made.up"; }"""
ARG_INFO = "{ properties IntrNoCallback, ArgInfo(a); }"


@pytest.mark.parametrize(
    ("llvm", "text", "words"),
    [
        ("21", one_form("sm_100f"), "sm_100f"),
        ("21", operand_form("operand a: imm b32", ARG_INFO), "ArgInfo"),
        ("main", one_form("sm_101a"), "sm_101a"),
        ("22", operand_form("operand a: b32[5]"), "b32[5]"),
        ("22", operand_form("result a: b32[256]"), "results"),
        ("22", operand_form("operand a: imm b8"), "8-bit"),
        ("22", TWO_OVERLOADS, "two overloaded pointers"),
    ],
)
def test_what_cannot_be_expressed_is_a_located_error(tmp_path, llvm, text, words):
    spec = write_spec(tmp_path, text)
    out = tmp_path / "out"
    result = ptxspec("generate", "-o", out, *TD, "--llvm", llvm, spec, status=1)
    assert diagnostic_names(result) == ["cannot-say"]
    assert re.match(rf"{re.escape(str(spec))}:\d+:\d+: error: .*{re.escape(words)}", result.stderr)
    assert not out.exists()


@pytest.mark.parametrize(("llvm", "limit"), [("21", 9), ("22", 257)])
def test_an_intrinsic_has_no_more_results_than_llvm_tblgen_allows(tmp_path, llvm, limit):
    def arguments(count):
        text = operand_form(f"result a: b32[{count}]", '"made.up" -> (a...);')
        return "--emit", "intrinsics", "--llvm", llvm, write_spec(tmp_path, text)

    result = ptxspec("generate", "-o", tmp_path / "refused", *arguments(limit + 1), status=1)
    assert diagnostic_names(result) == ["cannot-say"]
    assert f"the {limit + 1} results of llvm.nvvm.made.up" in result.stderr

    out = generate(tmp_path, *arguments(limit))
    assert "llvm.nvvm.made.up" in tblgen(out, "-gen-intrinsic-impl", llvm)


def test_what_cannot_be_expressed_is_no_error_unless_it_is_emitted(tmp_path):
    unbound = one_form("sm_100f").replace("intrinsic;", "")
    out = generate(tmp_path / "a", *TD, "--llvm", "21", write_spec(tmp_path / "a", unbound))
    assert "def" not in fragments(out, "isel")
    out = generate(tmp_path / "b", "--emit", "intrinsics", "--llvm", "21", SHIPPED)
    assert "int_nvvm_tensormap_replace_rank" in fragments(out, "intrinsics")


def test_prose_stays_out_of_the_fragments(tmp_path):
    prose = r"*/ }] \" \\ %s {{ é 語"
    form = one_form("sm_90", f'doc "{prose}";').replace(
        "intrinsic;", f'intrinsic {{ properties IntrNoMem, IntrHasSideEffects because "{prose}"; }}'
    )
    spec = write_spec(tmp_path, f'section "{prose}"; {form}', name="é a-b.c+d")
    out = generate(tmp_path, *TD, spec)
    assert sorted(Records(out).ours()) == ["INT_NVVM_MADE_UP", "int_nvvm_made_up"]
