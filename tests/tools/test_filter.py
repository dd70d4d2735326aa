"""ptxspec-filter, against the real backend and on intrinsics that LLVM lacks."""

import os
import re
import signal

import pytest

from standin import INVENTED, SHIPPED, filter_index, filter_program, tblgen
from support import generate, llvm_tool, run

QUIET_CRASH = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}

# A call of each of some intrinsics that LLVM 22 has, as `RESULT (ARGUMENTS)`.
SHIPPED_CALLS = {
    "fence.proxy.tensormap_generic.acquire.gpu": "void (ptr %generic, i32 128)",
    "mbarrier.arrive.shared": "i64 (ptr addrspace(3) %shared_at)",
    "elect.sync": "{ i32, i1 } (i32 %word)",
    "cp.async.bulk.global.to.shared.cluster": "void (ptr addrspace(7) %cluster, "
    "ptr addrspace(3) %shared_at, ptr addrspace(1) %global, i32 %word, i16 poison, i64 %long, "
    "i1 false, i1 true)",
    "tensormap.replace.rank.p1": "void (ptr addrspace(1) %global, i32 %word)",
    "tensormap.replace.rank.p3": "void (ptr addrspace(3) %shared_at, i32 %word)",
    "tcgen05.ld.32x32b.x2": "<2 x i32> (ptr addrspace(6) %tmem, i1 true)",
    "tcgen05.st.32x32b.x4": "void (ptr addrspace(6) %tmem, <4 x i32> %vector, i1 false)",
    "clusterlaunchcontrol.query_cancel.is_canceled": "i1 (i128 %wide)",
    "setmaxnreg.inc.sync.aligned.u32": "void (i32 96)",
    "barrier.cta.sync.aligned.all": "void (i32 0)",
    "barrier.cta.sync.aligned.count": "void (i32 %word, i32 64)",
    "read.ptx.sreg.tid.x": "i32 ()",
    "shfl.sync.idx.f32p": "{ float, i1 } (i32 -1, float %real, i32 3, i32 31)",
}


def module(name, call):
    """A function that makes one call, `RESULT (ARGUMENTS)`, and returns its result."""
    result, arguments = re.fullmatch(r"(.*?) \((.*)\)", call).groups()
    types = ", ".join(word.rsplit(" ", 1)[0] for word in arguments.split(", ") if word)
    keep, returned = ("", "void") if result == "void" else ("%r = ", f"{result} %r")
    return f"""
declare {result} @llvm.nvvm.{name}({types})
define {result} @f(ptr %generic, ptr addrspace(1) %global, ptr addrspace(3) %shared,
    ptr addrspace(4) %const, ptr addrspace(6) %tmem, ptr addrspace(7) %cluster, i1 %truth,
    i16 %half, i32 %word, i64 %long, i128 %wide, <4 x i32> %vector,
    <4 x i16> %halves, <2 x half> %pair, float %real) {{
  %shared_at = getelementptr i8, ptr addrspace(3) %shared, i32 8
  {keep}call {result} @llvm.nvvm.{name}({arguments})
  ret {returned}
}}
"""


def flags(target, ptx):
    return "-mtriple=nvptx64", f"-mcpu={target}", f"-mattr=+ptx{ptx}"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filter")
    out = generate(folder, "--emit", "intrinsics,isel", INVENTED, SHIPPED)
    return filter_index(folder, tblgen(out, "--dump-json"))


@pytest.fixture(scope="module")
def llc():
    return llvm_tool("llc")


@pytest.fixture(scope="module")
def filtered(index, llc):
    def compile_ir(text, *arguments, status=0):
        own = (f"--index={index}", f"--llc={llc}")
        return run(filter_program(), *own, *arguments, input=text, status=status)

    return compile_ir


def normalised(ptx):
    """The lines without comments and layout, and with registers numbered as they appear."""
    text = re.sub(r"//.*|\.reg .*<\d+>;", "", ptx)
    names = {}
    text = re.sub(r"%\w+", lambda m: names.setdefault(m[0], f"%{len(names)}"), text)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("pointers", [(), ("--nvptx-short-ptr",)], ids=["long", "short"])
@pytest.mark.parametrize("name", SHIPPED_CALLS)
def test_it_gives_the_real_backends_ptx(filtered, llc, name, pointers):
    text = module(name, SHIPPED_CALLS[name])
    arguments = (*flags("sm_100a", 86), *pointers)
    ours = filtered(text, "--rewrite-all", *arguments).stdout
    assert "begin inline asm" in ours
    assert normalised(ours) == normalised(run(llc, *arguments, input=text).stdout)


def test_a_constant_is_selected_as_a_constant(filtered):
    text = module("barrier.cta.sync.aligned.all", "void (i32 0)")
    assert "bar.sync 0;" in normalised(filtered(text, "--rewrite-all", *flags("sm_90", 80)).stdout)


@pytest.mark.parametrize(
    ("name", "target", "ptx", "is_selected"),
    [
        ("fence.proxy.tensormap_generic.acquire.gpu", "sm_90", 83, True),
        ("fence.proxy.tensormap_generic.acquire.gpu", "sm_90", 82, False),
        ("fence.proxy.tensormap_generic.acquire.gpu", "sm_89", 83, False),
        ("tensormap.replace.rank.p1", "sm_90a", 83, True),
        ("tensormap.replace.rank.p1", "sm_90", 83, False),
        ("tensormap.replace.rank.p1", "sm_121f", 88, True),
        ("tcgen05.ld.32x32b.x2", "sm_100", 88, False),
        ("tcgen05.ld.32x32b.x2", "sm_101a", 86, True),
        ("tcgen05.ld.32x32b.x2", "sm_103f", 88, True),
        ("tcgen05.ld.32x32b.x2", "sm_110f", 90, True),
        ("tcgen05.ld.32x32b.x2", "sm_120a", 88, False),
    ],
)
def test_it_refuses_where_the_real_backend_does(filtered, llc, name, target, ptx, is_selected):
    text = module(name, SHIPPED_CALLS[name])
    real = run(llc, *flags(target, ptx), input=text, status=None, env=QUIET_CRASH)
    assert (real.returncode == 0) == is_selected
    ours = filtered(text, "--rewrite-all", *flags(target, ptx), status=real.returncode)
    assert is_selected or "LLVM ERROR: Cannot select: intrinsic %llvm.nvvm." in ours.stderr


@pytest.mark.parametrize(
    ("name", "call", "pattern"),
    [
        (
            "made.flags",
            "void (ptr addrspace(3) %shared_at, i16 %half, i8 -56, i32 2, i1 true)",
            r"made.flags.high.group::2.masked\s+\[%rd\d+\+8\], %rs\d+;",
        ),
        (
            "made.results",
            "{ float, i1 } (i1 %truth, <2 x half> %pair)",
            r"made.results\s+%r\d+\|%p\d+, %r\d+, %p\d+;",
        ),
        ("made.sink", "void (ptr %generic)", r"made.sink _, \[%rd\d+\];"),
        (
            "made.load.x64",
            "<64 x float> (ptr addrspace(6) %tmem)",
            r"made.load.x64 \{(%r\d+, ){63}%r\d+\}, \[%r\d+\];",
        ),
        (
            "made.store",
            "void (ptr %generic, i32 %word, i32 %word, <4 x i16> %halves, "
            "ptr addrspace(3) %shared)",
            r"made.store \[%rd\d+, \{(%r\d+), \1\}\], \{(%rs\d+(, )?){4}\}, %rd\d+;",
        ),
        (
            "made.wide",
            "{ i128, i1 } (i128 %wide)",
            r"mov.b128 %a_b128, \{%rd\d+, %rd\d+\};\s+made.wide %d_b128\|%p\d+, %a_b128;"
            r"\s+mov.b128 \{%rd\d+, %rd\d+\}, %d_b128;\s+\}",
        ),
        ("made.overloaded.two.p0", "void (ptr %generic, i32 3)", r"made.overloaded.two \[\S+, 3;"),
        (
            "made.overloaded.two.p3",
            "void (ptr addrspace(3) %shared, i32 0)",
            r"made.overloaded.two.shared \[\S+, 0;",
        ),
        (
            "made.immediates",
            "void (i32 128, i32 28, i64 15, i32 -1, i32 7)",
            r"made.immediates 128, 28, 15, 4294967295, 7;",
        ),
    ],
)
def test_it_selects_what_llvm_lacks(filtered, name, call, pattern):
    assert re.search(pattern, filtered(module(name, call), *flags("sm_100a", 87)).stdout)


@pytest.mark.parametrize(("pointers", "register"), [((), "rd"), (("--nvptx-short-ptr",), "r")])
def test_pointers_in_registers_have_either_width(filtered, pointers, register):
    text = module("made.retyped", "void (ptr addrspace(4) %const)")
    ptx = filtered(text, *flags("sm_90", 80), *pointers).stdout
    assert re.search(rf"made.retyped\s+%{register}\d+;", ptx)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("made.immediates", "void (i32 128, i32 24, i64 0, i32 1, i32 0)"),
        ("made.flags", "void (ptr addrspace(3) %shared, i16 %half, i8 2, i32 1, i1 true)"),
        ("made.overloaded.two.p7", "void (ptr addrspace(7) %cluster, i32 0)"),
    ],
)
def test_a_call_that_no_pattern_takes_cannot_be_selected(filtered, name, call):
    result = filtered(module(name, call), *flags("sm_100a", 87), status=-signal.SIGABRT)
    assert "Cannot select" in result.stderr


@pytest.mark.parametrize(
    ("name", "call", "words"),
    [
        ("made.sink", "void (ptr addrspace(1) %global)", "is declared as [] from [ptr]"),
        ("made.immediates", "void (i32 128, i32 20, i64 16, i32 1, i32 0)", "out of range"),
        ("made.immediates", "void (i32 128, i32 20, i64 0, i32 1, i32 %word)", "a constant"),
    ],
)
def test_it_refuses_what_the_verifier_would(filtered, name, call, words):
    assert words in filtered(module(name, call), *flags("sm_100a", 87), status=1).stderr


def test_it_is_a_drop_in_llc(tmp_path, index, llc):
    (tmp_path / "llc").symlink_to(filter_program())
    (tmp_path / "a.ll").write_text(module("made.sink", "void (ptr %generic)"))
    names = {"PTXSPEC_FILTER_INDEX": str(index), "PTXSPEC_FILTER_LLC": str(llc)}
    arguments = ("-march", "nvptx64", "--mcpu", "sm_90", "a.ll")
    run(tmp_path / "llc", *arguments, cwd=tmp_path, env={**os.environ, **names})
    assert "made.sink _, [" in (tmp_path / "a.s").read_text()


@pytest.mark.parametrize("triple", ["", 'target triple = "nvptx64"'], ids=["flag", "module"])
def test_the_rest_of_a_module_is_compiled_as_llc_would(filtered, llc, triple):
    text = f"{triple}\ndefine void @f(ptr %p, i64 %v) {{ store volatile i64 %v, ptr %p ret void }}"
    triple_flag, *arguments = flags("sm_90", 80)
    if not triple:
        arguments.append(triple_flag)
    assert filtered(text, *arguments).stdout == run(llc, *arguments, input=text).stdout


def test_it_has_the_version_of_llc(filtered):
    assert "LLVM version 22" in filtered("", "--version").stdout


def test_shipped_intrinsics_go_to_the_real_backend(filtered):
    ptx = filtered(module("elect.sync", SHIPPED_CALLS["elect.sync"]), *flags("sm_90", 80)).stdout
    assert "elect.sync" in ptx
    assert "inline asm" not in ptx


def test_bad_input_is_an_error(tmp_path, filtered, llc):
    call = module("made.sink", "void (ptr %generic)")
    assert "no LLVM IR" in filtered("nonsense", *flags("sm_90", 80), status=1).stderr
    assert "-mcpu" in filtered(call, "-mtriple=nvptx64", status=2).stderr
    assert "no target sm_7 at PTX 8.0" in filtered(call, *flags("sm_7", 80), status=2).stderr
    lost = run(
        filter_program(),
        f"--index={tmp_path}",
        f"--llc={llc}",
        "-mtriple=nvptx64",
        input=call,
        status=2,
    )
    assert "[bad-index]" in lost.stderr
    (tmp_path / "other.json").write_text("[]")
    run(filter_program(), f"--index={tmp_path}", f"--prepare={tmp_path / 'other.json'}", status=2)
    assert run(filter_program(), status=2).stderr.startswith("usage:")
