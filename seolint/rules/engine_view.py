"""What a rule may know of how the search engine holds a page."""

from collections.abc import Sequence

import numpy as np

from seolint.bm25 import Floats
from seolint.corpus.arrays import Ints
from seolint.corpus.index import Index
from seolint.corpus.tokens import CODE, SCOPE_NUMBERS
from seolint.corpus.units import cut, indexed_word_starts
from seolint.page import Span
from seolint.profiles import PROFILES
from seolint.search.indexed_page import IndexedPage


class CannotCheck(Exception):
    """A rule lacks something that it needs. The user is told that it was skipped, and why."""


class EngineView:
    """Its terms are strings, made by the engine's analyser. They are not those of `page.text`."""

    def __init__(self, page: IndexedPage) -> None:
        self._page, self._path, self._engine = page, page.page.path, page.corpus.engine
        profile = page.corpus.profile
        self.name = profile.name
        self.is_default = profile == PROFILES["bm25"]
        self.is_chunked = profile.layout.chunk_by != "page"
        #: In words, or 0 for no limit.
        self.chunk_size = profile.layout.chunk_size
        #: False if it matches only a field's whole value.
        self.splits_words = profile.analysis.name != "field"

    def terms_of(self, query: str) -> list[str]:
        return self._engine.query_terms(query)

    def mentions(self, terms: Sequence[str]) -> Ints:
        return self._engine.mentions(self._path, terms)

    def frequencies(self, terms: Sequence[str]) -> Ints:
        """How many pages or chunks hold each term, in the field where most do."""
        frequencies: Ints = self._engine.statistics(terms).frequencies.max(0)
        return frequencies

    def chunk_mentions(self, terms: Sequence[str]) -> Ints:
        """By chunk and term."""
        mentions: Ints = self._engine.counts(self._path, terms).counts.sum(1)
        return mentions

    def chunk_scores(self, query: str) -> Floats:
        scorer = self._page.scorer(query)
        return scorer.scores(self._engine.counts(self._path, scorer.terms))

    def content_words(self, query: str) -> dict[str, str]:
        """Each term of a query that is no function word, with the whole word that it came from."""
        analyzer = self._local("which words it takes for function words").vocabulary.analyzer
        return {term: word.text for word in analyzer.content_words(query) for term in word.terms}

    def chunk_opening(self, chunk: int) -> Span:
        """From a chunk's first word of prose to that block's end. Failing that, code or title."""
        page, engine = self._page, self._local("where its chunks begin")
        tokens = engine.tokens(engine.known_number(page.page.path))
        units = cut(tokens, engine.layout)
        positions = np.arange(len(tokens.words))[units.positions][units.units == chunk]
        blocks = tokens.block_bounds.searchsorted(positions, "right") - 1
        is_metadata = blocks >= len(page.blocks)
        is_title = tokens.scopes[blocks] == SCOPE_NUMBERS["title"]
        first = np.lexsort((positions, tokens.flags[positions] & CODE, is_title, is_metadata))[0]
        block = int(blocks[first])
        start, end = tokens.block_bounds[block : block + 2].tolist()
        text = page.blocks[block].text
        starts = indexed_word_starts(engine.vocabulary.analyzer, text, end - start)
        return Span(block, int(starts[positions[first] - start]), block, len(text))

    def _local(self, wanted: str) -> Index:
        if engine := self._page.corpus.local_engine:
            return engine
        raise CannotCheck(f"a live index does not tell {wanted}")
