"""On seeded random specs, every output agrees with a brute-force expansion."""

import re
from types import SimpleNamespace

import pytest

from random_specs import TARGETS, VERSIONS, meets, number, random_spec
from standin import Records
from support import generate, llvm_tool, run, tool, variants, write_spec


@pytest.fixture(scope="module", params=[1, 2, 3])
def case(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    text, expected = random_spec(request.param, forms=60)
    assert len(expected) > 100
    spec = write_spec(folder, text)
    out = generate(folder, spec)
    return SimpleNamespace(spec=spec, out=out, expected=expected, records=Records(out))


def c_name(variant):
    return "ptx_" + variant.mnemonic.replace(".", "_")


def test_the_variants_are_the_product(case):
    listed = variants(case.spec)
    assert [row["mnemonic"] for row in listed] == [v.mnemonic for v in case.expected]
    for row, variant in zip(listed, case.expected, strict=True):
        for target in TARGETS:
            assert row["targets"].get(target, "0.0") == str(variant.first_version(target) / 10)


def names_in(paths):
    text = "".join(path.read_text() for path in paths)
    return set(re.findall(r"llvm\.nvvm\.(op\d+(?:\.v\d+)*)[(\"]", text))


def test_every_output_names_the_same_intrinsics(case):
    wanted = {variant.mnemonic for variant in case.expected if variant.has_intrinsic}
    records = case.records.ours()
    for prefix in ("int_nvvm_", "INT_NVVM_"):
        found = [name.removeprefix(prefix) for name in records if name.startswith(prefix)]
        assert {name.lower().replace("_", ".") for name in found} == wanted
    assert names_in(case.out.glob("include/ptx/table/*.h")) == wanted
    assert names_in(case.out.glob("test/*/*.ll")) == wanted
    documented = names_in(case.out.glob("docs/*.rst"))
    # A large form is documented by its pattern.
    forms = [name.split(".")[0] for name in wanted]
    assert {name for name in wanted if forms.count(name.split(".")[0]) <= 8} <= documented <= wanted


def subtarget(target, ptx):
    """The methods of LLVM 22's NVPTXSubtarget that predicates call."""

    def on(suffix):
        return lambda version, sms: (
            ptx >= version and any(meets(target, f"sm_{sm}{suffix}") for sm in sms)
        )

    return {
        "getPTXVersion": lambda: ptx,
        "getSmVersion": lambda: number(target),
        "hasPTXWithAccelSMs": on("a"),
        "hasPTXWithFamilySMs": on("f"),
    }


def as_python(condition):
    for cxx, python in (("Subtarget->", ""), ("&&", " and "), ("||", " or "), ("!", " not ")):
        condition = condition.replace(cxx, python)
    return compile(condition.strip(), "predicate", "eval")


def test_the_predicates_give_the_availability(case):
    dump = case.records.dump
    for variant in (each for each in case.expected if each.has_intrinsic):
        record = dump["INT_NVVM_" + variant.mnemonic.upper().replace(".", "_")]
        conditions = [as_python(dump[use["def"]]["CondString"]) for use in record["Predicates"]]
        for target, (first, _) in TARGETS.items():
            for ptx in (version for version in VERSIONS if version >= first):
                holds = all(eval(condition, subtarget(target, ptx)) for condition in conditions)
                assert holds == variant.allows(target, ptx), (variant.mnemonic, target, ptx)


def test_the_guards_give_the_availability(case, tmp_path):
    calls = "".join(f"{c_name(variant)}();\n" for variant in case.expected)
    source = tmp_path / "use.c"
    source.write_text(f"#include <ptx/sample.h>\nvoid use(void) {{\n{calls}}}\n")
    for target in TARGETS:
        # clang has no `f` targets, so it gets the macro that nvcc defines for one.
        family = [f"-D__CUDA_ARCH_FAMILY_SPECIFIC__={number(target)}0"] * (target[-1] == "f")
        stderr = run(
            llvm_tool("clang"),
            *("--target=nvptx64-nvidia-cuda", f"-march={target.rstrip('f')}", *family),
            *("-fsyntax-only", "-ferror-limit=0", f"-I{case.out}/include", source),
            status=None,
        ).stderr
        refused = re.findall(r"error: '(\w+)' is unavailable", stderr)
        assert stderr.count("error: ") == len(refused)
        # Where a variant was withdrawn, the answer depends on the compiler's PTX version.
        lasting = {c_name(v) for v in case.expected if v.allows(target, VERSIONS[-1])}
        absent = {c_name(v) for v in case.expected if not v.first_version(target)}
        assert absent <= set(refused) and not lasting & set(refused), target


def test_the_table_gives_the_availability(case, tmp_path):
    pairs = [(target, ptx) for target in TARGETS for ptx in VERSIONS]
    asks = "".join(
        f"putchar('0' + ptxspec_is_available(&ptxspec_sample_variants[i], \"{target}\", {ptx}));\n"
        for target, ptx in pairs
    )
    (tmp_path / "ask.c").write_text(
        "#include <ptx/table/sample.h>\n#include <stdio.h>\n"
        "int main(void) { for (int i = 0; i < PTXSPEC_SAMPLE_COUNT; i++) {\n"
        f'{asks}puts(""); }} }}'
    )
    run(tool("cc"), f"-I{case.out}/include", "ask.c", "-o", "ask", cwd=tmp_path)
    assert run(tmp_path / "ask").stdout.split() == [
        "".join(str(int(variant.allows(*pair))) for pair in pairs) for variant in case.expected
    ]
