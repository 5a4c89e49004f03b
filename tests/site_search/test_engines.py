"""Each adapter, on a site that its real generator has built."""

import shutil
from importlib.util import find_spec

import pytest

from seolint.errors import SeolintError
from seolint.site_search import open_site_search
from tests.site_search.agreement import agrees, sample_queries
from tests.site_search.browser import CHROMIUM, chromium, lists_ten_pages, shown_pages
from tests.site_search.generators import GENERATORS, HIDDEN, build, pages, require

QUERIES = ["water", "grind", "grinding beans", "temperture", "café", '"cold brew"', "pour-over"]
#: For each engine, the files that hold its index.
INDEXES = {
    "Material for MkDocs": "search/search_index.json",
    "MkDocs": "search/search_index.json",
    "Zensical": "search.json",
    "Pagefind": "pagefind/index/*",
    "VitePress": "assets/chunks/@localSearchIndex*",
    "Sphinx": "searchindex.js",
    "mdBook": "searchindex*.js",
}


@pytest.fixture(scope="module")
def browser():
    require(CHROMIUM and find_spec("playwright"), "Chromium or Playwright")
    with chromium() as started:
        yield started


@pytest.fixture(scope="module", params=GENERATORS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def project(name, tmp_path_factory):
    return build(name, tmp_path_factory.mktemp(name))


@pytest.fixture(scope="module")
def site(name, project):
    # Pagefind is no generator, so no config names the sources of its site.
    sources = [project / "docs"] if name == "pagefind" else None
    with open_site_search(project / "site", sources=sources) as opened:
        yield opened


def test_results_are_those_of_the_search_box(name, project, site, browser):
    engine, _, base = GENERATORS[name]
    queries = [query for query in sample_queries(project / "site", 6) if ":" not in query] + QUERIES
    shown = shown_pages(browser, project / "site", engine, queries, base)
    assert site.facts.name == engine
    assert sum(len(found) > 1 for found in shown.values()) >= 3
    for query, hits, _ in site.search(queries):
        assert agrees(hits, shown[query], lists_ten_pages(engine)), (query, hits, shown[query])


def test_hit_leads_back_to_its_source(name, project, site):
    hit = site.search(["gasket"])[0].hits[0]
    source = project / "docs/gear/kettle care.md"
    assert site.source_of(hit.path) == source
    assert site.page_of(source) == site.find("docs/gear/kettle care.md", project) == hit.path
    assert site.find("https://acme.example/v2/gear/kettle%20care/", project) == hit.path
    assert (hit.score is None) == (site.facts.name == "Zensical")
    # Sphinx knows only which page has a word, and Material 8 favours the unit of the whole page.
    is_whole_page = name.startswith(("sphinx", "material-8"))
    expected = ("Kettle care", None) if is_whole_page else ("Steps", 9)
    assert (hit.section, site.line_of(hit)) == expected


def test_pages_are_indexed_or_excluded_on_purpose(project, site):
    hidden = site.page_of(project / "docs" / HIDDEN)
    can_exclude = "exclude" in site.facts.remedies
    assert (hidden in site.excluded, hidden in site.indexed) == (can_exclude, not can_exclude)
    assert bool(site.search(["zeppelin"])[0].hits) == (not can_exclude)
    assert len(site.indexed) == len(pages()) - can_exclude
    lost = set(site.pages) - set(site.indexed) - set(site.excluded)
    assert lost == ({"headless.html"} if site.facts.name == "VitePress" else set())
    assert site.notices == []


def test_facts_hold(name, site):
    (inflected,) = site.search(["rinsing"])
    # The French stemmer knows no English endings.
    if name != "material-9-french":
        assert any("kettle" in hit.path for hit in inflected.hits) == site.facts.stems


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda _: b"[]"])
def test_damaged_index(project, site, tmp_path, damage):
    copy = shutil.copytree(project / "site", tmp_path / "site")
    for file in copy.glob(INDEXES[site.facts.name]):
        file.write_bytes(damage(file.read_bytes()))
    with (
        pytest.raises(SeolintError, match="the search is damaged") as error,
        open_site_search(copy),
    ):
        pass
    assert len(str(error.value).splitlines()) == 1
