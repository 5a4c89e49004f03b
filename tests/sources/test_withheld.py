"""What becomes of the files that a generator withholds, and of those that cannot be read."""

import json
from datetime import UTC, datetime

import pytest

from seolint.commands.check import check
from seolint.corpus.crawling import crawl
from seolint.lint.workspace import Workspace
from seolint.output.json import render
from seolint.sources.generators.hugo import dates, matching
from tests.helpers import write

ENGLISH = "# Grinding\n\nYou can grind the beans with a mill, and this is the way that we do it.\n"
GERMAN = "# Mahlen\n\nDie Bohnen werden mit der Mühle gemahlen, und das ist nicht schwer.\n"


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(front_matter=""):
    return f"---\n{front_matter}\n---\n{ENGLISH}"


def indexed(*paths):
    """The size of the corpus, which the cache must not change."""
    warm, fresh = check(*paths), check(*paths, no_cache=True)
    assert render(warm) == render(fresh)
    return sum(corpus.pages for corpus in warm.corpora)


def test_the_cache_follows_the_date(monkeypatch):
    files = {
        "a.md": page(),
        "new.md": page("date: 2031-01-02"),
        "old.md": page("expiryDate: 2032-01-01"),
    }
    write("content", files)
    write(".", {"hugo.toml": 'timeZone = "Asia/Tokyo"'})
    for today, pages in [("2031-01-01 14:00", 2), ("2031-01-01 16:00", 3), ("2033-01-01", 2)]:

        class Clock(datetime):
            @staticmethod
            def now(_, today=today):
                return datetime.fromisoformat(today).replace(tzinfo=UTC)

        monkeypatch.setattr(dates, "datetime", Clock)
        assert indexed("content/a.md") == pages


@pytest.mark.parametrize(
    ("config", "file", "showing", "hiding"),
    [
        ("hugo.toml", "content/s/_index.md", page("draft: true"), page("cascade: {draft: true}")),
        ("hugo.toml", "hugo.toml", "", "ignoreFiles = ['/s/']"),
        ("book.toml", "content/SUMMARY.md", "[A](a.md)\n[B](s/b.md)", "[A](a.md)"),
    ],
)
def test_the_cache_and_an_open_workspace_follow_another_file(config, file, showing, hiding):
    write(".", {config: "book.src = 'content'", "content/a.md": page(), "content/s/b.md": page()})
    workspace = Workspace()
    for text, pages in [(showing, 2), (hiding, 1), (showing, 2)]:
        write(".", {file: text})
        workspace.file_changed(file)
        assert indexed("content/a.md") == workspace.check("content/a.md").corpora[0].pages == pages


def test_a_withheld_file_is_counted_and_is_checked_if_named():
    files = {"b/index.md": page(), "b/part.md": page(), "soon.md": page("date: 2999-01-01")}
    write("content", files)
    write(".", {"hugo.toml": ""})
    report = check(".")
    assert {each.path for each in report.pages} == {"content/b/index.md", "content/soon.md"}
    assert "1 dated in the future (content/soon.md); 1 part of a leaf bundle" in report.notices[0]
    for hook in (False, True):
        report = check("content/b/part.md", hook=hook)
        assert len(report.pages) == (not hook)
        assert "leaf bundle (content/b/part.md)" in report.notices[0]


def test_a_crawl_of_a_subfolder_obeys_a_cascade_from_above():
    write("content", {"_index.md": page("cascade: {draft: true}"), "s/a.md": page()})
    write(".", {"hugo.toml": "", "content/s/b.md": page("draft: false")})
    result = crawl(["content/s"])
    assert [each.path for each in result.pages] == ["content/s/b.md"]
    assert result.skipped == ["content/s/a.md: made a draft by a cascade"]


def test_a_pattern_that_would_never_end_is_an_error(monkeypatch):
    monkeypatch.setattr(matching, "_MOST_SECONDS", 0.01)
    write(".", {"hugo.toml": "ignoreFiles = ['(a|aa)+$']", f"content/{'a' * 90}.md": page()})
    assert "takes too long" in check(".").errors[0]


@pytest.mark.parametrize(
    "config", ["[", "module: 3\nlanguages: [1]\ncascade: x\nignoreFiles: ['(', {}]\ntimeZone: ../x"]
)
def test_a_config_that_makes_no_sense_hides_nothing(config):
    write(".", {"hugo.yaml": config, "content/a.md": page("date: soon\nbuild: 1\ncascade: [1]")})
    assert indexed(".") == 1


def test_docusaurus_unlisted_pages_are_not_indexed():
    write("docs", {"a.md": page("hidden: true"), "b.md": page("unlisted: true")})
    write(".", {"docusaurus.config.js": ""})
    assert indexed(".") == 1


@pytest.mark.parametrize(
    ("more", "pages"),
    [({}, 3), ({"seo": {"indexing": "all"}}, 6), ({"navigation": {"$ref": "nav.json"}}, 5)],
)
def test_mintlify_hidden_pages_are_checked_but_not_indexed(more, pages):
    groups = [
        {"group": "Start", "pages": ["index", "marked", {"group": "More", "pages": ["/deep/a"]}]},
        {"group": "Beta", "hidden": True, "pages": ["beta"]},
        {"group": "Old", "hidden": True, "searchable": True, "pages": ["old"]},
    ]
    names = ["index", "deep/a", "beta", "old", "unlinked", "private/a"]
    write(".", {f"{name}.mdx": page() for name in names} | {"marked.mdx": page("hidden: true")})
    config = json.dumps({"navigation": {"groups": groups}} | more)
    write(".", {"docs.json": config, ".mintignore": "private/"})
    assert (indexed("."), len(check(".").pages)) == (pages, 6)


def test_quarto_r_markdown_and_markdoc_are_read_without_their_output():
    write(".", dict.fromkeys(["a.qmd", "b.Rmd", "b.md", "c.mdoc"], ENGLISH))
    assert {each.path for each in check(".").pages} == {"a.qmd", "b.Rmd", "c.mdoc"}
    assert indexed(".") == 3


def test_documents_in_other_formats_are_counted_by_kind():
    others = "a.rst deep/b.RST c.ipynb logo.png conf.js notes.txt skip/d.rst node_modules/e.rst rst"
    write(".", dict.fromkeys(others.split(), "") | {"seolint.toml": 'exclude = ["skip"]'})
    sentence = "Passed over 2 .rst and 1 .ipynb files, which seolint cannot read; build the site"
    assert sentence in check(".").errors[0]
    assert "check its HTML" in check("a.rst").errors[0]
    write(".", {"index.md": ENGLISH})
    report = check(".", "deep/..")
    assert report.notices[0].startswith(sentence)
    assert json.loads(render(report))["passed_over"] == {".rst": 2, ".ipynb": 1}
    assert check("index.md").passed_over == {}


I18N = """plugins:
  - search
  - i18n:
      languages:
        - {locale: de, name: Deutsch}
        - locale: %s
          default: true
"""
VITEPRESS = "export default {locales: {root: {label: 'English'}, fr: {lang: 'fr'}}}"


@pytest.mark.parametrize(
    ("config", "text", "body", "language"),
    [
        ("mkdocs.yml", I18N % "en", "# Grinding", "en"),
        ("mkdocs.yml", I18N % "fr", ENGLISH, "fr"),
        ("mkdocs.yml", "extra:\n  language: de\ntheme: {language: fr}", ENGLISH, "fr"),
        ("mkdocs.yml", "extra:\n  language: de", "# Grinding", "en"),
        ("mkdocs.yml", "theme:\n  language: en", GERMAN, "de"),
        ("zensical.toml", "[project.theme]\nlanguage = 'de'", ENGLISH, "de"),
        ("book.toml", "[output.x]\nlanguage = 'de'\n[book]\nsrc = 'docs'", ENGLISH, "en"),
        ("hugo.toml", "contentDir = 'docs'\n[languages.de]\nlanguageCode = 'de'", ENGLISH, "en"),
        (".vitepress/config.ts", VITEPRESS, "# Grinding", "en"),
        (".vitepress/config.ts", "{locales: {root: {lang: 'de'}, fr: {lang: 'fr'}}}", "# A", "de"),
        ("docusaurus.config.js", "const unused = {defaultLocale: 'fr'}", ENGLISH, "en"),
        ("docusaurus.config.js", "{i18n: {defaultLocale: 'fr'}}", "# Moudre", "fr"),
    ],
)
def test_data_decides_the_language_but_text_overrules_code(config, text, body, language):
    write(".", {config: text, "docs/a.md": body})
    assert Workspace().page("docs/a.md").corpus.language == language
