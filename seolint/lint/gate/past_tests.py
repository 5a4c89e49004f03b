"""Query tests as they stood at the git ref, so that one that already failed is not blamed."""

import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from seolint.corpus.collection import Corpus
from seolint.corpus.page_store import summarise
from seolint.errors import SeolintError
from seolint.lint.diff.changes import Changes
from seolint.lint.diff.repositories import Repositories
from seolint.lint.gate.matching import Known
from seolint.lint.jobs import Job
from seolint.lint.linter import Linter
from seolint.page import Page
from seolint.parse import parse
from seolint.rules import CheckedPage, QueryTest
from seolint.sources.queries import QueryRow, read_queries


class PastTests:
    def __init__(self, repositories: Repositories) -> None:
        self._repositories = repositories
        self._rows: dict[tuple[Changes, Path], set[QueryRow]] = {}
        self._corpora: dict[tuple[Changes, str], Corpus] = {}

    def failed(self, job: Job, page: CheckedPage, linter: Linter) -> Iterator[Known]:
        """The page's query tests that failed at a base too, among the pages of that time."""
        assert job.site
        for changes in self._repositories.changes(job.site, job.config.diff):
            with suppress(SeolintError):  # If it could not be read then, it had no tests.
                if then := self._version(job, page, changes):
                    findings = linter.lint(then, tests_only=True).findings
                    yield from (Known.of(then, *each) for each in findings if each[1].is_query_test)

    def _version(self, job: Job, page: CheckedPage, changes: Changes) -> CheckedPage | None:
        assert isinstance(job.source, Path) and job.site and job.config.queries
        file, name = job.config.queries, job.corpus.name
        if (changes, file) not in self._rows:
            self._rows[changes, file] = _old_rows(file, changes)
        rows = [row for row in job.tests if _unplaced(row) in self._rows[changes, file]]
        tests = [QueryTest(row.query, row.worst_rank) for row in rows]
        change = changes.of(job.source, job.site)
        if not tests or (change and not change.old_path):
            return None
        old = job.version(page, change.old_source, change.old_path) if change else page
        if job.config.corpus:
            return replace(old, query_tests=tests)
        if (changes, name) not in self._corpora:
            self._corpora[changes, name] = _old_corpus(job, changes)
        corpus = self._corpora[changes, name]
        if corpus.reading.number(job.held) is None:
            return None
        return replace(old, corpus=corpus, query_tests=tests)


def _unplaced(row: QueryRow) -> QueryRow:
    return QueryRow(row.query, row.page, row.worst_rank, None, 0)


def _old_rows(file: Path, changes: Changes) -> set[QueryRow]:
    with tempfile.TemporaryDirectory() as folder, suppress(SeolintError):
        copy = Path(folder, file.name)
        copy.write_bytes(changes.old_source(file) or b"")
        return set(map(_unplaced, read_queries(copy)))
    return set()


def _old_corpus(job: Job, changes: Changes) -> Corpus:
    site, naming = job.site, job.collection.naming
    assert site
    changed = {p: change for file, p in site.files.items() if (change := changes.of(file, site))}
    sources = {p: change.old_source for p, change in changed.items() if change.old_path}
    moved = {changes.top / change.old_path for change in changed.values()}
    for file in sorted(filter(site.would_list, changes.gone_files - moved)):
        sources[naming.held(file)] = changes.text_then(file).data
    return job.corpus.with_pages([], list(changed)).with_pages(list(_indexed(job, sources)))


def _indexed(job: Job, sources: dict[str, bytes]) -> Iterator[Page]:
    for path, source in sources.items():
        with suppress(SeolintError):
            page = parse(source, path, job.config.parse_options)
            language = summarise(page).marked_language or job.collection.language
            if language == job.corpus.language and not (
                page.unlisted or path in job.collection.withheld
            ):
                yield job.collection.without_theme(page)
