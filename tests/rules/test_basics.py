"""What a template does to every built page is not reported on each of them."""

import pytest

from seolint import api
from tests.helpers import write

LONG = "A description that goes on and on. " * 7


def built(number, description="", body=""):
    meta = f'<meta name="description" content="{description}">' if description else ""
    text = body or f"<p>Topic {number} is told here.</p>"
    return f"<html><head><title>T{number}</title>{meta}</head><main><h1>H{number}</h1>{text}</main>"


def noted(rule, path):
    return [found.path for found in api.check(path, select=[rule]).findings]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_site_without_descriptions_is_told_once():
    write(".", {f"{n}.html": built(n) for n in range(60)} | {"index.html": built(60)})
    assert noted("weak-description", ".") == ["index.html"]
    assert noted("weak-description", "index.html") == ["index.html"]
    assert noted("weak-description", "7.html") == []


def test_page_without_a_description_stands_out_among_pages_with_one():
    pages = {f"{n}.html": built(n, f"All there is to say on {n}.") for n in range(60)}
    write(".", pages | {"7.html": built(7)})
    assert noted("weak-description", ".") == ["7.html"]


def test_excerpted_description_is_the_generators():
    excerpted = built(10, f"Also: {LONG}", f"<p>Also: {LONG}</p>")
    write(".", {"excerpted.html": excerpted, "own.html": built(11, f"Mine: {LONG}")})
    assert noted("weak-description", ".") == ["own.html"]


def test_heading_outside_the_main_content_is_still_a_heading():
    page = "<title>Decaf</title><body>{}<main><p>It keeps 3% of its caffeine.</p></main>"
    write(".", {"with.html": page.format("<nav><h1>Beans</h1></nav>"), "no.html": page.format("")})
    assert noted("heading-order", ".") == ["no.html"]


@pytest.mark.parametrize(
    ("rule", "source"),
    [
        ("heading-order", "# T{0}\n\n### Part {0}\n"),
        (
            "weak-title",
            "# " + "A title that goes on. " * 5 + "{0}",
        ),
        ("weak-description", f"---\ndescription: {LONG}{{0}}\n---\nText."),
        ("duplicate-title", "# Examples\n\nNumber {0}."),
    ],
)
def test_a_habit_of_the_site_is_said_once(rule, source):
    write(".", {f"{n:02}.md": source.format(n) for n in range(3)})
    assert len(noted(rule, ".")) == 3
    write(".", {f"{n:02}.md": source.format(n) for n in range(12)})
    (found,) = api.check(".", select=[rule]).findings
    assert found.path == "00.md"
    assert "11 other pages" in found.message


@pytest.mark.parametrize("body", ["<h1>Part {0}</h1><h1>H{0}</h1><p>Text {0}.", "<p>Text {0}."])
def test_a_templates_headings_are_noted_once(body):
    source = f"<html><title>T{{0}}</title><main>{body}</main>"
    write(".", {f"{n:02}.html": source.format(n) for n in range(3)})
    assert len(noted("heading-order", ".")) == 3
    write(".", {f"{n:02}.html": source.format(n) for n in range(12)})
    (found,) = api.check(".", select=["heading-order"]).findings
    assert "11 other pages" in found.message


def test_a_few_descriptions_do_not_bring_a_note_to_every_other_page():
    write(".", {f"{n:02}.html": built(n, "All there is to say." * (n < 10)) for n in range(70)})
    (found,) = api.check(".", select=["weak-description"]).findings
    assert (found.path, "59 other pages" in found.message) == ("10.html", True)


def test_a_page_that_a_script_draws_is_only_doubted():
    body = "<div>Loading...</div><div>Searching the index</div><script src=results.js></script>"
    write(".", {"results.html": f"<html><head></head><body>{body}</body></html>"})
    assert [found.rule for found in api.check("results.html").findings] == ["doubtful-text"]


def test_one_page_of_two_sections_may_share_a_title():
    pages = ("linux/setup.md", "macos/setup/index.md", "a/tips.md", "a/hints.md", "b/more.md")
    write(".", dict(zip(pages, ["# Setup", "# Setup", "# Tips", "# Tips", "# Tips"], strict=True)))
    assert noted("duplicate-title", ".") == ["a/hints.md", "a/tips.md"]


def test_html_among_much_markdown_is_a_demo():
    write(".", {"demo.html": "<body><h1>Demo</h1><h4>Click</h4></body>"})
    assert {found.rule for found in api.check(".").findings} >= {"missing-title", "heading-order"}
    write(".", {f"{n}.md": f"# Page {n}" for n in range(60)})
    assert not api.check("demo.html", ignore="thin-content").findings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("opening", "is_whole"),
    [
        ("<!doctype html>\n<HTML lang=en>", True),
        ('<?xml version="1.0"?>\n<body>', True),
        ("<!-- <body> -->", False),
        ("---\nlayout: page\n---\n<html><body>", False),
    ],
)
def test_only_a_whole_built_page_needs_a_title(opening, is_whole, encoding):
    write(".", {"a.html": f"{opening}<h1>Decaf</h1><p>It keeps some caffeine.".encode(encoding)})
    assert noted("missing-title", "a.html") == ["a.html"] * is_whole
