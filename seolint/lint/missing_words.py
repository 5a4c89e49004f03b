"""Words that a page lacks, each with what one mention would earn and the pages that use it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seolint.lint.diagnostic import Diagnostic
from seolint.score.coverage import compare_with_competitors
from seolint.search.edits import Edit
from seolint.search.indexed_page import Delta, IndexedPage
from seolint.search.ranking import best_of
from seolint.vocabulary.ideas import find_ideas

_MOST_WORDS = 10
_PAGES_NAMED = 3


class MissingWord(NamedTuple):
    word: str
    #: For the target that has the word, or else for the page's first target with the word added.
    delta: Delta
    #: The nearest to this page's subject first.
    used_by: list[str]


def asked_for(page: IndexedPage, findings: Sequence[Diagnostic]) -> list[MissingWord]:
    """The words that the page's queries and competitors call for, those of warnings first."""
    askers: dict[str, Diagnostic] = {}
    for found in sorted(_requests(findings), key=lambda found: found.severity == "note"):
        askers |= {word: found for word in found.terms if word not in askers}
    targets, words = {target.query for target in page.targets}, []
    for word, found in list(askers.items())[:_MOST_WORDS]:
        query = found.delta.query if found.delta and found.delta.query in targets else ""
        delta = page.delta(query or page.query_with(word), Edit(append=word))
        words.append(MissingWord(word, delta, _users(page, word)))
    return words


def ideas(page: IndexedPage, findings: Sequence[Diagnostic]) -> list[MissingWord]:
    """Among competitors there are none, as the nearest pages' most telling words are brands."""
    if page.shared(compare_with_competitors):
        return []
    taken = [word for found in _requests(findings) for word in found.terms]
    return [
        MissingWord(
            idea.text,
            page.delta(page.query_with(idea.text), Edit(append=idea.text)),
            idea.paths(page),
        )
        for idea in find_ideas(page, taken)
    ]


def _requests(findings: Sequence[Diagnostic]) -> Iterator[Diagnostic]:
    return (found for found in findings if found.asked_by)


def _users(page: IndexedPage, word: str) -> list[str]:
    engine = page.corpus.engine
    if engine.remote:
        return []
    scorer = page.scorer(page.query_with(word))
    units = engine.matches(scorer.terms, np.isin(scorer.terms, page.scorer(word).terms))
    return [page.corpus.naming.shown(hit.path) for hit in best_of(scorer, units, _PAGES_NAMED)]
