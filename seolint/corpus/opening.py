"""Open a site's own files, or reference sources, as a collection."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from seolint.analysis.language import normalise_language
from seolint.config import Config
from seolint.corpus import cache
from seolint.corpus.arrays import within
from seolint.corpus.collection import Collection
from seolint.corpus.naming import Naming
from seolint.corpus.page_store import PageStore
from seolint.errors import SeolintError
from seolint.files import shown_path
from seolint.page import Page
from seolint.parallel import Progress
from seolint.sources.listing import list_pages
from seolint.sources.publishing import Publishing
from seolint.sources.sites import Site, SiteFinder


def open_site(
    site: Site, finder: SiteFinder, config: Config, progress: Progress
) -> tuple[Collection, list[str]]:
    """The site's collection, and what kept parts of it from being listed."""
    listing = list_pages(site, finder)
    file = _cache_file(config, site.key, config.parse_options)
    stored = cache.load(file) if file else None
    store = PageStore(within("store", stored) if stored else None)
    store.refresh(str(site.root), listing.paths, listing.stamps, config.parse_options, progress)
    name = shown_path(site.folders[0] if len(site.folders) == 1 else site.root)
    language = normalise_language(config.language or site.language)
    collection = Collection(
        name,
        Naming(site.root),
        store,
        config.engine_profile,
        progress,
        language,
        normalise_language(site.likely_language),
        Publishing(site.root, listing.generators),
    )
    if file and store.paths:
        collection.use_cache(file, stored)
    return collection, listing.problems


def open_saved(file: Path, config: Config, progress: Progress) -> Collection:
    try:
        stat = os.stat(file)
    except OSError as error:
        raise SeolintError(f"{shown_path(file)}: {error.strerror}") from None
    stamp = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino
    cache_file = _cache_file(config, str(file.absolute()), stamp)
    stored = cache.load(cache_file) if cache_file else None
    name = shown_path(file)
    if stored:
        store = PageStore(within("store", stored))
    else:
        from seolint.corpus.saved import load_corpus

        saved = load_corpus(Path(name))
        store = PageStore.of_pages(saved.pages)
        if not saved.complete:
            # The name goes wherever the corpus is cited. Left uncached, so every run sees this.
            name, cache_file = f"{name} (an incomplete crawl)", None
    collection = _collection(name, store, config, progress)
    if cache_file:
        collection.use_cache(cache_file, stored)
    return collection


def open_pages(name: str, pages: Sequence[Page], config: Config, progress: Progress) -> Collection:
    """Pages that are already read, under the paths that users see. Nothing is cached."""
    return _collection(name, PageStore.of_pages(pages), config, progress)


def indexed_pages(collection: Collection, paths: Sequence[str]) -> list[Page]:
    """Those of the paths that are indexed, as pages ready to join another collection."""
    entries = ((path, collection.entry(path)) for path in paths)
    return [
        replace(collection.page(path), path=collection.naming.shown(path), language=entry.language)
        for path, entry in entries
        if entry and entry.language
    ]


def _collection(name: str, store: PageStore, config: Config, progress: Progress) -> Collection:
    language = normalise_language(config.language)
    return Collection(name, Naming(), store, config.engine_profile, progress, language)


def _cache_file(config: Config, *key: object) -> Path | None:
    profile = config.engine_profile
    return None if config.no_cache else cache.cache_file(*key, profile.analysis, profile.layout)
