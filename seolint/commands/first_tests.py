"""Write a project's first query tests, for `seolint init`."""

import os
from typing import NamedTuple

from seolint.config import CONFIG_NAME
from seolint.errors import SeolintError
from seolint.files import shown_path, write_atomically
from seolint.lint.jobs import Job
from seolint.lint.workspace import Workspace
from seolint.output.query_tests import write_tests
from seolint.parallel import Progress

NAME = "seolint-queries.csv"
SETTING = f'queries = "{NAME}"'
_MOST_TESTS = 20


class FirstTests(NamedTuple):
    file: str
    rows: int
    #: False if the config is not seolint's own file, so that its owner has to add `SETTING`.
    is_configured: bool
    notices: list[str]


def write_first_tests(site_search: str, progress: Progress) -> FirstTests:
    """Each test is a title for which the search ranks its page first. Top-level pages lead."""
    run = Workspace({}, progress, site_search=site_search).run(gated=False)
    jobs = sorted(run.require_jobs(), key=lambda job: job.path.count("/"))
    tests = [(query, job) for job in jobs if (query := _winning_title(job))][:_MOST_TESTS]
    if not tests:
        raise SeolintError(f"{site_search}: no page ranks first for a title of its own")
    config = tests[0][1].config
    file = config.folder / NAME
    if config.queries or os.path.lexists(file):
        raise SeolintError(f"{shown_path(config.queries or file)}: there are query tests already")
    write_tests(file, [(query, job.path) for query, job in tests])
    own = config.folder / CONFIG_NAME
    if is_configured := own.is_file() and not own.is_symlink():
        # At the top, a key cannot fall into one of the file's tables.
        old = own.read_bytes().removeprefix("\ufeff".encode())
        write_atomically(own, f"{SETTING}\n\n".encode() + old)
    return FirstTests(shown_path(file), len(tests), is_configured, run.notices)


def _winning_title(job: Job) -> str:
    title = job.search_box and job.search_box.title
    if not (title and title.is_distinctive and title.typed.rank == 1):
        return ""
    # A test is also a target, so a title that comes from the navigation would bring a warning.
    engine, query = job.load().engine, title.typed.query
    return query if engine.mentions(engine.terms_of(query)).all() else ""
