"""Words that a page's nearest pages use and it does not."""

from collections.abc import Iterator, Sequence
from itertools import islice

from seolint.bm25 import Floats
from seolint.corpus.arrays import Ints
from seolint.search.indexed_page import IndexedPage
from seolint.search.neighbours import SMALL_SITE_PAGES, Neighbours, find_neighbours
from seolint.vocabulary.evidence import log_odds, weigh
from seolint.vocabulary.usage import Usage
from seolint.vocabulary.wording import Offer, OfferMaker

_MOST_IDEAS = 5
_MIN_NEIGHBOURS = 2
_WORDS_READ = 2000
_WORDS_READ_ON_SMALL_SITE = 5000
#: The best word must be likelier than the others, or there are no ideas.
_MIN_LOG_ODDS = -5.5
_MIN_LOG_ODDS_OF_BEST = -4.75
#: A word that few of the neighbours use needs more, and one that is seldom worth adding far more.
_FEW_PAGES = 2
_MIN_LOG_ODDS_ON_FEW_PAGES = -3.5
_SURE_LOG_ODDS = -1.5
#: Divided by the site's size and added to the log odds, as on a dozen pages no word is rare.
_FOR_TINY_SITE = 12


def find_ideas(page: IndexedPage, taken: Sequence[str] = ()) -> Iterator[Offer]:
    """Best first. `taken` are words that findings already ask for."""
    if page.kind != "article":
        return
    neighbours = page.shared(sources_of_ideas)
    if len(neighbours.pages) < _MIN_NEIGHBOURS:
        return
    usage = usage_of(page, neighbours)
    terms, evidence = weigh(page, neighbours, usage)
    ranked = _ranked(page, terms, log_odds(evidence) + _FOR_TINY_SITE / page.corpus.reading.size)
    if not ranked or ranked[0][0] < _MIN_LOG_ODDS_OF_BEST:
        return
    yield from islice(_offers(OfferMaker(page, usage, taken), ranked), _MOST_IDEAS)


def sources_of_ideas(page: IndexedPage) -> Neighbours:
    """A changelog names every feature in passing, so its words belong on no page in particular."""
    return find_neighbours(page, page.corpus.reading.pages_sharing("kind", "changelog"))


def _offers(wording: OfferMaker, ranked: list[tuple[float, int]]) -> Iterator[Offer]:
    least = _MIN_LOG_ODDS_OF_BEST
    for odds, term in ranked:
        if odds < least:
            return
        offer = wording.offer(term, is_sure=odds >= _SURE_LOG_ODDS)
        if offer and (len(offer.pages) > _FEW_PAGES or odds >= _MIN_LOG_ODDS_ON_FEW_PAGES):
            least = _MIN_LOG_ODDS
            yield offer


def usage_of(page: IndexedPage, neighbours: Neighbours) -> Usage:
    site = page.corpus.reading
    limit = _WORDS_READ_ON_SMALL_SITE if site.size <= SMALL_SITE_PAGES else _WORDS_READ
    return Usage(site, neighbours.pages, limit)


def _ranked(page: IndexedPage, terms: Ints, odds: Floats) -> list[tuple[float, int]]:
    """The likely terms and their log odds, best first."""
    likely, stems = odds >= _MIN_LOG_ODDS, page.text.vocabulary.terms
    pairs = zip(odds[likely].tolist(), terms[likely].tolist(), strict=True)
    return sorted(pairs, key=lambda pair: (-pair[0], stems[pair[1]]))
