"""The site of the built-in specs is whole, and answers as `explain` and `list` do."""

import re

import pytest

from browsing import HITS, build_site
from support import ROOT, ptxspec

pytest_plugins = ["browsing"]

BULK = "cp.async.bulk"
TX = "mbarrier::complete_tx::bytes"
PASTED = [
    "mbarrier.arrive.shared.b64 %rd1, [%r1], %r2;",
    "mbarrier.arrive.shared.b64 %rd1, [%r1+8];",
    "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;",
    f"{BULK}.global.shared::cta.bulk_group [%rd1], [%r1], 16;",
    f"{BULK}.{TX}.shared::cta.global [%r1], [%rd1], 16, [%r2];",
    "cp.async.ca.shared.global [%r1], [%rd1], 0x10;",
    "@!%p1 fence.cluster.sc; // A comment.",
    "$L__BB0_1: mov.u32 %r1, %tid.x;",
    "mov.u32 %r1, %r2;",
    "mov.b64 {%r1, %r2}, %rd1;",
    "cvt.rn.f64.s32 %fd1, %r1;",
    "cvt.rzi.s32.f64 %r1, %fd1;",
    "shfl.sync.bfly.b32 %r1|%p1, %r2, 1, 31, -1;",
    "bar.sync 0;",
    "mov.b32 %r1, %ctaid.y;",
    "tex.1d.v4.f32.s32 {%f1, %f2, %f3, %f4}, [%rd1, %rd2, {%r1, %r1, %r1, %r1}];",
    "vadd.s32.s32.s32 %r1.h0, %r2.b1, %r3, %r4;",
    "barrier.cluster.arrive;",
    "atom.global.add.u32 %r1, [%rd1], 1;",
]
# The middle variant of each form, as a compiler might write it.
MIDDLE_VARIANTS = r"""
    return PTXSPEC_FORMS.map(({variants}) => {
      const variant = variants[variants.length >> 1];
      const written = (word) => {
        const operand = variant.get("operands").find(({name}) => name === word);
        if (!operand) return word;
        if (operand.kind === "immediate") return operand.value_set?.low ?? 1;
        return operand.length ? `{${Array(operand.length).fill("%r")}}` : "%r";
      };
      return variant.mnemonic + variant.get("operandText").replace(/(?<![%.\w])\w+/g, written);
    });
    """


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("whole") / "site"
    build_site(site)
    return site


def explained(text):
    """The syntax of the first variant that `explain` gives for each instruction."""
    answers = re.split(r"^Instruction \d+ of \d+:\n", ptxspec("explain", text).stdout, flags=re.M)
    return [re.search(r"^[a-z]\S*( .*)?;$", each, re.M)[0] for each in answers if each.strip()]


def test_a_pasted_lines_first_hit_is_what_explain_gives(page):
    assert page.search(PASTED[0])[0] == "mbarrier.arrive.shared.b64 token, [addr], count;"
    page.open("instructions.html")
    assert [page.paste(line)[0] for line in PASTED] == explained("\n".join(PASTED))


def test_the_search_agrees_with_explain_on_a_variant_of_each_form(page):
    page.open("instructions.html")
    lines = page.script(MIDDLE_VARIANTS)
    assert len(lines) > 100
    script = """const first = (q) => search(PTXSPEC_FORMS, [], {...filterInAddress(), q}).exact[0];
                return arguments[0].map((line) => first(line)?.variant.syntax);"""
    assert page.script(script, lines) == explained("\n".join(lines))


def test_the_search_agrees_with_explain_on_code_and_names(page):
    page.open("instructions.html")
    for text in [
        'asm volatile("{ .reg .pred p;\\n\\t" "elect.sync _|p, %0; }" :: "r"(mask));',
        'call void asm sideeffect "mbarrier.init.shared.b64 [$0], $1;", "r,r"(i32 %a, i32 1)',
        "%t = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %a)",
        'asm("st.bulk [%0], %1, 0;" :: "l"(p), "r"(size) : "memory");',
        'asm(R"({ .reg .pred p; cp.async.cg.shared.global [a], [b], 16, p; })");',
        "ptx_fence_sc_gpu();",
    ]:
        assert page.paste(text)[0] == explained(text)[0], text


def test_a_near_spelling_finds_its_instruction(page):
    arrive = "mbarrier.arrive.shared.b64 token, [addr], count;"
    to_cta = f"{BULK}.shared::cta.global.{TX} [dst], [src], size, [mbar];"
    to_global = f"{BULK}.global.shared::cta.bulk_group [dst], [src], size;"
    firsts = {
        "mbarier.arrive.shared.b64 %rd1, [%r1], %r2;": arrive,
        "mbarrier.arirve.shared.b64 %rd1, [%r1], %r2;": arrive,
        "mbarrier.arrive.shared %rd1, [%r1], %r2;": arrive,
        f"{BULK}.shared.global.{TX} [%r1], [%rd1], 16, [%r2];": to_cta,
        "ld.global.ca.b32 %r1, [%rd1];": "ld.global.b32 d, [addr];",
        "llvm.nvvm.membar.gll": "membar.gl;",
        # With its spaces swapped, a copy goes the other way.
        f"{BULK}.shared::cta.global.bulk_group [%r1], [%rd1], 16;": to_cta,
        f"{BULK}.global.shared::cta.{TX} [%rd1], [%r1], 16, [%r2];": to_global,
    }
    page.open("instructions.html")
    assert {text: page.paste(text)[0] for text in firsts} == firsts


def test_a_synonym_leads_to_the_intrinsic(page):
    page.search("mbarrier.arrive.release.cta.shared::cta.b64 %rd1, [%r1];")
    page.follow(HITS)
    assert "@llvm.nvvm.mbarrier.arrive.shared(" in page.texts(":target dd.ir")[0]
    assert "mbarrier.arrive.shared.b64 token, [addr];" in page.texts(":target dd.synonyms a")


def listed(*flags):
    return len(ptxspec("list", *flags).stdout.splitlines())


def counted(page):
    return int(page.texts(".count")[0].split()[0].replace(",", ""))


def test_a_search_for_a_version_or_a_target_is_a_filter(page):
    page.search("PTX 8.8")
    assert (counted(page), page.texts("article h2")) == (listed("--ptx", "8.8"), ["Instructions"])
    page.search("sm_120a")
    assert counted(page) == listed("--target", "sm_120a")
    families = {text.rpartition(" ")[2] for text in page.texts(".form-hits summary")}
    assert {"fence", "mbarrier", "mma", "setmaxnreg"} <= families
    assert not {"tcgen05", "wgmma"} & families
    page.follow("#search-summary a")
    page.choose("ptx", "8.8")
    in_both = listed("--target", "sm_120a", "--ptx", "8.8")
    assert counted(page) == in_both
    page.find("#filter [name=new]").click()
    assert counted(page) == in_both - listed("--target", "sm_120a", "--ptx", "8.7")


def test_it_has_every_page_and_variant(page, site):
    for source in (ROOT / "docs").glob("*.md"):
        assert (site / "docs" / f"{source.stem}.html").is_file()
    page.open("instructions.html")
    links = page.script(
        "return PTXSPEC_FORMS.flatMap(form => form.variants.map(v => `${form.page}#${v.anchor}`))"
    )
    assert len(set(links)) == counted(page) == listed()
    assert all((site / f"{name}.html").is_file() for name in {it.split("#")[0] for it in links})


def test_titles_are_distinct(site):
    pages = [path.read_text(encoding="utf-8") for path in site.rglob("*.html")]
    titles = [re.search("<title>(.*)</title>", text)[1] for text in pages]
    assert sorted(titles) == sorted(set(titles))


def test_no_familys_docs_name_a_family_of_targets_with_a_version(site):
    for path in site.glob("ptx/*.html"):
        text = " ".join(path.read_text(encoding="utf-8").split())
        assert not re.findall(r"PTX ISA \d\.\d and the sm_\w+ family", text), path.name


def test_no_page_is_wider_than_the_window(page):
    for name in ["index", "instructions", "ptx/fence", "ptx/fence/tensormap_acquire"]:
        page.open(f"{name}.html")
        for width in (1400, 380):
            page.set_width(width)
            assert page.script("return document.documentElement.scrollWidth") <= width, name
