"""Random valid forms with every kind of operand, and what each output must make of them.

The expected results are worked out here from the language reference, without the program.
"""

import random
import re
from dataclasses import dataclass, field

# Each register type's inline asm constraint and LLVM type.
REGISTERS = {
    "b16": ("h", "i16"),
    "u32": ("r", "i32"),
    "s64": ("l", "i64"),
    "f32": ("f", "float"),
    "f64": ("d", "double"),
    "f16x2": ("r", "<2 x half>"),
    "b8x4": ("r", "<4 x i8>"),
    "f32x2": ("l", "<2 x float>"),
}
# These types are passed in a wider register, so they cannot be elements of a vector.
STAGED = {"pred": ("r", "i1"), "u8": ("h", "i16"), "s8": ("h", "i16")}
PREFIXES = {"result": "=", "inout": "+", "operand": ""}


@dataclass
class Value:
    name: str
    keyword: str
    declaration: str
    constraint: str
    ir: str
    length: int = 0

    @property
    def count(self):
        return self.length or 1


@dataclass
class RandomForm:
    rng: random.Random
    name: str
    values: list = field(default_factory=list)

    def add(self, *fields):
        self.values.append(Value(f"v{len(self.values)}", *fields))
        return self.values[-1].name

    def register(self, keyword, types=REGISTERS, length=0):
        name = self.rng.choice(list(types))
        return self.add(keyword, name + f"[{length}]" * bool(length), *types[name], length)

    def output(self):
        keyword = self.rng.choice(["result", "inout"])
        predicate = {"pred": STAGED["pred"]}
        return self.rng.choice(
            [
                lambda: self.register(keyword, REGISTERS | STAGED),
                lambda: self.register(keyword, length=self.rng.randint(1, 5)),
                lambda: f"{self.register('result')}|{self.register('result', predicate)}",
                lambda: f"{{{self.register(keyword)}, _, {self.register(keyword)}}}",
            ]
        )()

    def input(self):
        def address():
            return self.add("operand", "ptr", "l", "ptr")

        def repeated():
            name = self.register("operand")
            return f"{{{self.register('operand')}, {name}, {name}}}"

        def alternative(text, scalar):
            own = f"v{len(self.values)}"
            return self.add("operand", text.format(own), *(REGISTERS | STAGED)[scalar])

        return self.rng.choice(
            [
                lambda: self.register("operand", REGISTERS | STAGED),
                lambda: self.register("operand", length=self.rng.randint(1, 4)),
                lambda: self.register("operand") + ".b0",
                lambda: f"[{address()}]",
                lambda: f"[{address()}].unified",
                lambda: f"[{address()}, {repeated()}]",
                lambda: self.add("operand", "imm u32 in 2..10 step 4", "n", "i32"),
                lambda: alternative("u32 or imm in 0..15", "u32"),
                lambda: alternative("f32 or imm", "f32"),
                lambda: alternative("pred or !{}", "pred"),
                lambda: self.rng.choice(["%clock", "%tid.y", "16", "1.0"]),
                repeated,
            ]
        )()


@dataclass
class Expected:
    syntax: str
    constraints: list
    parameters: list
    results: list


def random_form(rng, name):
    form = RandomForm(rng, name)
    parts = [form.output() for _ in range(rng.randint(0, 2))]
    parts += [form.input() for _ in range(rng.randint(1, 4))]
    syntax = f"{name}.x {', '.join(parts)};"
    # Operands come in the order in which the syntax first names them.
    values = sorted(form.values, key=lambda v: re.search(rf"\b{v.name}\b", syntax).start())
    inputs = [value for value in values if value.keyword != "result"]
    outputs = [value for value in values if value.keyword != "operand"]
    parameters, results = rng.sample(inputs, len(inputs)), rng.sample(outputs, len(outputs))
    if results and rng.random() < 0.3:
        results.pop()

    def listed(chosen):
        return ", ".join(value.name + "..." * bool(value.length) for value in chosen)

    lines = [f"syntax {syntax}", "requires ptx 8.6 and sm_100;", "effects fence;"]
    lines += [f"{value.keyword} {value.name}: {value.declaration};" for value in values]
    lines += [f"intrinsic ({listed(parameters)}) -> ({listed(results)}) {{ proposed; }}"]
    ordered = outputs + [value for value in inputs if value.keyword == "operand"]
    expected = Expected(
        syntax,
        [PREFIXES[v.keyword] + v.constraint for v in ordered for _ in range(v.count)],
        [value.ir for value in parameters for _ in range(value.count)],
        [value.ir for value in results for _ in range(value.count)],
    )
    body = "\n  ".join(lines)
    return f"form {name} {{\n  {body}\n}}\n", expected


def random_operand_spec(seed, forms):
    rng = random.Random(seed)
    made = [random_form(rng, f"op{index}") for index in range(forms)]
    return "".join(text for text, _ in made), [expected for _, expected in made]
