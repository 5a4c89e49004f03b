"""Where a page ranks for a query, by whichever search the site has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from seolint.corpus.collection import Corpus
from seolint.gaps.results import TOP
from seolint.search.ranking import Hit, rank_of, top_pages
from seolint.search.scoring import Scorer

#: The results of a search that seolint does not run itself: by language and query, the paths.
Listings = Mapping[tuple[str, str], Sequence[str]]


class Placing(NamedTuple):
    #: None if the search does not find the page.
    rank: int | None
    #: The first three pages, or as many of them as rank no lower than this one.
    leaders: Sequence[str]


def place_in_corpus(corpus: Corpus, query: str, path: str) -> Placing:
    scorer = Scorer(corpus.profile, corpus.engine, query)
    if not scorer.terms:
        return Placing(None, [])
    units = corpus.engine.counts(path, scorer.terms)
    if not units.counts.any():
        return Placing(None, [hit.path for hit in top_pages(scorer, TOP)])
    score = scorer.best_score(units)
    leaders = [hit.path for hit in top_pages(scorer, TOP, floor=score)]
    rank = leaders.index(path) + 1 if path in leaders else rank_of(scorer, Hit(path, score))
    return Placing(rank, leaders)
