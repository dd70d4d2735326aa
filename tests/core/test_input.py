"""Files as people save them, and the limits on input."""

import os
import resource

import pytest

from support import SPECS, diagnostic_names, generate, ptxspec, read_tree, variants, write_spec

FENCES = (SPECS / "fence.ptxspec").read_bytes()
FORM = "form f {{ syntax {}; effects fence; {} }}"


@pytest.fixture(scope="module")
def clean_output(tmp_path_factory):
    return read_tree(generate(tmp_path_factory.mktemp("clean"), SPECS / "fence.ptxspec"))


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(FENCES.replace(b"\n", b"\r\n"), id="crlf"),
        pytest.param(FENCES.replace(b"\n", b"\r"), id="cr"),
        pytest.param(b"\xef\xbb\xbf" + FENCES, id="byte-order-mark"),
        pytest.param(FENCES.rstrip(), id="no-last-newline"),
        pytest.param(FENCES + b"// the end", id="last-comment"),
        pytest.param(FENCES.replace(b"  ", b"\t"), id="tabs"),
        pytest.param(FENCES.replace(b"\n", b"  \n"), id="trailing-spaces"),
        pytest.param("// é, 柵, забор, “x”\n".encode() + FENCES, id="scripts-in-a-comment"),
    ],
)
def test_saved_differently_gives_the_same_output(tmp_path, clean_output, saved):
    folder = tmp_path / "a folder é"
    folder.mkdir()
    (folder / "fence.ptxspec").write_bytes(saved)
    assert read_tree(generate(folder, folder / "fence.ptxspec")) == clean_output


def test_the_extension_may_be_in_capitals(tmp_path, clean_output):
    (tmp_path / "fence.PTXSPEC").write_bytes(FENCES)
    assert read_tree(generate(tmp_path, tmp_path)) == clean_output


def test_an_empty_file_draws_a_warning(tmp_path):
    assert diagnostic_names(ptxspec("list", write_spec(tmp_path, ""))) == ["empty-file"]


def test_other_scripts_in_docs_reach_the_output_whatever_the_locale(tmp_path):
    spec = write_spec(
        tmp_path, FORM.format("op", 'intrinsic; doc "' + "Café 柵欄 “x”. " * 12 + '";')
    )
    for locale in ("C", "C.UTF-8"):
        ptxspec("generate", "-o", tmp_path / locale, spec, env={"LC_ALL": locale})
    assert read_tree(tmp_path / "C") == read_tree(tmp_path / "C.UTF-8")
    assert "Café 柵欄 “x”." in (tmp_path / "C/docs/sample.rst").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (FENCES.decode().encode("utf-16"), "UTF-16"),
        (FENCES.decode().encode("utf-16-le"), "UTF-16"),
        (FENCES.decode().encode("utf-16-be"), "UTF-16"),
        ("// café\n".encode("latin-1") + FENCES, "Latin-1"),
        (b"// \x1b[2J\n", "control character U+001B"),
        (b"// a\0b\n", "control character U+0000"),
        ('section "a\u2028b";'.encode(), "control character U+2028"),
        ("section “Fences”;".encode(), "a curly quote (U+201C)"),
        ('section "Fences”;'.encode(), "a curly quote does not close it"),
        (FORM.format("op\u00a0x", "operand x: b32;").encode(), "a no-break space"),
        (FORM.format("op", "requires\u00a0sm_90;").encode(), "a no-break space"),
        (
            FORM.format("op cache-policy", "operand cache-policy: b64;").encode(),
            "did you mean 'cache_policy'?",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_the_cause(tmp_path, saved, cause):
    (tmp_path / "x.ptxspec").write_bytes(saved)
    result = ptxspec("generate", "x.ptxspec", cwd=tmp_path, status=1)
    assert cause in result.stderr
    assert result.stderr.startswith("x.ptxspec:1:")
    assert not (tmp_path / "out").exists()


def test_columns_after_tabs_and_wide_characters(tmp_path):
    (tmp_path / "x.ptxspec").write_text('\tsection "柵é"; oops', encoding="utf-8")
    lines = ptxspec("list", "x.ptxspec", cwd=tmp_path, status=1).stderr.splitlines()
    assert lines[0].startswith("x.ptxspec:1:16: ")
    assert lines[1] == '    1 |         section "柵é"; oops'
    assert lines[2] == "      |                        ^~~~"


@pytest.mark.parametrize("stem", ["RUN: x", "a*b", 'q"', "-x", "a\\b", "%s", "x" * 101])
def test_a_file_name_cannot_carry_text_into_an_output(tmp_path, stem):
    spec = write_spec(tmp_path, FORM.format("op", ""), stem)
    assert diagnostic_names(ptxspec("list", spec, status=1)) == ["invalid-name"]


def run_in_256_mib(spec, status):
    """That is far less than a million variants take."""
    # ASan holds on to freed memory, which is not the program's doing.
    environment = os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=8"}
    result = ptxspec("list", spec, status=status, timeout=60, env=environment)
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 256 * 1024
    return result


def loops(*sizes):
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
    "nesting after a large form": (LARGE_FORM + FORM.format("op", "where " + "(" * 9999), "200"),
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
def test_a_large_file_that_is_no_spec_is_soon_given_up(tmp_path, piece):
    (tmp_path / "x.ptxspec").write_text("form f { " + piece * 1_000_000)
    assert 0 < len(diagnostic_names(run_in_256_mib(tmp_path / "x.ptxspec", 1))) <= 201


def test_stems_in_other_scripts_differ(tmp_path):
    write_spec(tmp_path, FORM.format("one", ""), "柵")
    write_spec(tmp_path, FORM.format("two", "").replace(" f ", " g "), "欄")
    tables = generate(tmp_path, "--emit", "table", tmp_path) / "include/ptx/table"
    assert "ptxspec_u67f5_find" in (tables / "柵.h").read_text(encoding="utf-8")
    assert "ptxspec_u6b04_find" in (tables / "欄.h").read_text(encoding="utf-8")


def test_a_spec_keeps_its_name_when_a_link_to_it_is_included_first(tmp_path):
    write_spec(tmp_path, 'include "l";', "a")
    (tmp_path / "l").symlink_to(write_spec(tmp_path, FORM.format("op", ""), "b"))
    assert list(read_tree(generate(tmp_path, "--emit", "docs", tmp_path))) == ["docs/b.rst"]


def test_a_large_product_may_be_filtered_to_a_few(tmp_path):
    syntax, loop = loops(1500, 1000)
    spec = write_spec(tmp_path, FORM.format(syntax, loop + "where v0 == 7 and v1 == 9;"))
    assert [row["mnemonic"] for row in variants(spec)] == ["op.7.9"]


@pytest.mark.parametrize(("depth", "names"), [(32, []), (33, ["limit"])])
def test_include_depth(tmp_path, depth, names):
    for level in range(depth):
        write_spec(tmp_path, f'include "n{level + 1}.ptxspec";', f"n{level}")
    write_spec(tmp_path, "// The last.", f"n{depth}")
    assert diagnostic_names(ptxspec("list", tmp_path / "n0.ptxspec", status=len(names))) == names


def test_an_include_cycle_is_located(tmp_path):
    first = write_spec(tmp_path, 'include "b.ptxspec";', "a")
    second = write_spec(tmp_path, '// x\ninclude "./a.ptxspec";', "b")
    result = ptxspec("list", first, status=1)
    assert result.stderr.startswith(f"{second}:2:9: error: ")
    assert diagnostic_names(result) == ["include-cycle"]


def test_a_flood_of_errors_is_cut_short(tmp_path):
    result = ptxspec("list", write_spec(tmp_path, "form f { oops; }\n" * 5000), status=1)
    assert diagnostic_names(result) == ["unknown-statement"] * 200 + ["limit"]
