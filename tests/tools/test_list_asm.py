"""examples/llvm_back_end.py builds IR from `list --json` alone, and it passes llc and ptxas."""

import json
import re
import sys
from collections import defaultdict

from c_support import OPERANDS
from support import INPUTS, ROOT, SPECS, conda_ptxas, llvm_tool, run, variants

TARGETS = ["sm_100a", "sm_103a", "sm_120a", "sm_90a", "sm_110a", "sm_75"]


def build(folder, rows, target, version):
    """Assembles the rows, checks that each gave its instruction, and returns the PTX."""
    script = ROOT / "examples" / "llvm_back_end.py"
    module = run(sys.executable, script, input=json.dumps({"variants": rows})).stdout
    # llc passes inline asm on unread, so it need not know the version.
    ptx = run(llvm_tool("llc"), f"-mcpu={target}", "-mattr=+ptx90", input=module).stdout
    (folder / "all.ptx").write_text(ptx.replace(".version 9.0", f".version {version}"))
    run(conda_ptxas(), "-c", "-O0", f"-arch={target}", "all.ptx", cwd=folder)
    statements = re.findall(r"begin inline asm\n(.*?)// end inline asm", ptx, re.S)
    for row, statement in zip(rows, statements, strict=True):
        assert re.search(re.escape(row["mnemonic"]) + "[ ;]", statement)
    return ptx


def test_the_first_and_last_variant_of_every_form_assemble(tmp_path):
    # ptxas 13.2 knows PTX up to 9.2.
    rows = [row for row in variants("--ptx", "9.2", SPECS) if row["asm"]]
    forms, groups = defaultdict(list), defaultdict(dict)
    for row in rows:
        target = next((name for name in TARGETS if row["targets"].get(name, "9.9") <= "9.2"), None)
        if target:
            forms[row["form"]].append((target, row["last_versions"].get(target, "9.2"), row))
    for members in forms.values():
        for target, version, row in (members[0], members[-1]):
            groups[target, version][row["c"]] = row
    built = set()
    for (target, version), group in groups.items():
        build(tmp_path, list(group.values()), target, version)
        built |= {row["spec"] for row in group.values()}
    assert built == {row["spec"] for row in rows}


def test_every_kind_of_operand_reaches_its_place(tmp_path):
    listed = variants("--target", "sm_90a", INPUTS / "lookup_operands.ptxspec")
    rows = [row for row in listed if row["asm"]]
    assert len(rows) > 20
    ptx = build(tmp_path, rows, "sm_90a", "8.4")
    assert re.search(r"mov.u32 %r\d+, %tid.x;", ptx)
    assert re.search(r"lop3.b32 .*, 0;", ptx)

    # The accumulator is loaded from the tied parameters, and then returned.
    body = next(part for part in ptx.split(".visible .func") if "wgmma.mma_async" in part)
    registers = re.search(r"u8 \{(.*?)\}", body)[1].split(", ")
    for register, parameter in zip(registers, range(3, 7), strict=True):
        assert re.search(rf"ld.param.b32\s+{register}, \[\w+_param_{parameter}\]", body)
        assert re.search(rf"st.param.*{register}\b", body)


def test_options_can_be_inserted_at_options_offset(tmp_path):
    [row] = variants("--name", "ptx_ld_global_b3[2]", OPERANDS)
    asm = row["asm"]
    head, tail = asm["template"][: asm["options_offset"]], asm["template"][asm["options_offset"] :]
    asm["template"] = f"{head}.L2::64B{tail}"
    build(tmp_path, [{**row, "mnemonic": "ld.global.L2::64B.b32"}], "sm_90a", "8.8")
