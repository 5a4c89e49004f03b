"""Open what `gaps` searches: a site's files, a corpus, a live index or a site's own search."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from seolint.config import Config
from seolint.corpus.collection import Collection, Corpus
from seolint.corpus.live import is_live
from seolint.corpus.lookup import PageLookup
from seolint.corpus.naming import Naming, links_in, require_existing
from seolint.corpus.open_sites import OpenSites
from seolint.corpus.opening import open_pages
from seolint.errors import SeolintError
from seolint.gaps.verdicts import Held, Listings
from seolint.page import Block, Page
from seolint.parallel import Progress
from seolint.parse import format_of
from seolint.search.evaluation import SEARCHED_DEPTH
from seolint.search.searching import refuse_beside_site_search
from seolint.site_search import open_site_search
from seolint.sources.web import is_url

#: For each query, so many of a live index's best pages are read to find the one most about it.
_PAGES_READ = 10
#: These are read as well, to learn which words are common and how the site spells them.
_SAMPLED_PAGES = 500
_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_RAISING = ("heading", "title", "boost", "weight", "tags")


class Asked(NamedTuple):
    """All that a run will ask, since a search that seolint does not run is asked in advance."""

    queries: Sequence[str]
    #: The pages that query tests name, as written, and the folder that they are named from.
    pages: Sequence[str]
    base: Path


class Searched(NamedTuple):
    name: str
    corpora: list[Corpus]
    #: For each corpus: finds the path of a page that a queries file names by a path or URL.
    finders: list[Callable[[str], str | None]]
    #: None for a local index, which alone can take an edit.
    listings: Listings | None = None
    source_of: Callable[[str], Path | None] = lambda _: None
    #: What raises a page in this search, beside words.
    advice: str = ""
    #: The files and folders that were asked about. Empty stands for all.
    scope: Sequence[Path] = ()
    notices: Sequence[str] = ()

    def find(self, written: str) -> Held | None:
        for number, (corpus, find) in enumerate(zip(self.corpora, self.finders, strict=True)):
            if (path := find(written)) and corpus.reading.number(path) is not None:
                return Held(number, path)
        return None


def open_searched(
    paths: Sequence[str],
    asked: Asked,
    site_search: str | os.PathLike[str] | None,
    settings: Mapping[str, Any],
    progress: Progress,
) -> Searched:
    if others := [path for path in paths if _is_corpus_source(path)]:
        settings = {**settings, "corpus": others}
        paths = [path for path in paths if path not in others]
    for path in paths:
        require_existing(path)
    open_sites = OpenSites(settings, progress)
    if site_search is not None:
        refuse_beside_site_search(settings)
        searched = _built(open_sites, os.fspath(site_search), asked)
    elif _names_corpus(open_sites.local_config()):
        collection, _ = open_sites.searched()
        if paths and collection.naming.root is None:
            notice = f"The pages are those of {collection.name}, and not of {paths[0]}."
            open_sites.notices.append(notice)
            paths = []
        is_remote = any(corpus.engine.remote for corpus in collection.corpora())
        searched = _live(collection, asked, progress) if is_remote else _local([collection], asked)
    else:
        searched = _local(_sites(open_sites, paths or ["."]), asked)
    scope = [Path(os.path.realpath(path)) for path in paths]
    return searched._replace(scope=scope, notices=open_sites.notices)


def _names_corpus(config: Config) -> bool:
    """A config's corpus may be competitors' pages, which answer nobody's search of this site."""
    return "corpus" in config.flagged or any(map(is_live, config.corpus))


def _is_corpus_source(path: str) -> bool:
    return is_url(path) or is_live(path) or (os.path.isfile(path) and not format_of(path))


def _sites(open_sites: OpenSites, paths: Sequence[str]) -> list[Collection]:
    """Whole sites, even for a path within one, so that ranks are those that `check` finds."""
    open_sites.links.update(links_in(paths))
    sites = []
    for path in paths:
        if not os.path.isdir(path):
            sites.append(open_sites.finder.site_of(Path(os.path.realpath(path))))
            continue
        sites += open_sites.pages_under(path)
    return list(map(open_sites.site, dict.fromkeys(sites)))


def _local(collections: list[Collection], asked: Asked) -> Searched:
    name = ", ".join(collection.name for collection in collections)
    corpora = [corpus for each in collections for corpus in each.corpora()]
    if not corpora:
        raise SeolintError(f"{name}: no page is indexed")
    finders: list[Callable[[str], str | None]] = []
    for each in collections:
        finders += [cache(PageLookup.of(each, asked.base).find)] * len(each.languages)
    return Searched(name, corpora, finders)


def _built(open_sites: OpenSites, folder: str, asked: Asked) -> Searched:
    """The pages that a built site's search knows, ranked by that search."""
    progress, naming = open_sites.progress, Naming(Path(folder).resolve())
    with open_site_search(folder) as site:
        pages = [
            replace(each.page(path), path=built, language=entry.language)
            for each in _sites(open_sites, [folder])
            for path in each.paths
            if (built := naming.held((each.naming.root or Path()) / path)) in site.indexed
            and (entry := each.entry(path))
            and entry.language
        ]
        corpora = open_pages(site.name, pages, Config(), progress).corpora()
        listings, notices = dict[tuple[str, str], list[str]](), list(site.notices)
        for corpus in corpora:
            # Some engines have an index for each language, and search that of the reader's page.
            page = min(map(corpus.reading.path, corpus.reading.numbers().tolist()))
            from_pages = [page] * len(asked.queries)
            answers = site.search(
                asked.queries, limit=SEARCHED_DEPTH, from_pages=from_pages, progress=progress
            )
            listings |= {(corpus.language, a.query): [hit.path for hit in a.hits] for a in answers}
            notices += site.failures(answers)
    open_sites.notices += dict.fromkeys(notices)
    find = cache(partial(site.find, base=asked.base))
    advice = "; or ".join(how for what, how in site.facts.remedies.items() if what in _RAISING)
    named = [replace(corpus, naming=naming) for corpus in corpora]
    return Searched(site.name, named, [find] * len(named), listings, site.source_of, advice)


def _live(collection: Collection, asked: Asked, progress: Progress) -> Searched:
    """The pages of a live index that bear on the queries, read back from the index itself."""
    (live,) = collection.corpora()
    engine, language = live.engine.remote, live.language
    assert engine
    paths, listings = set(engine.best_paths(None, _SAMPLED_PAGES)), {}
    for done, query in enumerate(asked.queries, 1):
        listings[language, query] = engine.best_paths(query, SEARCHED_DEPTH) if query else []
        paths.update(listings[language, query][:_PAGES_READ])
        progress("Searching", done, len(asked.queries))
    known = collection.listed().paths if asked.pages else sorted(paths)
    find = cache(PageLookup(known, collection.naming, asked.base).find)
    paths.update(filter(None, map(find, asked.pages)))
    pages = []
    for done, path in enumerate(sorted(paths), 1):
        if texts := engine.indexed_texts(path):
            pages.append(_page(path, texts, language))
        progress("Reading", done, len(paths))
    read = open_pages(collection.name, pages, Config(language=language), progress)
    return Searched(collection.name, [read.corpus(language)], [find], listings)


def _page(path: str, documents: Iterable[dict[str, str]], language: str) -> Page:
    """Chunks repeat their page's title and overlap, so each line is taken once."""
    lines = dict.fromkeys(
        (role, " ".join(line.split()))
        for texts in documents
        for role, text in texts.items()
        for line in text.splitlines()
        if line.strip()
    )
    blocks, title = [], next((line for role, line in lines if role == "title"), "")
    for role, line in lines:
        heading = _HEADING.fullmatch(line)
        if heading and heading[1] == "#" and not title:
            title = heading[2]
        elif heading or role == "headings":
            blocks.append(Block("heading", heading[2] if heading else line, 1, level=2))
        elif role != "title":
            blocks.append(Block("paragraph", line, 1))
    first = [Block("title", title, 1)] if title else []
    return Page(path, "html", (*first, *blocks), title, language=language)
