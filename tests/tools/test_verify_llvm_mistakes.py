"""Mistakes planted for `verify --with llvm`. A run takes seconds, so each run has several."""

import pytest

from planting import plant_in_file, plant_in_output, verify
from support import generate, llvm_tool, tool, write_spec

# Each form has one mistake, and an intrinsic of its own.
WRONG_SPEC = """
    form wrong_space {
      syntax    mbarrier.inval.shared.b64 [addr];
      operand   addr: ptr(.global);
      requires  ptx 7.0 and sm_80;
      effects   writes addr;
      intrinsic "mbarrier.inval.shared";
    }
    form lost_builtin {
      syntax membar.cta;  requires ptx 3.2 and sm_20;  effects fence;  intrinsic;
    }
    form lost_convergence {
      syntax    barrier.cluster.wait;
      requires  ptx 7.8 and sm_90;
      effects   fence;
      intrinsic;
    }
    form swapped_operands {
      syntax    bar.sync a, count;
      operand   a: u32;
      operand   count: u32;
      requires  ptx 3.2 and sm_20;
      effects   fence, convergent;
      intrinsic "barrier.cta.sync.aligned.count"(count, a);
    }
    form misspelt {
      syntax    fence.proxy.async.globl;
      requires  ptx 8.0 and sm_90;
      effects   fence;
      intrinsic "fence.proxy.async.global";
    }
    form captured {
      syntax    fence.proxy.async.shared::cta;
      requires  ptx 8.0 and sm_90;
      effects   fence;
      intrinsic "prefetch.tensormap.mine";
    }
    form taken {
      syntax    fence.proxy.async.shared::cluster;
      requires  ptx 8.0 and sm_90;
      effects   fence;
      intrinsic "fence.sc_cluster";
    }
    form too_early_for_ptxas {
      syntax    fence.acquire.gpu;
      requires  ptx 6.0 and sm_70;
      effects   fence;
      intrinsic "my.fence";
    }
    form stronger_than_declared {
      syntax    fence.proxy.tensormap::generic.acquire.gpu [addr], size;
      operand   addr: ptr;
      operand   size: imm b32 in {128};
      requires  ptx 8.3 and sm_90;
      effects   fence;
      intrinsic { properties IntrNoCallback, IntrArgMemOnly, Range(size); }
    }
"""

WRONG_REQUIREMENTS = """
    form too_low {
      syntax fence.proxy.alias;  requires ptx 7.0 and sm_70;  effects fence;  intrinsic;
    }
    form too_high {
      syntax fence.proxy.async;  requires ptx 8.0 and sm_100;  effects fence;  intrinsic;
    }
    form arch_for_family {
      syntax    tcgen05.wait::ld.sync.aligned;
      requires  ptx 8.6 and (sm_100a or sm_101a);
      effects   state, convergent;
      intrinsic "tcgen05.wait.ld" { properties IntrConvergent, IntrInaccessibleMemOnly; }
    }
    form stale {
      syntax    fence.sc.cluster;
      requires  ptx 7.8 and sm_90;
      effects   fence;
      intrinsic { selected ptx 8.0 and sm_90 because "Once true."; }
    }
    form recorded {
      syntax    fence.mbarrier_init.release.cluster;
      requires  ptx 8.3 and sm_90;
      effects   fence;
      intrinsic { selected ptx 8.0 and sm_90 because "It comes early."; }
    }
"""

RIGHT_SPEC = """
    form new_fence {
      syntax    fence.acq_rel.<scope>;
      for       scope in { .cta, .sys };
      requires  ptx 6.0 and sm_70;
      effects   fence;
      intrinsic "my.fence.<scope>";
    }
    form counted {
      syntax    nanosleep.u32 time;
      operand   time: u32;
      requires  ptx 6.3 and sm_70;
      effects   state;
      intrinsic "my.sleep";
    }
    form copied {
      syntax    cp.async.ca.shared.global [to], [from], size;
      operand   to: ptr(.shared);
      operand   from: ptr(.global);
      operand   size: imm b32 in {4};
      requires  ptx 7.0 and sm_80;
      effects   reads from, state;
      intrinsic "my.copy";
    }
    form stored {
      syntax    st.shared.b32 [to], value;
      operand   to: ptr(.shared);
      operand   value: b32;
      requires  ptx 7.0 and sm_80;
      effects   writes to, state;
      intrinsic "my.store";
    }
    form alias {
      syntax fence.proxy.alias;  requires ptx 7.5 and sm_70;  effects fence;  intrinsic;
    }
"""
DECLARATIONS = """
    def int_nvvm_my_fence_cta : Intrinsic<[], [], [IntrNoCallback, IntrInaccessibleMemOnly]>;
    def int_nvvm_my_fence_sys : Intrinsic<[], [], [IntrNoCallback]>;
    def int_nvvm_my_sleep : DefaultAttrsIntrinsic<[], [llvm_i32_ty], [IntrReadMem]>;
    def int_nvvm_my_copy : Intrinsic<[], [llvm_shared_ptr_ty, llvm_global_ptr_ty, llvm_i32_ty],
      [IntrInaccessibleMemOrArgMemOnly, WriteOnly<ArgIndex<1>>, ImmArg<ArgIndex<2>>]>;
    def int_nvvm_my_store : Intrinsic<[], [llvm_shared_ptr_ty, llvm_i32_ty],
      [IntrInaccessibleMemOrArgMemOnly, ReadOnly<ArgIndex<0>>]>;
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    tool("ptxas")
    llvm_tool("lit")
    return tmp_path_factory.mktemp("mistakes")


@pytest.fixture(scope="module")
def wrong_spec(folder):
    return verify("--with", "llvm", write_spec(folder / "spec", WRONG_SPEC), status=1)


@pytest.fixture(scope="module")
def wrong_requirements(folder):
    return verify("--with", "llvm", write_spec(folder / "requirements", WRONG_REQUIREMENTS))


@pytest.fixture(scope="module")
def wrong_outputs(folder):
    spec = write_spec(folder / "outputs", RIGHT_SPEC)
    out = generate(folder / "outputs", spec)
    (out / "td/sample.intrinsics.td").write_text(DECLARATIONS)
    test = out / "test/sample/fence-proxy-alias-sm70-ptx75.ll"
    plant_in_file(test, "-arch=sm_70", "-arch=sm_70 --no-such-flag")
    return verify("--with", "llvm", "--from", out, spec, status=1)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("record-differs", ("mbarrier.inval.shared", "parameters", "addrspace(1)", "addrspace(3)")),
        ("record-differs", ("membar.cta", "builtin", "__nvvm_membar_cta")),
        ("record-differs", ("barrier.cluster.wait", "properties", "IntrConvergent")),
        ("test-failed", ("on llc", "'bar.sync' is not as expected", "[[A]], [[COUNT]]")),
        ("test-failed", ("fence.proxy.async.globl", "nearest: fence.proxy.async.global;")),
        ("selected-differs", ("globl", "prints another instruction", "on no target")),
        ("name-captured", ("prefetch.tensormap.mine", "'llvm.nvvm.prefetch.tensormap'")),
        ("name-taken", ("int_nvvm_fence_sc_cluster", "'llvm.nvvm.fence.sc.cluster'")),
        ("test-failed", ("through the filter", "ptxas refuses", "requires PTX ISA")),
        ("effects-lost", ("tensormap_generic.acquire.gpu", "`fence`", "moves a store across")),
    ],
)
def test_a_mistake_in_a_spec_is_named(wrong_spec, name, words):
    wrong_spec.expect(name, *words)


@pytest.mark.parametrize(
    "words",
    [
        ("does not select `fence.proxy.alias;`", "selected ptx 7.5 and sm_70 because"),
        ("selects `fence.proxy.async;`", "selected ptx 8.0 and sm_90 because"),
        ("selects `tcgen05.wait::ld.sync.aligned;`", "sm_100f", "sm_101f"),
        ("selects `fence.sc.cluster;`", "take the `selected` line out"),
    ],
)
def test_a_wrong_requirement_draws_a_warning_that_gives_the_right_one(wrong_requirements, words):
    assert wrong_requirements.expect("selected-differs", *words)["severity"] == "warning"


def test_recorded_difference_is_a_note(wrong_requirements):
    note = wrong_requirements.expect("selected-as-recorded", "mbarrier_init", "It comes early.")
    assert note["severity"] == "note"
    assert not any("mbarrier" in fault["message"] for fault in wrong_requirements.faults())


def test_a_wrong_requirement_fails_under_strict_on_every_target(folder):
    spec = write_spec(folder / "strict", WRONG_REQUIREMENTS)
    options = ("--strict", "--exhaustive", "--only", "too_low")
    verdict = verify("--with", "llvm", *options, spec, status=1)
    assert verdict.expect("selected-differs", "fence.proxy.alias")["severity"] == "error"
    # The targets from sm_70 on that came before PTX 7.5: 70, 72, 75, 80, 86 and 87.
    assert verdict.row("llvm", "edges")["failed"] == 6


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("declaration-differs", ("my.fence.cta", "IntrInaccessibleMemOnly")),
        ("declaration-missing", ("llvm.nvvm.fence.proxy.alias",)),
        ("effects-lost", ("my.fence.cta", "moves a store across")),
        ("effects-lost", ("my.sleep", "`state`", "deletes it")),
        ("effects-lost", ("my.copy", "moves a store through 'from' across")),
        ("effects-lost", ("my.store", "moves a load through 'to' across")),
        ("test-failed", ("fence-proxy-alias", "ptxas refuses", "no-such-flag")),
    ],
)
def test_a_mistake_in_an_output_is_named(wrong_outputs, name, words):
    wrong_outputs.expect(name, *words)


def test_a_separate_pattern_is_refused(tmp_path):
    wrong = "def : Pat<(int_nvvm_my_fence_sys), (INT_NVVM_FENCE_PROXY_ALIAS)>;\n"
    spec = write_spec(tmp_path, RIGHT_SPEC)
    with (generate(tmp_path, spec) / "td/sample.isel.td").open("a") as fragment:
        fragment.write(wrong)
    options = ("--with", "llvm", "--only", "counted", "--from", tmp_path / "out")
    verify(*options, spec, status=1).expect("stray-pattern", "sample.isel.td:", "`Pat`")


def test_declarations_that_tblgen_refuses_are_quoted(tmp_path):
    path, only = "td/sample.intrinsics.td", ("--with", "llvm", "--only", "counted")
    verdict = plant_in_output(tmp_path, RIGHT_SPEC, path, "llvm_i32_ty", "llvm_i33_ty", *only)
    verdict.expect("declarations-refused", "llvm_i33_ty", "sample.intrinsics.td")
