"""A built site's pages, ranked by the search box that it ships."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from seolint.config import Config
from seolint.corpus.collection import Collection, Corpus
from seolint.corpus.naming import Naming
from seolint.corpus.opening import open_pages
from seolint.gaps.searched import Asked, Searched, held_in
from seolint.gaps.searches import Place, place_among
from seolint.parallel import Progress
from seolint.search.evaluation import SEARCHED_DEPTH
from seolint.site_search import SiteSearch, open_site_search

_RAISING = ("heading", "title", "boost", "weight", "tags")


@contextmanager
def open_built(
    folder: str, collections: Sequence[Collection], asked: Asked, progress: Progress
) -> Iterator[Searched]:
    """`collections` hold the folder's pages as seolint reads them."""
    with open_site_search(folder) as site:
        corpora = _indexed(site, Naming(Path(folder).resolve()), collections, progress)
        found: dict[tuple[str, str], list[str]] = {}
        notices = list(site.notices)
        for corpus in corpora:
            # Some engines have an index for each language, and search that of the reader's page.
            page = min(map(corpus.reading.path, corpus.reading.numbers().tolist()))
            answers = site.search(
                asked.queries,
                limit=SEARCHED_DEPTH,
                from_pages=[page] * len(asked.queries),
                progress=progress,
            )
            found |= {(corpus.language, a.query): [hit.path for hit in a.hits] for a in answers}
            notices += site.failures(answers)

        def search(corpus: Corpus, query: str, path: str) -> Place:
            return place_among(found[corpus.language, query], path)

        yield Searched(
            site.name,
            corpora,
            lambda written: held_in(corpora, site.find(written, asked.base)),
            list(dict.fromkeys(notices)),
            search,
            site.source_of,
            "; or ".join(how for what, how in site.facts.remedies.items() if what in _RAISING),
        )


def _indexed(
    site: SiteSearch, naming: Naming, collections: Sequence[Collection], progress: Progress
) -> list[Corpus]:
    """The pages that the search knows, under its names for them."""
    pages = [
        replace(each.page(path), path=built, language=entry.language)
        for each in collections
        for path in each.paths
        if (built := naming.held((each.naming.root or Path()) / path)) in site.indexed
        and (entry := each.entry(path))
        and entry.language
    ]
    corpora = open_pages(site.name, pages, Config(), progress).corpora()
    return [replace(corpus, naming=naming) for corpus in corpora]
