"""The page score over the what-if grid.

The score depends on wording, which the grid does not have. So it supposes the best edit: a cut
takes what the findings mark and spares what the page covers, and a new mention is in a sentence.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seolint.bm25 import Floats
from seolint.lint.report.what_if import TermGrid, WhatIfGrid
from seolint.lint.report.work import Step
from seolint.rules import CheckedPage
from seolint.score.coverage import coverage_at
from seolint.score.earning import is_earning
from seolint.score.match import Supposed, match

#: Match gives nothing for more mentions.
_MOST_COUNTED = 3


class Cut(NamedTuple):
    """Waste that a finding marks: so many words of padding, or so many mentions of a phrase."""

    size: int
    #: The phrase's terms. Padding has none.
    terms: frozenset[str]
    #: What Economy gains without it, from 0 to 1.
    gain: float


def cuts_of(page: CheckedPage, steps: Sequence[Step]) -> list[Cut]:
    cuts = []
    for _, found, (_, marks, outcome) in steps:
        if outcome and marks and marks[0].kind in ("padding", "surplus"):
            terms = frozenset(page.corpus.engine.query_terms(" ".join(found.terms)))
            gain = outcome.parts.economy / 100 - page.page_score.economy.value
            cuts.append(Cut(len(marks) if terms else -outcome.growth, terms, max(gain, 0)))
    return sorted(cuts, key=lambda cut: cut.size)


def page_scores(page: CheckedPage, grid: WhatIfGrid, cuts: Sequence[Cut]) -> list[Floats]:
    """For each of the grid's words, by mentions and length."""
    growths = np.array(grid.lengths) - grid.length_now
    coverage = np.array([coverage_at(page, len(page.text) + each) for each in growths.tolist()])
    economy, cut_so_far = np.full(len(growths), page.page_score.economy.value), 0
    for cut in (cut for cut in cuts if not cut.terms):
        cut_so_far += cut.size
        economy += cut.gain * (-growths >= cut_so_far)
    grids = []
    for term in grid.terms:
        matches, gains = _by_mentions(page, term, cuts)
        grids.append(100 * matches[:, None] * coverage * (economy + gains[:, None]).clip(0, 1))
    return grids


def _by_mentions(page: CheckedPage, term: TermGrid, cuts: Sequence[Cut]) -> tuple[Floats, Floats]:
    """Match, and what Economy gains, for each number of mentions."""
    is_mention = np.isin(page.text.terms, page.text.terms_of(term.word.text)[:1])
    total, sound = int(is_mention.sum()), int((is_mention & page.shared(is_earning)).sum())
    own_cuts = [cut for cut in cuts if cut.terms.issuperset(term.word.terms)]
    by_count: dict[int, float] = {}
    matches, gains = [], []
    for change in (mentions - term.mentions_now for mentions in term.mentions):
        made = [cut for cut in own_cuts if -change >= cut.size]
        count = total + change if made else min(sound + max(change, 0), total + change)
        count = min(max(count, 1), _MOST_COUNTED)
        if change and count not in by_count:
            by_count[count] = match(page, Supposed(term.word.text, count)).value
        matches.append(by_count[count] if change else page.page_score.match.value)
        gains.append(sum(cut.gain for cut in made))
    return np.array(matches), np.array(gains)
