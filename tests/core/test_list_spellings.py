"""`list --json` on operands, synonyms, options, last versions and declared intrinsics."""

import pytest

from support import INPUTS, listing, ptxspec, variants, write_spec

SPEC = INPUTS / "lookup_operands.ptxspec"
LDMATRIX = "ldmatrix.sync.aligned.m8n8.x2.shared.b16 r, [addr];"


def first(name):
    return variants("--name", name, SPEC)[0]


def declared(*flags):
    return listing(*flags, SPEC)["declared"]


def test_a_variant_with_no_wrapper():
    bra = first("bra")
    assert (bra["c"], bra["signature"], bra["asm"]) == (None, None, None)
    assert variants("--name", "ptx_bra", SPEC) == []


def test_last_versions():
    vote = first("vote")
    assert vote["withdrawn"] == "ptx 6.4 and sm_70"
    assert vote["last_versions"] == {"sm_70": "6.3", "sm_72": "6.3", "sm_75": "6.3"}
    assert "sm_80" not in vote["targets"]
    assert ptxspec("list", "--name", "vote", SPEC).stdout == (
        "vote.all.pred d, a;  // ptx 1.2 and sm_12; withdrawn ptx 6.4 and sm_70\n"
    )


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        ("--target sm_70", 1),
        ("--target sm_70 --ptx 6.3", 1),
        ("--target sm_70 --ptx 6.4", 0),
        ("--target sm_60 --ptx 6.4", 1),
        ("--target sm_80", 0),
        ("--ptx 8.0", 1),
    ],
)
def test_filters_respect_a_last_version(flags, count):
    assert len(variants("--name", "vote", *flags.split(), SPEC)) == count


def test_accepted():
    assert first("add.rn")["accepted"] == {
        "requires": "ptx 1.0 and sm_10",
        "withdrawn": None,
        "because": "ptxas turns it into single precision.",
    }


def test_requirements_give_the_targets_of_variants_and_of_options(tmp_path):
    text = """
        form hinted {
          syntax hinted.<hint?>; option hint in { .x requires sm_90a }; effects fence;
          requires ptx 7.0 and sm_80;
        }
        """
    listed = listing(write_spec(tmp_path, text))
    own, option = listed["requirements"]
    assert own["targets"] == listed["variants"][0]["targets"]
    assert own["targets"]["sm_80"] == "7.0" and "sm_75" not in own["targets"]
    assert own["prose"] == "PTX ISA 7.0 and sm_80 or later"
    assert option["requires"] == listed["variants"][0]["options"][0]["requires"]
    assert (option["targets"], option["last_versions"]) == ({"sm_90a": "8.0"}, {})


def test_the_isa_is_listed_even_if_no_variant_matches():
    listed = listing("--name", "nothing", SPEC)
    assert (listed["variants"], listed["requirements"]) == ([], [])
    isa = listed["isa"]
    renamed = {"name": "sm_101a", "sm": 101, "first_version": "8.6", "successor": "sm_110a"}
    assert renamed in isa["targets"]
    assert isa["versions"][:2] == ["1.0", "1.1"]
    assert ".shared::cta" in isa["spaces"]
    oldest = isa["releases"][0]
    assert (oldest["name"], oldest["targets"]["sm_20"]) == ("21", "3.2")
    assert oldest["last_versions"]["sm_90"] == "8.8"
    assert "sm_110" not in oldest["targets"]


def test_a_synonym_leads_to_the_intrinsic():
    own, synonym = variants("--name", "llvm.nvvm.ldmatrix.*", SPEC)
    assert synonym["synonyms"] == [LDMATRIX]
    assert "prints" not in own["intrinsics"][0]
    assert synonym["intrinsics"] == [{**own["intrinsics"][0], "prints": LDMATRIX}]


def test_plain_ir():
    weak = first("ld.weak.global.b32")
    assert weak["ir"] == "%d = load i32, ptr addrspace(1) %addr"
    assert weak["ir_prints"] == "ld.global.b32 d, [addr];"
    assert "ir_prints" not in first("ld.global.b32")
    assert first("popc")["ir"].splitlines() == [
        "%wide = call i64 @llvm.ctpop.i64(i64 %a)",
        "%d = trunc i64 %wide to i32",
    ]


def test_options():
    fields = ("name", "modifier", "requires", "excludes")
    assert [tuple(map(option.get, fields)) for option in first("ld.global.b32")["options"]] == [
        ("cache", ".ca", "ptx 1.0 and sm_10", [".cg", ".L1::evict_last"]),
        ("cache", ".cg", "ptx 1.0 and sm_10", [".ca", ".L1::evict_last"]),
        ("eviction", ".L1::evict_last", "ptx 7.4 and sm_70", [".ca", ".cg"]),
        ("prefetch", ".L2::256B", "ptx 7.4 and sm_80", []),
    ]


@pytest.mark.parametrize(
    ("name", "index", "fields"),
    [
        ("wgmma", 0, {"access": "inout", "result": True}),
        ("wgmma", 3, {"access": "in", "constants": "0..1"}),
        ("add.rn", 1, {"constants": "any"}),
        ("vote", 1, {"negation": "!"}),
        ("tex.", 1, {"handle": True}),
        ("tid_x", 0, {"access": "out", "values": "0..1023"}),
        ("bra", 0, {"type": "label", "kind": "symbol"}),
        ("wgmma", 0, {"kind": "register", "scalar": "s32", "bits": 32, "length": 4}),
        ("wgmma", 3, {"ir_type": "i1", "constant_set": {"low": 0, "high": 1, "step": 1}}),
    ],
)
def test_operand_fields(name, index, fields):
    assert fields.items() <= first(name)["operands"][index].items()


def test_releases():
    assert first("ldmatrix")["intrinsics"][0]["releases"] == ["21", "22"]
    assert first("wgmma")["intrinsics"][0]["releases"] == []


def test_declared_intrinsics():
    [warn] = declared()
    assert warn["call"] == "call void @llvm.nvvm.compiler.warn.p0(ptr %text)"
    assert warn["because"] == "It is a message to the compiler."
    assert warn["releases"] == ["22", "23", "main"]
    assert declared("--name", "llvm.nvvm.comp*") == [warn]
    assert declared("--name", "vote") == declared("--target", "sm_90") == []


def test_a_read_write_operand_is_tied():
    assert first("wgmma")["asm"] == {
        "template": "{ .reg .pred p0; setp.ne.u32 p0, $6, 0; "
        "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.u8 {$0, $1, $2, $3}, $4, $5, p0; }",
        "constraints": "=r,=r,=r,=r,l,l,r,0,1,2,3,~{memory}",
        "result": "{ i32, i32, i32, i32 }",
        "parameters": ["i64", "i64", "i32", "i32", "i32", "i32", "i32"],
        "side_effects": True,
        "convergent": True,
        "result_operands": ["d"] * 4,
        "parameter_operands": ["a", "b", "scale", "d", "d", "d", "d"],
    }


def test_uneven_values_are_listed_and_effects_are_flags(tmp_path):
    text = """
        form f {
          syntax op.cc n; operand n: imm u32 in {4, 8, 16};
          effects fence, convergent, writes carry;
        }
    """
    [row] = variants(write_spec(tmp_path, text))
    assert row["operands"][0]["value_set"] == {"low": 4, "high": 16, "list": [4, 8, 16]}
    holding = {name for name, value in row["effect_set"].items() if value}
    assert holding == {"fence", "convergent", "writes_carry"}
