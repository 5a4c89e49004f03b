import os
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seolint.sources.listing import list_pages
from tests.sources.finding import membership, site_of


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_pages_are_sorted_and_have_their_stats(tmp_path):
    touch(tmp_path, "z.md", "b/A.HTML", "b.html/index.html", "c.mdx", "notes.txt", "_index.md")
    (tmp_path / "z.md").write_text("four")
    paths, stats, problems, _ = list_pages(site_of(tmp_path))
    assert paths == ["_index.md", "b.html/index.html", "b/A.HTML", "c.mdx", "z.md"]
    stat = (tmp_path / "z.md").stat()
    assert stats[-1].tolist() == [4, stat.st_mtime_ns, stat.st_ctime_ns]
    assert problems == []


def test_a_second_call_sees_changes(tmp_path):
    touch(tmp_path, "a.md", "b.md")
    site = site_of(tmp_path)
    assert list_pages(site).paths == ["a.md", "b.md"]
    (tmp_path / ".gitignore").write_bytes(b"\xef\xbb\xbfb.md\r\n")
    assert list_pages(site).paths == ["a.md"]


STANDINGS = {
    "docs/a.md": "page",
    "docs/env/a.md": "page",
    "docs/old/kept.md": "page",
    "docs/old/b.md": "excluded",
    "docs/api/_includes/c.md": "excluded",
    "CHANGELOG.md": "excluded",
    "docs/_includes/deep/d.md": "partial",
    "README.md": "outside",
    "docs/ignored.md": "outside",
    "docs/._a.md": "outside",
    "docs/.cache/e.md": "outside",
    "docs/_drafts/f.md": "outside",
    "docs/node_modules/x/README.md": "outside",
    "docs/py/lib/g.md": "outside",
}


def test_standing(tmp_path):
    touch(tmp_path, *STANDINGS, "docs/py/pyvenv.cfg")
    (tmp_path / ".gitignore").write_text("ignored.md")
    (tmp_path / "seolint.toml").write_text(
        'content = ["docs"]\nexclude = ["./docs/old/*", "!kept.md", "api/", "CHANGELOG.md"]'
    )
    site = site_of(tmp_path / "docs")
    assert {name: membership(site, tmp_path / name) for name in STANDINGS} == STANDINGS
    assert list_pages(site).paths == ["a.md", "env/a.md", "old/kept.md"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and FIFOs")
def test_links_and_special_files_are_not_pages(tmp_path):
    touch(tmp_path, "site/a.md", "private/b.md")
    site = tmp_path / "site"
    links = {"loop": ".", "out": "../private", "b.md": "../private/b.md", "c.md": "a.md"}
    for name, target in (links | {"self.md": "self.md", "gone.md": "nothing"}).items():
        (site / name).symlink_to(target)
    os.mkfifo(site / "pipe.md")
    os.mkfifo(site / ".gitignore")
    listing = list_pages(site_of(site))
    assert (listing.paths, listing.problems) == (["a.md"], [])
    assert site_of(site).relative((site / "c.md").resolve()) == "a.md"
    assert membership(site_of(site), site / "b.md") == "outside"
    assert membership(site_of(site), site / "pipe.md") == "outside"


def test_an_unreadable_folder_is_named_and_the_rest_is_listed(tmp_path, monkeypatch):
    touch(tmp_path, "a.md", "locked/b.md")
    scandir = os.scandir

    # Permissions do not bind root, as which containers run.
    def refusing(folder):
        if folder == str(tmp_path / "locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    monkeypatch.chdir(tmp_path)
    listing = list_pages(site_of(tmp_path))
    assert listing.paths == ["a.md"]
    assert listing.problems == ["locked: Permission denied"]


def test_a_pattern_of_many_stars_ends(tmp_path):
    name = "a/" * 20 + "a" * 100 + ".md"
    touch(tmp_path, name)
    (tmp_path / ".gitignore").write_text("*a" * 40 + "b\n" + "**/a/" * 15 + "b/*")
    assert list_pages(site_of(tmp_path)).paths == [name]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    root = tmp_path_factory.mktemp("repository")
    folders = ["", "a/", "a/b/", "b/", "b/a/a/", "ab/"]
    names = ["a.md", "b1.md", "[a].md", "#c.html", "d e.md"]
    touch(root / "docs", *(folder + name for folder in folders for name in names))
    subprocess.run(["git", "init", "-q", root], check=True)
    return root


SEGMENTS = ["a", "b", "*", "**", "?", "a*", "*.md", "a.md", "[ab]", "[!a]*", "[^b]*.md", "d e.md",
            r"\[a].md", r"\#*", "#c.html", "b[[:digit:]].md"]  # fmt: skip
LINES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "/", "!", "!/"]),
    st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "", "/", "  "]),
)


@settings(max_examples=200)
@given(st.lists(LINES, max_size=4), st.lists(LINES, max_size=2))
def test_gitignore_reads_as_git_reads_it(repository, outer, inner):
    docs = repository / "docs"
    # A file that ignores all and only that marks a built folder, which is read when named.
    (docs / ".gitignore").write_text("\n".join([*outer, "!none"]))
    (docs / "a/.gitignore").write_text("\n".join(inner))
    command = ["git", "ls-files", "-oz", "--exclude-per-directory=.gitignore", "*.md", "*.html"]
    listed = subprocess.run(command, cwd=docs, check=True, capture_output=True, text=True).stdout
    assert list_pages(site_of(docs)).paths == sorted(listed.split("\0")[:-1])


def test_a_content_selector_that_no_page_matches_is_named(tmp_path):
    touch(tmp_path, "a.html", "b.html")
    (tmp_path / "seolint.toml").write_text('content_selector = "div.story"')
    assert "'div.story' matches no page" in list_pages(site_of(tmp_path)).problems[0]
    (tmp_path / "b.html").write_text("<div class=story>Tides</div>")
    assert list_pages(site_of(tmp_path)).problems == []
