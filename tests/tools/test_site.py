"""The site builds with no warning, and works in Chromium from a folder."""

import importlib.util
import os
import sys
from urllib.parse import urlencode

import pytest

from support import INPUTS, PROGRAM, ROOT, missing, read_tree, run, tool, variants, write_spec

BUILD = ROOT / "docs" / "site" / "build.py"
HOSTILE = "</script><script>document.title = 'broken'</script> <b>{{ 7 * 7 }}</b> é 漢"


def build(output, *arguments, status=0):
    for module in ("sphinx", "myst_parser", "furo"):
        if not importlib.util.find_spec(module):
            missing(module)
    command = [sys.executable, "-B", BUILD, "--ptxspec", PROGRAM, "-o", output, *arguments]
    return run(*command, status=status)


def write_manual(folder, readme):
    (folder / "docs").mkdir(parents=True)
    (folder / "README.md").write_text(readme)
    (folder / "docs" / "page.md").write_text("# Page\n\nA zebra. [Back](../README.md#top).\n")
    (folder / "docs" / "notes.rst").write_text("Not *a page.\n")
    return folder


@pytest.fixture(scope="module")
def whole_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("whole") / "site"
    build(site)
    return site


@pytest.fixture(scope="module")
def small_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    odd = write_spec(
        folder,
        f"""
        section "{HOSTILE}";
        form odd {{ syntax odd; effects fence; doc "{HOSTILE} `<i>`"; }}
        form aged {{
          syntax aged; effects fence;
          intrinsic {{ since 22; until 23; }}
          intrinsic "wished" {{ proposed; }}
        }}
        """,
        name="é 漢+x.y",
    )
    readme = "# Top\n\n[A folder](docs/), [a file](docs/notes.rst) and `[code](docs/)`.\n"
    manual = write_manual(folder / "manual", readme)
    build(folder / "site", "--manual", manual, INPUTS / "lookup.ptxspec", odd)
    return folder / "site"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not importlib.util.find_spec("selenium"):
        missing("selenium")
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.binary_location = str(tool("chromium"))
    for flag in [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        f"--user-data-dir={tmp_path_factory.mktemp('profile')}",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(service=Service(str(tool("chromedriver"))), options=options) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        driver.implicitly_wait(30)
        yield driver


@pytest.fixture
def page(browser):
    """The browser, wide. No test may leave an error, such as a failed load, in its console."""
    set_width(browser, 1400)
    yield browser
    browser.execute_script("localStorage.clear()")  # Sphinx keeps the last search there.
    assert browser.get_log("browser") == []


def set_width(browser, width):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
    return [" ".join(text.split()) for text in page.execute_script(script, selector)]


def search(page, site, query):
    page.get(f"{(site / 'search.html').as_uri()}?{urlencode({'q': query})}")
    page.find_element("css selector", "#search-results h2")
    return texts(page, "#name-results a")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("order.tight.far", "order.tight.far;"),
        ("@%p order.far.loose;", "order.loose.far;"),
        ("call void @llvm.nvvm.order.tightly(i32 0)", "order.tight.near;"),
        ("llvm.nvvm.order.strictly", "order.tight.near;"),
        ("__nvvm_order_tightly", "order.tight.near;"),
        ("int_nvvm_move_bulk", "move.shared::cta.global.bulk [dst], [src], size;"),
        ("ptx_count_b64_total", "count.b64 total, [addr];"),
        ('fence syncscope("block") acquire', "order.loose.near;"),
        ("far loose", "order.loose.far;"),
    ],
)
def test_search_finds_a_variant_by_any_name(page, small_site, query, first):
    assert search(page, small_site, query)[0] == first


def test_the_search_box_finds_the_manual_too(page, small_site):
    page.get((small_site / "index.html").as_uri())
    page.find_element("css selector", ".sidebar-search").send_keys("zebra\n")
    assert page.find_element("css selector", "#search-results li a").text == "Page"
    assert texts(page, "#name-results a") == []


def test_a_result_leads_to_the_ptx_the_ir_and_the_c(page, small_site):
    search(page, small_site, "ptx_count_shared_b64_total")
    page.find_element("css selector", "#name-results a").click()
    shown = page.find_element("css selector", "details[open]").text
    assert texts(page, ".highlighted") == []
    assert "count.shared.b64 total, [addr];" in shown
    assert "call i64 @llvm.nvvm.count.p3(ptr addrspace(3) %addr, " in shown
    assert "uint64_t ptx_count_shared_b64_total(void *addr);" in shown


def test_an_intrinsic_shows_its_releases(page, small_site):
    search(page, small_site, "llvm.nvvm.wished")
    page.find_element("css selector", "#name-results a").click()
    assert texts(page, "details[open] .facts p") == [
        "In LLVM 22, 23",
        "No release of LLVM has this intrinsic.",
    ]


def test_a_form_filters_its_variants(page, small_site):
    page.get((small_site / "ptx" / "lookup" / "count.html").as_uri())
    page.find_element("id", "variant-filter").send_keys("global _,")
    assert sorted(texts(page, "details:not([hidden]) summary")) == [
        "count.global.b64 _, [addr], step;",
        "count.global.b64 _, [addr];",
    ]


def test_the_grid_has_the_lowest_versions(page, small_site):
    page.get((small_site / "ptx" / "lookup.html").as_uri())
    targets = texts(page, ".target-grid thead span")
    assert targets[0] == "sm_80"
    assert targets.index("sm_90a") + 1 == targets.index("sm_100")
    colours = set()
    for row, target, version, kind in [
        (1, "sm_80", "7.0", "some"),
        (1, "sm_90", "7.8", "later"),
        (1, "sm_100", "8.6", "all"),
        (2, "sm_100", "", "none"),
        (2, "sm_100f", "8.8", "all"),
    ]:
        place = f"tbody tr:nth-child({row}) td:nth-of-type({targets.index(target) + 1})"
        cell = page.find_element("css selector", f".target-grid {place}")
        assert (cell.get_attribute("textContent"), cell.get_attribute("class")) == (version, kind)
        colours.add(cell.value_of_css_property("background"))
    assert len(colours) == 4


def test_text_stays_text(page, small_site):
    page.get((small_site / "ptx" / "x-y.html").as_uri())
    assert page.title.startswith(HOSTILE)
    assert f"{HOSTILE} <i>" in texts(page, "article p")
    assert texts(page, "article script, nav script, .sidebar-tree b") == []
    page.find_element("css selector", ".target-grid a").click()
    page.find_element("css selector", "details")
    assert page.title == "odd - ptxspec"
    assert f"{HOSTILE} <i>" in texts(page, "article p")
    assert search(page, small_site, "<img src=x> odd") == []


def test_links_to_the_repository(page, small_site):
    page.get((small_site / "index.html").as_uri())
    assert texts(page, "article p") == ["A folder, a file and [code](docs/)."]
    assert [path.read_text() for path in small_site.glob("_downloads/*/*")] == ["Not *a page.\n"]


def test_the_theme_switch_works(page, small_site):
    page.get((small_site / "index.html").as_uri())
    before = page.execute_script("return document.body.dataset.theme")
    page.find_element("css selector", ".theme-toggle-content button").click()
    assert page.execute_script("return document.body.dataset.theme") != before


def test_a_warning_fails_the_build_and_leaves_the_site(small_site, tmp_path):
    before = read_tree(small_site)
    manual = write_manual(tmp_path, "# Top\n\n[Gone](docs/gone.md)\n")
    result = build(small_site, "--manual", manual, INPUTS / "lookup.ptxspec", status=1)
    assert result.stderr.startswith("README.md:3: WARNING")
    assert "gone.md" in result.stderr
    assert read_tree(small_site) == before


def test_another_folder_is_never_replaced(tmp_path):
    (tmp_path / "mine.txt").write_text("mine")
    assert "other than a site" in build(tmp_path, status=2).stderr
    assert read_tree(tmp_path) == {"mine.txt": b"mine"}


def test_the_whole_site_has_every_page_and_variant(page, whole_site):
    for source in (ROOT / "docs").glob("*.md"):
        assert (whole_site / "docs" / f"{source.stem}.html").is_file()
    assert search(page, whole_site, "llvm.nvvm.fence.sc.cluster")[0] == "fence.sc.cluster;"
    links = page.execute_script("return PTXSPEC_VARIANTS.map(each => each[0])")
    anchors = [link.split("#")[1] for link in links]
    assert len(set(anchors)) == len(anchors)
    assert all(v["c"] in (anchor, None) for anchor, v in zip(anchors, variants(), strict=True))
    assert all((whole_site / link.split("#")[0]).is_file() for link in links)


@pytest.mark.parametrize("width", [380, 1400])
def test_no_page_is_wider_than_the_window(page, whole_site, width):
    set_width(page, width)
    for name in ["index.html", "ptx/fence.html", "ptx/fence/thread_fence.html"]:
        page.get((whole_site / name).as_uri())
        assert page.execute_script("return document.documentElement.scrollWidth") <= width, name
