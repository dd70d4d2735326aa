"""Spec files as people save them: their encodings, line endings and names."""

import pytest

from support import SPECS, diagnostic_names, generate, ptxspec, read_tree, write_spec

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


def test_file_names_in_other_scripts_give_different_c_names(tmp_path):
    write_spec(tmp_path, FORM.format("one", ""), "柵")
    write_spec(tmp_path, FORM.format("two", "").replace(" f ", " g "), "欄")
    tables = generate(tmp_path, "--emit", "table", tmp_path) / "include/ptx/table"
    assert "ptxspec_u67f5_find" in (tables / "柵.h").read_text(encoding="utf-8")
    assert "ptxspec_u6b04_find" in (tables / "欄.h").read_text(encoding="utf-8")


def test_a_spec_keeps_its_name_when_a_link_to_it_is_included_first(tmp_path):
    write_spec(tmp_path, 'include "l";', "a")
    (tmp_path / "l").symlink_to(write_spec(tmp_path, FORM.format("op", ""), "b"))
    assert list(read_tree(generate(tmp_path, "--emit", "docs", tmp_path))) == ["docs/b.rst"]


def test_an_include_cycle_is_located(tmp_path):
    first = write_spec(tmp_path, 'include "b.ptxspec";', "a")
    second = write_spec(tmp_path, '// x\ninclude "./a.ptxspec";', "b")
    result = ptxspec("list", first, status=1)
    assert result.stderr.startswith(f"{second}:2:9: error: ")
    assert diagnostic_names(result) == ["include-cycle"]
