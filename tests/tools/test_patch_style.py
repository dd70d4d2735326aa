"""A patch follows upstream's style, where that differs from what `generate` writes."""

import re
import shutil

import pytest

from checkout import DECLARATIONS, DOCS, SELECTION, TESTS, VERIFIER_TESTS, Checkout
from support import SPECS, generate, llvm_tool, run, write_spec

# LLVM 22 has these, so its own tools can judge the tests of a tree that lacks them. Between them
# they have global and shared pointers, a Range, and ArgInfo with and without a printer.
SHIPPED = (
    "llvm.nvvm.cp.async.bulk.global.to.shared.cluster,llvm.nvvm.tcgen05.mma.tensor,"
    "llvm.nvvm.fence.proxy.tensormap_generic.acquire.*"
)


def lit(tree, folder, tmp_path, mistake=None):
    """Runs the tests in one folder of the tree. A mistake is a pair of texts: (right, wrong)."""
    suite = shutil.copytree(tree.root / folder, tmp_path / "suite")
    if mistake:
        for test in suite.iterdir():
            test.write_text(test.read_text().replace(*mistake))
    out = generate(tmp_path, "--emit", "tests", SPECS / "fence.ptxspec")
    shutil.copy(out / "test/lit.cfg.py", suite)
    flags = (f"-Dllvm_bin={tree.bin}", "-Dptxas=")
    return run(llvm_tool("lit"), "-v", suite, *flags, status=1 if mistake else 0).stdout


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    tree = Checkout(tmp_path_factory.mktemp("shipped") / "tree", intrinsics="")
    tree.apply("--emit", "tests", "--only", SHIPPED)
    # Our selection prints these constants, where LLVM's own loads them into registers.
    with_constant = re.compile(r"^define [^(]*__imm_.*?^}\n", re.M | re.S)
    for test in (tree.root / TESTS).iterdir():
        test.write_text(with_constant.sub("", test.read_text()))
    return tree


@pytest.mark.parametrize("folder", [TESTS, VERIFIER_TESTS])
def test_the_tests_pass_on_llvm(shipped, tmp_path, folder):
    count = len(list((shipped.root / folder).iterdir()))
    assert count >= 2 and lit(shipped, folder, tmp_path).count("PASS: ") == count


@pytest.mark.parametrize(
    ("folder", "mistake"),
    [
        (TESTS, (" --nvptx-short-ptr", "")),
        (TESTS, ("/* cta_group=", "/* group=")),
        (VERIFIER_TESTS, ("i32 129)", "i32 128)")),
    ],
)
def test_the_tests_notice_a_mistake(shipped, tmp_path, folder, mistake):
    assert "FAIL: " in lit(shipped, folder, tmp_path, mistake)


SAMPLE = """
    form put_far {
      syntax put.far.<slow?>.<space?>.<type> [addr], value, size;
      for slow in { .slow };
      for space in { .global };
      for type in { .u32, .u64 };
      operand addr: ptr(space) if space;
      operand addr: ptr if not space;
      operand value: <type>;
      operand size: imm b32 in {16};
      effects fence, writes addr;
      intrinsic "put.far"(addr, value: any, size, wide: pred = 0) if space and not slow;
      intrinsic "put.slow"(addr, value, size) if space and slow and type == .u32;
      doc "Puts `value` far away. It takes a while.";
    }
"""


def test_a_patch_reads_like_upstreams(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    mail = tree.patch("--format", "am", write_spec(tmp_path, SAMPLE)).stdout
    assert "- llvm.nvvm.put.slow\n\n  Puts `value` far away.\n---\n" in mail
    tree.git("am", "-k", input=mail)

    comment = "// put.far{.slow}.global.<type> [addr], value, size;\n"
    assert comment in tree.read(DECLARATIONS) and comment in tree.read(SELECTION)
    assert "def INT_NVVM_PUT_FAR_i32 :" in tree.read(SELECTION)

    docs = tree.read(DOCS)
    assert "i64 %value, i32 immarg %size, i1 immarg %wide)" in docs
    assert "- ``%wide`` is an immediate, which must be false." in docs
    assert "The instruction writes the memory at ``addr``.\n" in docs

    test = tree.read(f"{TESTS}/put-far.ll")
    assert re.findall(r"@(test_\w+)", test) == [
        "test_put_far_i32",
        "test_put_far_i64",
        "test_put_slow",
    ]
    assert not re.search(r"short-ptr|32\|64|declare|REFUSED", test)


def test_a_fork_removes_the_verifiers_test_with_its_range(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    tree.apply("--fork", write_spec(tmp_path, SAMPLE))
    path = f"{VERIFIER_TESTS}/put-far.ll"
    assert tree.changed()[path] == "A"
    tree.apply("--fork", write_spec(tmp_path, SAMPLE.replace(" in {16}", "")))
    assert tree.changed()[path] == "D"
