"""`generate` warns when the output that it replaces has a name that the specs no longer give."""

import re
import shutil

import pytest

from support import INPUTS, diagnostic_names, generate, regenerate, write_spec

OLD = "form a { syntax op.a; effects fence; intrinsic { builtin; } }\n"
NEW = "form b { syntax op.b; effects fence; intrinsic; }\n"


@pytest.fixture
def out(tmp_path):
    return generate(tmp_path, write_spec(tmp_path, OLD))


def vanished(result):
    return set(re.findall(r"had the (\w+ '.*'), which is gone", result.stderr))


def test_a_vanished_name_draws_a_warning_unless_it_was_renamed(out):
    stderr = regenerate(out, NEW).stderr
    assert "the wrapper 'ptx_op_a', which is gone" in stderr
    assert 'renamed "op.a";' in stderr
    renamed = NEW.replace("intrinsic;", 'intrinsic "new" { renamed "op.b"; }')
    assert "vanished-name" not in diagnostic_names(regenerate(out, renamed))


def test_a_vanished_builtin_draws_a_warning(out):
    result = regenerate(out, OLD.replace("builtin;", ""), "--emit", "table")
    assert vanished(result) == {"builtin '__nvvm_op_a'"}
    assert diagnostic_names(result) == ["vanished-name"]


def test_a_vanished_builtin_is_found_in_the_output_of_the_first_release(tmp_path):
    released = shutil.copytree(INPUTS / "unnamed-tests", tmp_path / "released")
    text = (released / "sample.ptxspec").read_text().replace("intrinsic { builtin; }", "intrinsic;")
    assert vanished(regenerate(released / "out", text)) == {
        "builtin '__nvvm_op_a'",
        "builtin '__nvvm_op_b'",
    }


def test_every_vanished_intrinsic_of_a_variant_is_named(tmp_path):
    form = "form a {{ syntax op.a; effects fence; intrinsic; {} }}"
    spec = write_spec(tmp_path, form.format('intrinsic "two"; intrinsic "three";'))
    result = regenerate(generate(tmp_path, spec), form.format(""))
    assert vanished(result) == {"intrinsic 'llvm.nvvm.two'", "intrinsic 'llvm.nvvm.three'"}
