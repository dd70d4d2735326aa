"""The C++ that upgrades the old names of intrinsics, compiled and run against LLVM."""

from c_support import build_with_llvm
from checkout import UPGRADE, Checkout
from patching import RENAMED_OVERLOAD, file_check
from support import (
    SPECS,
    diagnostic_names,
    generate,
    llvm_tool,
    run,
    write_spec,
)

FENCE = SPECS / "fence.ptxspec"


def test_the_upgrade_compiles_and_renames_calls(tmp_path):
    tree = Checkout(tmp_path / "tree")
    specs = (FENCE, write_spec(tmp_path, RENAMED_OVERLOAD))
    tree.apply("--emit", "upgrade", *specs)
    tests = [tree.root / path for path in tree.changed() if path != UPGRADE]
    assert [test.name for test in tests] == [
        "auto_upgrade_nvvm_fence.ll",
        "auto_upgrade_nvvm_sample.ll",
    ]
    assert tree.patch("--emit", "upgrade", *specs).stdout == ""

    program = build_with_llvm(tree.root / UPGRADE, tmp_path / "upgrade")
    for test in tests:
        file_check(test, run(program, input=test.read_text()).stdout)
        file_check(test, run(llvm_tool("opt"), "-S", test).stdout, status=1)

    old = "llvm.nvvm.fence.acquire.sync_restrict.space.shared_cluster.scope.cluster"
    module = f"declare void @{old}()\ndefine void @f() {{\n call void @{old}()\n ret void\n}}"
    upgraded = run(program, input=module).stdout
    assert (
        "call void @llvm.nvvm.fence.acquire.sync_restrict.space.cluster.scope.cluster" in upgraded
    )
    assert old not in upgraded
    assert tests[0].read_text().count("; CHECK: call") == 4

    out = generate(tmp_path, "--emit", "upgrade", *specs)
    assert (out / "upgrade/fence.inc").read_text().partition("\n")[2] in tree.read(UPGRADE)
    assert (out / "upgrade/fence.ll").read_text().partition("\n")[2] == tests[0].read_text()


def test_a_spec_with_no_rename_has_no_upgrade(tmp_path):
    sample = write_spec(tmp_path, "form f { syntax f; effects fence; intrinsic; }")
    assert not (generate(tmp_path, "--emit", "upgrade,intrinsics", sample) / "upgrade").exists()


def test_an_old_name_that_the_tree_defines_draws_a_warning(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="def int_nvvm_stale : Intrinsic<[]>;")
    text = 'form f { syntax f; effects fence; intrinsic { renamed "stale"; } }'
    result = tree.apply("--emit", "intrinsics,upgrade", write_spec(tmp_path, text))
    assert diagnostic_names(result) == ["old-name-defined"]
    assert '.Case("stale", Intrinsic::nvvm_f)' in tree.read(UPGRADE)
