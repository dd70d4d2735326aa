"""Calls as kernel authors write them: what the wrappers take, and what they refuse."""

import re
import sys

import pytest

from c_support import (
    all_compilers,
    assemble,
    clang,
    clang_and_nvcc,
    clang_cuda,
    cxx_compilers,
    error_lines,
    nvcc,
    nvrtc,
    write_source,
)
from support import ROOT, SPECS, conda_prefix, generate, ptxspec, run, tool, variants, write_spec

sys.path.append(str(ROOT / "tests" / "bench"))
import machine_code  # noqa: E402

# Each compiler, with the flag that turns its optimiser off.
unoptimised = pytest.mark.parametrize(
    ("compiler", "flag"), [(clang, "-O0"), (clang_cuda, "-O0"), (nvcc, "-G")]
)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("calls"), "--emit", "header", SPECS)


def statements(ptx, start):
    """The statements whose start matches a pattern, with R in place of each register."""
    return [re.sub(r"%\w+", "R", line) for line in re.findall(rf"^\s*({start}.*;)", ptx, re.M)]


def refusal(compiler, out, source, *flags, **options):
    """The errors of a compilation that must fail."""
    result = compiler(out, source, *flags, status=None, **options)
    assert result.returncode != 0
    return result.stderr


# State spaces


@pytest.mark.parametrize("release", ["12.9", "13.0", "13.2"])
def test_no_pointer_makes_nvcc_drop_code_or_abort(out, tmp_path, release):
    text = """
        __constant__ int4 map[8];
        struct Slot { uint64_t barrier; int data; };
        __device__ __noinline__ void set_up(Slot *slot) {
          ptx_mbarrier_init_b64(&slot->barrier, 1);
          slot->data = 0;
        }
        KERNEL k(int *progress, int which) {
          __shared__ Slot slots[8];
          set_up(slots + which);
          ptx_fence_proxy_tensormap_generic_acquire_sys(map);
          progress[0] = 7001;
          progress[1] = ptxspec_as_global(map)->x;
          progress[2] = 7002;
        }
    """
    source = write_source(tmp_path, text, "fence", "mbarrier")
    ptx = nvcc(out, source, "-rdc=true", release=release).stdout
    for kept in ["mbarrier.init.b64", "fence.proxy.tensormap", "7001", "7002"]:
        assert kept in ptx


@all_compilers
def test_a_pointer_can_be_declared_global(out, tmp_path, compiler):
    text = "KERNEL k(int **p) { p[2][0] = ptxspec_as_global(p[0])[5] + p[1][6]; }\n"
    ptx = compiler(out, write_source(tmp_path, text, "fence")).stdout
    assert re.search(r"ld\.global\.\w32\s.*\+20\]", ptx)
    assert re.search(r"ld\.\w32\s.*\+24\]", ptx)


@all_compilers
def test_a_shared_operand_takes_an_address_and_keeps_it_as_it_is(out, tmp_path, compiler):
    text = """
        KERNEL k(const void *map) {
          uint32_t address;
          __asm__("mov.u32 %0, %%tid.x;" : "=r"(address));
          const int32_t corner[] = {1, 2};
          ptx_mbarrier_init_shared_cta_b64(address, 1);
          ptx_mbarrier_arrive_shared_cluster_b64(address + 24);
          ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
              address + 1024, map, corner, address);
          ptx_tensormap_replace_tile_box_dim_shared_cta_b1024_b32(address, 2, 64);
        }
    """
    headers = ["mbarrier", "cp_async_bulk_tensor", "tensormap_replace"]
    ptx = compiler(out, write_source(tmp_path, text, *headers), target="sm_90a").stdout
    assert "cvta" not in ptx
    assemble(tmp_path, ptx, "sm_90a")
    code = machine_code.disassemble(tmp_path / "out.cubin")
    assert [line for line in code if re.search(r"SYNCS\.ARRIVE.*\+0x18\]", line)]


@pytest.mark.parametrize("target", ["sm_90", "sm_100", "sm_110", "sm_120"])
def test_the_conversions_for_a_cta_and_for_a_cluster_are_the_same_machine_code(tmp_path, target):
    """This is why a wrapper can use the compiler's conversion on a pointer into another CTA."""
    tool("nvdisasm")
    text = """
        .version 9.0
        .target {target}
        .address_size 64
        .entry k(.param .u64 pointer, .param .u32 rank) {{
          .reg .u64 p, q, wide;
          .reg .u32 r, address;
          ld.param.u64 p, [pointer];
          ld.param.u32 r, [rank];
          mapa.u64 q, p, r;
          cvta.to.{space}.u64 wide, q;
          cvt.u32.u64 address, wide;
          mbarrier.arrive.shared::cluster.b64 _, [address];
          cvta.{space}.u64 q, wide;
          st.global.u64 [p], q;
        }}
    """
    listings = []
    for space in ["shared", "shared::cluster"]:
        assemble(tmp_path, text.format(target=target, space=space), target)
        listings.append(machine_code.disassemble(tmp_path / "out.cubin"))
    assert listings[0] == listings[1]
    assert any("SYNCS" in line for line in listings[0])


@all_compilers
def test_a_pointer_into_another_cta_is_stored_through_as_generic(out, tmp_path, compiler):
    text = """
        KERNEL k(uint32_t address) {
          int *remote = (int *)ptx_mapa_shared_cluster_u32(address, 1);
          ptx_mbarrier_arrive_shared_cluster_b64(remote + 2);
          *remote = 1;
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "mapa", "mbarrier")).stdout
    assert re.search(r"^\s*st\.\w32\s", ptx, re.M)


# Constants


@unoptimised
def test_a_constant_stays_a_constant(out, tmp_path, compiler, flag):
    text = """
        enum { ID = 3 };
        KERNEL k(uint32_t n) {
          ptx_bar_sync_count(ID, 4 * 32);
          ptx_bar_sync_count(ID + 1, n);
          ptx_bar_sync_count(n++, 64);
          ptx_bar_sync(ptx_bar_red_popc_u32(1, n > 2));
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "barrier"), flag).stdout
    assert statements(ptx, r"bar\.sync") == [
        "bar.sync 3, 128;",
        "bar.sync 4, R;",
        "bar.sync R, 64;",
        "bar.sync R;",
    ]


@pytest.mark.parametrize("compiler", [clang, clang_cuda, nvcc])
@pytest.mark.parametrize(
    ("arguments", "message"), [("18, 128", "id must be in 0..15"), ("n, 48", "count must be in")]
)
def test_a_constant_out_of_range_is_refused(out, tmp_path, compiler, arguments, message):
    text = f"KERNEL k(uint32_t n) {{ ptx_bar_sync(n); ptx_bar_sync_count({arguments}); }}\n"
    source = write_source(tmp_path, text, "barrier")
    errors = refusal(compiler, out, source)
    assert f"use.c:{len(source.read_text().splitlines())}:" in errors
    assert (message if compiler is nvcc else "does not take this constant") in errors


@clang_and_nvcc
def test_a_legal_value_outside_the_usual_constants_compiles(out, tmp_path, compiler):
    text = """
        KERNEL k(uint64_t *barrier) {
          ptx_bar_sync_count(1, 0);
          ptx_mbarrier_test_wait_parity_b64(barrier, 2);
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "barrier", "mbarrier")).stdout
    assert statements(ptx, r"bar\.sync") == ["bar.sync 1, 0;"]
    assert re.search(r"mbarrier\.test_wait\.parity\.b64 p0, \[%\w+\], %r\d+;", ptx)


@cxx_compilers
def test_an_immediate_is_any_constant_expression(out, tmp_path, compiler):
    text = """
        template <int A, int B> struct Product {
          static constexpr int value = A * B;
          DEVICE constexpr operator int() const { return value; }
        };
        enum class Pending { FIVE = 5 };
        template <class N> DEVICE void wait(N n) { ptx_cp_async_bulk_wait_group(n); }
        KERNEL k(uint32_t to, const uint32_t *r) {
          constexpr int six = 6;
          ptx_cp_async_bulk_wait_group(Product<1, 2>::value);
          wait(Product<1, 3>());
          ptx_cp_async_bulk_wait_group(Pending::FIVE);
          ptx_cp_async_bulk_wait_group(six);
          ptx_tcgen05_st_sync_aligned_16x32bx2_x1_b32(to, Product<2, 4>::value, r);
        }
    """
    source = write_source(tmp_path, text, "cp_async_bulk", "tcgen05")
    ptx = compiler(out, source, target="sm_100a").stdout
    assert re.findall(r"wait_group (\d+);", ptx) == ["2", "3", "5", "6"]
    assert statements(ptx, "tcgen05")[0].endswith(" [R], 8, {R};")


@all_compilers
@pytest.mark.parametrize("argument", ["1.5", "n"])
def test_an_immediate_is_neither_a_float_nor_a_variable(out, tmp_path, compiler, argument):
    text = f"KERNEL k(int n) {{ (void)n; ptx_cp_async_bulk_wait_group({argument}); }}\n"
    errors = refusal(compiler, out, write_source(tmp_path, text, "cp_async_bulk"))
    if argument == "n":
        assert "constant" in errors
    else:
        assert ("'double'" if compiler is clang else "integer") in errors


@cxx_compilers
def test_an_immediate_in_a_parameter_pack_is_refused(out, tmp_path, compiler):
    text = """
        template <int... rest> DEVICE void load(uint32_t *r) {
          ptx_tcgen05_ld_sync_aligned_16x32bx2_x1_b32(r, rest...);
        }
        KERNEL k(uint32_t *r) { load<0, 8>(r); }
    """
    source = write_source(tmp_path, text.replace("rest...)", "0, 8)"), "tcgen05")
    assert "[R], 8;" in statements(compiler(out, source, target="sm_100a").stdout, "tcgen05")[0]
    source = write_source(tmp_path, text, "tcgen05")
    errors = error_lines(compiler(out, source, target="sm_100a", status=None), source)
    assert list(errors) == ["ptx_tcgen05_ld_sync_aligned_16x32bx2_x1_b32(r, rest...);"]


@all_compilers
def test_many_parameters_with_immediates_between_them(tmp_path, compiler):
    names = [f"x{i}" for i in range(20)]
    kinds = {name: "imm u32" if name in ["x1", "x17", "x18"] else "u32" for name in names}
    declared = "".join(f"operand {name}: {kind};" for name, kind in kinds.items())
    # No real instruction has so many operands, so this one is made a comment for ptxas.
    spec = f"form f {{ syntax many {', '.join(names)}; {declared} effects fence; }}"
    out = generate(tmp_path, "--emit", "header", write_spec(tmp_path, spec))
    header = out / "include/ptx/sample.h"
    header.write_text(header.read_text().replace('"many', '"// many'))
    arguments = ", ".join(name[1:] if "imm" in kind else "n" for name, kind in kinds.items())
    source = write_source(
        tmp_path, f"KERNEL k(uint32_t n) {{ ptx_many({arguments}); }}\n", "sample"
    )
    ptx = compiler(out, source).stdout
    assert statements(ptx, "// many") == [f"// many {arguments.replace('n', 'R')};"]


# Arrays and temporaries


@cxx_compilers
def test_a_vector_of_bits_takes_any_elements_of_its_size(out, tmp_path, compiler):
    text = """
        struct Halves { uint16_t low, high; };
        KERNEL k(float *f, uint32_t from, Halves *h) {
          float r[2] = {0, 0};
          ptx_tcgen05_ld_sync_aligned_32x32b_x2_b32(r, from);
          f[0] = r[1];
          ptx_tcgen05_ld_sync_aligned_16x32bx2_x2_b32(r, from, 8);
          f[1] = r[0];
          ptx_mma_sync_aligned_m16n8k16_row_col_f32_f16_f16_f32(f + 4, h, h + 4, f + 8);
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "common"), target="sm_100a").stdout
    first, second = re.findall(r"tcgen05\.ld\S+ \{(%\w+), (%\w+)\}", ptx)
    stored = re.findall(r"st\.global\.\w32\s+\[%\w+(?:\+4)?\], (%\w+)", ptx)
    assert stored == [first[1], second[0]]


@cxx_compilers
@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("ptx_cp_async_bulk_prefetch_tensor_3d_L2_global_tile(p, two)", "is shorter than"),
        ("ptx_tcgen05_ld_sync_aligned_16x32bx2_x8_b32(floats, 0, 0)", "is shorter than"),
        # Each of these has a wrong type.
        ("ptx_cp_async_bulk_prefetch_tensor_3d_L2_global_tile(p, floats)", "ptxspec_array"),
        ("ptx_tcgen05_ld_sync_aligned_32x32b_x2_b32((double *)p, 0)", "ptxspec_array"),
        ("ptx_tcgen05_ld_sync_aligned_32x32b_x2_b32(two, 0)", "const"),
    ],
)
def test_a_wrong_array_is_refused(out, tmp_path, compiler, call, message):
    text = f"""
        KERNEL k(void *p, float (&floats)[4], const int32_t (&two)[2]) {{
          (void)p, (void)floats, (void)two;
          {call};
        }}
    """
    source = write_source(tmp_path, text, "cp_async_bulk_tensor", "tcgen05")
    assert message in refusal(compiler, out, source, target="sm_100a")


@cxx_compilers
def test_a_temporary_outlives_the_instruction(out, tmp_path, compiler):
    text = """
        struct Fragment {
          uint32_t r[2];
          DEVICE const uint32_t *data() const { return r; }
          DEVICE ~Fragment() { asm volatile("// destroyed;"); }
        };
        KERNEL k(uint32_t to, uint32_t a) {
          ptx_tcgen05_st_sync_aligned_16x32bx2_x2_b32(to, 2, (Fragment{{a, a}}.data()));
        }
    """
    ptx = compiler(out, write_source(tmp_path, text, "tcgen05"), target="sm_100a").stdout
    assert re.findall(r"tcgen05\.st|destroyed", ptx) == ["tcgen05.st", "destroyed"]


# Guards

UNUSED = """
    template <bool is_new> DEVICE void fence() {
      if constexpr (is_new) {
        ::ptx_tcgen05_fence_after_thread_sync();
        ptx_tcgen05_commit_cta_group_1_mbarrier_arrive_one_shared_cluster_b64(0U);
        ptx_tcgen05_st_sync_aligned_16x32bx2_x1_b32(0, 2, (uint32_t *)64);
      }
      if (is_new)
        ptx_tcgen05_fence_before_thread_sync();
    }
    struct Unused { static DEVICE void wait() { ptx_tcgen05_wait_ld_sync_aligned(); } };
    KERNEL k() { fence<IS_NEW>(); }
"""


@cxx_compilers
def test_a_wrong_target_is_an_error_only_where_code_is_generated(out, tmp_path, compiler):
    source = write_source(tmp_path, UNUSED, "tcgen05")
    assert "tcgen05" not in compiler(out, source, "-DIS_NEW=false").stdout
    errors = refusal(compiler, out, source, "-DIS_NEW=true")
    line = 1 + source.read_text().split("::ptx_")[0].count("\n")
    assert re.search(rf"use\.c:{line}:.* needs PTX ISA 8\.6 and the sm_100f family", errors)


def test_unused_code_is_no_error_in_a_debug_build_or_an_odd_folder(out, tmp_path):
    folder = tmp_path / "100%z é"
    folder.mkdir()
    source = write_source(folder, UNUSED.replace("if (", "if constexpr ("), "tcgen05")
    assert "needs PTX" not in nvcc(out, source, "-DIS_NEW=false", "-G").stdout


@pytest.mark.parametrize(("release", "version"), [("12.9", 88), ("13.0", 90), ("13.2", 92)])
def test_the_ptx_version_follows_from_the_release_of_nvcc(out, tmp_path, release, version):
    name = "ptx_cp_async_bulk_shared_cta_global_mbarrier_complete_tx_bytes_ignore_oob"
    text = f"""
        static_assert(PTXSPEC_PTX == {version}, "");
        KERNEL k(void *p) {{
        #if PTXSPEC_HAS({name}) || SKIP_THE_CHECK
          {name}(p, p, 16, 1, 1, p);
        #endif
        }}
    """
    source = write_source(tmp_path, text, "cp_async_bulk")
    ptx = nvcc(out, source, release=release).stdout
    assert f".version {version / 10}" in ptx
    assert ("ignore_oob" in ptx) == (version >= 92)
    if version < 92:
        program = conda_prefix(f"cuda-{release}") / "bin" / "nvcc"
        flags = ["-x=cu", "-cubin", "-arch=sm_90", "-DSKIP_THE_CHECK", f"-I{out}/include"]
        errors = run(program, *flags, source, status=255, cwd=tmp_path).stderr
        assert f"{name} needs PTX ISA 9.2" in errors


@pytest.mark.parametrize(("target", "version"), [("sm_80", "7.4"), ("sm_90a", "8.0")])
def test_ptxspec_has_agrees_with_list_on_each_wrapper(out, tmp_path, target, version):
    rows = [row for row in variants(SPECS) if row["c"] and not row["withdrawn"]]
    names = ["ptx_no_such_wrapper", *(row["c"] for row in rows)]
    text = "".join(f"#if PTXSPEC_HAS({name})\nhas_{name}\n#endif\n" for name in names)
    source = write_source(tmp_path, text, *sorted({row["spec"] for row in rows}))
    flags = ["-E", "-Qunused-arguments", f"-DPTXSPEC_PTX={version.replace('.', '')}"]
    found = re.findall(r"^has_(\w+)", clang(out, source, *flags, target=target).stdout, re.M)
    assert "ptx_mbarrier_init_b64" in found and "ptx_tcgen05_wait_ld_sync_aligned" not in found
    assert ("ptx_wgmma_fence_sync_aligned" in found) == (target == "sm_90a")
    assert found == [row["c"] for row in rows if row["targets"].get(target, "9.9") <= version]


# The first release's wrappers were plain functions, and code that relies on that must compile


@pytest.mark.parametrize(
    ("compiler", "options"),
    [(clang_cuda, {}), (nvrtc, {}), (nvcc, {"release": "12.9"}), (nvcc, {"release": "13.2"})],
)
def test_a_wrapper_can_be_used_as_a_function_in_cxx(out, tmp_path, compiler, options):
    text = """
        #define N 1024
        #define T float
        extern "C" {
        #include <ptx/barrier.h>
        #include <ptx/cp_async_bulk_tensor.h>
        #include <ptx/mbarrier.h>
        }
        #define count oops
        template <int A, int B> struct Sum { enum { value = A + B }; };
        struct Handle { void *p; DEVICE operator void *() const { return p; } };
        struct Bits { uint32_t n : 4; };
        template <class... All> DEVICE void pass_on(All... all) { ::ptx_bar_sync(all...); }
        template <class F> DEVICE void call(F f, void *p) { f(p, 5); }
        KERNEL k(void *p, const int32_t *corner, Bits bits, uint32_t n) {
          void (*init)(void *, uint32_t) = ptx_mbarrier_init_shared_cta_b64;
          init(p, 1);
          call(ptx_mbarrier_init_shared_cta_b64, p);
          ::ptx_mbarrier_init_shared_cta_b64(Handle{p}, Sum<1, 2>::value);
          decltype(ptx_mbarrier_arrive_shared_cta_b64(p)) token = 0;
          n ? ptx_bar_sync(bits.n) : ptx_mbarrier_init_shared_cta_b64(p, bits.n + (uint32_t)token);
          ptx_bar_sync_count(Sum<1, 2>::value, 64);
          ptx_bar_sync([&] { return n; }());
          pass_on(n);
          if (Sum<0, 0>::value > 0)
            ptx_bar_sync_count(1, Sum<0, 0>::value);
          const int32_t longer[] = {1, 2, 3};
          ptx_cp_async_bulk_prefetch_tensor_2d_L2_global_tile(p, longer);
          ptx_cp_async_bulk_prefetch_tensor_2d_L2_global_tile(p, corner);
        }
    """
    flags = [] if compiler is nvrtc else ["-std=c++11"]
    ptx = compiler(out, write_source(tmp_path, text), *flags, **options).stdout
    assert len(statements(ptx, r"mbarrier\.init")) >= 4
    assert len(statements(ptx, r"bar\.sync")) == 4
    assert len(statements(ptx, r"cp\.async")) == 2


@cxx_compilers
def test_a_wrapper_can_be_called_in_a_fold_expression(out, tmp_path, compiler):
    text = """
        template <int... ids> DEVICE void pass() { (ptx_bar_sync(ids), ...); }
        KERNEL k() { pass<1, 2>(); }
    """
    ptx = compiler(out, write_source(tmp_path, text, "barrier")).stdout
    assert len(statements(ptx, "bar")) == 2


def test_a_wrapper_can_be_used_as_a_function_in_c(out, tmp_path):
    text = """
        KERNEL k(void *p, int x) {
          void (*init)(void *, uint32_t) = ptx_mbarrier_init_shared_cta_b64;
          init(p, 1);
          ptx_cp_async_bulk_tensor_2d_shared_cluster_global_tile_mbarrier_complete_tx_bytes(
              p, p, (int32_t[]){x, 2}, p);
          x ? ptx_bar_sync(0) : ptx_bar_sync(1);
        }
    """
    source = write_source(tmp_path, text, "barrier", "cp_async_bulk_tensor", "mbarrier")
    assert len(statements(clang(out, source).stdout, r"(?:bar|mbarrier|cp)\.")) == 4


def test_in_c_a_wrong_number_of_arguments_is_named(out, tmp_path):
    source = write_source(tmp_path, "KERNEL k(void) { ptx_bar_sync(0, 32); }\n", "barrier")
    [message] = error_lines(clang(out, source, status=1), source).values()
    assert "the number of arguments of ptx_bar_sync is 1" in message


# Which header to include


def test_nvrtc_takes_the_headers_beside_the_cuda_library(out, tmp_path):
    cccl = next(tool("nvcc").parents[1].glob("targets/*/include/cccl"))
    text = """
        #include <cuda/std/cstdint>
        KERNEL k(cuda::std::uint64_t *p) { ptx_mbarrier_init_shared_b64(p, 1); }
    """
    assert "mbarrier.init" in nvrtc(out, write_source(tmp_path, text, "common"), f"-I{cccl}").stdout


def test_explain_names_a_header_that_has_the_wrapper(out, tmp_path):
    name = "ptx_tcgen05_fence_after_thread_sync"
    named = re.search(r"header +ptx/(\w+)\.h", ptxspec("explain", name).stdout)[1]
    for header in [named, "tcgen05", "common"]:
        source = write_source(tmp_path, f"KERNEL k(void) {{ {name}(); }}\n", header)
        assert "tcgen05.fence::after" in clang(out, source, target="sm_100a").stdout


def test_a_header_is_the_same_without_its_neighbours(out, tmp_path):
    alone = generate(tmp_path, "--emit", "header", SPECS / "tcgen05.ptxspec")
    path = "include/ptx/tcgen05.h"
    assert (alone / path).read_text() == (out / path).read_text()
    assert not (alone / "include/ptx/common.h").exists()
    text = "KERNEL k(void) { ptx_tcgen05_wait_ld_sync_aligned(); }\n"
    clang(alone, write_source(tmp_path, text, "tcgen05"), target="sm_100a")


def test_a_spec_may_be_named_common(tmp_path):
    text = "form mine { syntax mine; effects fence; }"
    out = generate(tmp_path, "--emit", "header", SPECS, write_spec(tmp_path, text, "common"))
    assert "ptx_mine" in (out / "include/ptx/common.h").read_text()


# The machine code's size, and the compiler's reordering


@pytest.mark.parametrize("compiler", ["nvcc", "clang"])
def test_a_pipeline_costs_no_more_than_asm_or_the_cuda_library(out, tmp_path, compiler):
    tool("nvdisasm")
    source = machine_code.PIPELINES[0]
    ours, asm, library = machine_code.compare(tmp_path, compiler, source, out / "include")
    assert 100 < ours.instructions <= 1.03 * asm.instructions
    assert ours.instructions <= 1.01 * library.instructions
    assert ours.registers <= 1.03 * asm.registers
    assert ours.spills == 0


def test_const_restrict_lets_a_load_cross_a_wait_as_the_docs_warn(out, tmp_path):
    text = """
        KERNEL k(const int *QUALIFIER made, int *__restrict__ seen) {
          int early = made[0];
          ptx_griddepcontrol_wait();
          seen[0] = early;
          seen[1] = made[0];
        }
    """
    source = write_source(tmp_path, text, "griddepcontrol")
    for qualifier, loads in [("__restrict__", 1), ("", 2)]:
        ptx = nvcc(out, source, f"-DQUALIFIER={qualifier}").stdout
        assert len(statements(ptx, r"ld\.global")) == loads
    assert "`const __restrict__`" in (ROOT / "docs" / "c-headers.md").read_text()
