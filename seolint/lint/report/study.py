"""What a report shows of one page, beyond its findings."""

from typing import NamedTuple

import numpy as np

from seolint.lint.explain import QueryExplanation, explain_query
from seolint.lint.missing_words import MissingWord, asked_for, ideas
from seolint.lint.report.highlights import Passage, passages
from seolint.lint.report.what_if import WhatIfGrid, what_if_grid
from seolint.lint.results import PageResult
from seolint.search.indexed_page import IndexedPage
from seolint.search.target_score import TargetPart

_MOST_TARGETS = 5
_CURVE_POINTS = 40
_SHORTEST_CURVE = 20

Curve = list[tuple[float, float]]


class TargetStudy(NamedTuple):
    explanation: QueryExplanation
    #: Counts and the share of the ceiling that they earn: a curve for each field that has a term.
    curves: list[Curve]
    grid: WhatIfGrid


class Study(NamedTuple):
    targets: list[TargetStudy]
    other_queries: list[str]
    #: The last mention that is not past saturation.
    saturation_count: int
    missing: list[MissingWord]
    ideas: list[MissingWord]
    text: list[Passage]


def study(page: IndexedPage, result: PageResult, room: int) -> Study:
    """`result` has the page's survey, and `room` is how many characters of its text to keep."""
    wasted = [each for found in result.findings for each in result.detail.effect(found).removed]
    # An engine may keep no word of a query, as when they are all its stop words.
    parts = [part for part in page.target_scores.parts if part.terms]
    return Study(
        [_target(page, part) for part in parts[:_MOST_TARGETS]],
        [part.target.query for part in parts[_MOST_TARGETS:]],
        page.saturation_count(),
        asked_for(page, result.findings),
        ideas(page, result.findings),
        passages(page, wasted, room),
    )


def _target(page: IndexedPage, part: TargetPart) -> TargetStudy:
    query, explanation = part.target.query, explain_query(page, part)
    most = max([_SHORTEST_CURVE, *(1.1 * term.counted for term in explanation.terms)])
    # Closer together at the start, where the curve bends.
    counts = most * np.linspace(0, 1, _CURVE_POINTS) ** 2
    curves = []
    for factor in sorted({term.length_factor for term in explanation.terms}):
        shares = page.scorer(query).shares(counts, np.array(factor))
        curves.append(list(zip(counts.tolist(), shares.tolist(), strict=True)))
    return TargetStudy(explanation, curves, what_if_grid(page, query))
