"""A spec that exceeds a limit of docs/limits.md is refused quickly, and in little memory."""

import os
import resource

import pytest

from support import diagnostic_names, ptxspec, variants, write_spec

FORM = "form f {{ syntax {}; effects fence; {} }}"


def run_in_256_mib(spec, status):
    """Lists a spec, and asserts that this took far less memory than a million variants do."""
    # ASan holds on to freed memory, which is not the program's doing.
    environment = os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=8"}
    result = ptxspec("list", spec, status=status, timeout=60, env=environment)
    # This is the peak of all children, so run this file in a pytest process of its own.
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 256 * 1024
    return result


def loops(*sizes):
    """A syntax and its `for` statements, with one variable for each size."""
    holes = "".join(f".<v{n}>" for n in range(len(sizes)))
    return "op" + holes, "".join(f"for v{n} in 1..{size};" for n, size in enumerate(sizes))


def values(count, separator):
    return separator.join(f".v{n}" for n in range(count))


def many_forms(count, body):
    return "".join(f"form g{n} {{ syntax g{n}.{body} effects fence; }}" for n in range(count))


def optional_tuple(width):
    """The end of a syntax, and one tuple that gives 2 ** `width` variants."""
    names = [f"v{n}" for n in range(width)]
    holes = ".".join(f"<{name}?>" for name in names)
    return f"{holes}; for {','.join(names)} in {{ ({values(width, ',')}) }};"


LARGE_SET = f"set s {{ {values(50_000, ';')}; }}"
LARGE_FORM = "form large { syntax large.<n>; for n in 1..900000; effects fence; intrinsic; }"
# The cases that use this exceed a limit only in their last variant.
LATE = "for n in 1..900000; intrinsic;"
PAST_A_LIMIT = {
    "variants": (FORM.format(*loops(1001, 1000)), "more variants than the limit of 1000000"),
    "variants in all forms": (
        FORM.format(*loops(600_000)) + FORM.format(*loops(600_000)).replace(" f ", " g "),
        "more variants than the limit of 1000000",
    ),
    "product": (FORM.format(*loops(*[1000] * 12)), "more variants than the limit of 1000000"),
    "one range": (FORM.format(*loops(2**63 - 1)), "more variants than the limit of 1000000"),
    "combinations": (
        FORM.format("op.<n>", f"for n in 1..{2**63 - 1}; where n < 3;"),
        "to try than the limit of 8000000",
    ),
    "vector": (FORM.format("op x", "operand x: b32[1025];"), "the limit of 1024"),
    "parentheses": (FORM.format("op", "where " + "(" * 100_000), "deeper than the limit of 200"),
    "operators": (FORM.format("op", "where 1" + "+1" * 100_000 + ";"), "the limit of 200"),
    "variables": (FORM.format(*loops(*[1] * 65)), "more variables than the limit of 64"),
    "statements": (FORM.format("op", "where 1;" * 1000), "the limit of 1000"),
    "name": ("set " + "n" * 1025 + " { }", "the limit of 1024 bytes"),
    "statements in a block": (
        FORM.format("op", "intrinsic {" + "builtin;" * 2_000_000 + "}"),
        "the limit of 1000",
    ),
    "a file of operators": (FORM.format("op", "where 1" + "+1" * 8_000_000), "the limit of 200"),
    "nesting after a large form": (
        LARGE_FORM + FORM.format("op", "where " + "(" * 9999),
        "the limit of 200",
    ),
    "a large set in many forms": (LARGE_SET + many_forms(5000, "<s>;"), "limit of 1000000"),
    "a late vector": (
        FORM.format("op.<n> x", LATE + "operand x: b32[1 + n / 900000 * 1024];"),
        "the limit of 1024",
    ),
    "a late text": (
        FORM.format("op.<n>.<t>", LATE + f'let t = "{"t" * 1020}" if n == 900000;'),
        "the limit of 1024 bytes",
    ),
    "terms": (
        FORM.format("op.<n>", f"for n in 1..8000000; where not n in {{ {'0,' * 1000} }};"),
        "the limit of 100000000",
    ),
    "operands": (FORM.format("op " + "a," * 8_000_000, ""), "operands than the limit of 64"),
    "parameters": (FORM.format("op", "intrinsic(" + "a," * 64 + "a);"), "the limit of 64"),
    "columns": ("set s { .a" + " c = 1" * 65 + "; }", "columns than the limit of 64"),
    "holes": (FORM.format("op" + "<a>" * 5_000_000, ""), "holes than the limit of 1024"),
    "value": (f'set s {{ "{"v" * 1025}"; }}', "the limit of 1024 bytes"),
    "listed values": (
        many_forms(3, optional_tuple(16)),
        "more values than the limit of 2000000",
    ),
    "file size": (" " * (16 * 2**20 + 1), "the limit of 16 MiB"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_refusal_names_the_limit(tmp_path, limit):
    text, words = PAST_A_LIMIT[limit]
    (tmp_path / "x.ptxspec").write_text(text)
    result = run_in_256_mib(tmp_path / "x.ptxspec", 1)
    assert diagnostic_names(result) == ["limit"]
    assert words in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        f"set s {{ {values(5000, ';')}; }}"
        + FORM.format("op.<s>", f"where s in {{ {values(5000, ',')} }};"),
        FORM.format(
            "op.<x>", f"for x in {{ {values(5000, ',')} }}; where x in {{ {values(5000, ',')} }};"
        ),
    ],
    ids=["set", "list"],
)
def test_a_long_comparison_takes_little_memory(tmp_path, text):
    assert run_in_256_mib(write_spec(tmp_path, text), 0).stdout.count("\n") == 5000


@pytest.mark.parametrize("piece", ["a;", "@", '\\"""'])
def test_a_large_file_that_is_no_spec_is_abandoned_early(tmp_path, piece):
    (tmp_path / "x.ptxspec").write_text("form f { " + piece * 1_000_000)
    assert 0 < len(diagnostic_names(run_in_256_mib(tmp_path / "x.ptxspec", 1))) <= 201


def test_a_large_product_may_be_filtered_to_a_few(tmp_path):
    syntax, loop = loops(1500, 1000)
    spec = write_spec(tmp_path, FORM.format(syntax, loop + "where v0 == 7 and v1 == 9;"))
    assert [row["mnemonic"] for row in variants(spec)] == ["op.7.9"]


@pytest.mark.parametrize(("depth", "names"), [(32, []), (33, ["limit"])])
def test_includes_nest_at_most_32_deep(tmp_path, depth, names):
    for level in range(depth):
        write_spec(tmp_path, f'include "n{level + 1}.ptxspec";', f"n{level}")
    write_spec(tmp_path, "// The last.", f"n{depth}")
    assert diagnostic_names(ptxspec("list", tmp_path / "n0.ptxspec", status=len(names))) == names


def test_a_flood_of_errors_is_cut_short(tmp_path):
    result = ptxspec("list", write_spec(tmp_path, "form f { oops; }\n" * 5000), status=1)
    assert diagnostic_names(result) == ["unknown-statement"] * 200 + ["limit"]
