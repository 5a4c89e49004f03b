import json
import os
import subprocess
import sysconfig

import pytest
import yaml

from seolint.cli.init import SNIPPETS
from tests.helpers import ROOT, git, seolint, seolint_json, write

PAGE = "# A page\n\nSome words.\n"
PROJECTS = {
    "MkDocs": {
        "mkdocs.yml": "docs_dir: manual\nexclude_docs: |\n  private/\n",
        "manual/index.md": PAGE,
        "manual/private/a.md": PAGE,
    },
    "Docusaurus": {
        "website/docusaurus.config.js": "",
        "website/docs/a.mdx": PAGE,
        "website/docs/_partial.mdx": PAGE,
        "website/blog/b.md": PAGE,
    },
    "Jekyll": {
        "_config.yml": "exclude: [x.md]\n",
        "a.md": PAGE,
        "x.md": PAGE,
        "_site/a.html": PAGE,
    },
    "": {'my "dócs"/a.md': PAGE, 'my "dócs"/b/c.md': PAGE},
}


@pytest.mark.parametrize("generator", PROJECTS)
def test_config_keeps_the_sites_pages(tmp_path, generator):
    git(write(tmp_path, {"README.md": PAGE, **PROJECTS[generator]}), "init")
    before = seolint_json("check", cwd=tmp_path)["pages"]

    result = seolint("init", cwd=tmp_path)

    assert result.stdout.startswith("Wrote seolint.toml")
    assert generator in result.stdout.splitlines()[0]
    assert ("# mkdocs.yml" in result.stdout) == (generator == "MkDocs")
    assert seolint_json("check", cwd=tmp_path)["pages"] == before


@pytest.mark.parametrize("is_repository", [True, False])
def test_config_hides_no_page_from_the_hook(tmp_path, is_repository):
    pages = ["README.md", "docs/a.md", "website/blog/b.md", "website/versioned_docs/version-1/a.md"]
    generator = {"website/docusaurus.config.js": 'docs: {path: "../docs"}'}
    write(tmp_path, dict.fromkeys(pages, PAGE) | generator)
    if is_repository:
        git(tmp_path, "init")

    assert "It also covers 3 pages" in seolint("init", cwd=tmp_path).stdout

    write(tmp_path, {"later/c.md": PAGE})
    checked = seolint_json("check", "--hook", *pages, "later/c.md", cwd=tmp_path)["pages"]
    assert sorted(page["path"] for page in checked) == sorted([*pages, "later/c.md"])


def test_settings_hold_for_every_detected_site(tmp_path):
    config = "detect-sites = true\nquery = 'words'\nexclude = ['x.md']"
    pages = dict.fromkeys(("a.md", "b/b.md", "web/docs/c.md", "web/docs/x.md"), PAGE)
    write(tmp_path, pages | {"seolint.toml": config, "web/mkdocs.yml": ""})
    checked = seolint_json("check", cwd=tmp_path)["pages"]
    assert sorted(page["corpus"] for page in checked) == [".", "b", "web/docs"]
    assert [page["queries"] for page in checked] == [["words"]] * 3
    write(tmp_path, {"seolint.toml": f"{config}\ncontent = ['b']"})
    assert "remove detect-sites" in seolint("check", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("name", "config"),
    [("seolint.toml", ""), ("pyproject.toml", "[tool.seolint]\n"), ("docs/seolint.toml", "")],
)
def test_config_is_never_replaced(tmp_path, name, config):
    result = seolint("init", cwd=write(tmp_path, {name: config, "docs/a.md": PAGE}))
    assert result.stdout.startswith(f"Kept {name}")
    assert [file.read_text() for file in tmp_path.rglob("*.toml")] == [config]
    assert all(snippet in result.stdout for snippet in SNIPPETS.values())


def test_folder_without_pages_gets_no_config(tmp_path):
    assert seolint("init", cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


def test_docs_show_the_same_snippets():
    docs = "".join((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("docs-team", "ci"))
    assert all(snippet in docs for snippet in SNIPPETS.values())


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_gitlab_job_reports_only_the_requests_own_pages(tmp_path):
    job = yaml.safe_load(SNIPPETS[".gitlab-ci.yml"])["seolint"]

    def commit(name):
        git(write(tmp_path, {name: "---\nkeyword: decaf\n---\n# No caffeine\n"}), "add", name)
        git(tmp_path, "commit", "-m", name)
        return git(tmp_path, "rev-parse", "HEAD").strip()

    def reported(**variables):
        env = {name: value for name, value in os.environ.items() if not name.startswith("CI_")}
        env |= {f"CI_MERGE_REQUEST_{name}_SHA": sha for name, sha in variables.items()}
        env["PATH"] = f"{sysconfig.get_path('scripts')}:{env['PATH']}"
        script = "\n".join(job["script"][1:])
        code = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env).returncode
        issues = json.loads((tmp_path / job["artifacts"]["reports"]["codequality"]).read_text())
        return code, {issue["location"]["path"] for issue in issues}

    git(tmp_path, "init", "-b", "main")
    base, target = commit("old.md"), commit("theirs.md")
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in job["rules"]
    assert reported() == (0, set())
    git(tmp_path, "checkout", "-b", "request", base)
    commit("ours.md")
    assert reported(DIFF_BASE=base, TARGET_BRANCH="") == (1, {"ours.md"})
    git(tmp_path, "checkout", "main")
    git(tmp_path, "merge", "request", "-m", "Merged result")
    assert reported(DIFF_BASE=base, TARGET_BRANCH=target) == (1, {"ours.md"})


def test_seolints_own_report_is_not_counted_as_a_page(tmp_path):
    write(tmp_path, {"docs/a.md": PAGE})
    seolint("report", "docs", "-o", "report.html", cwd=tmp_path)
    assert "also covers" not in seolint("init", cwd=tmp_path).stdout
