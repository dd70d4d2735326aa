"""The device headers, as clang, nvcc and a host compiler take them."""

import re
from itertools import product

import pytest

from c_support import (
    SHAPES,
    STRICT,
    assemble,
    c_and_cxx,
    clang,
    clang_and_nvcc,
    error_lines,
    nvcc,
    write_source,
)
from support import SPECS, generate, llvm_tool, run, tool, write_spec

SCOPES = ["cta", "cluster", "gpu", "sys"]
SEMANTICS = ["", "sc.", "acq_rel.", "acquire.", "release."]
RESTRICTED = [
    "acquire.sync_restrict::shared::cluster.cluster",
    "release.sync_restrict::shared::cta.cluster",
]
PROXIES = ["alias", "async", "async.global", "async.shared::cta", "async.shared::cluster"]
COPY = "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release"

# Each mnemonic, with its wrapper's arguments and a pattern of its PTX operands.
FENCES = {
    **{f"fence.{sem}{scope}": ("", "") for sem, scope in product(SEMANTICS, SCOPES)},
    **{f"fence.{rest}": ("", "") for rest in RESTRICTED},
    **{f"fence.proxy.async::generic.{rest}": ("", "") for rest in RESTRICTED},
    **{f"fence.proxy.{proxy}": ("", "") for proxy in PROXIES},
    **{f"membar.{level}": ("", "") for level in ["cta", "gl", "sys", "proxy.alias"]},
    "fence.mbarrier_init.release.cluster": ("", ""),
    "wgmma.fence.sync.aligned": ("", ""),
    **{f"fence.proxy.tensormap::generic.release.{scope}": ("", "") for scope in SCOPES},
    **{
        f"fence.proxy.tensormap::generic.acquire.{scope}": ("p[0]", r" \[%rd\d+\], 128")
        for scope in SCOPES
    },
    **{
        f"{COPY}.{scope}.sync.aligned": ("p[0], p[1]", r" \[%rd\d+\], \[%r\d+\], 128")
        for scope in SCOPES
    },
}

FENCES_BY_TARGET = {
    "sm_90a": FENCES,
    "sm_100a": {f"tcgen05.fence::{when}_thread_sync": ("", "") for when in ["before", "after"]},
}

# Calls that name every type, with the PTX that each must give.
SHAPE_CALLS = """
    KERNEL shapes(void **p, uint32_t *w, uint64_t *d, bool *b, uint16_t *h, float *f,
                  const int32_t *coords) {
      ptx_elect_sync(w, b, w[1]);
      d[0] = ptx_mbarrier_arrive_shared_cta_b64(p[0], w[2]);
      ptx_mbarrier_arrive_shared_cluster_b64(p[1], w[3]);
      b[1] = ptx_barrier_red_and_pred(w[4], b[2]);
      ptx_atom_global_exch_b128(&d[1], &d[2], p[2], d[3], d[4]);
      *f = ptx_ld_shared_f32(p[3]);
      ptx_st_global_v2_b16(p[4], h);
      ptx_tcgen05_ld_sync_aligned_16x32bx2_x1_b32(w, w[5], 2 * 8);
      ptx_tcgen05_ld_sync_aligned_16x32bx2_x128_b32(w + 16, w[6], 0);
      ptx_cp_async_bulk_prefetch_tensor_5d_L2_global(p[5], coords);
      ptx_cp_async_wait_group_3();
      w[8] = ptx_lop3_b32(w[9], w[10], w[11], 0xE8);
      ptx_cp_async_ca_shared_global(p[8], p[9], sizeof(uint64_t));
      ptx_nanosleep_u32(4000000000U);
      w[12] = ptx_activemask_b32();
    }
"""
SHAPE_PTX = [
    "{ .reg .pred p0; elect.sync %r|p0, %r; selp.u32 %r, 1, 0, p0; }",
    "mbarrier.arrive.shared::cta.b64 %rd, [%r], %r;",
    "mbarrier.arrive.shared::cluster.b64 _, [%r], %r;",
    "setp.ne.u32 p1, %r, 0; barrier.red.and.pred p0, %r, p1; selp.u32 %r, 1, 0, p0; }",
    "mov.b128 q1, {%rd, %rd}; atom.global.exch.b128 q0, [%rd], q1; mov.b128 {%rd, %rd}, q0; }",
    "ld.shared.f32 %r, [%r];",
    "st.global.v2.b16 [%rd], {%rs, %rs};",
    "x1.b32 {%r}, [%r], 16;",
    "x128.b32 {" + ", ".join(["%r"] * 128) + "}, [%r], 0;",
    "5d.L2.global [%rd, {%r, %r, %r, %r, %r}];",
    "cp.async.wait_group 3;",
    "lop3.b32 %r, %r, %r, %r, 232;",
    "cp.async.ca.shared.global [%r], [%rd], 8;",
    "nanosleep.u32 4000000000;",
    "activemask.b32 %r;",
]

every_build = pytest.mark.parametrize(
    ("compiler", "flag"), [(clang, "-O0"), (clang, "-O2"), (nvcc, "-O2")]
)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("c"), SPECS / "fence.ptxspec", SHAPES)


@every_build
@pytest.mark.parametrize("target", FENCES_BY_TARGET)
def test_all_fences_compile_and_assemble(out, tmp_path, compiler, flag, target):
    fences = FENCES_BY_TARGET[target]
    calls = "".join(
        f"ptx_{re.sub(r'[.:]+', '_', mnemonic)}({arguments});\n"
        for mnemonic, (arguments, _) in fences.items()
    )
    source = write_source(tmp_path, f"KERNEL all(void **p) {{\n(void)p;\n{calls}}}\n", "fence")
    ptx = compiler(out, source, flag, target=target).stdout
    found = re.findall(r"^\s*((?:fence|membar|tensormap|wgmma|tcgen05)\.[^ ;]+)(.*);$", ptx, re.M)
    assert [mnemonic for mnemonic, _ in found] == list(fences)
    for mnemonic, operands in found:
        assert re.fullmatch(fences[mnemonic][1], operands), mnemonic
    assemble(tmp_path, ptx, target)


@every_build
def test_every_shape_compiles_and_assembles(out, tmp_path, compiler, flag):
    source = write_source(tmp_path, SHAPE_CALLS, "shapes", "fence", "shapes")
    ptx = compiler(out, source, flag, target="sm_100a").stdout
    without_numbers = re.sub(r"(%[a-z]+)\d+", r"\1", ptx).replace("%f", "%r")
    assert [line for line in SHAPE_PTX if line not in without_numbers] == []
    assemble(tmp_path, ptx, "sm_100a")


def test_vector_elements_keep_their_order(out, tmp_path):
    text = """
        KERNEL k(void *map) {
          const int32_t coords[] = {10, 11, 12, 13, 14};
          ptx_cp_async_bulk_prefetch_tensor_5d_L2_global(map, coords);
        }
        KERNEL load(uint32_t *r) { ptx_tcgen05_ld_sync_aligned_16x32bx2_x128_b32(r, 0, 0); }
    """
    source = write_source(tmp_path, text, "shapes")
    assert "i32 10, i32 11, i32 12, i32 13, i32 14)" in (
        clang(out, source, "-emit-llvm", target="sm_100a").stdout
    )
    ptx = clang(out, source, target="sm_100a").stdout
    registers = re.search(r"x128.b32 \{(.*?)\}", ptx)[1].split(", ")
    stores = re.findall(r"st\.global\.b32\s+\[%rd\d+\+?(\d*)\], (%r\d+)", ptx)
    assert {int(offset or 0) // 4: register for offset, register in stores} == dict(
        enumerate(registers)
    )


def test_in_c_each_refused_use_names_what_it_needs(out, tmp_path):
    text = """
        KERNEL k(void) {
          ptx_fence_sc_gpu();
          ptx_fence_proxy_async();
          ptx_setmaxnreg_inc_sync_aligned_u32(32);
        }
    """
    source = write_source(tmp_path, text, "fence", "shapes")
    errors = error_lines(clang(out, source, target="sm_80", status=None), source)
    assert list(errors) == ["ptx_fence_proxy_async();", "ptx_setmaxnreg_inc_sync_aligned_u32(32);"]
    function, macro = errors.values()
    assert "needs PTX ISA 8.0 and sm_90 or later" in function
    assert re.search(r"needs PTX ISA 8\.0 and .*sm_90a.*sm_120f", macro)


@pytest.mark.parametrize(
    ("compiler", "target", "expected"),
    [
        (clang, "sm_89", ""),
        (clang, "sm_90a", "90 90A"),
        (clang, "sm_103", "90 100"),
        (clang, "sm_103a", "90 100 100F 103F"),
        (nvcc, "sm_100", "90 100"),
        (nvcc, "sm_100f", "90 100 100F"),
        (nvcc, "sm_100a", "90 100 100A 100F"),
    ],
)
def test_a_target_macro_is_true_on_the_targets_that_meet_it(
    out, tmp_path, compiler, target, expected
):
    text = "".join(
        f"#if PTXSPEC_SM_{name}\nKERNEL meets_{name}(void) {{}}\n#endif\n"
        for name in ["90", "90A", "100", "100A", "100F", "103F", "120F"]
    )
    ptx = compiler(out, write_source(tmp_path, text, "fence"), target=target).stdout
    assert re.findall(r"\.entry meets_(\w+)", ptx) == expected.split()


@clang_and_nvcc
def test_bad_immediates_and_arguments_do_not_compile(out, tmp_path, compiler):
    stepped = "count must be in 24..256 step 8"
    # Words that each call's error must contain, or None if the call is right.
    calls = {
        "ptx_setmaxnreg_inc_sync_aligned_u32(24);": None,
        "ptx_setmaxnreg_inc_sync_aligned_u32(1 ? 256U : 0);": None,
        "ptx_setmaxnreg_inc_sync_aligned_u32(16);": stepped,
        "ptx_setmaxnreg_inc_sync_aligned_u32(28);": stepped,
        "ptx_setmaxnreg_inc_sync_aligned_u32(264);": stepped,
        "ptx_setmaxnreg_inc_sync_aligned_u32(0x100000020);": stepped,
        "ptx_setmaxnreg_inc_sync_aligned_u32(n);": "constant",
        "ptx_cp_async_ca_shared_global(p, p, 16);": None,
        "ptx_cp_async_ca_shared_global(p, p, 12);": "bytes must be in {4, 8, 16}",
        "ptx_cp_async_ca_shared_global(1.5f, p, 4);": "",
        "ptx_cp_async_ca_shared_global((const void *)p, p, 4);": "",
        "ptx_cp_async_ca_shared_global(p, n, 4);": "",
        "ptx_cp_async_ca_shared_global(p, p);": "",
        "ptx_nanosleep_u32(0xFFFFFFFF);": None,
        "ptx_nanosleep_u32(0x100000000);": "time must be in",
        "n = ptx_lop3_b32(n, n, n, -1);": "do must be in 0..255",
    }
    body = "\n".join(calls)
    source = write_source(tmp_path, f"KERNEL k(void *p, uint32_t n) {{\n{body}\n}}\n", "shapes")
    flags = ["-ferror-limit=0"] if compiler is clang else []
    errors = error_lines(compiler(out, source, *flags, target="sm_90a", status=None), source)
    assert list(errors) == [call for call, message in calls.items() if message is not None]
    for call, message in errors.items():
        assert calls[call] in message, call


@clang_and_nvcc
def test_macro_evaluates_each_argument_once(out, tmp_path, compiler):
    text = """
        KERNEL k(uint32_t *result, uint32_t op_int) {
          uint32_t r[128], a = 0, b = 0, c = 0;
          ptx_tcgen05_ld_sync_aligned_16x32bx2_x128_b32(r + a++, b++, 0);
          if (op_int)
            ptx_nanosleep_u32(1);
          else
            result[1] = ptx_lop3_b32(c++, op_int, r[5], 1);
          result[0] = 7000 + 100 * a + 10 * b + (op_int ? 1 : c);
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "shapes"), target="sm_100a").stdout
    assert "7111;" in ptx


def test_effects_become_volatile_and_clobbers(out, tmp_path):
    source = write_source(tmp_path, SHAPE_CALLS, "shapes")
    ir = clang(out, source, "-emit-llvm", target="sm_100a").stdout
    # Whether the asm is volatile, and whether it clobbers memory.
    expected = {
        "lop3.b32": (False, False),  # pure
        "activemask.b32": (True, False),  # pure, convergent
        "nanosleep.u32": (True, False),  # state
        "ld.shared.f32": (True, True),  # reads
        "st.global.v2.b16": (True, True),  # writes
        "barrier.red.and.pred": (True, True),  # fence, convergent
    }
    for mnemonic, effects in expected.items():
        [call] = [line for line in ir.splitlines() if mnemonic in line]
        assert ("asm sideeffect" in call, "~{memory}" in call) == effects, call
    [call] = [line for line in ir.splitlines() if "activemask" in line]
    group = re.search(r"#\d+", call)[0]
    assert "convergent" in re.search(rf"attributes {group} = .*", ir)[0]


@clang_and_nvcc
def test_debug_macro_checks_the_space_first(out, tmp_path, compiler):
    text = """
        KERNEL k(void **p) {
          ptx_fence_proxy_tensormap_generic_acquire_gpu(p[0]);
          ptx_mbarrier_arrive_shared_cluster_b64(p[1], 1);
        }
    """
    source = write_source(tmp_path, text, "fence", "shapes")
    assert "trap" not in compiler(out, source).stdout
    ptx = compiler(out, source, "-DPTXSPEC_DEBUG").stdout
    steps = re.findall(r"isspacep\.\S+|@\S+ bra|fence\.proxy|mbarrier\.arrive", ptx)
    assert [step.split()[-1] for step in steps] == [
        *["isspacep.global", "bra", "fence.proxy"],
        *["isspacep.shared::cluster", "bra", "mbarrier.arrive"],
    ]
    assert "trap;" in ptx
    assemble(tmp_path, ptx)


def test_units_link_and_the_host_pass_takes_every_wrapper(out, tmp_path):
    headers = ["fence", "shapes", "table/fence", "table/shapes"]
    first = write_source(tmp_path, SHAPE_CALLS + "int main() {}\n", *headers, name="first.cu")
    text = """
        template <int N> __global__ void k() { ptx_setmaxnreg_inc_sync_aligned_u32(8 * N); }
        __host__ __device__ void both() {
        #if PTXSPEC_SM_90
          ptx_fence_proxy_async();
        #endif
        }
        KERNEL other(void **p) { both(); ptx_mbarrier_arrive_shared_cta_b64(p[0], 1); }
    """
    second = write_source(tmp_path, text, *headers, name="second.cu")
    run(
        *[tool("nvcc"), "-gencode=arch=compute_100a,code=sm_100a", "-rdc=true"],
        *["-Werror=all-warnings", "-Xcompiler=-Wall,-Werror", f"-I{out}/include"],
        *[first, second, "-o", tmp_path / "program"],
    )
    run(tmp_path / "program")


@pytest.mark.parametrize("side", ["--cuda-host-only", "--cuda-device-only"])
def test_clang_takes_the_header_as_cuda(out, tmp_path, side):
    result = run(
        *[llvm_tool("clang"), "-xcuda", side, "-nogpuinc", "-nogpulib", "--cuda-path=/none"],
        *["--offload-arch=sm_100a", *STRICT, f"-I{out}/include", "-fsyntax-only"],
        write_source(tmp_path, SHAPE_CALLS, "shapes", "fence"),
    )
    assert result.stderr == ""


@c_and_cxx
def test_a_header_can_be_included_on_the_host_and_on_the_oldest_target(out, tmp_path, language):
    source = write_source(tmp_path, "uint32_t one(void) { return 1; }\n", "fence", "shapes")
    for host in [tool("gcc"), llvm_tool("clang")]:
        run(host, *language, *STRICT, f"-I{out}/include", "-fsyntax-only", source)
    for hosting in ["-fhosted", "-ffreestanding"]:
        assert ".func" in clang(out, source, *language, hosting, target="sm_20").stdout


def test_headers_that_were_generated_apart_combine(out, tmp_path):
    text = """
        form mine { syntax griddepcontrol.wait; requires ptx 8.0 and sm_90; effects fence; }
    """
    other = generate(tmp_path, write_spec(tmp_path, text, "support"))
    calls = "KERNEL k(void) { ptx_griddepcontrol_wait(); ptx_fence_proxy_async(); }\n"
    source = write_source(tmp_path, calls, "support", "fence")
    ptx = clang(out, source, f"-I{other}/include").stdout
    assert "griddepcontrol.wait;" in ptx
    assert "fence.proxy.async;" in ptx


@clang_and_nvcc
def test_hostile_text_stays_in_comments(tmp_path, compiler):
    text = r"""
        section "*/ %s \" é 栅栏 \\";
        form first {
          syntax   membar.<level>;
          for      level in { .cta, .gl };
          requires ptx 2.0 and sm_20;
          effects  fence;
          doc      "*/ #error one /* \" %n {{ ??/";
          doc      "#error two \\";
          doc      "Ends in a trigraph ??/" if level == .cta;
          doc      "Ends in a backslash \\" if level == .gl;
        }
    """
    name = "1 é+x.y-z"
    out = generate(tmp_path, "--emit", "header,table", write_spec(tmp_path, text, name))
    header = (out / "include" / "ptx" / f"{name}.h").read_text(encoding="utf-8")
    assert '// */ #error one /* " %n {{ ??/' in header
    assert "é 栅栏" in header
    source = write_source(tmp_path, "KERNEL k(void) { ptx_membar_cta(); ptx_membar_gl(); }\n", name)
    assert re.findall(r"membar\.\w+", compiler(out, source).stdout) == ["membar.cta", "membar.gl"]
    for path in [f"{name}.h", f"table/{name}.h"]:
        only_header = ["-include", out / "include/ptx" / path, "-xc", "/dev/null"]
        run(tool("gcc"), "-std=c99", *STRICT, "-fsyntax-only", *only_header)
