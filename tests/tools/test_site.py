"""A site of made-up specs builds with no warning, and its pages work in Chromium."""

import functools
import http.server
import threading

import pytest

from browsing import HITS, build_site
from support import INPUTS, read_tree, write_spec

pytest_plugins = ["browsing"]

HOSTILE = "</script><script>document.title = 'broken'</script> <b>{{ 7 * 7 }}</b> é 漢"
ODD_SPEC = f"""
    section "{HOSTILE}";
    form odd {{ syntax odd; effects fence; doc "{HOSTILE} `<i>`"; }}
    form aged {{
      syntax aged; effects fence;
      intrinsic {{ since 22; until 23; }}
      intrinsic "wished" {{ proposed; }}
    }}
    """
MORE_SPEC = """
    section "Look-ups";
    form many { syntax many.n<n>; for n in 1..300; effects fence; }
    form gone {
      syntax gone; requires ptx 2.0 and sm_20; withdrawn ptx 6.4 and sm_70; effects fence;
    }
    form hinted {
      syntax hinted.<hint?>; option hint in { .early, .late requires sm_90a };
      requires ptx 7.0 and sm_80; effects fence; intrinsic { proposed; }
    }
    form pick {
      syntax pick.<size>.<fast?>.<far?>; effects fence;
      for size in { .small, .mid requires sm_60, .big requires sm_100 };
      for fast in { .fast requires sm_80 }; for far in { .far requires sm_90 };
    }
    form hunch { declared because "It is only a hint."; effects fence; intrinsic "hunch"; }
    """


def write_manual(folder, readme):
    (folder / "docs").mkdir(parents=True)
    (folder / "README.md").write_text(readme)
    (folder / "docs" / "page.md").write_text(
        "# Page\n\nA zebra. [Back](../README.md#top).\n\n```console\n$ echo one\none\n```\n"
    )
    (folder / "docs" / "notes.rst").write_text("Not *a page.\n")
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    specs = [write_spec(folder, ODD_SPEC, "é 漢+x.y"), write_spec(folder, MORE_SPEC, "more")]
    readme = "# Top\n\n[A folder](docs/), [a file](docs/notes.rst) and `[code](docs/)`.\n"
    manual = write_manual(folder / "manual", readme)
    build_site(folder / "site", "--manual", manual, INPUTS / "lookup.ptxspec", *specs)
    return folder / "site"


def test_a_variant_is_found_by_any_name(page):
    firsts = {
        "order.tight.far": "order.tight.far;",
        "@%p order.far.loose;": "order.loose.far;",
        "call void @llvm.nvvm.order.tightly(i32 0)": "order.tight.near;",
        "llvm.nvvm.order.strictly": "order.tight.near;",
        "__nvvm_order_tightly": "order.tight.near;",
        "int_nvvm_move_bulk": "move.shared::cta.global.bulk [dst], [src], size;",
        "ptx_count_b64_total": "count.b64 total, [addr];",
        "shared_b64_total_step": "count.shared.b64 total, [addr], step;",
        'fence syncscope("block") acquire': "order.loose.near;",
        "far loose": "order.loose.far;",
        "fra lose": "order.loose.far;",
    }
    page.open("instructions.html")
    assert {query: page.paste(query)[0] for query in firsts} == firsts


def test_an_intrinsic_with_no_instruction_is_found(page):
    assert page.search("call void @llvm.nvvm.hunch()") == []
    assert page.texts(".declared") == ["llvm.nvvm.hunch has no PTX instruction. It is only a hint."]
    page.follow(".declared a")
    assert page.texts(":target") == ["No PTX instruction"]


def test_the_search_box_finds_the_manual_too(page):
    page.open("index.html")
    page.find(".sidebar-search").send_keys("zebra\n")
    assert page.find("#found-pages li a").text == "Page"
    assert page.texts("article h2") == ["Pages"]
    page.follow("#found-pages li a")
    assert page.find(".highlighted").text == "zebra"


def test_only_a_search_with_no_hit_says_so(page):
    assert page.search("ptx_count_b64_total") == ["count.b64 total, [addr];"]
    assert "match any" not in page.find("article").text
    assert "Nothing" not in page.find("article").text
    for query in ["constructor", "constructor __proto__ toString", "<img src=x> odd"]:
        assert page.search(query) == []
        assert page.find("#search-summary").text.startswith("Nothing matches.")


def test_no_results_are_cut_off(page):
    page.search("many")
    page.find(".form-hits summary").click()
    page.find(HITS)
    assert page.texts(HITS) == [f"many.n{n};" for n in range(1, 301)]


def test_a_result_leads_to_the_ptx_the_ir_and_the_c(page):
    page.search("ptx_count_shared_b64_total")
    page.follow(HITS)
    assert page.texts(".highlighted") == []
    assert page.texts("details[open] pre") == [
        "count.shared.b64 total, [addr];",
        "call i64 @llvm.nvvm.count.p3(ptr addrspace(3) %addr, i32 0, i1 false)",
        "uint64_t ptx_count_shared_b64_total(void *addr);",
    ]


def test_an_intrinsic_shows_its_releases(page):
    page.open("ptx/x-y/aged.html")
    assert page.texts("dd.ir p") == ["In LLVM 22, 23", "No release of LLVM has this intrinsic."]


def test_a_requirement_is_shown_as_legal_pairs(page):
    page.search("move.bulk")
    in_hit = page.texts(".hits small")[0]
    page.follow(HITS)
    pairs = page.texts("dd.requires p")
    assert pairs[:2] == ["PTX 8.6 on sm_100a", "PTX 8.8 on sm_100f, sm_103a, sm_103f"]
    assert "; ".join(pairs) in in_hit
    page.follow(".family-link a")
    docs = page.texts("article p")
    assert f"It requires {'; '.join(pairs)}." in docs
    assert "With .far: PTX 8.0 on sm_90, or a later target." in docs
    assert not [paragraph for paragraph in docs if "PTX ISA 8" in paragraph]


def test_a_withdrawn_instruction_has_last_versions(page):
    page.open("instructions.html", q="gone")
    assert page.texts(".hits small") == [
        "PTX 2.0 on sm_20, or a later target up to sm_62; "
        "PTX 6.0 to 6.3 on sm_70; PTX 6.1 to 6.3 on sm_72; PTX 6.3 only on sm_75"
    ]
    page.choose("target", "sm_70")
    assert page.texts(".hits small") == ["PTX 6.0 to 6.3 on sm_70"]
    page.choose("ptx", "6.4")
    assert page.texts(HITS) == []


def test_the_options_of_a_pasted_line_count(page):
    page.open("instructions.html", target="sm_80")
    assert page.paste("hinted.early;") == ["hinted;"]
    assert page.paste("hinted.late;") == []
    assert "with .late: PTX 8.0 on sm_90a" in page.texts(".note")[0]


def test_the_llvm_filter(page):
    page.open("instructions.html")
    kept = {}
    for llvm in ["21", "22", "main", "proposed", "none"]:
        page.choose("llvm", llvm)
        names = ["aged", "hinted", "odd", "order.loose.near;"]
        kept[llvm] = [name for name in names if page.paste(name)]
    assert kept == {
        "21": ["order.loose.near;"],
        "22": ["aged", "order.loose.near;"],
        "main": ["order.loose.near;"],
        "proposed": ["hinted"],
        "none": ["odd"],
    }
    page.choose("llvm", "21")
    assert page.paste("order.loose.near; sm_110") == []  # LLVM 21 has no such target.


def test_the_filter_is_in_the_address_and_holds_after_back(page):
    page.open("index.html")
    page.follow(".home-link a")
    page.choose("target", "sm_80")
    page.find("#filter [name=q]").send_keys("order PTX 7.8\n")
    assert page.driver.current_url.endswith("instructions.html?q=order&target=sm_80&ptx=7.8")
    hits = page.texts(HITS)
    assert hits == ["order.loose.near;", "order.tight.near;"]
    page.follow(HITS)
    page.driver.back()
    values = [page.find(f"#filter [name={it}]").get_property("value") for it in ("q", "target")]
    assert (values, page.texts(HITS)) == (["order", "sm_80"], hits)


def test_an_unknown_target_is_named(page):
    assert page.search("sm_91") == []
    assert page.texts(".count") == ["The specs have no target sm_91."]


def test_a_forms_filter_holds_after_back(page):
    page.open("ptx/lookup/count.html")
    page.find("#filter [name=q]").send_keys("global _")
    kept = ["count.global.b64 _, [addr];", "count.global.b64 _, [addr], step;"]
    assert page.texts(".variant > summary") == kept
    page.follow(".family-link a")
    page.driver.back()
    assert page.find("#filter [name=q]").get_property("value") == "global _"
    assert page.texts(".variant > summary") == kept


def test_a_familys_grid_has_the_lowest_versions(page):
    page.open("ptx/lookup.html")
    assert page.texts(".target-grid tbody a")[0] == "order.{loose,tight}.{near,far}"
    targets = page.texts(".target-grid thead span")
    assert targets[:2] == ["sm_75", "sm_80"]
    assert "sm_101a" not in targets
    colours = set()
    for row, target, version, kind in [
        (1, "sm_80", "7.0", "some"),
        (1, "sm_90", "7.8", "later"),
        (1, "sm_100", "8.6", "all"),
        (2, "sm_100", "", "none"),
        (2, "sm_100f", "8.8", "all"),
    ]:
        cells = f".target-grid tbody tr:nth-child({row}) td"
        assert page.texts(cells)[targets.index(target)] == version
        colour = page.find(f'{cells}[title^="{target}:"]').value_of_css_property("background")
        assert colour == page.find(f".grid-legend .{kind}").value_of_css_property("background")
        colours.add(colour)
    assert len(colours) == 4
    page.find(".older-targets").click()
    assert page.texts(".target-grid thead span")[0] == "sm_10"


def test_a_forms_grid_names_its_rows_by_modifiers(page):
    page.open("ptx/lookup/order.html")
    assert page.texts(".target-grid tbody a") == [".near", ".far"]
    assert page.texts(".grid-legend span")[1:] == ["every variant", "none"]
    page.follow(".target-grid tbody tr:nth-child(2) a")
    assert page.texts(".variant > summary") == ["order.loose.far;", "order.tight.far;"]


def test_later_rows_are_exceptions_where_exact_names_would_be_long(page):
    page.open("ptx/more/pick.html")
    assert page.texts("#targets .note") == ["A variant belongs to the last row that fits it."]
    assert page.texts(".target-grid tbody a") == ["none of the below", ".fast", ".far", ".big"]
    page.follow(".target-grid tbody a")
    assert page.texts(".variant > summary") == ["pick.small;", "pick.mid;"]


def test_pages_have_a_contents_list(page):
    page.open("ptx/lookup.html")
    assert page.texts(".toc-tree a")[1:] == ["'llvm.nvvm.move.bulk'", "'llvm.nvvm.count'"]
    page.follow(".target-grid a")
    assert page.texts(".toc-tree a") == ["Targets", "Variants"]
    assert page.texts(".sidebar-tree .current-page") == ["lookup"]


def test_code_has_a_copy_button(page):
    for name, block, code in [
        ("docs/page.html", ".highlight-console", "echo one"),
        ("ptx/x-y/odd.html", "dd.c", "void ptx_odd(void);"),
    ]:
        page.open(name)
        page.script('addEventListener("copy", (event) => (window.copied = event.target.value))')
        page.find(f"{block} .copybtn").click()
        assert page.script("return window.copied") == code


def test_dark_mode_follows_the_system_until_the_switch_is_used(page):
    def background():
        return page.find("body").value_of_css_property("background-color")

    page.open("index.html")
    assert background() == "rgba(255, 255, 255, 1)"
    page.set_system_colours("dark")
    assert background() == "rgba(19, 20, 22, 1)"
    page.find(".theme-toggle-content button").click()
    assert background() == "rgba(255, 255, 255, 1)"


def test_text_stays_text(page):
    page.open("ptx/x-y.html")
    assert page.driver.title == f"é 漢+x.y: {HOSTILE} - ptxspec"
    assert f"{HOSTILE} <i>" in page.texts("article p")
    assert page.script("return document.querySelector('article script, article b')") is None
    page.follow(".target-grid a")
    assert page.driver.title == "odd (odd) - ptxspec"
    assert f"{HOSTILE} <i>" in page.texts("article p")
    assert page.texts(".variant > summary") == ["odd;"]


def test_links_to_the_repository(page, site):
    page.open("index.html")
    assert page.texts("article p")[0] == "A folder, a file and [code](docs/)."
    assert [path.read_text() for path in site.glob("_downloads/*/*")] == ["Not *a page.\n"]


def test_it_works_in_a_servers_subfolder(page, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parent)
    (site.parent / "favicon.ico").touch()
    page.driver.delete_network_conditions()
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            page.driver.get(
                f"http://127.0.0.1:{server.server_port}/site/search.html?q=order.far.tight"
            )
            page.follow(HITS)
            assert page.texts(".variant:target > summary") == ["order.tight.far;"]
            page.open("index.html")
        finally:
            server.shutdown()
            page.driver.set_network_conditions(offline=True, latency=0, throughput=0)


def test_a_warning_fails_the_build_and_leaves_the_site(site, tmp_path):
    before = read_tree(site)
    manual = write_manual(tmp_path, "# Top\n\n[Gone](docs/gone.md)\n")
    result = build_site(site, "--manual", manual, INPUTS / "lookup.ptxspec", status=1)
    assert result.stderr.startswith("README.md:3: WARNING")
    assert "gone.md" in result.stderr
    assert read_tree(site) == before


def test_a_faulty_spec_fails_the_build(tmp_path):
    result = build_site(tmp_path / "site", write_spec(tmp_path, "form {"), status=1)
    assert "sample.ptxspec:1:6: error" in result.stderr
    assert result.stderr.endswith("the site was not built, for the reason above\n")


def test_another_folder_is_never_replaced(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "other than a site" in build_site(tmp_path, status=2).stderr
    assert read_tree(tmp_path) == {"mine.txt": b"mine"}
