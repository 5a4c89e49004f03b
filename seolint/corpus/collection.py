"""A site or a reference crawl, as one corpus for each of its languages."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import compress
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from seolint.analysis import get_analyzer
from seolint.corpus import cache
from seolint.corpus.arrays import Arrays, nested, pack_strings, place_in, unpack_strings, within
from seolint.corpus.engine import Engine
from seolint.corpus.index import Index
from seolint.corpus.naming import Naming
from seolint.corpus.page_languages import LEFT_OUT, default_language, page_languages
from seolint.corpus.page_store import PageStore, Summary, built_paths
from seolint.corpus.segment import Segment, build_segment
from seolint.corpus.vocabulary import Vocabulary
from seolint.page import Page
from seolint.parallel import Progress
from seolint.parse.formats import FORMATS
from seolint.profiles import Analysis, Layout, Profile
from seolint.sources.publishing import Publishing

if TYPE_CHECKING:
    from seolint.corpus.copies import Copies
    from seolint.parse.theme import Theme

#: Below this, a page drags the statistics that it is measured by.
SMALL_CORPUS = 20
Indexing = tuple[Analysis, Layout]
READING: Indexing = (Analysis(), Layout())


@dataclass(frozen=True)
class Corpus:
    """The pages of one language, indexed twice. Under the default profile both are one index."""

    name: str
    language: str
    profile: Profile
    naming: Naming
    #: Whole pages, split into words as a reader would. Rules look for problems here.
    reading: Index
    #: The pages as the profile's engine holds them. Every score comes from here.
    engine: Engine

    @property
    def is_small(self) -> bool:
        return self.engine.size < SMALL_CORPUS

    @property
    def local_engine(self) -> Index | None:
        """The engine, if every page's words and chunks can be read from it. A live one's cannot."""
        return self.engine if isinstance(self.engine, Index) else None

    @property
    def extent(self) -> tuple[int, int]:
        """Its pages, and their words in all. Of a live index, `reading` holds next to none."""
        if self.reading.size < self.engine.size:
            return self.engine.size, int(self.engine.statistics([]).total_lengths.sum())
        return self.reading.size, self.reading.total_length

    def shown_path(self, number: int) -> str:
        """The path that users see for a page of `reading`."""
        return self.naming.shown(self.reading.path(number))

    def with_pages(self, added: Sequence[Page], removed: Sequence[str] = ()) -> "Corpus":
        reading = self.reading.with_pages(added, removed)
        engine = reading if self.engine is self.reading else self.engine.with_pages(added, removed)
        return replace(self, reading=reading, engine=engine)


class CorpusSummary(NamedTuple):
    name: str
    pages: int
    avgdl: float
    #: If the engine holds pages in chunks, how many. `avgdl` is then a chunk's.
    chunks: int = 0

    @classmethod
    def of(cls, corpus: Corpus) -> "CorpusSummary":
        engine, is_chunked = corpus.engine, corpus.profile.layout.chunk_by != "page"
        chunks = engine.statistics([]).units if is_chunked else 0
        return cls(corpus.name, engine.size, engine.avgdl, chunks)


class Member(NamedTuple):
    """What a collection made of one of its files."""

    summary: Summary
    #: What the page is indexed under, or `LEFT_OUT`.
    language: str


@dataclass
class Collection:
    name: str
    naming: Naming
    store: PageStore
    profile: Profile
    progress: Progress
    #: The language of unmarked pages. Left empty, it is worked out from their text.
    language: str = ""
    #: What stands in if their text tells nothing.
    likely_language: str = ""
    publishing: Publishing = field(default_factory=Publishing)

    def __post_init__(self) -> None:
        store, self._given_language = self.store, self.language
        publishing = self.publishing
        self.language = self.language or default_language(store.summaries, self.likely_language)
        #: By path, the files that the site's generator keeps out of its search.
        self.withheld = publishing.withheld(store.paths, map(attrgetter("marks"), store.summaries))
        self._page_languages = page_languages(
            store.paths, store.summaries, self.language, self.withheld, publishing.builds_drafts
        )
        self.languages = sorted(set(self._page_languages) - {LEFT_OUT})
        self._indexings = list(
            dict.fromkeys([READING, (self.profile.analysis, self.profile.layout)])
        )
        self._stored: Arrays = {}
        self._outdated: set[str] = set()
        self._corpora: dict[str, Corpus] = {}
        self._copies: dict[str, Copies] = {}
        self.page: Callable[[str], Page] = lru_cache(maxsize=8)(self._load_page)

    def corpus(self, language: str) -> Corpus:
        if language not in self._corpora:
            indexes = [self._index(language, indexing) for indexing in self._indexings]
            name = self.name if self.languages in ([], [language]) else f"{self.name} ({language})"
            self._corpora[language] = Corpus(
                name, language, self.profile, self.naming, indexes[0], indexes[-1]
            )
        return self._corpora[language]

    def corpora(self) -> list[Corpus]:
        return list(map(self.corpus, self.languages))

    @property
    def paths(self) -> list[str]:
        """Of every file, indexed or not, in order."""
        return self.store.paths

    def readable_paths(self) -> list[str]:
        pages = zip(self.paths, self.store.summaries, strict=True)
        return [path for path, summary in pages if not summary.error]

    def with_theme(self, path: str) -> Page:
        """The page as it was parsed. `page` gives it without the site's theme."""
        return self.store.page(path)

    def listed(self) -> "Collection":
        """A collection that knows the paths of these pages, which a live index must be asked."""
        return self

    def entry(self, path: str) -> Member | None:
        number = place_in(self.paths, path)
        if number is None:
            return None
        return Member(self.store.summaries[number], self._page_languages[number])

    def revised(self, page: Page | None = None) -> "Collection":
        """A collection of its own, over the same stored arrays, with `page` added or replaced.

        An index learns every word that is laid over it and never forgets one. This collection's
        indexes start again from the arrays, so they hold nothing of earlier revisions.
        """
        store, stored = self._snapshot
        store = store.with_page(page) if page else store
        revised = replace(self, store=store, language=self._given_language)
        revised._stored, revised._outdated = stored, store.changed | revised._moved(stored)
        return revised

    @property
    def needs_rebuilding(self) -> bool:
        """Whether too many pages lie over the stored indexes, or one that may change the theme."""
        changes = max(len(self._outdated), self.store.files_read)
        return changes > max(16, len(self.paths) // 500) or bool(built_paths(self._outdated))

    def unreadable(self, paths: Sequence[str]) -> list[str]:
        """A line for each of these files that could not be read."""
        if not any(map(attrgetter("error"), self.store.summaries)):
            return []
        errors = ((path, entry.summary.error) for path in paths if (entry := self.entry(path)))
        return [self.naming.shown(path) + error for path, error in errors if error]

    def copies(self, language: str) -> "Copies":
        from seolint.corpus.copies import Copies

        if language not in self._copies:
            self._copies[language] = Copies(self.corpus(language).reading)
        return self._copies[language]

    def without_theme(self, page: Page) -> Page:
        return self._theme.strip(page) if FORMATS[page.format].is_built else page

    def use_cache(self, file: Path, stored: Arrays | None) -> None:
        """Lay the changed pages over the stored indexes or, if that is too many, store new ones."""
        if stored:
            self._stored, self._outdated = stored, self.store.changed | self._moved(stored)
            if not self.needs_rebuilding:
                return
            self._stored, self._outdated = {}, set()
        cache.store(file, self._arrays())

    def build_index(self, language: str, indexing: Indexing) -> Index:
        """Index afresh, in any way: not only as the profile says."""
        analysis, layout = indexing
        pairs = zip(self.paths, self._page_languages, strict=True)
        paths = [path for path, indexed_as in pairs if indexed_as == language]
        if built_paths(paths):
            _ = self._theme  # Learned once, here, for the workers to inherit.
        vocabulary = Vocabulary(get_analyzer(analysis, language))
        segment = build_segment(paths, self.page, vocabulary, layout, self.progress)
        return Index(vocabulary, layout, segment)

    @cached_property
    def _snapshot(self) -> tuple[PageStore, Arrays]:
        if self._stored:
            return self.store, self._stored
        arrays = self._arrays()
        return PageStore(within("store", arrays)), arrays

    @cached_property
    def _theme(self) -> "Theme":
        from seolint.parse.theme import Theme, learn_theme

        if self._stored:
            return Theme.from_json(json.loads(self._stored["theme"].tobytes()))
        paths = built_paths(compress(self.paths, self._page_languages))
        return learn_theme(list(map(self.store.fingerprint, paths)))

    def _load_page(self, path: str) -> Page:
        return self.without_theme(self.with_theme(path))

    def _index(self, language: str, indexing: Indexing) -> Index:
        stored = within(f"{language}/{self._indexings.index(indexing)}", self._stored)
        if not stored:
            return self.build_index(language, indexing)
        analysis, layout = indexing
        vocabulary = Vocabulary(get_analyzer(analysis, language), within("vocabulary", stored))
        index = Index(vocabulary, layout, Segment.from_arrays(stored, self.page))
        if not self._outdated:
            return index
        entries = ((path, self.entry(path)) for path in sorted(self._outdated))
        added = [self.page(path) for path, entry in entries if entry and entry.language == language]
        # Removed first: their stored tokens no longer match the pages of those paths.
        return index.with_pages([], list(self._outdated)).with_pages(added)

    def _moved(self, stored: Arrays) -> set[str]:
        """Pages that joined, left or changed language, perhaps by an edit to another page."""
        languages = unpack_strings(stored["page_languages"])
        if languages == self._page_languages and self.store.paths is self.store.stored_paths:
            return set()
        old = set(zip(self.store.stored_paths, languages, strict=True))
        new = zip(self.paths, self._page_languages, strict=True)
        return {path for path, _ in old.symmetric_difference(new)}

    def _arrays(self) -> Arrays:
        arrays = nested("store", self.store.arrays())
        arrays["page_languages"] = pack_strings(self._page_languages)
        arrays["theme"] = pack_strings([json.dumps(self._theme.to_json())])[:-1]
        for corpus in self.corpora():
            for number, index in enumerate(
                (corpus.reading, corpus.local_engine)[: len(self._indexings)]
            ):
                assert index
                arrays |= nested(f"{corpus.language}/{number}", index.arrays())
        return arrays
