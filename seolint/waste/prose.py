"""What the finders of waste, and the page score, need to know of a page's running text."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from seolint.bm25 import Floats
from seolint.corpus.arrays import Bools, Ints
from seolint.corpus.tokens import SENTENCE_END
from seolint.page import PROSE_SCOPES
from seolint.search.indexed_page import IndexedPage

#: Their words are indexed as overlapping pairs of characters, nearly two to a word.
_UNSPACED_LANGUAGES = frozenset(("ja", "km", "ko", "lo", "my", "th", "zh"))
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
#: Two terms and a position fit in one integer, which sorts faster than a row of three.
PLACE_BITS, TERM_BITS = 23, 20


class Run(NamedTuple):
    start: int
    end: int
    total: float


def prose_words(page: IndexedPage) -> Bools:
    """By position: whether a word is in running text, and not in a heading, a table or code."""
    return page.text.in_scope(*PROSE_SCOPES) & ~page.text.is_code


def target_terms(page: IndexedPage) -> list[Ints]:
    text, first = page.text, page.blocks[0].text if page.blocks else ""
    # A target is most often the title, which is already analysed.
    return [
        text.terms[: text.block_bounds[1]] if query == first else text.terms_of(query)
        for query, _ in page.targets
    ]


def names_target(page: IndexedPage) -> Bools:
    """By position: whether a word is one that a target is searched by."""
    text = page.text
    is_named = np.zeros(len(text), np.bool_)
    for terms in page.shared(target_terms):
        for term in terms.tolist():
            is_named |= text.terms == term
    return is_named & ~text.is_stop


def tokens_per_word(page: IndexedPage) -> float:
    return 1.8 if page.corpus.language in _UNSPACED_LANGUAGES else 1.0


def best_run(gains: Floats, edge_costs: Floats | None = None) -> Run:
    """The shortest run with the greatest sum, less what it costs to cut at its two edges."""
    openings = closings = np.zeros(len(gains) + 1)
    np.add.accumulate(gains, out=openings[1:])
    if edge_costs is not None:
        openings, closings = openings + edge_costs, closings - edge_costs
    sums = closings - np.minimum.accumulate(openings)
    end = int(sums.argmax())
    return Run(end - int(openings[end::-1].argmin()), end, float(sums[end]))


def _heading_above(page: IndexedPage, block: int) -> int | None:
    headings = page.shared(_headings)
    place = bisect_left(headings, block)
    return headings[place - 1] if place else None


def _headings(page: IndexedPage) -> list[int]:
    return [number for number, block in enumerate(page.blocks) if block.scope == "heading"]


def section_of(page: IndexedPage, block: int) -> str:
    """A name for a place on the page that moved lines do not change."""
    heading = _heading_above(page, block)
    return "" if heading is None else page.blocks[heading].text.casefold()


def sentence_bounds(page: IndexedPage) -> Ints:
    """Sentence `i` holds the positions from `bounds[i]` up to `bounds[i + 1]`."""
    return np.concatenate([[0], (page.text.flags & SENTENCE_END).nonzero()[0] + 1])


def _fingerprints(page: IndexedPage) -> Ints:
    # Scrambled, so that sentences of different words almost never have the same sum.
    scrambled = (page.text.terms.astype(np.uint64) * _SCRAMBLE >> 17) ** 2
    return np.add.reduceat(scrambled, page.shared(sentence_bounds)[:-1])


def is_first_said(page: IndexedPage) -> Bools:
    """By position: whether its sentence is no copy of an earlier one."""
    sums, bounds = page.shared(_fingerprints), page.shared(sentence_bounds)
    order = sums.argsort(kind="stable")
    ordered, is_first = sums[order], np.ones(len(sums), np.bool_)
    is_first[order[1:]] = ordered[1:] != ordered[:-1]
    return is_first.repeat(bounds[1:] - bounds[:-1])
