import os
import shutil
from collections import Counter

import pytest
from hypothesis import settings

from tests.helpers import ROOT, git

COSTLY_FIXTURES = {"hook_repository", "opensearch"}

# Hundreds of tests start the command, which would otherwise compile the package each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("SEOLINT_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def hook_repository(tmp_path_factory):
    """This working tree as a repository for pre-commit to install the hooks from, once."""
    folder = tmp_path_factory.mktemp("hook")
    for name in ("seolint", "rules"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, folder)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Hook"], ["tag", "TAG"]):
        git(folder, *arguments)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
        yield folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a file or a costly fixture go to one process, which sets it up once."""
    for item in items:
        costly = COSTLY_FIXTURES.intersection(item.fixturenames)
        item.add_marker(pytest.mark.xdist_group(min(costly, default=item.path.name)))


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, in one line for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in sorted(reasons.items()):
        terminalreporter.write_line(f"{reason} ({count})")
