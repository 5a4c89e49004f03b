"""How likely it is that each word of a page's neighbours belongs on the page.

Nothing here asks whether two words stand side by side on the page: that finds the gap left by a
deleted word, which flatters the benchmark, and a word that was never written leaves no gap.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seolint.bm25 import Floats
from seolint.corpus.arrays import Ints
from seolint.corpus.marks import name_words
from seolint.search.indexed_page import IndexedPage
from seolint.search.neighbours import SMALL_SITE_PAGES, Neighbours
from seolint.vocabulary.usage import Usage

_RIDGE_PENALTY = 0.1
_ESTABLISHED_PAGES = 4
#: Only this many terms, the best by the evidence that is cheap, are looked up in running text.
_SHORTLIST = 72
_SHORTLIST_ON_SMALL_SITE = 240
#: The best quarter of those are then looked for inside the page's words.
_SHORTLISTED_PER_FINALIST = 4
#: The offsets of the words around a mention, the two nearest first.
_AROUND = np.array([-1, 1, -2, 2, -3, 3])[:, None]
#: The least `best_fit`. A term gets it if the neighbours use it only beyond the words read.
_WORST_FIT = -3.0
#: Added to counts, so that a word which the page lacks counts against a passage but has no veto.
_SMOOTHING = 0.5
#: A shorter stem turns up inside words by chance.
_SHORTEST_PART = 4
#: Added to a sentence's total IDF, as any page has the words of a very short one.
_SENTENCE_PADDING = 5
#: A sentence's share on the page is raised to this power, so only one said nearly in full counts.
_ECHO_POWER = 6
#: A term is looked for inside this many of the page's terms, the first that it uses.
_TERMS_SEARCHED = 300


class Evidence(NamedTuple):
    """Each field has a value for each of the likeliest terms."""

    #: Its weight in the blend of neighbours that best matches the page, by ridge regression.
    predicted: Floats
    #: Whether enough of the site's pages use it.
    established: Floats
    #: Whether the page's file name has it.
    named: Floats
    #: How often the page would use it, going by how often it uses the words found around it.
    expected: Floats
    #: How much the words around its average mention read like this page.
    at_home: Floats
    #: The same for its best mention, going by one word on each side.
    best_fit: Floats
    #: How many of its sentences the page says too, going by the share of their words that it has.
    echoed: Floats
    #: How often the neighbours use it, as each mention is a chance to fit by luck.
    mentioned: Floats
    #: How many of the page's words have it inside them, as `createSlice` has `slice`.
    embedded: Floats


#: Log odds for each field of `Evidence`, then a constant; see benchmarks/quality/fit_vocabulary.py.
WEIGHTS = (1.98, 12.2, 5.78, 1.0, 3.29, 0.79, 0.61, -0.28, 1.1, -23.5)


def log_odds(evidence: Evidence) -> Floats:
    odds: Floats = np.dot(WEIGHTS[:-1], evidence) + WEIGHTS[-1]
    return odds.round(6)


def weigh(page: IndexedPage, neighbours: Neighbours, usage: Usage) -> tuple[Ints, Evidence]:
    """The likeliest terms that the neighbours have and the page lacks, and their evidence."""
    size = _SHORTLIST_ON_SMALL_SITE if page.corpus.reading.size <= SMALL_SITE_PAGES else _SHORTLIST
    known = len(neighbours.own_counts)
    # One page's word is not yet the site's vocabulary.
    columns = (neighbours.frequencies[known:] > 1).nonzero()[0] + known
    columns, fields = _best(columns, _cheap(page, neighbours, columns), size)
    in_context = _in_context(neighbours, usage, columns)
    columns, fields = _best(columns, [*fields, *in_context], size // _SHORTLISTED_PER_FINALIST)
    embedded = _embedded(page.text.vocabulary.terms, neighbours, columns)
    return neighbours.columns.values.take(columns), Evidence._make([*fields, embedded])


def _best(columns: Ints, first_fields: list[Floats], size: int) -> tuple[Ints, Floats]:
    """The best columns by the first fields of `Evidence`, and those fields."""
    fields = np.array(first_fields)
    if len(columns) <= size:
        return columns, fields
    scores = np.dot(WEIGHTS[: len(fields)], fields).round(6)
    # Terms that tie for the last place all go, as their order depends on the cache.
    best = (scores > np.partition(scores, -size - 1)[-size - 1]).nonzero()[0]
    return columns.take(best), fields.take(best, 1)


def _cheap(page: IndexedPage, neighbours: Neighbours, columns: Ints) -> list[Floats]:
    """`predicted`, `established` and `named`, which need no running text."""
    gram = neighbours.shared @ neighbours.shared.T
    gram.ravel()[:: len(gram) + 1] += _RIDGE_PENALTY
    shares = np.linalg.solve(gram, neighbours.similarities).astype(np.float64, copy=False)
    blend = neighbours.blend(shares)
    named = np.zeros(len(blend))
    named[neighbours.columns.find(page.text.terms_of(" ".join(name_words(page.page.path))))] = 1
    return [
        np.arcsinh(100 * blend.take(columns)),
        np.minimum(neighbours.frequencies.take(columns) / _ESTABLISHED_PAGES, 1),
        named.take(columns),
    ]


def _in_context(neighbours: Neighbours, usage: Usage, columns: Ints) -> list[Floats]:
    """From `expected` to `mentioned`, which go by the text around the neighbours' mentions."""
    theirs = neighbours.their_counts + 1
    own = np.zeros(len(theirs))
    own[: len(neighbours.own_counts)] = neighbours.own_counts
    if_alike = theirs * (own.sum() / theirs.sum())

    places = np.full(len(theirs), -1, np.int16)
    places[columns] = np.arange(len(columns))
    stream = neighbours.columns.of(usage.terms)
    mentions = (places.take(stream) >= 0).nonzero()[0]
    owners = places.take(stream.take(mentions)).astype(np.intp)

    around = stream.take(mentions + _AROUND, mode="clip")
    rates = (neighbours.idfs * own / theirs).take(around)
    likenesses = np.log((own + _SMOOTHING) / (if_alike + _SMOOTHING)).take(around)
    best_fit = np.full(len(columns), _WORST_FIT)
    np.maximum.at(best_fit, owners, (likenesses[0] + likenesses[1]) / 2)
    shares = _shares_said(neighbours.idfs, own, stream, usage.sentence_starts(), mentions)
    count, rate, likeness, echoes = (
        np.bincount(owners, by_mention, len(columns))
        for by_mention in (None, rates.sum(0), likenesses.sum(0), shares**_ECHO_POWER)
    )
    return [
        np.log1p(4 * rate / len(_AROUND)),
        likeness / len(_AROUND) / (count + 2),
        best_fit,
        np.log1p(100 * echoes),
        np.log1p(count),
    ]


def _shares_said(idfs: Floats, own: Floats, stream: Ints, starts: Ints, mentions: Ints) -> Floats:
    """How much of the rest of each mention's sentence the page has, by IDF."""
    # As parts of a complex number, the page's words and all words are summed in one pass.
    both = (idfs * ((own > 0) + 1j)).astype(np.complex64)
    sentences = starts.searchsorted(mentions, "right") - 1
    sums = np.add.reduceat(both.take(stream), starts).take(sentences)
    shares: Floats = sums.real / (sums.imag - idfs.take(stream.take(mentions)) + _SENTENCE_PADDING)
    return shares


def _embedded(stems: Sequence[str], neighbours: Neighbours, columns: Ints) -> Floats:
    terms = neighbours.columns.values
    own = terms[: min(len(neighbours.own_counts), _TERMS_SEARCHED)]
    words = " ".join(map(stems.__getitem__, own.tolist()))
    # The stem of `query` is `queri`.
    parts = [stems[term].removesuffix("i") for term in terms.take(columns).tolist()]
    return np.log1p([words.count(part) if len(part) >= _SHORTEST_PART else 0 for part in parts])
