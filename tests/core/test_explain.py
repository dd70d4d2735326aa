"""`ptxspec explain` finds a variant by each of its names, or gives the nearest."""

import re

import pytest

from support import INPUTS, diagnostic_names, ptxspec, write_spec

SPEC = INPUTS / "lookup.ptxspec"
TIGHT = ["order.tight.near;", "order.tight.far;"]
MOVE = ["move.shared::cta.global.bulk [dst], [src], size;"]


def explain(name, spec=SPEC):
    return ptxspec("explain", name, spec).stdout


def found(name, spec=SPEC):
    return re.findall(r"^[a-z].*;$", explain(name, spec), re.M)


def nearest(name, *specs):
    result = ptxspec("explain", "--", name, *specs, status=1)
    assert (result.stdout, diagnostic_names(result)) == ("", ["not-found"])
    return re.findall(r"did you mean '(.*)'", result.stderr)


def test_all_that_it_prints():
    assert explain("move.shared::cta.global.bulk").splitlines() == [
        "move.shared::cta.global.bulk [dst], [src], size;",
        "  operands   dst: ptr(.shared::cta)",
        "             src: ptr to .global",
        "             size: imm b32 in {128}",
        "  C          void ptx_move_shared_cta_global_bulk(void *dst, const void *src)",
        "    header   ptx/lookup.h",
        "  intrinsic  declare void @llvm.nvvm.move.bulk"
        "(ptr addrspace(3) %dst, ptr %src, i32 %size)",
        "    record   int_nvvm_move_bulk",
        "  effects    writes dst, reads src",
        "  requires   ptx 8.6 and sm_100f",
        "  targets    from PTX 8.6: sm_100a",
        "             from PTX 8.8: sm_100f, sm_103a, sm_103f",
        "             from PTX 9.4: sm_107a, sm_107f",
        "  doc        The tests need a generic pointer to one space.",
        f"  spec       {SPEC}:22, form move",
    ]


def test_constants_other_names_and_docs():
    lines = explain("order.tight.far").splitlines()
    for line in [
        "    with     far = 1",
        "    builtin  __nvvm_order_tightly",
        "    formerly llvm.nvvm.order.strictly",
        "  doc        Orders `every` access.",
        "             Slow.",
        "  see        https://example.org/ptx#order",
    ]:
        assert line in lines


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("order.loose.far", ["order.loose.far;"]),
        ("\t@!%p1 order.loose.far; // why\n", ["order.loose.far;"]),
        ('"order.loose.far;"', ["order.loose.far;"]),
        ('asm volatile("order.loose.far;" ::: "memory");', ["order.loose.far;"]),
        ('__asm__("count.b64 _, [%0];" :: "l"(ptx_p));', ["count.b64 _, [addr];"]),
        ("order.far.loose", ["order.loose.far;"]),
        ("move.bulk.shared::cta.global [%r1+8], [ptx_buffer], 128;", MOVE),
        ("llvm.nvvm.order.tightly", TIGHT),
        ("nvvm.order.tightly", TIGHT),
        ("@llvm.nvvm.order.tightly", TIGHT),
        ("tail call void @llvm.nvvm.order.tightly(i32 %x)", TIGHT),
        ("%sum.1 = call i64 @llvm.nvvm.move.bulk(ptr %p)", MOVE),
        ("llvm.nvvm.order.strictly", TIGHT),
        ("int_nvvm_order_tightly", TIGHT),
        ("__nvvm_order_tightly(1);", TIGHT),
        ("ptx_order_tight_far", TIGHT[1:]),
        ("PTX_ORDER_TIGHT_FAR", TIGHT[1:]),
        ("uint64_t n = ptx_count_b64_total(p);", ["count.b64 total, [addr];"]),
        ("s.n = ptx_count_b64_total(p);", ["count.b64 total, [addr];"]),
        (' fence syncscope("block") acquire ', ["order.loose.near;"]),
        ("move", MOVE),
        ("count.b64 _, [%rd1];", ["count.b64 _, [addr];"]),
        ("count.b64 %rd2, [%rd1], 4;", ["count.b64 total, [addr], step;"]),
        (
            "llvm.nvvm.count.p3",
            ["count.shared.b64 total, [addr];", "count.shared.b64 total, [addr], step;"],
        ),
    ],
)
def test_names(name, expected):
    assert sorted(found(name)) == sorted(expected)


def test_it_says_how_the_name_differs():
    assert explain("order.far.loose").startswith("The spec has these modifiers in another order")
    assert explain("llvm.nvvm.order.strictly").startswith(
        "llvm.nvvm.order.strictly is an old name of llvm.nvvm.order.tightly."
    )
    assert explain("count.b64 a, b, c, d").startswith("The operands that you gave fit no variant")
    assert explain("order.loose.far;").startswith("order.loose.far;")


@pytest.mark.parametrize("name", ['"order.loose.far"', "`order.loose.far`", "order.loose.far // a"])
def test_a_quote_or_a_comment_is_no_operand(name):
    assert explain(name).startswith("order.loose.far;")


def test_an_old_name_may_have_its_overload(tmp_path):
    text = """
        form f {
          syntax put.<space> [p]; for space in { .global, .shared }; operand p: ptr(space);
          effects fence; intrinsic "put" { renamed "place"; }
        }
    """
    assert found("llvm.nvvm.place.p3", write_spec(tmp_path, text)) == ["put.shared [p];"]


def test_vectors_and_fixed_numbers_choose_a_variant(tmp_path):
    spec = write_spec(
        tmp_path,
        """
        form put {
          syntax  put d|p, [map, at], lanes, scale, <bytes>;
          for     bytes in {4, 8};
          result  d: b32;
          result  p: pred;
          operand map: ptr;
          operand at: s32[2];
          operand lanes?: b32[2];
          operand scale?: u32;
          effects fence;
        }
        """,
    )
    [vector] = found("put %r|%p, [%rd1, {%r1, %r2}], {%r3, %r4}, 8;", spec)
    assert "lanes" in vector and "scale" not in vector and vector.endswith(", 8;")
    [scalar] = found("put %r|%p, [%rd1, {%r1, %r2}], 8, 4;", spec)
    assert "scale" in scalar and "lanes" not in scalar and scalar.endswith(", 4;")


def test_many_variants_are_listed_with_their_constants():
    text = explain("llvm.nvvm.count")
    assert text.count("  effects ") == 1
    assert "That is the first of 6 variants:" in text
    assert "  count.global.b64 total, [addr], step;  // use_step = true\n" in text


def test_swapped_state_spaces_are_another_instruction():
    assert nearest("move.global.shared::cta.bulk", SPEC) == ["move.shared::cta.global.bulk"]


@pytest.mark.parametrize("name", ["red.async", "red.async.*"])
def test_the_start_of_a_mnemonic_is_completed(name):
    assert {found[:10] for found in nearest(name)} == {"red.async."}
    errors = ptxspec("explain", name, status=1).stderr
    assert "only the start of a mnemonic" in errors
    assert "`ptxspec list --name 'red.async.*'`" in errors


def test_an_illegal_fence_gets_the_nearest_legal_ones():
    assert set(nearest("fence.acquire.sync_restrict::shared::cta.cluster")[:2]) == {
        "fence.acquire.sync_restrict::shared::cluster.cluster",
        "fence.release.sync_restrict::shared::cta.cluster",
    }


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("order.tihgt.far", ["order.tight.far"]),
        ("odrer.loose.near", ["order.loose.near"]),
        ("order.far", ["order.loose.far", "order.tight.far"]),
        ("llvm.nvvm.order.tigthly", ["llvm.nvvm.order.tightly"]),
        ("ptx_order_tight_faar", ["ptx_order_tight_far"]),
        ("move.bulk", ["move.shared::cta.global.bulk"]),
        ("nothing.like.it", []),
    ],
)
def test_nearest(name, expected):
    assert nearest(name, SPEC) == expected


@pytest.mark.parametrize(
    "name", ["", " ", ".", "@", "llvm.nvvm.", "ptx_", "%s%n", "漢", "[{", "a." * 9000, "\x1b[2J"]
)
def test_odd_names_find_nothing(name):
    assert nearest(name, SPEC) == []
    assert "\x1b" not in ptxspec("explain", "--", name, SPEC, status=1).stderr


def test_a_name_is_required():
    assert "needs a NAME" in ptxspec("explain", status=2).stderr


def test_a_miss_says_that_only_the_built_in_specs_were_searched():
    name = "llvm.nvvm.my.own.thing"
    assert "only the built-in specs" in ptxspec("explain", name, status=1).stderr
    assert "built-in" not in ptxspec("explain", name, SPEC, status=1).stderr
