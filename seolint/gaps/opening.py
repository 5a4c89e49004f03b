"""Open what `gaps` searches: a site's files, a corpus, a live index or a site's own search."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from seolint.corpus.collection import Collection
from seolint.corpus.live import is_live
from seolint.corpus.lookup import PageLookup
from seolint.corpus.naming import links_in, require_existing
from seolint.corpus.open_sites import OpenSites
from seolint.errors import SeolintError
from seolint.gaps.searched import Asked, Searched, held_in
from seolint.gaps.verdicts import Held
from seolint.parallel import Progress
from seolint.parse import format_of
from seolint.search.searching import refuse_beside_site_search
from seolint.sources.web import is_url


class Opened(NamedTuple):
    searched: Searched
    #: The files and folders that were asked about. Empty stands for all.
    scope: list[Path]
    notices: list[str]


@contextmanager
def open_searched(
    paths: Sequence[str],
    asked: Asked,
    site_search: str | os.PathLike[str] | None,
    settings: Mapping[str, Any],
    progress: Progress,
) -> Iterator[Opened]:
    if others := [path for path in paths if _is_corpus_source(path)]:
        settings = {**settings, "corpus": others}
        paths = [path for path in paths if path not in others]
    for path in paths:
        require_existing(path)
    scope = [Path(os.path.realpath(path)) for path in paths]
    open_sites = OpenSites(settings, progress)
    if site_search is not None:
        from seolint.gaps.built_site import open_built

        refuse_beside_site_search(settings)
        folder = os.fspath(site_search)
        require_existing(folder)
        collections = _sites(open_sites, [folder]) if os.path.isdir(folder) else []
        with open_built(folder, collections, asked, progress) as searched:
            yield Opened(searched, scope, open_sites.notices)
        return
    config = open_sites.local_config()
    # A config's corpus may be competitors' pages, which answer nobody's search of this site.
    if "corpus" not in config.flagged and not any(map(is_live, config.corpus)):
        yield Opened(
            _local(_sites(open_sites, paths or ["."]), asked.base), scope, open_sites.notices
        )
        return
    collection, config = open_sites.searched()
    if paths and collection.naming.root is None:
        open_sites.notices.append(
            f"The pages are those of {collection.name}, and not of {paths[0]}."
        )
        scope = []
    if any(map(is_live, config.corpus)):
        from seolint.gaps.live import read_live

        yield Opened(read_live(collection, asked, progress), scope, open_sites.notices)
    else:
        yield Opened(_local([collection], asked.base), scope, open_sites.notices)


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
        found = open_sites.finder.pages_under(Path(path))
        if not found.pages:
            raise SeolintError(next(iter(found.problems), f"{path}: no Markdown or HTML pages"))
        sites += found.pages
    return list(map(open_sites.site, dict.fromkeys(sites)))


def _local(collections: list[Collection], base: Path) -> Searched:
    name = ", ".join(collection.name for collection in collections)
    corpora = [corpus for each in collections for corpus in each.corpora()]
    if not corpora:
        raise SeolintError(f"{name}: no page is indexed")
    lookups = [PageLookup.of(each, base) for each in collections]

    def find(written: str) -> Held | None:
        first = 0
        for each, lookup in zip(collections, lookups, strict=True):
            if page := held_in(each.corpora(), lookup.find(written), first):
                return page
            first += len(each.corpora())
        return None

    return Searched(name, corpora, find)
