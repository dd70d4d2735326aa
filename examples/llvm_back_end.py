"""A back end that knows no instruction: it builds LLVM IR from `list --json` alone.

    ptxspec list --json --target sm_90a --ptx 8.8 | python3 examples/llvm_back_end.py > all.ll
    llc -mcpu=sm_90a -mattr=+ptx88 all.ll
    ptxas -c -arch=sm_90a all.s

Each variant becomes a function of its wrapper's name, which takes the instruction's inputs and
returns its results. A real back end would put the same call where its user asks for it.
"""

import json
import sys
from typing import Any

Json = dict[str, Any]


def argument(name: str, asm_type: str, operand: Json) -> tuple[str | None, str | None, str]:
    """Returns the function's parameter, its conversion, and the value to pass to the asm."""
    if operand["kind"] == "immediate":
        return None, None, str(operand.get("value_set", {"low": 0})["low"])
    if operand["kind"] == "pointer" and operand["space"]:
        given, cast = f"ptr addrspace({operand['addrspace']})", "ptrtoint"
    elif operand["bits"] < 16:
        given, cast = operand["ir_type"], "zext"
    elif operand["kind"] == "register" and operand["bits"] <= 64:
        given, cast = operand["ir_type"], "bitcast"
    else:
        return f"{asm_type} {name}", None, name
    return f"{given} {name}.in", f"{name} = {cast} {given} {name}.in to {asm_type}", name


def function_of(variant: Json) -> str:
    asm = variant["asm"]
    operands = {operand["name"]: operand for operand in variant["operands"]}
    parameters, body, values = [], [], []
    for index, asm_type in enumerate(asm["parameters"]):
        operand = operands[asm["parameter_operands"][index]]
        parameter, conversion, value = argument(f"%a{index}", asm_type, operand)
        parameters += [parameter] if parameter else []
        body += [conversion] if conversion else []
        values.append(f"{asm_type} {value}")

    result = asm["result"]
    call = (
        f'call {result} asm {"sideeffect " * asm["side_effects"]}"{asm["template"]}", '
        f'"{asm["constraints"]}"({", ".join(values)}){" convergent" * asm["convergent"]}'
    )
    body.append(call if result == "void" else f"%result = {call}")
    if variant["effect_set"]["noreturn"]:
        body.append("unreachable")
    else:
        body.append("ret void" if result == "void" else f"ret {result} %result")
    lines = "".join(f"  {line}\n" for line in body)
    return f"define {result} @{variant['c']}({', '.join(parameters)}) convergent {{\n{lines}}}\n"


def main() -> None:
    print('target triple = "nvptx64-nvidia-cuda"\n')
    for variant in json.load(sys.stdin)["variants"]:
        if variant["asm"]:
            print(function_of(variant))


if __name__ == "__main__":
    main()
