"""What the generated docs say. tools/ has the tests that read them with real parsers."""

import os
import random
import re

import pytest

from support import INPUTS, generate, one_line, run, tool, variants, write_spec


def docs(folder, spec, llvm="22"):
    if isinstance(spec, str):
        spec = write_spec(folder, spec)
    out = generate(folder, "--emit", "docs", "--llvm", llvm, spec)
    [page] = (out / "docs").iterdir()
    assert page.name == spec.stem + (".md" if llvm == "main" else ".rst")
    return page.read_text(encoding="utf-8")


def flowed(text):
    """Unwraps a page, and quotes code in RST as Markdown does, so one test can read both."""
    return one_line(text.replace("``", "`"))


SMALL = """
    section "Orders";
    form order {
      syntax    order.<reach>;
      for       reach in { .near n = 0, .far n = 1 requires ptx 8.0 and sm_90 };
      requires  ptx 7.0 and sm_80;
      effects   fence;
      intrinsic "order"(far: b32 = reach.n) { renamed "sort"; }
      doc       "Orders `every` access.";
      see       "https://example.org/#order";
    }
    """


def test_an_entry_in_rst(tmp_path):
    assert docs(tmp_path, SMALL).splitlines()[1:] == [
        *["", "Orders", "------"],
        *["", "'``llvm.nvvm.order``'", "^^^^^^^^^^^^^^^^^^^^^"],
        *["", "Syntax:", '"""""""'],
        *["", ".. code-block:: llvm", "", "  declare void @llvm.nvvm.order(i32 %far)"],
        *["", "Overview:", '"""""""""'],
        *["", "Orders ``every`` access."],
        *["", "The IR maps to PTX as follows:", ""],
        "====================================== ===============",
        "NVVM Intrinsic                         PTX Instruction",
        "====================================== ===============",
        "``@llvm.nvvm.order`` with ``%far`` = 0 ``order.near;``",
        "``@llvm.nvvm.order`` with ``%far`` = 1 ``order.far;``",
        "====================================== ===============",
        *["", "Semantics:", '""""""""""'],
        *["", "The instruction may order or access any memory."],
        *["", "The requirements are:", ""],
        "- With ``.near``: PTX ISA 7.0 and sm_80 or later.",
        "- With ``.far``: PTX ISA 8.0 and sm_90 or later.",
        "",
        "``llvm.nvvm.order`` was formerly named ``llvm.nvvm.sort``. Older IR works only",
        "if AutoUpgrade.cpp has a case for that name.",
        *["", "For more information, see the", "`PTX ISA <https://example.org/#order>`__."],
    ]


def test_an_entry_in_myst(tmp_path):
    text = docs(tmp_path, SMALL, "main")
    for part in [
        "\n\n# Orders\n\n## '`llvm.nvvm.order`'\n\n### Syntax:\n",
        "\n```llvm\ndeclare void @llvm.nvvm.order(i32 %far)\n```\n",
        "\n| `@llvm.nvvm.order` with `%far` = 1 | `order.far;`    |\n",
        "\n`llvm.nvvm.order` was formerly named `llvm.nvvm.sort`.",
        "\n[PTX ISA](https://example.org/#order).\n",
    ]:
        assert part in text


@pytest.mark.parametrize("llvm", ["22", "main"])
def test_operand_rules_and_other_names(tmp_path, llvm):
    text = flowed(docs(tmp_path, INPUTS / "lookup.ptxspec", llvm))
    for part in [
        "With `.far`: Slow.",
        "`__nvvm_order_tightly`",
        '`fence syncscope("block") acquire`',
        "`dst` is a pointer into `.shared::cta`.",
        "`src` is a generic pointer, which must point into `.global`.",
        "`size` is an immediate, which must be 128.",
        "reads the memory at `src`, and writes the memory at `dst`.",
        "`addr` points into the space that the instruction names: `.global` or `.shared`.",
        "With none, it is generic.",
        "`%step` is ignored with no `step`.",
        "declare i64 @llvm.nvvm.count.p0(ptr %addr, ",
        "declare i64 @llvm.nvvm.count.p3(ptr addrspace(3) %addr, ",
    ]:
        assert part in text


def test_titles(tmp_path):
    text = docs(
        tmp_path,
        """
        set x { .p; .q; }
        form middle { syntax a.<x>.z; effects fence; intrinsic; }
        form ragged { syntax b.<x?>; effects fence; intrinsic; }
        form tail { syntax g.<x?>.z.<y>.end; for y in x; effects fence; intrinsic; }
        form inner { syntax h.<x>.wait.<y?>; for y in x; effects fence; intrinsic; }
        form bare { syntax c.<x>; effects fence; }
        form first { syntax d.<x>; effects fence; intrinsic "e.<x>1"; }
        form the_second { syntax f.<x>; effects fence; intrinsic "e.<x>2"; }
        """,
        "main",
    )
    assert re.findall(r"^## (.*)", text, re.M) == [
        "'`llvm.nvvm.a.*.z`'",
        "'`llvm.nvvm.b*`'",
        "'`llvm.nvvm.g*.z.*.end`'",
        "'`llvm.nvvm.h.*wait*`'",
        "'`c.*`' in PTX",
        "'`llvm.nvvm.e.*`'",
        "'`llvm.nvvm.e.*`' (the second)",
    ]


LARGE = """
    form load {
      syntax    load.<shape>.<num>.<pack?> r, <code>;
      for       shape in { .s1 n = 1, .s2 n = 2, .s4 n = 4, .t1 n = 1, .u1 n = 1 };
      for       num in { .x1 n = 1, .x2 n = 2, .x4 n = 4, .x8 n = 8, .x16 n = 16, .x32 n = 32 };
      for       pack in { .pack };
      for       code in 0..19;
      where     shape.n * num.n <= 32;
      result    r: b32[shape.n * num.n];
      requires  ptx 8.0 and sm_90;
      requires  ptx 8.6 if code >= 13;
      effects   state;
      intrinsic "load.<shape>.<num>"(packed: pred = pack, big: b32 = code);
    }
    """


def test_a_large_form_shows_patterns_and_tables(tmp_path):
    text = docs(tmp_path, LARGE, "main")
    assert len(text.splitlines()) < 110
    assert text.count("\ndeclare ") == 2
    for part in [
        "load.<shape>.<num>.<pack?> r, <code>;",
        "give the 1080 variants",
        "`.x16` | `.s1`, `.s2`, `.t1` or `.u1`",
        "`.x32` | `.s1`, `.t1` or `.u1`",
        "| `code` | `0..19` |",
        "The constant `%big` is the value of `code`.",
        "With `.s1`, `.t1` or `.u1`, and `.x1`: `r` is of type `b32[1]`.",
        "| true | `.pack` |",
        "| false | no `.pack` |",
        "With `code` = `13..19`: PTX ISA 8.6",
    ]:
        assert part in flowed(text)


def test_a_shell_expands_the_names_to_just_the_intrinsics(tmp_path):
    products = re.findall(r"^  (llvm\.nvvm\.[\w.,{}]+)$", docs(tmp_path, LARGE), re.M)
    assert len(products) == 3
    expanded = run("bash", "-c", f"echo {' '.join(products)}").stdout.split()
    shapes = {"s1": 1, "s2": 2, "s4": 4, "t1": 1, "u1": 1}
    bound = [
        f"llvm.nvvm.load.{shape}.x{num}"
        for shape, size in shapes.items()
        for num in (1, 2, 4, 8, 16, 32)
        if size * num <= 32
    ]
    assert sorted(expanded) == sorted(bound)


def test_a_huge_form_stays_short(tmp_path):
    text = docs(
        tmp_path,
        """
        form big {
          syntax big.a<i>.b<j>;
          for i in 0..199;
          for j in 0..49;
          effects fence;
          intrinsic { builtin; }
        }
        """,
    )
    assert "llvm.nvvm.big.{a0,a1,...,a199}.{b0,b1,...,b49}" in text
    assert len(text) < 4000


def test_no_line_starts_with_an_escaped_equals_sign(tmp_path):
    statements = "".join(f'doc "{"x" * size} y = 1";' for size in range(70, 80))
    text = docs(tmp_path, f"form a {{ syntax a; effects fence; {statements} }}")
    assert flowed(text).count("y = 1") == 10


def test_git_takes_no_table_for_a_conflict(tmp_path):
    text = docs(tmp_path, "form a { syntax a.n<abc>; for abc in 0..30; effects fence; }")
    assert "\n``abc`` " in text
    page = tmp_path / "out" / "docs" / "sample.rst"
    assert (
        run(tool("git"), "diff", "--no-index", "--check", os.devnull, page, status=1).stdout == ""
    )


def holds(condition, values):
    """Evaluates a condition in the docs' prose. Each modifier starts with its variable's name."""
    for alternative in condition.split("; or with "):
        allowed = {}
        for word, code in re.findall(r"(no |any )?`([.\w]+)`", alternative):
            name = code.lstrip(".")[0]
            present = {f".{name}{n}" for n in range(9)}
            choice = {None} if word == "no " else present if word == "any " else {code}
            allowed.setdefault(name, set()).update(choice)
        if all(values[name] in choice for name, choice in allowed.items()):
            return True
    return False


def random_form(rng, name):
    sizes = {variable: rng.randint(1, 4) for variable in "abcd"}

    def comparison():
        variable = rng.choice("abcd")
        value = f".{variable}{rng.randrange(sizes[variable])}"
        return f"{variable} {rng.choice(['==', '!='])} {value}"

    holes = ".".join(f"<{each}{rng.choice(['', '?'])}>" for each in sizes)
    lines = [f"syntax {name}.{holes};", "effects fence;", "requires ptx 7.0 and sm_80;"]
    for variable, size in sizes.items():
        values = ", ".join(f".{variable}{n}" for n in range(size))
        lines.append(f"for {variable} in {{ {values} }};")
    lines.append(f"where a == .a0 or {comparison()};")
    for version in ("7.4", "8.0", "8.6"):
        lines.append(
            f"requires ptx {version} if {comparison()} {rng.choice(['and', 'or'])} {comparison()};"
        )
    return f"form {name} {{ {' '.join(lines)} }}\n"


def test_conditions_give_each_variant_its_own_requirement(tmp_path):
    rng = random.Random(1)
    spec = write_spec(tmp_path, "".join(random_form(rng, f"f{n}") for n in range(60)))
    entries = docs(tmp_path, spec, "main").split("\n## ")[1:]
    checked = 0
    for variant in variants(spec):
        entry = flowed(entries[int(variant["form"][1:])])
        cases = re.findall(r"- With (.*?): PTX ISA (\d\.\d)", entry)
        stated = [version for condition, version in cases if holds(condition, variant["variables"])]
        stated += re.findall(r"It requires PTX ISA (\d\.\d)", entry)
        assert stated == [variant["targets"]["sm_80"]], variant["syntax"]
        checked += bool(cases)
    assert checked > 1000


@pytest.mark.parametrize(("condition", "is_shared"), [("if not way", True), ("", False)])
def test_synonyms_share_ir_only_if_one_has_no_intrinsic(tmp_path, condition, is_shared):
    spec = f"""
        form order {{
          syntax order.<way?>; for way in {{ .up }}; default way = .up;
          effects fence; intrinsic {condition};
        }}
        """
    text = flowed(docs(tmp_path, spec))
    assert "`.up` is the default" in text
    assert ("the same IR stands for each" in text) == is_shared
