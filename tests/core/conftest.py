"""Fixtures that several suites in this folder share."""

import pytest

from support import variants, write_spec


@pytest.fixture
def expand(tmp_path):
    """Lists the variants of a form, given its statements. The effects default to `fence`."""

    def expand_form(body, before=""):
        effects = "" if "effects" in body else "effects fence;"
        return variants(write_spec(tmp_path, f"{before} form f {{ {effects} {body} }}"))

    return expand_form
