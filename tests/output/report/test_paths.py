"""A report is sent to others, so it tells nothing of where its files are kept."""

import os

import pytest

from tests.helpers import copy_example, write
from tests.output.report.reading import texts, written

SECRET = "private client"


@pytest.mark.parametrize("spelling", [str, os.path.relpath])
@pytest.mark.parametrize("start", ["", "elsewhere", SECRET, f"{SECRET}/site", f"{SECRET}/site/old"])
def test_no_folder_above_the_site_is_named(tmp_path, monkeypatch, start, spelling):
    site = copy_example(tmp_path / SECRET / "site")
    write(site, {"old/my copy.md": (site / "bloom.md").read_text(), "bad.md": b"\0\0"})
    tests = f"query,page\nburr grinder,site/bloom.md\ngone,{site.parent}/gone.md\nzeppelin,\n"
    write(tmp_path, {f"{SECRET}/tests.csv": tests, "elsewhere/keep": ""})
    monkeypatch.chdir(tmp_path / start)
    named = (spelling(path) for path in (site, site.parent / "lost.md"))
    document, views = written(*named, queries=spelling(site.parent / "tests.csv"))
    everything = "".join(map(str, (document, *views.values())))
    assert [each for each in ("private", tmp_path.name) if each in everything] == []
    assert "lost.md: no such file or folder" in texts(document, ".failed p")
    prefix = "../" * start.endswith("old")
    assert f"{prefix}bloom.md" in views
    assert texts(views[f"{prefix}bloom.md"], "dd a[href*=copy]")[0].endswith("my copy.md")


def test_sites_and_competitors_that_lie_apart_go_by_their_names(tmp_path, monkeypatch):
    page = "# Grinder\n\nA grinder has a burr.\n"
    write(tmp_path / SECRET, {"one/docs/a.md": page, "two/docs/a.md": page})
    rivals = copy_example(tmp_path / SECRET / "rivals")
    monkeypatch.chdir(tmp_path)
    sites = (tmp_path / SECRET / name / "docs" for name in ("one", "two"))
    document, views = written(*sites, corpus=[str(rivals)], query=["grinder"])
    assert list(views) == ["docs/a.md", "docs-2/a.md"]
    assert "rivals/burr-grinders.md" in views["docs/a.md"].get_text()
    assert "private" not in "".join(map(str, (document, *views.values())))
