"""`ptxspec audit`: on LLVM 22's own guide, against opt and docutils, and on planted faults."""

import re

import docutils.core
import docutils.nodes
import pytest

from checkout import DECLARATIONS, DOCS, MARKDOWN_DOCS, Checkout
from support import diagnostic_names, llvm_tool, run, write_spec


def findings(result, path):
    """Maps the name of each finding in one file to its line numbers."""
    found = {}
    for line in result.stdout.splitlines():
        file, number, name = re.fullmatch(r"(.*?):(\d+): .* \[([a-z-]+)\]", line).groups()
        if file.endswith(path):
            found.setdefault(name, []).append(int(number))
    return found


@pytest.fixture(scope="module")
def llvm22(tmp_path_factory):
    tree = Checkout(tmp_path_factory.mktemp("audit") / "tree")
    return tree, tree.command("audit", status=1)


# The guide abbreviates names and types. Each abbreviation is replaced with one of its cases.
SHORTHAND = {
    "<.ashift>": ".ashift",
    "{.relaxed}": ".relaxed",
    "{cg1,cg2}": "cg2",
    "<red_op>": "add",
    "<shape>": "32x32b",
    "<num>": "x2",
    "<n x i32>": "<2 x i32>",
}


def declare_modules(lines):
    """Makes IR that declares and calls the intrinsic of each complete `declare` line.

    A module can declare a name only once, so the result is a list of modules. Each maps a name
    to its line number and its IR.
    """
    modules = []
    for number, line in enumerate(lines, 1):
        for short, written in SHORTHAND.items():
            line = line.replace(short, written)
        match = re.match(r"\s*declare (.*?)\s*@(llvm\.nvvm\.[^(]+)\((.*)\)", line)
        if not match or "..." in line:
            continue
        result, name, parameters = match.groups()
        types = re.findall(r"(?:^|,)\s*(ptr(?: addrspace\(\d+\))?|<[^>]*>|\w+)", parameters)
        arguments = ", ".join(f"{each} zeroinitializer" for each in types)
        text = f"declare {result} @{name}({', '.join(types)})\n"
        text += f"define void @f{number}() {{\n call {result} @{name}({arguments})\n ret void\n}}\n"
        if all(name in module for module in modules):
            modules.append({})
        next(module for module in modules if name not in module)[name] = (number, text)
    return modules


def judge_with_opt(lines):
    """The numbers of the lines that opt does not know, and of those whose types it refuses."""
    unknown, wrong = [], []
    for module in declare_modules(lines):
        text = "".join(text for _, text in module.values())
        printed = run(llvm_tool("opt"), "-S", "-disable-verify", input=text).stdout
        for name in re.findall(r"; Unknown intrinsic\ndeclare .*@([\w.]+)", printed):
            unknown.append(module[name][0])
        complaints = run(llvm_tool("opt"), "-disable-output", input=text, status=None).stderr
        for name in set(re.findall(r"Intrinsic has incorrect.*\nptr @([\w.]+)", complaints)):
            wrong.append(module[name][0])
    return sorted(unknown), sorted(wrong)


def test_declare_lines_of_llvm_22_agree_with_opt(llvm22):
    tree, result = llvm22
    found = findings(result, DOCS)
    lines = tree.read(DOCS).splitlines()
    unknown, wrong = judge_with_opt(lines)
    assert found["unknown-intrinsic"] == unknown and len(unknown) == 3
    assert found["wrong-signature"] == wrong and len(wrong) == 27


def test_links_of_llvm_22_agree_with_docutils(llvm22):
    tree, result = llvm22
    text = tree.read(DOCS)
    page = docutils.core.publish_doctree(text, settings_overrides={"report_level": 5})
    # An address that docutils leaves inside plain backquotes did not become a link.
    unlinked = [
        node.rawsource
        for node in page.findall(docutils.nodes.title_reference)
        if "<http" in node.rawsource
    ]
    lines = text.splitlines()
    broken = [lines[number - 1] for number in findings(result, DOCS)["broken-link"]]
    assert len(broken) == len(unlinked) > 0
    assert all(
        source.splitlines()[-1] in line for source, line in zip(unlinked, broken, strict=True)
    )


def test_the_specs_agree_with_llvm_22(llvm22):
    assert findings(llvm22[1], DECLARATIONS) == {}


INTRINSICS = """
def int_nvvm_a_x : Intrinsic<[], [llvm_shared_ptr_ty, llvm_i32_ty, llvm_i16_ty]>;
def int_nvvm_a_y : Intrinsic<[], [llvm_shared_ptr_ty, llvm_i32_ty, llvm_i16_ty]>;
def int_nvvm_a_y_z : Intrinsic<[], [llvm_ptr_ty]>;
def int_nvvm_pair : Intrinsic<[llvm_i32_ty, llvm_i1_ty], [llvm_v4i32_ty]>;
def int_nvvm_any : Intrinsic<[llvm_anyfloat_ty], [LLVMMatchType<0>, llvm_anyptr_ty]>;
"""
OK, UNKNOWN, WRONG, BROKEN = None, "unknown-intrinsic", "wrong-signature", "broken-link"
DECLARES = [
    ("void @llvm.nvvm.a.x(ptr addrspace(3) %p, i32 immarg %n, i16)", OK),
    ("void @llvm.nvvm.a.x(ptr addrspace(3) %p,\n     i32 %n,\n     i16 %m) nounwind", OK),
    ("void @llvm.nvvm.a.x(ptr addrspace(3) %p,\n     i32 %n)", WRONG),
    ("void @llvm.nvvm.a.x(ptr %p, i32 %n, i16 %m)", WRONG),
    ("i32 @llvm.nvvm.a.x(ptr addrspace(3), i32, i16)", WRONG),
    ("void @llvm.nvvm.a.x(ptr addrspace(3), i32, i16", WRONG),
    ("void @llvm.nvvm.a.x(..., i32 %n, ...)", OK),
    ("void @llvm.nvvm.a.x(..., i16 %m, i32 %n)", WRONG),
    ("void @llvm.nvvm.a.w()", UNKNOWN),
    ("void @llvm.nvvm.a.x.p3(...)", UNKNOWN),
    ("void @llvm.nvvm.a.{x,y}(..., i16)", OK),
    ("void @llvm.nvvm.a.{x,w}(..., i16)", UNKNOWN),
    ("void @llvm.nvvm.a.y{.z}(...)", OK),
    ("void @llvm.nvvm.a.y" + "{.z}" * 40 + "(...)", UNKNOWN),
    ("void @llvm.nvvm.a.y<.z>(..., i16)", WRONG),
    ("void @llvm.nvvm.a.<which>(ptr %p)", OK),
    ("void @llvm.nvvm.a.<which>(i64 %p)", WRONG),
    ("void @llvm.nvvm.b.*()", UNKNOWN),
    ("{i32, i1} @llvm.nvvm.pair(<n x i32> %v)", OK),
    ("{i32, i1} @llvm.nvvm.pair(<2 x i32> %v)", WRONG),
    ("{i1, i32} @llvm.nvvm.pair(<4 x i32> %v)", WRONG),
    ("<2 x half> @llvm.nvvm.any.v2f16.p1(<2 x half>, ptr addrspace(1))", OK),
    ("<type> @llvm.nvvm.any.<type>.p0(<type>, ptr)", OK),
    ("float @llvm.nvvm.any.f32.p0(double, ptr)", WRONG),
    ("i32 @llvm.nvvm.any.i32.p0(i32, ptr)", WRONG),
    ("float @llvm.nvvm.any.misspelt(float, ptr)", UNKNOWN),
    ("float @__nv_powf(float, float)", OK),
]
RST_LINKS = [
    ("See `it <https://example.org/a>`_ and `<https://example.org/b>`__, or `it`_.", OK),
    ("See `wrapped\n<https://example.org/a>`__ and <https://example.org>.", OK),
    ("``code <https://example.org>_`` and ``:ref:`nothing```", OK),
    (".. code-block:: text\n\n   `a<https://example.org>_`", OK),
    ("See `it <https://example.org/a>_`.", BROKEN),
    ("See `it <https://example.org/a>`.", BROKEN),
    ("See `it<https://example.org/a>`__.", BROKEN),
    ("See `it <https://example.org/a`__.", BROKEN),
    ("See `it <https:/example.org/a>`__.", BROKEN),
    ("See :ref:`elsewhere`, :ref:`a title <Elsewhere>` and :doc:`Other`.", OK),
    ("See :ref:`nowhere`.", BROKEN),
    ("See :doc:`Nothing`.", BROKEN),
    ("See `no target`_.", BROKEN),
]
MARKDOWN_LINKS = [
    ("See [it](https://example.org/a) and <https://example.org>.", OK),
    ("`[code](nothing)` and\n\n```\n[code](nothing)\n```", OK),
    ("# A Title\n\nSee [it](#a-title), [it](Other.rst) and {ref}`elsewhere`.", OK),
    ("See [it](#nowhere).", BROKEN),
    ("See [it](Nothing.md).", BROKEN),
    ("See [it] (https://example.org/a).", BROKEN),
    ("See [it](https://example.org/a and more.", BROKEN),
    ("See `it <https://example.org/a>`__.", BROKEN),
    ("See {ref}`nowhere`.", BROKEN),
]
NO_INTRINSICS = "form f { syntax f; effects fence; }"


@pytest.mark.parametrize(
    ("release", "path", "links", "newline"),
    [
        ("22", DOCS, RST_LINKS, "\n"),
        ("22", DOCS, RST_LINKS, "\r\n"),
        ("main", MARKDOWN_DOCS, MARKDOWN_LINKS, "\n"),
    ],
)
def test_each_planted_fault_is_found_and_nothing_else(tmp_path, release, path, links, newline):
    tree = Checkout(tmp_path / "tree", release, INTRINSICS)
    page, expected = "", {}
    for text, finding in [(f"  declare {text}", name) for text, name in DECLARES] + links:
        if finding:
            expected.setdefault(finding, []).append(page.count("\n") + 1)
        page += f"{text}\n\n"
    tree.write(path, page.replace("\n", newline))
    tree.write("llvm/docs/Other.rst", ".. _elsewhere:\n\nOther\n=====\n")
    result = tree.command("audit", write_spec(tmp_path, NO_INTRINSICS), status=1)
    assert findings(result, path) == expected


def test_an_intrinsic_that_differs_from_a_spec_is_found_at_its_definition(tmp_path):
    tree = Checkout(
        tmp_path / "tree", "main", INTRINSICS + "def int_nvvm_membar_cta : Intrinsic<[]>;"
    )
    clean = tree.command("audit", write_spec(tmp_path, NO_INTRINSICS))
    assert clean.stdout == "" and diagnostic_names(clean) == ["audit-summary"]
    text = """
        form f { syntax a.y.z [p]; operand p: ptr(.global); effects fence; intrinsic; }
        form lacking { syntax lacking; effects fence; intrinsic; }
    """
    result = tree.command("audit", write_spec(tmp_path, text), status=1)
    line = tree.read(DECLARATIONS).partition("int_nvvm_a_y_z")[0].count("\n") + 1
    assert findings(result, "") == {"differs-from-spec": [line]}
    assert "parameters: ptr here, ptr addrspace(1) in the spec" in result.stdout
    assert "properties: none here, IntrNoCallback in the spec" in result.stdout


def test_a_missing_guide_is_named(tmp_path):
    tree = Checkout(tmp_path / "tree", intrinsics="")
    (tree.root / DOCS).unlink()
    result = tree.command("audit", write_spec(tmp_path, NO_INTRINSICS), status=2)
    assert result.stdout == "" and DOCS in result.stderr
