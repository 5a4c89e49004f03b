"""Ask a built site's search about a run's pages, before workers start, as they cannot ask it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from seolint.errors import SeolintError
from seolint.lint.jobs import Job
from seolint.lint.query_tests import QueryTests
from seolint.parallel import Progress
from seolint.parse import format_of
from seolint.search_box import DEPTH, SearchBox
from seolint.site_search import SiteSearch, open_site_search
from seolint.site_search.sources import source_folders
from seolint.site_search.titles import Titles


def give_search_boxes(
    folder: str | os.PathLike[str],
    jobs: Sequence[Job],
    tests: QueryTests,
    progress: Progress,
    *,
    is_whole: bool,
) -> list[str]:
    """Set each job's `search_box`, and give the notices.

    `is_whole` tells that the jobs are whole folders. A few changed files may all be unpublished.
    """
    with open_site_search(folder, sources=_sources(Path(folder), jobs)) as site:
        pages = [_built_page(site, job) for job in jobs]
        _add_tests(site, dict(zip(pages, jobs, strict=True)), tests)
        titles = Titles(site).search([page for page in pages if page], progress)
        queries = [_queries(job, is_alone=len(jobs) == 1) for job in jobs]
        answers = iter(
            site.search(
                [query for own in queries for query in own],
                limit=DEPTH,
                from_pages=[page for page, own in zip(pages, queries, strict=True) for _ in own],
                progress=progress,
            )
        )
        for job, page, own in zip(jobs, pages, queries, strict=True):
            job.search_box = SearchBox(
                site.facts,
                page and site.shown(page),
                page in site.indexed,
                site.excluded.get(page, ""),
                {query: site.standing_of(page, next(answers)) for query in own},
                titles.get(page),
                is_home=page == "index.html",
            )
        unbuilt = [job.path for job, page in zip(jobs, pages, strict=True) if not page]
        if is_whole and jobs and not any(pages):
            raise SeolintError(f"{site.name}: none of the pages to check is in this build")
        return [*site.notices, *_notices(site, jobs, unbuilt)]


def _sources(built: Path, jobs: Sequence[Job]) -> list[Path]:
    """A generator's config knows best where the pages are. Without one, the run's sites do."""
    named = list(source_folders(built))
    sites = {job.site.site: None for job in jobs if job.site and format_of(job.path) == "markdown"}
    return named + [
        folder
        for site in sites
        for folder in site.folders
        if not any(folder.is_relative_to(each) or each.is_relative_to(folder) for each in named)
    ]


def _built_page(site: SiteSearch, job: Job) -> str:
    if isinstance(job.source, Path):
        return site.page_of(job.source) or ""
    return site.find(job.path, Path.cwd()) or ""


def _add_tests(site: SiteSearch, jobs: Mapping[str, Job], tests: QueryTests) -> None:
    """A row may name the source of a built page that is checked. Only the build links the two."""
    for file, rows in tests.rows.items():
        for row in rows:
            page = row.page and not tests.is_found(file, row) and site.find(row.page, file.parent)
            if page and (job := jobs.get(page)) and job.config.queries == file:
                job.tests, job.queries = (*job.tests, row), (*job.queries, row.query)
                tests.mark_found(file, row)


def _queries(job: Job, is_alone: bool) -> list[str]:
    """A page that is checked alone is explained too, which takes a rank for each target."""
    targets = [target.query for target in job.load().targets] if is_alone else []
    return list(dict.fromkeys([*(row.query for row in job.tests), *targets]))


def _notices(site: SiteSearch, jobs: Sequence[Job], unbuilt: Sequence[str]) -> Iterator[str]:
    if not jobs:
        return
    profile = jobs[0].corpus.profile.name
    void = "" if site.facts.length_matters else " In that search, a shorter page gains nothing."
    yield (
        f"Query tests and `unfindable` use the search of {site.name}. Scores, deltas and other "
        f"ranks are the {profile} profile's.{void}"
    )
    if unbuilt:
        others = f" and {len(unbuilt) - 1:,} more" if unbuilt[1:] else ""
        yield f"No page of that build was found for {unbuilt[0]}{others}."
