"""Each check has a spec that triggers it, and a nearly identical one that does not."""

import os
import pty
import re
import subprocess

import pytest

from support import PROGRAM, ROOT, diagnostic_names, ptxspec, write_spec

SETS = "set scope { .cta n = 1; .gpu n = 2; } set other { .a_b; .a.b; }\n"


def form(body, syntax="op.<scope>", name="f"):
    return f"form {name} {{ syntax {syntax}; {body} }}\n"


def fence(body="", **options):
    return form("effects fence; " + body, **options)


def load(body):
    return form("operand p: ptr; " + body, syntax="op [p]")


def suffixed(declaration="x: b32 or suffix in part", operand="x", row=".b0"):
    return f"set part {{ {row}; }} " + fence(f"operand {declaration};", syntax=f"op {operand}")


def with_immediate(body):
    return fence("operand n: imm u32 in 0..7; " + body, syntax="op n")


def unary(body):
    return fence("result d: b32; operand a: b32; " + body, syntax="op d, a")


def with_options(body):
    options = "option a in { .a }; option b in { .b }; option c in { .c }; "
    return fence(options + body, syntax="op.<a?>.<b?>.<c?>")


def declared(body):
    return f'form f {{ declared because "So."; effects fence; {body} }}\n'


# Each case has the diagnostic's name, a spec, and a part of the message. In the spec, «wrong|right»
# stands for one text in the version that triggers the check, and for the other in the valid one.
CASES = [
    ("syntax", fence("requires «ptx 8|ptx 8.0»;"), "expected a version"),
    ("syntax", fence("requires «pxt|ptx» 8.0;"), "expected 'ptx', not 'pxt'"),
    ("syntax", fence("requires sm_90«|;»\nrequires sm_80;"), "expected ';' at the end"),
    ("syntax", fence('doc "open«|"»;\n'), "never closed"),
    ("syntax", fence('doc """open «"|"""»;\n'), "never closed"),
    ("syntax", fence(syntax="op«{.scope}|.<scope?>»"), ".<name?>"),
    ("syntax", fence(syntax="op«{.scope}{.other}|.<scope?>»"), ".<name?>"),
    ("syntax", fence(syntax="op.«scope?|<scope?>»"), "only a hole can be optional"),
    (
        "syntax",
        fence("operand a: b32; operand x?: b32;", syntax="op a«{, x}|, x»"),
        "'operand x?: TYPE;'",
    ),
    ("syntax", fence("operand x?: b32;", syntax="op x«?|»"), "'operand x?: TYPE;'"),
    ("syntax", "set s «=|» { .x; }", "expected '{', not '='"),
    ("syntax", "set s { .x«,|;» .y; }", "a set is written as"),
    ("syntax", "set s { .x«|;» }", "a set is written as"),
    ("syntax", fence("for scope in { «cta|.cta» };"), "a modifier starts with a dot"),
    ("syntax", fence("intrinsic «proposed;|{ proposed; }»"), "belongs in a block"),
    ("syntax", fence("intrinsic { proposed; }«;|»"), "needs no ';'"),
    ("syntax", fence("operand x: «.b32|b32»;", syntax="op x"), "without the dot"),
    ("syntax", fence("where «<scope>|scope» == .cta;"), "without '<' and '>'"),
    ("unknown-statement", fence("«wehre|where» scope;"), "did you mean 'where'?"),
    ("unknown-statement", fence("«volatile;|»"), "a statement here is one of"),
    ("unknown-statement", fence("«builtin;|intrinsic { builtin; }»"), "belongs in a block"),
    ("stray-character", "«#|//» remark\n" + fence(), "a comment starts with //"),
    ("missing-include", 'include "«prelude|prelude.ptxspec»";', "did you mean 'prelude.ptxspec'?"),
    ("include-cycle", '«include "sample.ptxspec";|»', "includes itself"),
    ("duplicate-set", "set «scope|range» { .x; }", "two visible sets are named 'scope'"),
    ("duplicate-set", "set «ptx_targets|targets» { .x; }", "the other is here"),
    ("duplicate-name", "set s { .x; «.x|.y»; }", "has '.x' twice"),
    ("duplicate-name", "set s { .x a = 1 «a|b» = 2; }", "two columns"),
    ("duplicate-name", fence("for scope in { .cta }; «for scope in { .gpu };|»"), "already"),
    (
        "duplicate-name",
        fence(
            "operand x: b32 if scope == .cta; operand x: b64«| if scope == .gpu»;",
            syntax="op.<scope> x",
        ),
        "two declarations of 'x'",
    ),
    ("duplicate-name", fence("for x in { .a c = 1, «.a|.b» c = 2 };", syntax="op.<x.c>"), "twice"),
    ("duplicate-statement", fence("«syntax op;|»"), "one 'syntax'"),
    ("duplicate-statement", 'section "A"; «section "B";|»', "one 'section'"),
    ("duplicate-form", fence() + fence(syntax="op2", name="«f|g»"), "two forms are named 'f'"),
    ("no-syntax", "form f { «|syntax op;» effects fence; }", "has no 'syntax'"),
    ("unknown-name", fence(syntax="op.<«scpoe|scope»>"), "did you mean 'scope'?"),
    ("unknown-name", "«|set way { .x; }»" + fence(syntax="op.<way>"), "'for'"),
    ("unknown-name", fence("where scope == «cta|.cta»;"), "a modifier starts with a dot"),
    ("unknown-name", fence("requires «ptx78|ptx 7.8»;"), "written as: ptx 8.0"),
    ("unknown-name", form("effects «sideeffect|state»;"), "an effect is one of pure, "),
    ("unknown-name", fence("operand n: imm«| b32»;", syntax="op n"), "as in: imm b32"),
    (
        "unknown-name",
        fence("for t in { .b32 }; operand x: «t|<t>»;", syntax="op.<t> x"),
        "did you mean '<t>'?",
    ),
    ("unknown-name", fence("where «scop|scope»;"), "did you mean 'scope'?"),
    ("unknown-name", fence("where scope.«m|n» > 1;"), "no value of 'scope' has a column 'm'"),
    ("unknown-name", fence("where scope != «.gup|.gpu»;"), "did you mean '.gpu'?"),
    (
        "unknown-name",
        fence('for x in { .left, "up" }; where x != «.lfet|"up"»;', syntax="op.<x?>"),
        "did you mean '.left'?",
    ),
    ("unknown-name", fence("for scope in { «.sys|.cta» };"), "has no value '.sys'"),
    ("unknown-name", fence("requires «sm90|sm_90»;"), "did you mean 'sm_90'?"),
    ("unknown-name", fence("requires ptx «7.9|7.8»;"), "no PTX version 7.9"),
    ("unknown-name", form("effects «fense|fence»;"), "did you mean 'fence'?"),
    ("unknown-name", fence("operand x: «u23|u32»;", syntax="op x"), "did you mean 'u32'?"),
    ("unknown-name", fence("operand x: ptr(«.globl|.global»);", syntax="op x"), "'.global'?"),
    (
        "unknown-name",
        fence("intrinsic { properties «IntrNoCalback|IntrNoCallback»; }"),
        "did you mean 'IntrNoCallback'?",
    ),
    ("unknown-name", fence("let a = «b|1»; let b = 2;"), "only earlier ones"),
    ("unknown-name", fence('doc "x" if «other|scope»;'), "the set 'other' is not a variable here"),
    ("tuple-size", fence("for a, b in { (.x«|, .y») };", syntax="op.<a>.<b>"), "gives 1 value"),
    ("type-mismatch", fence("where «scope|scope.n» > 1;"), "this is '.cta'"),
    (
        "type-mismatch",
        fence("operand x: b32[«scope|scope.n»];", syntax="op.<scope> x"),
        "give each value a column",
    ),
    ("division-by-zero", fence("where 4 / (scope.n - «1|3») < 9;"), "divides by zero"),
    ("overflow", fence("where 9223372036854775807 * «scope.n|1» > 0;"), "64-bit"),
    ("overflow", fence("where «9223372036854775808|1» > 0;"), "64-bit"),
    ("overflow", fence("where (0 - 9223372036854775807 - 1) / «-1|1» < 1;"), "64-bit"),
    ("overflow", fence("operand n: imm u16 in 0..«65536|65535»;", syntax="op n"), "fits in 'u16'"),
    (
        "overflow",
        fence("operand n: imm u64 in { «0xffffffffffffffff|-1» };", syntax="op n"),
        "-1 has the same 64 bits",
    ),
    (
        "overflow",
        fence("operand n: imm u64 in 0..0x7ffffffffffffff«f|e»;", syntax="op n"),
        "less than 2^63 - 1",
    ),
    ("overflow", fence('intrinsic "x"(k: b8 = scope.n * «200|100»);'), "400 does not fit"),
    ("empty-range", fence("for n in «3..1|1..3»;", syntax="op <n>"), "goes upwards"),
    ("no-variant", fence("where scope.n > «2|1»;"), "has no variant"),
    ("no-effects", form("«|effects fence;»"), "what 'op.cta' does to memory"),
    ("no-effects", form("effects «|state, »convergent;"), "give one of"),
    ("no-effects", form("effects fence« if scope == .cta|»;"), "'op.gpu'"),
    ("no-target", fence("requires sm_90a «and|or» sm_100a;"), "no target is left for 'op.cta'"),
    ("unused-operand", fence("operand x: b32;", syntax="op«| x»"), "'x' is not in the syntax"),
    ("undeclared-operand", fence("«|operand x: b32;»", syntax="op x"), "declares 'x'"),
    ("undeclared-operand", load("effects reads «q|p»;"), "no operand 'q'"),
    (
        "invalid-operand",
        fence("«result|operand» x: imm b32;", syntax="op x"),
        "a result is a register",
    ),
    ("invalid-operand", fence("operand x: b32[«0|1»];", syntax="op x"), "at least one element"),
    ("invalid-operand", fence("operand x: imm «f32|b32»;", syntax="op x"), "an integer"),
    ("invalid-operand", fence("operand x: «ptr|b64»[2];", syntax="op x"), "cannot be a vector"),
    ("invalid-effect", load("effects «pure, |»reads p;"), "cannot be pure"),
    ("invalid-effect", form("operand p: «b64|ptr»; effects reads p;", "op p"), "not a pointer"),
    ("invalid-parameter", load("effects fence; intrinsic(«|p»);"), "the list lacks 'p'"),
    ("invalid-parameter", load("effects fence; intrinsic(p«...|»);"), "is not a vector"),
    (
        "invalid-property",
        with_immediate("intrinsic { properties «ImmArg|Range»(n); }"),
        "always derived",
    ),
    (
        "invalid-property",
        with_immediate("intrinsic { properties «NoCapture|NoUndef»(n); }"),
        "a pointer",
    ),
    (
        "invalid-property",
        fence("«result|operand» d: ptr; intrinsic { properties NoCapture(d); }", syntax="op d"),
        "'d' is a result",
    ),
    ("invalid-name", fence('intrinsic "«../|»x.<scope>";'), "not an intrinsic's name"),
    ("invalid-name", fence('intrinsic "«llvm.nvvm.|»x.<scope>";'), "without 'llvm.nvvm.'"),
    (
        "invalid-name",
        fence('for v in { .x t = "«a */ b|ab»" };', syntax="op.<v.t>"),
        "not a mnemonic",
    ),
    ("invalid-name", fence('for v in { "«%s|s»" };', syntax="op <v>"), "a number or a word"),
    ("invalid-text", fence('ir "fence seq_cst« ; RUN: true|»";'), "without attributes"),
    ("invalid-text", fence('see "«javascript:alert(1)|#anchor»";'), "https://"),
    ("invalid-text", fence('doc "A `tick«|`».";'), "not closed"),
    ("record-as-name", fence('intrinsic "«int_nvvm_|»op.<scope>";'), "'llvm.nvvm.int_nvvm_op.cta'"),
    ("missing-dot", fence(syntax="op«|.»<scope>"), "'scope' loses its dot"),
    ("missing-dot", fence(syntax="op.b1«|.»<scope?>"), "write a dot before the hole"),
    ("missing-dot", fence('for n in { «.x2|"x2"» };', syntax="op.f16<n>"), "values strings"),
    ("never-applies", fence("intrinsic if scope.n > «2|1»;"), "applies to no variant"),
    ("duplicate-spelling", fence() + fence(syntax="op.«cta|sys»", name="g"), "spelled 'op.cta;'"),
    ("duplicate-spelling", fence("for n in 1..«2|1»;"), "they differ in 'n'"),
    (
        "duplicate-spelling",
        fence("operand a?: b32; operand b?: «u32|b64»;", syntax="op a, b"),
        "two variants are spelled",
    ),
    ("duplicate-c-name", fence("«|where other == .a_b;»", syntax="op.<other>"), "'ptx_op_a_b'"),
    (
        "duplicate-record",
        fence('intrinsic "a.b" if scope == .cta; intrinsic "a«_b|_c»" if scope == .gpu;'),
        "'int_nvvm_a_b'",
    ),
    (
        "duplicate-intrinsic",
        fence('intrinsic { renamed "«op.gpu|old»" if scope == .cta; }'),
        "the old name 'llvm.nvvm.op.gpu' is taken",
    ),
    ("duplicate-constant", fence('intrinsic "x"(k: b32 = «1|scope.n»);'), "tells 'op.gpu;' from"),
    ("duplicate-constant", fence('intrinsic "x«|.<scope>»";'), "constants after the operands"),
    (
        "intrinsic-mismatch",
        fence(
            'intrinsic "x"(k: b32 = 1) if scope == .cta;'
            'intrinsic "x"(k: «b64|b32» = 2) if scope == .gpu;'
        ),
        "the type of 'k'",
    ),
    (
        "intrinsic-mismatch",
        fence('intrinsic "x"(k: b32 = scope.n) { builtin« if scope == .cta|»; }'),
        "differ in 'builtin'",
    ),
    (
        "captured-name",
        fence(
            'for s in { .global, .shared }; operand p: ptr(s); intrinsic "x";'
            'intrinsic "x«.|_»y" if s == .global;',
            syntax="op.<s> [p]",
        ),
        "an overload of 'llvm.nvvm.x'",
    ),
    ("missing-effect", form("effects fence«|, convergent»;", "op.aligned"), "'convergent'"),
    ("missing-effect", fence(syntax="op.aligned«|ness»"), "every thread of the warp"),
    (
        "weak-properties",
        fence("intrinsic { properties IntrNoMem«|, IntrHasSideEffects»; }"),
        "'fence'",
    ),
    (
        "weak-properties",
        fence('intrinsic { properties IntrArgMemOnly«| because "So."»; }'),
        "denies",
    ),
    ("weak-properties", fence("intrinsic { properties «DefaultAttrs|IntrNoCallback»; }"), "nosync"),
    (
        "weak-properties",
        load("effects writes p; intrinsic { properties «ReadOnly|WriteOnly»(p); }"),
        "'writes p'",
    ),
    (
        "weak-properties",
        fence("effects convergent; intrinsic { properties«| IntrConvergent»; }"),
        "needs 'IntrConvergent'",
    ),
    (
        "range-holes",
        fence(
            "operand n: imm u32 in {scope.n * «8|1»};"
            'intrinsic "x"(n, k: b32 = scope.n) { properties Range(n); }',
            syntax="op.<scope> n",
        ),
        "is only {8, 16}",
    ),
    (
        "range-holes",
        fence('intrinsic "x"(k: b32 = scope.n * «2|1») { properties Range(k); }'),
        "is only {2, 4}",
    ),
    ("syntax", fence("operand x: «immm|imm» b32;", syntax="op x"), "expected 'imm' or 'handle'"),
    ("syntax", fence("operand x: b32 or «immm|imm»;", syntax="op x"), "expected 'imm'"),
    ("syntax", fence("wrapper «no|none»;"), "expected 'none'"),
    ("no-syntax", declared('intrinsic "x";« wrapper none;|»'), "this needs a 'syntax'"),
    ("no-syntax", declared('«|intrinsic "x";»'), "needs an 'intrinsic'"),
    ("duplicate-statement", fence('«declared because "So.";|»'), "'syntax' or 'declared'"),
    (
        "duplicate-intrinsic",
        declared('intrinsic "«op.cta|x»";') + fence("intrinsic;", name="g"),
        "both bound to an instruction and only declared",
    ),
    (
        "duplicate-name",
        fence("«result|operand» x: b32;", syntax="op {x, x}"),
        "the result 'x' twice",
    ),
    ("duplicate-name", fence("operand x: b32;", syntax="op «x, x|{x, x}»"), "'x' twice"),
    ("duplicate-c-name", fence('wrapper "x«|<scope>»";'), "gives it another"),
    ("duplicate-record", fence('intrinsic { record "x«|<scope>»"; }'), "'int_nvvm_x'"),
    ("unknown-name", fence("for x: «scpoe|scope» in { .cta };", syntax="op.<x>"), "'scope'?"),
    ("unknown-name", fence("for x: scope in { «.sys|.cta» };", syntax="op.<x>"), "no value '.sys'"),
    ("unknown-name", fence("default scope = «.gup|.gpu»;", syntax="op.<scope?>"), "'.gpu'?"),
    ("division-by-zero", fence("where 4 % (scope.n - «1|3») < 9;"), "divides by zero"),
    ("no-target", fence("requires sm_80; withdrawn «sm_70|sm_90»;"), "no target is left"),
    ("invalid-name", fence(syntax="op %«1x|x1»"), "not a special register"),
    ("invalid-name", fence('wrapper "«ptx_|»x.<scope>";'), "without 'ptx_'"),
    ("invalid-name", fence('intrinsic { record "«int_nvvm_|»x_<scope>"; }'), "without 'int_nvvm_'"),
    ("invalid-operand", fence("«inout|operand» x: ptr;", syntax="op x"), "cannot be 'inout'"),
    ("invalid-operand", fence("«inout|operand» x: b32;", syntax="op [x]"), "outside [ ]"),
    ("invalid-operand", fence("«operand|result» x: u32 in 0..3;", syntax="op x"), "'or imm'?"),
    ("invalid-operand", fence("«result|operand» x: b32 or imm;", syntax="op x"), "only an input"),
    ("invalid-operand", fence("«operand|result» x: b32 or _;", syntax="op x"), "'_' stands only"),
    ("invalid-operand", fence("operand x: s32«[2]|» or -x;", syntax="op x"), "in one register"),
    ("invalid-operand", fence("operand x: «f32|s32» or imm in 0..1;", syntax="op x"), "its values"),
    ("invalid-operand", fence("operand x: s32 or «!|-»x;", syntax="op x"), "negates a predicate"),
    ("invalid-operand", fence("operand x: pred or !«y|x»;", syntax="op x"), "own name"),
    ("invalid-operand", fence("operand x: b32«[2]|»;", syntax="op {x}"), "braces of its own"),
    ("invalid-operand", fence("operand x: «imm |»b32;", syntax="op x.b0"), "can have a suffix"),
    ("unknown-name", suffixed("x: b32 or suffix in «prat|part»"), "did you mean 'part'"),
    ("invalid-operand", suffixed("x: b32«[2]|» or suffix in part"), "only a single register"),
    ("invalid-operand", suffixed("x: b32 or suffix in part", "x«.b0|»"), "cannot also have one"),
    ("invalid-name", suffixed(row='".b[«7-0|0-7»]"'), "is not a suffix"),
    ("invalid-name", suffixed(row='".b[0-7«|]»"'), "is not a suffix"),
    ("invalid-name", suffixed(row="«7|.b7»"), "is not a suffix"),
    ("invalid-operand", suffixed(row=".b0« requires sm_30|»"), "has a requirement"),
    (
        "invalid-operand",
        fence("operand p: ptr; operand n: «|imm »s32;", syntax="op [p + n]"),
        "offset is an immediate",
    ),
    (
        "invalid-operand",
        fence("operand p: ptr(«.global|.shared») in u32;", syntax="op p"),
        "'u32' cannot hold",
    ),
    ("invalid-operand", fence('operand x: «label|b32»; wrapper "x";', syntax="op x"), "no wrapper"),
    ("invalid-effect", form("«result|operand» p: ptr; effects reads p;", "op p"), "is a result"),
    ("invalid-effect", form("effects «pure, |»noreturn;"), "cannot be pure"),
    ("invalid-parameter", fence("operand x: «label|b32»; intrinsic;", syntax="op x"), "the label"),
    ("invalid-parameter", unary("intrinsic -> («a|d»);"), "is not a result"),
    ("invalid-parameter", unary("intrinsic(a: «f64|f32»);"), "of the same width"),
    ("invalid-parameter", unary("intrinsic(a: like d) -> (d«|: any»);"), "is 'any'"),
    (
        "invalid-parameter",
        fence(
            "result d: b32; operand a: «b64|b32»; intrinsic(a: like d) -> (d: any);",
            syntax="op d, a",
        ),
        "'a' is not like 'd'",
    ),
    (
        "intrinsic-mismatch",
        fence(
            'for t in { .b32, .b64 }; operand a: <t>; intrinsic "x"(a«|: any»);', syntax="op.<t> a"
        ),
        "the type of 'a'",
    ),
    (
        "intrinsic-mismatch",
        fence('intrinsic "x"(k: b32 = scope.n) { since 22« if scope == .cta|»; }'),
        "'since', 'until' or 'proposed'",
    ),
    ("invalid-property", unary("intrinsic { properties «Range|NoUndef»(d); }"), "with its values"),
    ("invalid-property", load("effects fence; intrinsic { properties Align(p«|, 8»); }"), "number"),
    (
        "invalid-property",
        fence(
            "result d: b32[«2|1»]; intrinsic -> (d...) { properties NoUndef(d); }", syntax="op d"
        ),
        "only result",
    ),
    ("invalid-release", fence("intrinsic { since 22; until «21|22»; }"), "later release"),
    (
        "invalid-property",
        fence('intrinsic "x.<scope>"(flag: b32 = 4) { properties Range(«flag, 3|flag, 5»); }'),
        "no higher value",
    ),
    (
        "invalid-requirement",
        fence('requires sm_80; accepted «sm_90|sm_70» because "So.";'),
        "must include all",
    ),
    ("invalid-text", unary('ir "%d = add i32 «1|%a», 1";'), "must use '%a'"),
    ("invalid-text", unary('ir "%«e|d» = add i32 %a, 1";'), "must set '%d'"),
    ("undeclared-operand", unary('ir "%d = add $«b|a» %a, 1";'), "no operand 'b'"),
    ("invalid-synonym", fence("default scope = .cta;", syntax="op.<scope«|?»>"), "never left out"),
    (
        "invalid-synonym",
        fence("synonym scope: .cta = .gpu; effects convergent« if scope == .cta|»;"),
        "their effects differ",
    ),
    ("invalid-option", fence("option scope;", syntax="op.<scope«|?»>"), "as .<scope?>"),
    ("invalid-option", with_options("intrinsic« if a|»;"), "may depend on an option"),
    ("invalid-option", with_options("where not (a and b« and c|»);"), "more than two options"),
    ("invalid-option", with_options("where «|not »a if b;"), "'.b' needs '.a'"),
    ("invalid-option", with_options("requires sm_90 if «not |»a;"), "when it has none"),
    (
        "weak-properties",
        form(
            "operand h: handle u64; effects reads h;"
            "intrinsic { properties «IntrArgMemOnly|IntrReadMem»; }",
            "op [h]",
        ),
        "behind a handle",
    ),
    (
        "weak-properties",
        form("effects noreturn; intrinsic { properties «IntrWillReturn|IntrNoReturn»; }"),
        "'noreturn'",
    ),
]
WARNINGS = {"weak-properties", "range-holes", "never-applies", "record-as-name", "missing-dot"}
CHOICE = re.compile("«(.*?)\\|(.*?)»")


@pytest.mark.parametrize(("name", "text", "words"), CASES, ids=[case[0] for case in CASES])
def test_check_fires_only_on_the_mistake(tmp_path, name, text, words):
    wrong = write_spec(tmp_path, SETS + CHOICE.sub(r"\1", text))
    result = ptxspec("list", wrong, status=0 if name in WARNINGS else 1)
    assert diagnostic_names(result) == [name]
    assert words in result.stderr
    assert re.match(rf"{re.escape(str(wrong))}:\d+:\d+: ", result.stderr)

    right = write_spec(tmp_path, SETS + CHOICE.sub(r"\2", text))
    assert ptxspec("list", right).stderr == ""


def test_layout_of_a_diagnostic(tmp_path):
    write_spec(tmp_path, SETS + "form f {\n  syntax fence.<scpoe>;\n  effects fence;\n}\n")
    assert ptxspec("list", "sample.ptxspec", cwd=tmp_path, status=1).stderr == (
        "sample.ptxspec:3:17: error: no set or variable named 'scpoe' [unknown-name]\n"
        "    3 |   syntax fence.<scpoe>;\n"
        "      |                 ^~~~~\n"
        "      = did you mean 'scope'?\n"
    )


def test_one_run_reports_the_errors_of_every_stage(tmp_path):
    spec = write_spec(
        tmp_path,
        """
        form a { syntax a; effects fence; where 1 +; operand x b32; }
        form b { syntax b; effects fence; intrinsic "b" oops { builtin; } requires ; }
        frm c { syntax c; }
        form d { syntax d.<nope>; effects fense; }
        form e { syntax e; }
        form f { syntax same; effects fence; }
        form g { syntax same; effects fence; }
        """,
    )
    stderr = ptxspec("list", spec, status=1).stderr
    assert re.findall(r":(\d+):\d+: error: .*\[(.*)\]", stderr) == [
        ("1", "syntax"),
        ("1", "syntax"),
        ("2", "syntax"),
        ("2", "syntax"),
        ("3", "unknown-statement"),
        ("4", "unknown-name"),
        ("4", "unknown-name"),
        ("5", "no-effects"),
        ("7", "duplicate-spelling"),
    ]


def test_each_unknown_subject_gets_its_own_suggestion(tmp_path):
    block = "{ properties NoUndef(flga), NoUndef(adr), Range(flag); }"
    body = f"operand addr: ptr; intrinsic(addr, flag: b32 = 1) {block}"
    result = ptxspec("list", write_spec(tmp_path, fence(body, syntax="op [addr]")), status=1)
    assert re.findall(r"did you mean '(.*)'", result.stderr) == ["flag", "addr"]


@pytest.mark.parametrize("values", [".a; .b", ".a; .b; .c;", "1;\n 2", ".a, .b;"])
def test_a_list_with_semicolons_is_told_once_to_have_commas(tmp_path, values):
    spec = write_spec(tmp_path, fence(f"for x in {{ {values} }}; intrinsic;", syntax="op.<x>"))
    result = ptxspec("list", spec, status=1)
    assert diagnostic_names(result) == ["syntax"]
    assert "a list has commas" in result.stderr


def test_a_list_that_is_never_closed_hides_no_later_error(tmp_path):
    text = fence("for x in { .a, .b;", syntax="op.<x>") + fence(syntax="op.<nope>", name="g")
    result = ptxspec("list", write_spec(tmp_path, text), status=1)
    assert diagnostic_names(result) == ["syntax", "unknown-name"]


def test_a_broken_set_or_include_draws_no_second_error(tmp_path):
    spec = write_spec(tmp_path, "set s { .a .b; }" + fence(syntax="op.<s>"))
    assert diagnostic_names(ptxspec("list", spec, status=1)) == ["syntax"]
    spec = write_spec(tmp_path, 'include "gone.ptxspec";' + fence(syntax="op.<s>"))
    assert diagnostic_names(ptxspec("list", spec, status=1)) == ["missing-include"]


@pytest.mark.parametrize(
    ("name", "first", "second", "stem"),
    [
        ("duplicate-stem", "// One.", "// Two.", "One"),
        ("duplicate-form", fence(syntax="a"), fence(syntax="b"), "two"),
        ("duplicate-spelling", fence(syntax="a"), fence(syntax="a", name="g"), "two"),
        (
            "duplicate-intrinsic",
            fence('intrinsic "x"(k: b32 = 1);', syntax="a"),
            fence('intrinsic "x"(k: b32 = 2);', syntax="b", name="g"),
            "two",
        ),
    ],
)
def test_a_clash_between_files_names_both(tmp_path, name, first, second, stem):
    files = [write_spec(tmp_path / "a", first, "one"), write_spec(tmp_path / "b", second, stem)]
    result = ptxspec("list", *files, status=1)
    assert diagnostic_names(result) == [name]
    assert all(f"{file}:1:" in result.stderr for file in files)


def stderr_on_a_terminal(spec, **environment):
    reader, writer = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    subprocess.run([PROGRAM, "list", spec], stderr=writer, env=environment, check=False)
    text = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    return text


def test_colour_only_on_a_terminal_and_not_under_no_color(tmp_path):
    spec = write_spec(tmp_path, "form f { }")
    assert b"\033[1;31merror" in stderr_on_a_terminal(spec)
    assert b"\033" not in stderr_on_a_terminal(spec, NO_COLOR="1")
    assert "\033" not in ptxspec("list", spec, status=1).stderr


def test_the_manual_explains_every_diagnostic_of_a_spec():
    page = (ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert [name for name, _, _ in CASES if f"`{name}`" not in page] == []
