"""A spec that contradicts its own spelling passes ptxas, and must still fail `verify --strict`."""

import pytest

from planting import verify
from support import tool, write_spec

# The spec that draws each diagnostic.
CONTRADICTIONS = {
    "missing-effect": """
        form any { syntax vote.sync.any.pred d, a, mask; result d: pred; operand a: pred;
                   operand mask: b32; requires ptx 6.0 and sm_30; effects pure; }""",
    "space-mismatch": """
        form init { syntax mbarrier.init.shared.b64 [addr], count; operand addr: ptr;
                    operand count: u32; requires ptx 7.0 and sm_80; effects writes addr; }""",
}


@pytest.mark.parametrize("name", CONTRADICTIONS)
def test_it_is_an_error_only_under_strict(tmp_path, name):
    tool("ptxas")
    spec = write_spec(tmp_path, CONTRADICTIONS[name])
    for flags, status, result, severity in [
        ([], 0, "passed", "warning"),
        (["--strict"], 1, "failed", "error"),
    ]:
        report = verify("--with", "ptxas", *flags, spec, status=status).report
        assert report["result"] == result
        assert [(d["name"], d["severity"]) for d in report["diagnostics"]] == [(name, severity)]
