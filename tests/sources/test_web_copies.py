"""One page at many addresses."""

import gzip
from itertools import count
from uuid import UUID

import pytest

from seolint.corpus.crawling import crawl
from seolint.sources.web import normalise_url
from seolint.sources.web.client import FetchError
from seolint.sources.web.sitemaps import parse_sitemap
from tests.webserver import Reply, WebServer, html, redirect

PAGES = [f"/p{number}" for number in range(12)]


class Everywhere(dict):
    """Routes that a function of the path answers."""

    def __init__(self, answer):
        self.answer = answer

    def get(self, path, missing):
        return missing if path.endswith((".txt", ".xml")) else self.answer(path)


@pytest.fixture
def site():
    with WebServer() as server:
        yield server


def crawled(site, **options):
    result = crawl([site.url("/")], **options)
    assert result.complete
    return [page.path.removeprefix(site.url("")) for page in result.pages]


@pytest.mark.parametrize(
    ("form", "trials"),
    [
        ("{path}?PHPSESSID={token}", 0),
        ("{path};jsessionid={token}.node1", 0),
        ("{path}?sid={token}", 0),
        ("/(S({token})){path}", 0),
        ("{path}?visitor={token}", 3),
    ],
)
def test_a_new_session_id_on_every_page_costs_few_requests(site, form, trials):
    tokens = (f"{number:031x}a" for number in count())

    def answer(path):
        name = next((page for page in reversed(PAGES) if page in path), "/")
        token = next(tokens)
        return html(name, *(form.format(path=each, token=token) for each in ["/", *PAGES]))

    site.routes = Everywhere(answer)
    names = crawled(site, max_pages=20)
    names = sorted(name.partition("?")[0] for name in names) if trials else names
    assert names == sorted(["/", *PAGES])
    assert len(site.paths) == len(["/robots.txt", "/sitemap.xml", "/", *PAGES]) + trials


def test_a_server_that_insists_on_its_session_id_is_sent_it(site):
    site.routes = {"/": redirect("/?PHPSESSID=k3"), "/?PHPSESSID=k3": html("Home")}
    assert crawled(site) == ["/"]


def test_a_parameter_that_picks_a_page_is_kept(site):
    talks = [f"/talk?session={UUID(int=0xA0 + number)}" for number in range(6)] + ["/talk?sid=7"]
    site.routes = {"/": html("Home", *talks)} | {talk: html(talk) for talk in talks}
    assert crawled(site) == sorted(["/", *talks])
    assert normalise_url("http://x/a?b=1&PHPSESSID=z&c=2") == "http://x/a?b=1&c=2"


@pytest.mark.parametrize(
    "links",
    [
        lambda path: ["more/", "other/"],
        lambda path: [f"{path}more/", f"{path}other/"],
        lambda path: [f"/trap/?month={int(path.partition('=')[2] or 0) + 1}"],
    ],
)
def test_an_endless_chain_of_copies_is_cut(site, links):
    def answer(path):
        if path.startswith("/trap/"):
            return html("Trap", *links(path))
        number = 0 if path == "/" else PAGES.index(path) + 1
        return html(path, "/trap/", *PAGES[number : number + 1])

    site.routes = Everywhere(answer)
    assert crawled(site, max_pages=20) == sorted(["/", "/trap/", *PAGES])
    assert len(site.paths) < 45
    assert "no end" in crawl([site.url("/")]).skipped[0]


def test_a_chain_of_pages_that_show_their_address_is_cut(site):
    site.routes = Everywhere(lambda path: html(path, "more/"))
    assert len(crawled(site, max_pages=20)) == 5


def test_one_address_of_a_page_is_saved_also_on_a_recrawl(site, tmp_path):
    named = '<link rel="canonical" href="/y.html">' + html("Y")
    site.routes = {
        "/": html("Home", "/x.html", "/x", "/print/x", "/y", "/y.html"),
        **dict.fromkeys(("/x", "/x.html", "/print/x"), html("X")),
        **dict.fromkeys(("/y", "/y.html"), named),
    }
    for _ in range(2):
        assert crawled(site, output=tmp_path / "saved") == ["/", "/x", "/y.html"]
    assert crawl([site.url("/")]).copies == 3


def test_pages_below_a_copy_are_still_found(site):
    site.routes = {
        **dict.fromkeys(("/", "/v1/"), html("Home", "guide/", "/v1/")),
        **dict.fromkeys(("/guide/", "/v1/guide/"), html("Guide", "setup")),
        "/guide/setup": html("New setup"),
        "/v1/guide/setup": html("Old setup"),
    }
    assert crawled(site) == ["/", "/guide/", "/guide/setup", "/v1/guide/setup"]


@pytest.mark.parametrize("tail", [b"\n", b"<!-- cached in 0.2 s -->", bytes(9)])
@pytest.mark.parametrize("headers", [{}, {"Content-Encoding": "gzip"}])
def test_bytes_after_a_gzipped_sitemap_are_ignored(site, tail, headers):
    members = (f"<urlset><url><loc>{site.url('/a')}", "</loc></url></urlset>")
    data = b"".join(gzip.compress(member.encode()) for member in members)
    sitemap = Reply(data + tail, headers=headers)
    site.routes = {"/": html("Home"), "/a": html("A"), "/sitemap.xml": sitemap}
    assert crawled(site) == ["/", "/a"]
    with pytest.raises(FetchError, match="damaged"):
        parse_sitemap(data[:-3])


def article(title, line, *links):
    story = "The burrs of a grinder wear slowly, and most of them last for many years."
    return html(title, *links).replace("</main>", f"<p>{story}</p><p>{line}</p></main>")


@pytest.mark.parametrize(
    "line", ["Made in 0.{} seconds.".format, lambda n: "Tip: " + "a" * (n % 40)]
)
@pytest.mark.parametrize("base", ["", "{}"])
def test_a_trap_is_cut_though_a_line_of_each_page_varies(site, line, base):
    clock, pages = count(), [f"{page}/" for page in PAGES]

    def answer(path):
        name = next((page for page in pages if path.startswith(page)), "/")
        following = pages[pages.index(name) + 1 :][:1] if name in pages else pages[:1]
        links = [base.format(path) + step for step in ("a/", "b/")]
        return article(name, line(next(clock)), *following, *links)

    site.routes = Everywhere(answer)
    assert crawled(site, max_pages=20) == sorted(["/", *pages])


def test_pages_that_differ_in_a_figure_are_kept(site):
    paths = ["/", "/large/", "/large/red/", "/v1/", "/v2/"]
    links = ("/large/", "/large/red/", "v1/", "v2/")
    site.routes = {
        path: article("Grinder", f"It costs ${price}.", *links) for price, path in enumerate(paths)
    }
    assert crawled(site) == paths
