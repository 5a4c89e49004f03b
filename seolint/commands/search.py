"""The whole of `seolint search`."""

import os
from collections.abc import Sequence
from statistics import median
from typing import Any

import numpy as np

from seolint.corpus.open_sites import OpenSites
from seolint.files import shown_path
from seolint.parallel import Progress, no_progress
from seolint.search import operators
from seolint.search.hybrid.arms import NO_WORD, HybridRanker
from seolint.search.hybrid.settings import HybridRequest, hybrid_settings
from seolint.search.ranking import Hit
from seolint.search.searching import (
    HybridHit,
    SearchResult,
    SectionHit,
    keyword_hits,
    refuse_beside_site_search,
)

# Haystack's default factor of 8 maps 30 to 0.977, so higher scores all look alike.
_CROWDED_SCORE_PER_FACTOR = 30 / 8


def search(
    query: str,
    *,
    limit: int = 10,
    operator: operators.Operator = "or",
    minimum_match: int = 1,
    autocut: int = 0,
    hybrid: HybridRequest = False,
    site_search: str | os.PathLike[str] | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> SearchResult:
    """Rank the pages of `corpus`, or of the working directory. Each language is scored apart.

    With `site_search`, the engine that this built folder ships ranks its pages instead.
    """
    if site_search is not None:
        narrowing = {"operator": operator != "or", "minimum_match": minimum_match > 1}
        refuse_beside_site_search(settings, hybrid=hybrid, autocut=autocut, **narrowing)
        return _search_site(query, site_search, limit)
    blend = hybrid_settings(hybrid)
    open_sites = OpenSites(settings, progress)
    collection, config = open_sites.searched()
    keyword = keyword_hits(collection, query, None if blend else limit, operator, minimum_match)
    hits: Sequence[Hit | HybridHit] = keyword
    if blend:
        corpora = collection.corpora()
        ranker = HybridRanker(corpora, blend, no_cache=config.no_cache, progress=progress)
        rankings = ranker.rank(query, keyword, limit)
        is_narrowed = operator != "or" or minimum_match > 1
        unmatched = "it has too few words of the query" if is_narrowed else NO_WORD
        hits = [
            HybridHit(path, score, **rankings.standings(path, unmatched)._asdict())
            for path, score in rankings.final[:limit]
        ]
    if autocut:
        hits = hits[: operators.autocut([hit.score for hit in hits], autocut)]
    shown = [hit._replace(path=collection.naming.shown(hit.path)) for hit in hits]
    advice = _scaling_advice(keyword[: len(hits)], collection.profile.scale)
    return SearchResult(shown, open_sites.notices + advice)


def _search_site(query: str, folder: str | os.PathLike[str], limit: int) -> SearchResult:
    from seolint.site_search import open_site_search

    with open_site_search(folder) as site:
        (answer,) = site.search([query], limit=limit)
        hits = []
        for hit in answer.hits:
            file = site.source_of(hit.path)
            source, line = (shown_path(file), site.line_of(hit)) if file else (None, None)
            path = site.shown(hit.path)
            hits.append(SectionHit(path, hit.score, hit.section, hit.anchor, source, line))
        return SearchResult(hits, site.notices + site.failures([answer]))


def _scaling_advice(hits: list[Hit], factor: float) -> list[str]:
    if not factor or not hits:
        return []
    scaled = min(median(hit.score for hit in hits), 1 - 1e-16)
    raw = factor * np.log(scaled / (1 - scaled))
    if raw <= _CROWDED_SCORE_PER_FACTOR * factor:
        return []
    return [
        f"Most of these scores exceed {_CROWDED_SCORE_PER_FACTOR * factor:g} before scaling, so a "
        f"factor of {factor:g} crowds them near 1. Try scale-factor = {raw / 2:.0f}."
    ]
