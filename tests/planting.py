"""Plants a mistake in a spec or a generated file, and reads what `verify` reports."""

import json
from dataclasses import dataclass

from support import generate, ptxspec, write_spec


@dataclass
class Verdict:
    """One run of `verify --json`."""

    report: dict
    stderr: str

    def row(self, check, name):
        (row,) = (r for r in self.report["rows"] if (r["check"], r["name"]) == (check, name))
        return row

    def out_of_reach(self, check, name):
        """What a row could not cover, because the installed tools do not know it."""
        return {item["what"] for item in self.row(check, name)["out_of_reach_list"]}

    def faults(self):
        """The warnings and errors."""
        return [d for d in self.report["diagnostics"] if d["severity"] != "note"]

    def faults_before_ptxas(self):
        """The faults, except that ptxas refuses a test. It must refuse an invented instruction."""
        return [fault for fault in self.faults() if "ptxas refuses" not in fault["message"]]

    def expect(self, name, *words):
        """Asserts that a diagnostic of this name holds all the words, and returns it."""
        for diagnostic in self.report["diagnostics"]:
            text = "\n".join(part["message"] for part in (diagnostic, *diagnostic["notes"]))
            if diagnostic["name"] == name and all(word in text for word in words):
                return diagnostic
        raise AssertionError(f"no [{name}] with {words} in:\n{self.stderr}")


def verify(*arguments, status=0, **options):
    result = ptxspec("verify", "--json", *arguments, status=status, **options)
    assert result.stdout, f"verify did not start:\n{result.stderr}"
    return Verdict(json.loads(result.stdout), result.stderr)


def replaced(text, right, wrong):
    """Replaces the first `right` with `wrong`, and fails if the text has none."""
    assert right in text, f"nowhere to plant: {right!r} is not in\n{text}"
    assert right != wrong
    return text.replace(right, wrong, 1)


def plant_in_file(path, right, wrong):
    path.write_text(replaced(path.read_text(encoding="utf-8"), right, wrong), encoding="utf-8")


def plant_in_spec(folder, spec_text, right, wrong, *arguments, status=1):
    """Verifies a spec with one mistake. The arguments go to `verify`."""
    spec = write_spec(folder, replaced(spec_text, right, wrong))
    return verify(*arguments, spec, status=status)


def plant_in_output(folder, spec_text, path, right, wrong, *arguments):
    """Verifies a right spec against outputs with one mistake.

    `path` is relative to the output folder, such as "td/sample.isel.td".
    """
    spec = write_spec(folder, spec_text)
    out = generate(folder, spec)
    plant_in_file(out / path, right, wrong)
    return verify("--from", out, *arguments, spec, status=1)


def plant_in_header(folder, spec, mistakes):
    """Runs the `cc` check on a spec's header, with a mistake for each (right, wrong, ...)."""
    out = generate(folder, "--emit", "header", spec)
    for right, wrong, *_ in mistakes:
        plant_in_file(out / "include" / "ptx" / f"{spec.stem}.h", right, wrong)
    return verify("--with", "cc", "--from", out, spec, status=1)
