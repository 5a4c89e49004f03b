"""Words that a page's nearest pages use and it does not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from seolint.bm25 import Floats
from seolint.corpus.arrays import Ints
from seolint.rules import CheckedPage, Edit, Finding, LazyNote
from seolint.rules.builtin.missing_vocabulary.evidence import log_odds, weigh
from seolint.rules.builtin.missing_vocabulary.usage import Usage
from seolint.rules.builtin.missing_vocabulary.wording import Offer, Wording
from seolint.search.neighbours import SMALL_SITE_PAGES, Neighbours, find_neighbours

SUGGESTIONS = 5
_MIN_NEIGHBOURS = 2
_WORDS_READ = 2000
_WORDS_READ_ON_SMALL_SITE = 5000
_PAGES_NAMED = 3
#: The best word must be likelier than the others, or there is no note.
_MIN_LOG_ODDS = -5.5
_MIN_LOG_ODDS_OF_BEST = -4.75
#: A word that few of the neighbours use needs more, and one that is seldom worth adding far more.
_FEW_PAGES = 2
_MIN_LOG_ODDS_ON_FEW_PAGES = -3.5
_SURE_LOG_ODDS = -1.5
#: Divided by the site's size and added to the log odds, as on a dozen pages no word is rare.
_FOR_TINY_SITE = 12


def suggest(page: CheckedPage, taken: Sequence[str]) -> Iterator[LazyNote]:
    """`taken` are words that other findings ask for."""
    neighbours = page.shared(find_neighbours)
    if len(neighbours.pages) < _MIN_NEIGHBOURS:
        return
    usage = usage_of(page, neighbours)
    terms, evidence = weigh(page, neighbours, usage)
    ranked = _ranked(page, terms, log_odds(evidence) + _FOR_TINY_SITE / page.corpus.reading.size)
    if not ranked or ranked[0][0] < _MIN_LOG_ODDS_OF_BEST:
        return
    offers = _offers(Wording(page, usage, taken), ranked)
    if first := next(offers, None):
        yield lambda: _finding(page, [first, *islice(offers, SUGGESTIONS - 1)])


def _offers(wording: Wording, ranked: list[tuple[float, int]]) -> Iterator[Offer]:
    least = _MIN_LOG_ODDS_OF_BEST
    for odds, term in ranked:
        if odds < least:
            return
        offer = wording.offer(term, is_sure=odds >= _SURE_LOG_ODDS)
        if offer and (len(offer.pages) > _FEW_PAGES or odds >= _MIN_LOG_ODDS_ON_FEW_PAGES):
            least = _MIN_LOG_ODDS
            yield offer


def usage_of(page: CheckedPage, neighbours: Neighbours) -> Usage:
    site = page.corpus.reading
    limit = _WORDS_READ_ON_SMALL_SITE if site.size <= SMALL_SITE_PAGES else _WORDS_READ
    return Usage(site, neighbours.pages, limit)


def _ranked(page: CheckedPage, terms: Ints, odds: Floats) -> list[tuple[float, int]]:
    """The likely terms and their log odds, best first."""
    likely, stems = odds >= _MIN_LOG_ODDS, page.text.vocabulary.terms
    pairs = zip(odds[likely].tolist(), terms[likely].tolist(), strict=True)
    return sorted(pairs, key=lambda pair: (-pair[0], stems[pair[1]]))


def _finding(page: CheckedPage, offers: list[Offer]) -> Finding:
    corpus = page.corpus
    users = {offer.text: offer.pages[:_PAGES_NAMED] for offer in offers}
    counts = Counter(number for numbers in users.values() for number in numbers)
    paths = {number: corpus.naming.shown(corpus.reading.path(number)) for number in counts}
    named = ", ".join(paths[number] for number, _ in counts.most_common(_PAGES_NAMED))
    words = list(users)
    return Finding(
        "note",
        f"Similar pages use words that this one lacks: {', '.join(words)}",
        advice=f"See {named}. Add a word only if it belongs here.",
        terms=words,
        edit=Edit("with each added once", append=" ".join(words)),
        query=" ".join(words),
        data={"used_by": {word: [paths[n] for n in numbers] for word, numbers in users.items()}},
        key="suggestions",
        size=len(words),
    )
