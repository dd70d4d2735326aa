"""How `explain` matches PTX against shapes, and what it says of spellings and releases."""

import re

import pytest

from support import INPUTS, diagnostic_names, ptxspec, variants, write_spec

SPEC = INPUTS / "lookup_operands.ptxspec"
WGMMA = "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.u8"
LDMATRIX = "ldmatrix.sync.aligned.m8n8.x2.shared.b16"
COPY = "cp.async.ca.shared.global"
TEX = "tex.a1d.v4.f32.f32"


def explain(text, status=0):
    return ptxspec("explain", "--", text, SPEC, status=status)


def syntaxes(result):
    assert "fit no variant" not in result.stdout
    return re.findall(r"^[a-z].*;$", result.stdout, re.M)


def test_each_syntax_that_list_prints_matches_only_itself():
    listed = [row["syntax"] for row in variants(SPEC)]
    assert syntaxes(explain("\n".join(listed))) == listed


def test_each_asm_template_matches_its_variant():
    rows = [row for row in variants(SPEC) if row["asm"]]
    calls = [f'call void asm "{row["asm"]["template"]}", ""()' for row in rows]
    assert rows
    assert syntaxes(explain("\n".join(calls))) == [row["syntax"] for row in rows]


@pytest.mark.parametrize(
    ("text", "operands"),
    [
        ("ld.global.f32 %f1, [%rd1];", "d, [addr]"),
        ("ld.global.f32 %f1, [ %rd1 + -8 ];", "d, [addr+offset]"),
        ("ld.global.f32 %f1, [table+(1<<4)*2].unified;", "d, [addr+offset].unified"),
        ("ld.global.f32 %0, [%1].unified;", "d, [addr].unified"),
        ("ld.global.b32 %v.x, [%[base] + %2];", "d, [addr]"),
        ("ld.global.b32 r, [256];", "d, [addr]"),
        ("mov.u32 %r1, %tid.x;", "d, %tid.x"),
        ("mov.u32 %r1, %r2;", "d, a"),
        ("mov.u32 $0, -0x10U;", "d, a"),
        ("mov.b64 {%r1, _}, %rd1;", "{low, _}, a"),
        ("vote.all.pred %p1, !%p2;", "d, a"),
        ("vmad.s32.s32.s32 %r1, -%r2.b0, %r3, %r4;", "d, a.b0, b, c"),
        ("vmad.s32.s32.s32 %0, %1.b0, %2, %3;", "d, a.b0, b, c"),
        ("vmad.s32.s32.s32 %r1, -%r2, %r3, 7;", "d, a, b, c"),
        ("add.rn.f64 %fd1, 1.5e-3, 0d3FF0000000000000;", "d, a, b"),
        (f"{TEX} {{%f1, _, _, %f4}}, [%rd1, {{%r1, 0f3F800000}}];", "d, [texture, {layer, x}]"),
        (f"{TEX} {{a, b, c, d}}|%p1, [image, {{%r1, %f5}}];", "d|p, [texture, {layer, x}]"),
        (f"{TEX} d, [%rd1, {{%r1, %f1, %f2, %f3}}];", "d, [texture, {layer, x}]"),
        (f"{WGMMA} {{%0, %1, %2, %3}}, %4, %5, 1;", "d, a, b, scale"),
        (f"{COPY} [%r1], [%rd1], 0x10;", "[dst], [src], 16"),
        (f"{COPY} [%r1], [%rd1], 0b100;", "[dst], [src], 4"),
        ("lop3.b32 %r1, %r2, %r3, %r4, (0xf0 & 0xcc) | 0xaa;", "d, a, b, c, table"),
        ("lop3.b32 %r1, %r2, %r3, %r4, 0377;", "d, a, b, c, table"),
        ("bra $L__BB0_2;", "target"),
        ("call (retval0), f, (param0, 4);", "(results), callee, (arguments)"),
        ("call f,\n  (\n  );", "callee, (arguments)"),
        ("call f;", "callee"),
    ],
)
def test_operands_choose_one_variant(text, operands):
    assert syntaxes(explain(text)) == [f"{text.split()[0]} {operands};"]


def test_a_vector_can_list_its_constants(tmp_path):
    spec = write_spec(
        tmp_path, "form f { syntax op b; operand b: s32[2] or imm in {0}; effects state; }"
    )
    assert "fit no variant" not in ptxspec("explain", "op {0, x};", spec).stdout
    assert "'b' must be in {0}, not 1" in ptxspec("explain", "op {0, 1};", spec, status=1).stderr


def test_a_sink_stands_only_where_the_spec_allows_it(tmp_path):
    spec = write_spec(
        tmp_path,
        """form f {
          syntax op.<kind> d, b; for kind in { .lax, .strict }; effects state;
          result d: b32 or _ if kind == .lax; operand b: b32[2] or imm or _ if kind == .lax;
          result d: b32 if kind == .strict; operand b: b32[2] if kind == .strict;
        }""",
    )
    assert syntaxes(ptxspec("explain", "op.lax _, {_, 1};", spec)) == ["op.lax d, b;"]
    assert "for 'd', not '_'" in ptxspec("explain", "op.strict _, {x, y};", spec).stdout
    assert "for 'b', not '_'" in ptxspec("explain", "op.strict x, {_, y};", spec).stdout
    lax, strict = variants(spec)
    assert [operand.get("sink") for operand in lax["operands"]] == [True, True]
    assert [operand.get("sink") for operand in strict["operands"]] == [None, None]


@pytest.mark.parametrize(
    ("operands", "fits"),
    [
        ("{%r1}, [%rd1, {%r2}]", True),
        ("%r1, [%rd1, %r2]", True),
        ("%r1, [%rd1, {%r2, 0}]", True),
        ("%r1, [%rd1, {%r2, 0, 0, 0}]", True),
        ("%r1, [%rd1, 4]", False),
        ("%r1, [%rd1, {%r2, 0, 0}]", False),
        ("%r1, [%rd1, {%r2, 0, 0, 0, 0}]", False),
    ],
)
def test_a_surface_takes_bare_and_padded_operands(tmp_path, operands, fits):
    spec = write_spec(
        tmp_path,
        """
        form load {
          syntax suld.b.1d.b32.trap d, [surface, {x}];
          result d: b32[1];
          operand surface: handle u64;
          operand x: s32 or imm;
          effects reads surface;
        }
        """,
    )
    result = ptxspec("explain", f"suld.b.1d.b32.trap {operands};", spec)
    assert ("fit no variant" not in result.stdout) == fits


def test_a_placeholder_may_be_any_fixed_number():
    assert len(syntaxes(explain(f"{COPY} [%0], [%1], %2;"))) == 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{LDMATRIX} {{%r1, %r2, %r3}}, [%r4];", "'r' must have 2 elements, not 3"),
        (f"{WGMMA} {{%0}}, %4, %5, 1;", "'d' must have 4 elements, not 1"),
        (f"{WGMMA} d, a, b, 2;", "'scale' must be in 0..1, not 2"),
        ("lop3.b32 d, a, b, c, 0x100;", "'table' must be in 0..255, not 0x100"),
        ("lop3.b32 d, a, b, c, -1;", "'table' must be in 0..255, not -1"),
        ("lop3.b32 d, a, b, c, 1.0;", "'table' must be in 0..255, not 1.0"),
        (f"{COPY} [%r1], [%rd1], 5;", "no variant takes 5 there"),
        ("ld.global.ca.cg.b32", "'.ca' and '.cg' exclude each other"),
        ("ld.global.ca.ca.b32", "'.ca' is given twice"),
    ],
)
def test_a_wrong_length_constant_or_option_is_refused(text, reason):
    result = explain(text, status=1)
    assert (result.stdout, diagnostic_names(result)) == ("", ["illegal-instruction"])
    assert f"in '{text.split()[0]}', {reason} [" in result.stderr


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("popc.b64 %r1;", "',' at the end"),
        ("popc.b64 %r1, %rd1, %rd2;", "no more operands, not ','"),
        ("popc.b64 4, %rd1;", "a register for 'd', not '4'"),
        ("popc.b64 _, %rd1;", "a register for 'd', not '_'"),
        ("popc.b64 %r1, -%rd1;", "a register for 'a', not '-'"),
        ("popc.b64 %r1, %rd1.b0;", "a register with no suffix for 'a', not '%rd1.b0'"),
        ("lop3.b32 d, a, b, c, %r1;", "a constant for 'table', not '%r1'"),
        ("lop3.b32 d, a, b, c, 09;", "a constant for 'table', not '09'"),
        (f"{LDMATRIX} %r1, [%r2];", "a vector in braces for 'r', not '%r1'"),
        (f"{LDMATRIX} {{%r1}}, %r2;", "'[', not '%r2'"),
    ],
)
def test_another_shape_gets_a_remark(text, reason):
    assert explain(text).stdout.splitlines()[1] == f"The nearest one expected {reason}."


@pytest.mark.parametrize(
    "text",
    [
        "wgmma.mma_async.sync.aligned.m64n8k32.s32.u8.s8",
        "mma.sync.aligned.m8n8k4.col.row.f32.f16.f16.f32",
        "cp.async.ca.global.shared",
        "ld.global.ca.f32",
        "ld.global.b32.",
    ],
)
def test_an_order_with_a_meaning_or_a_foreign_option_finds_nothing(text):
    assert diagnostic_names(explain(text, status=1)) == ["not-found"]


@pytest.mark.parametrize(
    "text",
    [
        r'asm volatile("{\n\t.reg .pred p;\n" /* wait */ "L%=: mov.u32 %0, %%tid.x; // x\n"'
        '\n  "@!p bra L%=;\\n}" : "=r"(ptx_out));',
        r'%r = call i32 asm sideeffect "L${:uid}: mov.u32 $0, %tid.x;\0A\09bra L${:uid}", "=r"()',
        "top: mov .u32 /* ; */ %r1,\n %tid.x; // bra\n{ @%p1 bra top }",
    ],
)
def test_several_instructions(text):
    result = explain(text)
    assert (syntaxes(result), result.stderr) == (["mov.u32 d, %tid.x;", "bra target;"], "")


def test_a_raw_string_and_a_macro():
    result = explain('asm(R"(mov.u32 %0, %tid.x;)" "ld.global." TYPE " %0, [a];" : "=r"(x));')
    assert syntaxes(result) == ["mov.u32 d, %tid.x;"]
    assert "fills in the mnemonic of 'ld.global.<TYPE> %0, [a];'" in result.stderr


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("lop3.b32 d, a, b, c, 1 << 8;", "'table' must be in 0..255, not 1<<8"),
        ('asm("popc.b64 %0, %0;" : "+r"(x));', "'%0' is a 32-bit register"),
        (".reg .f64 x; popc.b64 x, x;", "'x' is a .f64 register"),
    ],
)
def test_an_expression_or_a_declared_register_is_checked(text, reason):
    assert reason in explain(text, status=1).stderr


def test_an_unknown_instruction_among_known_ones_is_a_warning():
    result = explain('asm("popc.b46 %0, %1; bra done;")')
    assert result.stdout.startswith("Instruction 2 of 2:\n\nbra target;\n")
    assert "warning: the specs have no instruction 'popc.b46'" in result.stderr
    assert "did you mean 'popc.b64'?" in result.stderr


def test_an_illegal_instruction_among_legal_ones_fails():
    assert syntaxes(explain("bra a; lop3.b32 d, a, b, c, 256;", status=1)) == ["bra target;"]


@pytest.mark.parametrize("filler", ["(", "{", "[", "-", "1+", "%[", "/*", "a,", "@", ".ca", '"\\'])
def test_long_nonsense_is_answered(filler):
    for start in ("lop3.b32 d, a, b, c, ", "ld.global.b32"):
        assert explain(start + filler * 30000, status=None).returncode in (0, 1)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        (
            "ldmatrix.sync.aligned.m8n8.x2.shared::cta.b16",
            [
                f"synonyms   {LDMATRIX} r, [addr];",
                f"prints   {LDMATRIX} r, [addr];",
                "releases LLVM 21 and 22",
                "requires   ptx 7.8 and sm_75",
            ],
        ),
        (
            "ld.global.b32",
            [
                "options    cache: .ca or .cg; not with .L1::evict_last",
                "prefetch: .L2::256B; requires ptx 7.4 and sm_80",
                "requires   ptx 1.0 and sm_10",
            ],
        ),
        (
            "ld.global.L2::256B.cg.b32",
            [
                "ld.global.cg.L2::256B.b32 d, [addr];",
                "IR         %d = load i32, ptr addrspace(1) %addr",
                "prints   ld.global.b32 d, [addr];",
                "requires   ptx 7.4 and sm_80",
            ],
        ),
        (
            "vote",
            [
                "a: pred or !a",
                "withdrawn  ptx 6.4 and sm_70",
                "from PTX 6.0 to 6.3: sm_70",
                "in PTX 6.3 only: sm_75",
            ],
        ),
        (
            "add.rn.f64",
            ["accepted   ptx 1.0 and sm_10", "because  ptxas turns it into single precision."],
        ),
        (
            "int_nvvm_group_product",
            ["operands   d: s32[4] (read and written)", "releases none, since it is only proposed"],
        ),
        ("ptx_ld_global_u8_with", ["options  ptx_ld_global_u8_with(options, ...)"]),
        ("bra", ["C          no wrapper"]),
        ("ptx_low_half", ["mov.b64 {low, _}, a;"]),
        (
            "%wide = call i64 @llvm.ctpop.i64(i64 %a)\n%d = trunc i64 %wide to i32",
            ["popc.b64 d, a;", "%d = trunc i64 %wide to i32"],
        ),
        *(
            (name, ["llvm.nvvm.compiler.warn", "because  It is a message to the compiler."])
            for name in ("llvm.nvvm.compiler.warn.p0", "int_nvvm_compiler_warn", "warn")
        ),
    ],
)
def test_what_it_prints(name, lines):
    printed = [line.strip() for line in explain(name).stdout.splitlines()]
    assert [line for line in lines if line not in printed] == []


@pytest.mark.parametrize("name", ["ptx_bra", "compiler.warn", "int_nvvm_demo_wgmma"])
def test_a_name_that_nothing_has(name):
    assert diagnostic_names(explain(name, status=1)) == ["not-found"]
