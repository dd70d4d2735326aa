"""IR that is built from the `asm` field of `list --json` alone passes llc and ptxas."""

import re

from support import INPUTS, conda_prefix, llvm_tool, run, variants


def function_of(name, asm):
    inputs = [each for each in asm["constraints"].split(",") if each[0] not in "=~"]
    pairs = list(enumerate(zip(asm["parameters"], inputs, strict=True)))
    parameters = ", ".join(f"{kind} %a{index}" for index, (kind, _) in pairs)
    arguments = ", ".join(
        f"{kind} 200" if constraint == "n" else f"{kind} %a{index}"
        for index, (kind, constraint) in pairs
    )
    result = asm["result"]
    call = (
        f'call {result} asm {"sideeffect" * asm["side_effects"]} "{asm["template"]}", '
        f'"{asm["constraints"]}"({arguments}) {"convergent" * asm["convergent"]}'
    )
    body = f"{call}\n  ret void" if result == "void" else f"%r = {call}\n  ret {result} %r"
    return f"define {result} @{name}({parameters}) {{\n  {body}\n}}\n"


def test_every_variant_with_a_wrapper_assembles(tmp_path):
    listed = variants("--target", "sm_90a", INPUTS / "lookup_operands.ptxspec")
    rows = [row for row in listed if row["asm"]]
    module = "".join(function_of(row["c"], row["asm"]) for row in rows)
    llc = [llvm_tool("llc"), "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_90a", "-mattr=+ptx84"]
    ptx = run(*llc, input=module).stdout
    (tmp_path / "all.ptx").write_text(ptx)
    run(conda_prefix("cuda-13.2") / "bin" / "ptxas", "-c", "-arch=sm_90a", "all.ptx", cwd=tmp_path)

    statements = re.findall(r"begin inline asm\n(.*?)// end inline asm", ptx, re.S)
    assert len(statements) == len(rows) > 20
    for row, statement in zip(rows, statements, strict=True):
        assert row["mnemonic"] + " " in statement
    assert re.search(r"mov.u32 %r\d+, %tid.x;", ptx)
    assert re.search(r"lop3.b32 .*, 200;", ptx)

    # The accumulator is loaded from the tied parameters, and then returned.
    body = next(part for part in ptx.split(".visible .func") if "wgmma.mma_async" in part)
    registers = re.search(r"u8 \{(.*?)\}", body)[1].split(", ")
    for register, parameter in zip(registers, range(3, 7), strict=True):
        assert re.search(rf"ld.param.b32\s+{register}, \[\w+_param_{parameter}\]", body)
        assert re.search(rf"st.param.*{register}\b", body)
