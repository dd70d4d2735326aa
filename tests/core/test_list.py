"""`ptxspec list`: its text, its JSON and its filters."""

import json
import os
import signal
import subprocess

import pytest

from support import INPUTS, PROGRAM, ptxspec, variants, write_spec

SPEC = INPUTS / "lookup.ptxspec"


def test_the_text_has_one_line_for_each_variant():
    assert ptxspec("list", "--name", "order", SPEC).stdout.splitlines() == [
        "order.loose.near;  // ptx 7.0 and sm_80",
        "order.loose.far;   // ptx 8.0 and sm_90",
        "order.tight.near;  // ptx 7.0 and sm_80",
        "order.tight.far;   // ptx 8.0 and sm_90",
    ]


def test_every_field_of_a_variant():
    name = "llvm.nvvm.move.bulk"
    read = {"result": False, "access": "in"}
    shared = {"kind": "pointer", "space": ".shared::cta", "addrspace": 3, "bits": 32}
    generic = {"kind": "pointer", "space": None, "addrspace": 0, "bits": 64}
    number = {"kind": "immediate", "scalar": "b32", "bits": 32, "ir_type": "i32"}
    number["value_set"] = {"low": 128, "high": 128, "step": 1}
    flags = ["pure", "fence", "state", "convergent", "noreturn", "reads_carry", "writes_carry"]
    assert variants("--name", "move", SPEC) == [
        {
            "c": "ptx_move_shared_cta_global_bulk",
            "form": "move",
            "file": str(SPEC),
            "line": 22,
            "mnemonic": "move.shared::cta.global.bulk",
            "syntax": "move.shared::cta.global.bulk [dst], [src], size;",
            "operands": [
                {"name": "dst", "type": "ptr(.shared::cta)", **read, **shared},
                {"name": "src", "type": "ptr", "points_to": ".global", **read, **generic},
                {"name": "size", "type": "imm b32", "values": "{128}", **read, **number},
            ],
            "targets": {
                "sm_100a": "8.6",
                "sm_100f": "8.8",
                "sm_103a": "8.8",
                "sm_103f": "8.8",
                "sm_107a": "9.4",
                "sm_107f": "9.4",
            },
            "intrinsics": [
                {
                    "name": name,
                    "constants": {},
                    "callee": name,
                    "call": f"call void @{name}(ptr addrspace(3) %dst, ptr %src, i32 128)",
                    "record": "int_nvvm_move_bulk",
                    "releases": None,
                }
            ],
            "ir": None,
            "spec": "lookup",
            "section": "Look-ups",
            "pattern": "move.<to_space>.<from_space>.bulk [dst], [src], size;",
            "variables": {"to_space": ".shared::cta", "from_space": ".global"},
            "signature": "void ptx_move_shared_cta_global_bulk(void *dst, const void *src)",
            "requires": "ptx 8.6 and sm_100f",
            "effects": "writes dst, reads src",
            "doc": ["The tests need a generic pointer to one space."],
            "see": None,
            "withdrawn": None,
            "last_versions": {},
            "accepted": None,
            "synonyms": [],
            "options": [],
            "asm": {
                "template": "move.shared::cta.global.bulk [$0], [$1], 128;",
                "constraints": "r,l,~{memory}",
                "result": "void",
                "parameters": ["i32", "ptr"],
                "side_effects": True,
                "convergent": False,
                "result_operands": [],
                "parameter_operands": ["dst", "src"],
            },
            "effect_set": {"reads": ["src"], "writes": ["dst"], **dict.fromkeys(flags, False)},
        }
    ]


def test_constants_other_names_and_conditional_docs():
    loose, _, _, tight = variants("--name", "order.*", SPEC)
    assert loose["ir"] == 'fence syncscope("block") acquire'
    assert loose["doc"] == ["Orders `every` access."]
    assert tight["doc"] == ["Orders `every` access.", "Slow."]
    [intrinsic] = tight["intrinsics"]
    assert intrinsic["constants"] == {"far": 1}
    assert intrinsic["builtin"] == "__nvvm_order_tightly"
    assert intrinsic["old_names"] == ["llvm.nvvm.order.strictly"]


def test_a_sink_is_no_operand_and_an_absent_variable_is_null():
    [variant] = variants("--name", "ptx_count_b6[4]", SPEC)
    assert variant["syntax"] == "count.b64 _, [addr];"
    assert [operand["name"] for operand in variant["operands"]] == ["addr"]
    assert variant["variables"] == {"where": None, "total": None, "step": None}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--target sm_80 --name order", ["order_loose_near", "order_tight_near"]),
        ("--target sm_75", []),
        ("--ptx 7.8 --name tight", ["order_tight_near"]),
        ("--ptx 6.5", []),
        ("--ptx 8.6 --name move", ["move_shared_cta_global_bulk"]),
        ("--ptx 8.6 --target sm_100f --name move", []),
        ("--ptx 8.8 --target sm_100f --name move", ["move_shared_cta_global_bulk"]),
        ("--target sm_100 --name move", []),
        ("--name *.far", ["order_loose_far", "order_tight_far"]),
        ("--name loose.*", []),
        ("--name ptx_order_loose_f", ["order_loose_far"]),
        ("--name llvm.nvvm.order.*", ["order_tight_near", "order_tight_far"]),
        ("--name strictly", ["order_tight_near", "order_tight_far"]),
    ],
)
def test_filters(flags, expected):
    assert [row["c"].removeprefix("ptx_") for row in variants(*flags.split(), SPEC)] == expected


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--target", "sm90", "did you mean 'sm_90'"),
        ("--target", "hopper", "the targets run from"),
        ("--ptx", "86", "'86' is no PTX version"),
        ("--ptx", "5.1", "'5.1' is no PTX version"),
    ],
)
def test_a_wrong_filter_is_wrong_usage(flag, value, message):
    result = ptxspec("list", "--json", flag, value, SPEC, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_faulty_spec_prints_no_json(tmp_path):
    spec = write_spec(tmp_path, "form broken { syntax a.<nothing>; effects fence; }")
    assert ptxspec("list", "--json", spec, status=1).stdout == ""


def test_text_survives_json(tmp_path):
    spec = write_spec(
        tmp_path, r'form a { syntax a; effects fence; doc "\"%s\" \\ é 漢"; }', name="é 漢+x"
    )
    [variant] = variants(spec)
    assert (variant["spec"], variant["doc"]) == ("é 漢+x", ['"%s" \\ é 漢'])


def test_a_folder_whose_name_is_not_utf8(tmp_path):
    spec = write_spec(tmp_path / os.fsdecode(b"caf\xe9"), "form a { syntax a; effects fence; }")
    [variant] = json.loads(subprocess.check_output([PROGRAM, "list", "--json", spec]))["variants"]
    assert variant["file"].endswith("caf?/sample.ptxspec")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_full_disk_is_reported(flags):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [PROGRAM, "list", *flags, SPEC], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert result.returncode == 2
    assert b"cannot write to standard output" in result.stderr


def test_a_closed_pipe_ends_the_listing_in_silence():
    reader, writer = os.pipe()
    with open(writer, "w") as pipe:
        os.close(reader)
        result = subprocess.run(
            [PROGRAM, "list", SPEC], stdout=pipe, stderr=subprocess.PIPE, check=False
        )
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b"")
