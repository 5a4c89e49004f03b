import socket
import subprocess
import sys
import threading
from itertools import takewhile

import pytest

from tests.helpers import copy_example, git, seolint, write

SOUND = "# Kettles\n\nA kettle boils water.\n"
UNANSWERED = "---\nkeyword: decaf\n---\n# No caffeine\n\nSome beans have none.\n"


@pytest.fixture
def project(tmp_path):
    (copy_example(tmp_path / "docs") / "seolint.toml").unlink()
    return tmp_path


def build(project, *flags, options="{}", more=""):
    write(project, {"mkdocs.yml": f"site_name: Coffee\nplugins:\n  - seolint: {options}\n{more}"})
    command = [sys.executable, "-m", "mkdocs", "build", "-f", project / "mkdocs.yml", *flags]
    result = subprocess.run(command, cwd=project / "docs", capture_output=True, text=True)
    assert "Traceback" not in result.stderr
    return result


def test_findings_are_reported_and_fail_only_a_strict_build(project):
    result = build(project)
    assert result.returncode == 0
    assert "WARNING -  seolint: burr-grinders.md:" in result.stderr
    assert build(project, "--strict").returncode == 1
    assert build(project, "--strict", options="{enabled: false}").returncode == 0


def test_query_tests_use_the_search_that_was_just_built(tmp_path):
    files = {"docs/a.md": SOUND, "q.csv": "query,page\nKettles: water,docs/a.md"}
    write(tmp_path, files | {"seolint.toml": 'queries = "q.csv"\nselect = ["outranked"]'})
    result = build(tmp_path, "--strict", more="  - search")
    assert result.returncode == 1
    assert "in MkDocs fails with an error" in result.stderr
    off = build(tmp_path, "--strict", options="{site_search: false}", more="  - search")
    assert off.returncode == 0
    assert build(tmp_path, "--strict").returncode == 0


def test_baseline_lets_a_strict_build_pass(project):
    seolint("baseline", "docs", "-o", "accepted.json", cwd=project)
    result = build(project, "--strict", options="{baseline: accepted.json}")
    assert result.returncode == 0
    assert "Old findings accepted" in result.stderr


def test_missing_baseline_stops_the_build_with_one_line(project):
    result = build(project, options="{baseline: absent.json}")
    assert result.returncode == 1
    assert "no such baseline" in result.stderr


def test_baseline_must_be_in_the_repository(project):
    assert "leads outside" in build(project, options="{baseline: ../other.json}").stderr


@pytest.mark.parametrize(
    "more", ["INHERIT: base.yml", "exclude_docs: !ENV UNFINISHED"], ids=["inherit", "env"]
)
def test_pages_that_mkdocs_excludes_are_neither_checked_nor_counted(tmp_path, monkeypatch, more):
    monkeypatch.setenv("UNFINISHED", "wip.md")
    pages = {"docs/index.md": SOUND, "docs/wip.md": UNANSWERED, "docs/raw.html": "<title>Raw"}
    write(tmp_path, pages | {"base.yml": "exclude_docs: wip.md"})
    assert "Checked 2 pages against this folder (2 pages" in build(tmp_path, more=more).stderr


def test_monorepo_is_checked_at_its_sources_under_its_config(tmp_path):
    pages = {"docs/index.md": SOUND, "team/docs/index.md": UNANSWERED}
    git(write(tmp_path, pages | {"team/mkdocs.yml": "site_name: team\nnav: [index.md]"}), "init")
    more = "  - monorepo\nnav:\n  - index.md\n  - Team: '!include ./team/mkdocs.yml'"
    assert "WARNING -  seolint: ../team/docs/index.md:" in build(tmp_path, more=more).stderr
    write(tmp_path, {"seolint.toml": "fail-on = 'never'"})
    result = build(tmp_path, "--strict", more=more)
    assert result.returncode == 0
    assert "Checked 2 pages" in result.stderr


@pytest.mark.parametrize(
    ("structure", "english", "french"),
    [("suffix", "index.md", "index.fr.md"), ("folder", "en/index.md", "fr/index.md")],
)
def test_translations_are_checked_once(tmp_path, structure, english, french):
    write(tmp_path / "docs", {english: SOUND, french: UNANSWERED})
    languages = "[{locale: en, name: en, default: true}, {locale: fr, name: fr}]"
    more = f"  - i18n: {{docs_structure: {structure}, languages: {languages}}}"
    result = build(tmp_path, "--strict", more=more)
    assert result.returncode == 1
    assert f"WARNING -  seolint: {french}:" in result.stderr
    assert result.stderr.count("seolint: Checked") == result.stderr.count("Checked 2 pages") == 1


def test_serve_checks_the_page_that_was_saved(project):
    write(project, {"mkdocs.yml": "site_name: Coffee\nplugins: [seolint]"})
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        watchdog = threading.Timer(120, server.kill)
        watchdog.start()

        def log_before(words):
            return "".join(takewhile(lambda line: words not in line, server.stderr))

        try:
            assert "seolint" not in log_before("Serving on").replace(str(project), "")
            write(project, {"docs/decaf.md": UNANSWERED})
            log = log_before("Reloading browsers")
        finally:
            watchdog.cancel()
            server.terminate()
    assert "WARNING -  seolint: docs/decaf.md:" in log
    assert "Checked 1 page against" in log
