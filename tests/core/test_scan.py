"""How `scan` reads files, what it prints, and its flags."""

import json
import re

import pytest

from support import INPUTS, ROOT, diagnostic_names, ptxspec, write_spec

SAMPLES = INPUTS / "scan"
FENCE = "fence.proxy.async;"


def scan_json(*arguments, **options):
    return json.loads(ptxspec("scan", "--json", *arguments, **options).stdout)


def rows(path, *fields):
    return [tuple(row[field] for field in fields) for row in scan_json(path)["instructions"]]


def places(result):
    """Each diagnostic's line, column and name."""
    found = re.findall(r"^\S+:(\d+):(\d+): \w+: .* \[([a-z-]+)\]$", result.stderr, re.M)
    return [(int(line), int(column), name) for line, column, name in found]


def write(folder, name, text):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def test_a_module_as_compilers_write_it():
    assert rows(SAMPLES / "module.ptx", "line", "text") == [
        (20, "mov.u32 %r1, %tid.x;"),
        (20, "mov.u64 %rd1, table+4;"),
        (22, "@!%p1 bra $L__top;"),
        (27, "mov.b64 count, pair;"),
        (28, "call.uni (result), helper, (argument);"),
        (32, "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {count, pair.y}, [tile + (1 << 4)];"),
        (34, "fence .proxy.async;"),
    ]


def test_asm_in_cuda():
    assert rows(SAMPLES / "wrappers.cu", "line", "status", "text") == [
        (8, "incomplete", "fence.sc.<scope>;"),
        (12, "legal", "mov.u32 %0, %laneid;"),
        (12, "legal", "@p bra L0;"),
        (15, "legal", FENCE),
        (16, "legal", "lop3.b32 %0, %1, %1, %1, 0xf0;"),
        (20, "legal", "fence.sc.cta;"),
        (22, "legal", "fence.sc.gpu;"),
        (25, "incomplete", "fence.sc.<0>;"),
    ]
    result = ptxspec("scan", SAMPLES / "wrappers.cu")
    assert "Passed over 1 asm statement for other processors.\n" in result.stdout
    assert result.stderr == ""


def test_asm_in_llvm_ir():
    assert rows(SAMPLES / "kernel.ll", "line", "text") == [
        (5, "mov.u32 $0, %laneid;"),
        (5, "lop3.b32 $0, $0, $1, $1, 255;"),
        (6, f"@$0 {FENCE}"),
    ]


@pytest.mark.parametrize(
    ("code", "statuses"),
    [
        ('asm(PREFIX "fence.sc.cta; fence.sc.gpu;" ::: "memory");', "incomplete legal"),
        ('asm("lop3.b32 %0, %0, %0, %0, " STR(x) ";" : "+r"(x));', "incomplete"),
        ('asm("fence"\n#if A\n".sc.cta;"\n#else\n"x;"\n#endif\n);', "incomplete incomplete"),
        ('asm("ldmatrix.sync.aligned.m8n8.x%1.b16 {%0}, [a];" : "=r"(x) : "n"(N));', "incomplete"),
        ('asm("ldmatrix.sync.aligned.m8n8.x%1.b16 {%0}, [a];" : "=r"(x) : "n"(1));', "legal"),
        ('asm("cp.async.ca.shared.global [a], [b], %0;" :: "n"(sizeof(T)));', "incomplete"),
        ('asm("cp.async.wait_group %0;" :: "n"(N));', "legal"),
        ('asm("cp.async.wait_group %0;" :: "r"(n));', "illegal"),
        ('asm("lop3.b32 %0, %0, %0, %0, %1;" : "+r"(x) : "n"(256));', "illegal"),
        ('asm("popc.b32 %0, %1;" : "=r"(x) : "l"(y));', "illegal"),
        ('asm("popc.b32 %0, %2;" : "=r"(x) : "r"(y));', "illegal"),
        ('asm("popc.b32 %0, %2;" : OUTPUTS : "r"(y));', "legal"),
        ('{ asm("fence.sc.cta"); }', "illegal"),
        ('asm("popc.b32 %0, %0" : "+r"(x));', "illegal"),
    ],
)
def test_what_the_compiler_fills_in_is_never_guessed(tmp_path, code, statuses):
    found = scan_json(write(tmp_path, "a.cu", code), status=int("illegal" in statuses))
    assert [row["status"] for row in found["instructions"]] == statuses.split()


def test_all_of_the_json(tmp_path):
    write(tmp_path, "k.ptx", f"\n{FENCE}\n")
    found = scan_json("k.ptx", cwd=tmp_path)
    targets = found.pop("targets")
    assert found == {
        "format": 1,
        "instructions": [
            {
                "file": "k.ptx",
                "line": 2,
                "text": FENCE,
                "status": "legal",
                "c": "ptx_fence_proxy_async",
                "intrinsics": ["llvm.nvvm.fence.proxy.async"],
            }
        ],
    }
    assert list(targets.items())[:3] == [("sm_90", "8.0"), ("sm_90a", "8.0"), ("sm_100", "8.6")]


def test_an_illegal_instruction_has_no_target_and_gets_suggestions():
    text = f"{FENCE}\n  fense.sc.cta;\nld.global.cg.b33 a, [b];"
    result = ptxspec("scan", "--json", "-", input=text, status=1)
    assert json.loads(result.stdout)["targets"] == {}
    assert places(result) == [(2, 3, "illegal-instruction"), (3, 1, "illegal-instruction")]
    assert "did you mean 'fence.sc.cta'?" in result.stderr
    assert "did you mean 'ld.global.cg.b32'?" in result.stderr


def test_the_summary_names_only_the_lines_that_set_it():
    text = f"fence.sc.cta;\nwgmma.fence.sync.aligned;\n{FENCE}\nwgmma.fence.sync.aligned;"
    assert ptxspec("scan", "-", input=text).stdout.splitlines() == [
        "4 instructions in 1 file: 4 legal.",
        "These targets allow them all:",
        "  from PTX 8.0: sm_90a",
        "because of:",
        "  <stdin>:2: wgmma.fence.sync.aligned;",
        "    needs PTX ISA 8.0 and sm_90a",
    ]


def test_two_instructions_that_share_no_target():
    text = "wgmma.fence.sync.aligned;\ntcgen05.fence::before_thread_sync;"
    out = ptxspec("scan", "-", input=text).stdout
    assert "No target allows them all" in out
    assert re.findall(r"<stdin>:(\d)", out) == ["1", "2"]


@pytest.mark.parametrize(
    ("directives", "flags", "lines"),
    [
        ("", "", []),
        ("", "--target sm_80", [3]),
        ("", "--ptx 7.8", [3]),
        ("", "--target sm_60 --ptx 6.0", [2, 3]),
        (".version 7.8 .target sm_90", "", [3]),
        (".version 7.8 .target sm_90", "--ptx 8.0", []),
        (".version 8.0 .target compute_80", "", [3]),
        (".version 8.0 .target sm_80", "--target sm_90", []),
    ],
)
def test_flags_override_the_directives(directives, flags, lines):
    text = f"{directives}\nfence.sc.cta;\n{FENCE}"
    result = ptxspec("scan", *flags.split(), "-", input=text, status=int(bool(lines)))
    assert places(result) == [(line, 1, "unavailable-instruction") for line in lines]
    assert ("it needs PTX ISA 8.0 and sm_90 or later" in result.stderr) == bool(lines)


@pytest.mark.parametrize("registers", ["%clusterid.x, %tid.x", "%tid.x, %clusterid.x"])
def test_each_special_register_of_an_instruction_must_be_available(registers):
    text = f"mov.b64 d, {{{registers}}};"
    result = ptxspec("scan", "--target", "sm_80", "-", input=text, status=1)
    assert "it needs PTX ISA 7.8 and sm_90 or later" in result.stderr


def test_only_a_scalar_move_is_the_read_of_a_special_register():
    text = "mov.b32 d, %tid.y; mov.v2.u32 {a, b}, {%tid.x, %tid.y};"
    assert [row["intrinsics"] for row in scan_json("-", input=text)["instructions"]] == [
        ["llvm.nvvm.read.ptx.sreg.tid.y"],
        [],
    ]


def test_a_version_older_than_the_target_is_one_error():
    result = ptxspec("scan", "--target=sm_90", "--ptx=7.0", "-", input="ret; ret;", status=1)
    assert diagnostic_names(result) == ["unavailable-instruction"]
    assert "the target sm_90 needs PTX 7.8" in result.stderr
    assert "2 unavailable" in result.stdout


@pytest.mark.parametrize(
    ("directive", "target", "version"),
    [
        ('.pragma "used_bytes_mask 0xf";', "sm_80", "8.3"),
        (".entry k() .blocksareclusters { }", "sm_90", "9.0"),
        (".loc 1 2 3, function_name f, inlined_at 1 2 3", "sm_80", "7.2"),
        (".global .b32 inlined_at;", "sm_80", "7.0"),
    ],
)
def test_a_directive_may_set_the_version(directive, target, version):
    text = f"{directive}\nret;"
    assert scan_json("-", input=text)["targets"][target] == version
    result = ptxspec("scan", "--ptx", "7.0", "-", input=text, status=int(version > "7.0"))
    assert diagnostic_names(result) == ["unavailable-instruction"] * (version > "7.0")


def test_an_unknown_target_is_a_warning():
    result = ptxspec("scan", "-", input=".version 9.0\n.target sm_999\nret;")
    assert places(result) == [(2, 9, "unknown-directive-value")]


def test_what_llvm_has_in_each_release(tmp_path):
    forms = {"a": "intrinsic { since 22; }", "b": 'ir "fence seq_cst";', "d": ""}
    forms["c"] = "intrinsic { proposed; }"
    text = "".join(f"form {n} {{ syntax op.{n}; effects fence; {s} }}\n" for n, s in forms.items())
    write_spec(tmp_path, text, "ops")
    write(tmp_path, "a.c", 'asm("op.a; op.b;\\n"\n"op.c; op.d;" ::: "memory");')
    arguments = ("--specs", "ops.ptxspec", "a.c")
    assert ptxspec("scan", *arguments, cwd=tmp_path).stdout.split("\n\n")[:4] == [
        "Inline asm that has an intrinsic in LLVM 22 (1):\n  a.c:1: op.a -> llvm.nvvm.op.a",
        "Inline asm that has plain IR in LLVM 22 (1):\n  a.c:1: op.b -> fence seq_cst",
        "Inline asm that has only a proposed intrinsic in LLVM 22 (1):\n"
        "  a.c:2: op.c -> llvm.nvvm.op.c\n"
        "To add them: ptxspec patch --tree llvm-project --only llvm.nvvm.op.c ops.ptxspec",
        "Inline asm that has no intrinsic in LLVM 22 (1):\n  a.c:2: op.d",
    ]
    older = scan_json("--llvm", "21", *arguments, cwd=tmp_path)["instructions"]
    assert [row["llvm"] for row in older] == ["none", "ir", "proposed", "none"]


def test_one_note_says_that_a_given_spec_replaces_the_built_in_ones(tmp_path):
    spec = write_spec(tmp_path, "form f { syntax op.a; effects fence; }")
    kernel = "op.a; membar.gl; ret;"
    result = ptxspec("scan", "--specs", spec, "-", input=kernel, status=1)
    assert diagnostic_names(result) == ["illegal-instruction"] * 2
    assert result.stderr.count("takes the place of the built-in specs") == 1
    assert "built-in" not in ptxspec("scan", "-", input=kernel, status=1).stderr


def test_a_folder_is_searched_by_file_endings(tmp_path):
    for folder in ("sub", ".git"):
        (tmp_path / folder).mkdir()
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    for name in ("b.PTX", "notes.txt", "sub/a.ptx", ".git/c.ptx"):
        write(tmp_path, name, "ret;")
    assert rows(tmp_path, "file") == [(f"{tmp_path}/b.PTX",), (f"{tmp_path}/sub/a.ptx",)]


@pytest.mark.parametrize("name", ["module.ptx", "wrappers.cu", "kernel.ll"])
def test_files_as_people_save_them(tmp_path, name):
    clean = (SAMPLES / name).read_bytes()
    saved = [
        b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n"),
        clean.replace(b"\n", b"\r").replace(b"asm ", "asm\N{NO-BREAK SPACE}".encode()),
        clean.replace(b"\n", b" caf\xe9\f\n", 1) + b"\0",
    ]
    for number, text in enumerate(saved):
        write(tmp_path, f"{number}{name}", text)
    fields = ("line", "status", "text")
    expected = rows(SAMPLES / name, *fields)
    assert rows(tmp_path, *fields) == expected * len(saved)
    assert rows(write(tmp_path, "no_ending", clean), *fields) == expected


@pytest.mark.parametrize("blank", [b"\xa0", "\N{EM SPACE}".encode(), " \u200b".encode()])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.cu", b'asm volatile ("ret;");'), ("a.ll", b'call void asm sideeffect "ret;", ""()')],
)
def test_a_pasted_blank_around_a_template_hides_nothing(tmp_path, name, text, blank):
    assert rows(write(tmp_path, name, text.replace(b" ", blank)), "text") == [("ret;",)]


@pytest.mark.parametrize(
    ("name", "text", "column", "cause"),
    [
        ("a.ptx", ".version\u00a08.0\nret;", 9, "a no-break space (U+00A0)"),
        ("a.ptx", b"bra\xa0L;", 4, "a no-break space (U+00A0)"),
        ("a.ptx", b"bra caf\xe9;", 8, "byte 0xE9"),
        ("a.ptx", "mov.b32 a, \u20131;", 12, "a typographic dash (U+2013)"),
        ("a.ptx", "ret;\ufeff.version 8.0", 5, "a byte-order mark (U+FEFF)"),
        ("a.ptx", "ret;\x1a", 5, "U+001A"),
        ("a.cu", 'asm("{\u00a0ret;\u00a0}");', 7, "a no-break space (U+00A0)"),
        ("a.ll", 'call void asm "ret;\\E2\\80\\8B", ""()', 20, "an invisible character (U+200B)"),
    ],
)
def test_a_pasted_character_in_ptx_is_named(tmp_path, name, text, column, cause):
    result = ptxspec("scan", "--json", write(tmp_path, name, text), status=1)
    assert places(result) == [(1, column, "stray-character")]
    assert cause in result.stderr
    assert "??" not in result.stderr  # The excerpt does not cut a character in two.
    assert json.loads(result.stdout)["targets"] == {}


def test_strings_and_comments_may_hold_any_character(tmp_path):
    write(tmp_path, "a.ptx", '.file 1 "é.cu"\n/* é */ ret; // é')
    write(tmp_path, "b.cu", 'asm("ret; // é"); asm("pause # é");')
    assert rows(tmp_path, "text") == [("ret;",), ("ret;",)]


def test_empty_ptx_draws_a_warning_but_an_empty_header_does_not(tmp_path):
    assert diagnostic_names(ptxspec("scan", write(tmp_path, "a.ptx", ""))) == ["empty-file"]
    assert diagnostic_names(ptxspec("scan", "-", input="")) == ["empty-file"]
    assert diagnostic_names(ptxspec("scan", write(tmp_path, "a.h", ""))) == []


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.ptx", b"\x7fELF\x02\x01\x01\0", (1, 5, "encoding")),
        ("a.cu", b"int x;\n\0\0\0", (2, 1, "encoding")),
        ("a.ptx", "ret;".encode("utf-16"), (1, 1, "encoding")),
        ("a.cu", '  \x1b[32masm\x1b[0m("ret;");', (1, 3, "encoding")),
        ("a.ptx", "ret;\n  mov.b32 a,", (2, 3, "truncated-file")),
        ("a.ptx", "\n.entry k() {\n{ ret; }\n", (2, 1, "truncated-file")),
        ("a.ptx", ".entry k(\n.param", (1, 1, "truncated-file")),
        ("a.ptx", "ret; /* ret;", (1, 6, "truncated-file")),
        ("a.ptx", "ret; }", (1, 6, "truncated-file")),
        ("a.cu", '\n asm("ret;" : "=r"(', (2, 2, "truncated-file")),
        ("a.cu", 'asm("ret;"); R"(', (1, 14, "truncated-file")),
        ("a.ll", 'call void asm "ret', (1, 11, "truncated-file")),
    ],
)
def test_a_binary_or_truncated_file(tmp_path, name, text, place):
    result = ptxspec("scan", "--json", write(tmp_path, name, text), status=1)
    assert (places(result), json.loads(result.stdout)["targets"]) == ([place], {})


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ([], "usage"),
        (["--target", "sm90", SAMPLES], "usage"),
        (["--ptx", "8", SAMPLES], "usage"),
        (["--llvm", "12", SAMPLES], "usage"),
        (["missing.ptx"], "unreadable-file"),
        ([ROOT / "specs"], "unreadable-file"),
    ],
)
def test_what_cannot_be_used(arguments, name):
    result = ptxspec("scan", *arguments, status=2)
    assert (result.stdout, diagnostic_names(result)) == ("", [name])


def test_long_nonsense_takes_linear_time(tmp_path):
    fillers = ["(", "{", "-", "1?", "a,", ".ca", "%[", "{.reg .b32 r<1>;", "\n#if\n", "asm("]
    for number, filler in enumerate(fillers):
        long = filler * 30000
        write(tmp_path, f"{number}.ptx", f"lop3.b32 a, r1, r1, r1, {long}; {long}")
        write(tmp_path, f"{number}.cu", f'asm(R"(lop3.b32 {long};)" : {long}')
    assert "in 20 files" in ptxspec("scan", tmp_path, status=1, timeout=60).stdout


def test_the_manual_explains_each_diagnostic():
    code = "".join(path.read_text() for path in (ROOT / "gen" / "scan").glob("*.c"))
    names = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', code))
    page = (ROOT / "docs" / "scan.md").read_text(encoding="utf-8")
    assert "missing-clobber" in names
    # Only `verify` and `patch` give this one, so their pages explain it.
    names.remove("needless-proposal")
    for other in ("verify-llvm.md", "patch.md"):
        assert "| `needless-proposal` |" in (ROOT / "docs" / other).read_text(encoding="utf-8")
    assert [name for name in sorted(names) if f"| `{name}` |" not in page] == []
