"""The whole of `seolint eval`."""

import math
import os
from pathlib import Path
from statistics import fmean
from typing import Any

from seolint.corpus.collection import Collection
from seolint.corpus.open_sites import OpenSites
from seolint.parallel import Progress, no_progress
from seolint.search.evaluation import (
    DEPTH,
    SEARCHED_DEPTH,
    Arm,
    Evaluation,
    Miss,
    answer_ranks,
    metrics,
    ranks_among,
    require_depth,
)
from seolint.search.hybrid.arms import HybridRanker
from seolint.search.hybrid.settings import HybridRequest, hybrid_settings
from seolint.search.judgements import Judgement, judge, judge_site
from seolint.search.ranking import Hit
from seolint.search.searching import keyword_hits, refuse_beside_site_search
from seolint.sources.queries import read_queries

_WORST_QUERIES = 10


def evaluate(
    queries: str | os.PathLike[str],
    *,
    depth: int = DEPTH,
    hybrid: HybridRequest = False,
    site_search: str | os.PathLike[str] | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> Evaluation:
    """Measure MRR, nDCG and recall over a file of queries and the pages that answer them.

    With `site_search`, they are those of the engine that this built folder ships.
    """
    require_depth(depth)
    if site_search is not None:
        refuse_beside_site_search(settings, hybrid=hybrid)
        return _evaluate_site(Path(queries), site_search, depth, progress)
    blend = hybrid_settings(hybrid)
    open_sites = OpenSites(settings, progress)
    rows = read_queries(Path(queries), open_sites.notices)
    collection, config = open_sites.searched()
    judged, problems = judge(Path(queries), rows, collection)
    corpora = collection.corpora()
    ranker = None
    if blend:
        ranker = HybridRanker(corpora, blend, no_cache=config.no_cache, progress=progress)

    found: dict[str, list[dict[str, int]]] = {}
    for done, judgement in enumerate(judged, 1):
        for name, hits in _rankings(collection, ranker, judgement.query, depth).items():
            found.setdefault(name, []).append(answer_ranks(judgement, hits))
        progress("Searching", done, len(judged))
    arms = [_arm(name, judged, ranks, depth) for name, ranks in found.items()]
    name, mrr, ndcg, recall, _ = arms[-1]
    worst = [
        Miss(query, collection.naming.shown(path), rank, _lacking(collection, query, path))
        for query, path, rank, _ in _worst(judged, found[name])
    ]
    notices = open_sites.notices + problems
    return Evaluation(len(judged), mrr, ndcg, recall, depth, collection.name, arms, worst, notices)


def _evaluate_site(
    file: Path, folder: str | os.PathLike[str], depth: int, progress: Progress
) -> Evaluation:
    from seolint.site_search import open_site_search

    guesses: list[str] = []
    rows = read_queries(file, guesses)
    with open_site_search(folder) as site:
        judged, problems = judge_site(file, rows, site)
        answers = site.search(
            [judgement.query for judgement in judged],
            limit=max(depth, SEARCHED_DEPTH),
            from_pages=[next(iter(judgement.pages), "") for judgement in judged],
            progress=progress,
        )
        found = [
            ranks_among(judgement, (hit.path for hit in answer.hits))
            for judgement, answer in zip(judged, answers, strict=True)
        ]
        arm = _arm("site-search", judged, found, depth)
        worst = [miss._replace(page=site.shown(miss.page)) for miss in _worst(judged, found)]
        notices = [*guesses, *site.notices, *problems, *site.failures(answers)]
    figures = arm.mrr, arm.ndcg, arm.recall
    return Evaluation(len(judged), *figures, depth, site.name, [arm], worst, notices)


def _rankings(
    collection: Collection, ranker: HybridRanker | None, query: str, depth: int
) -> dict[str, list[Hit]]:
    reach = max(depth, SEARCHED_DEPTH, ranker.settings.window if ranker else 0)
    keyword = keyword_hits(collection, query, reach)
    if ranker is None:
        return {"keyword": keyword}
    _, _, vector, fused, reranked = ranker.rank(query, keyword, depth)
    arms = {"keyword": keyword, "vector": vector[:reach], "fused": fused}
    # Pages that missed the short list keep their fused places below it.
    return arms if reranked is None else arms | {"reranked": reranked + fused[len(reranked) :]}


def _arm(name: str, judged: list[Judgement], found: list[dict[str, int]], depth: int) -> Arm:
    each = [metrics(*pair, depth) for pair in zip(judged, found, strict=True)]
    mrr, ndcg, recall = map(fmean, zip(*each, strict=True))
    return Arm(name, mrr, ndcg, recall, sum(1 in ranks.values() for ranks in found))


def _worst(judged: list[Judgement], found: list[dict[str, int]]) -> list[Miss]:
    misses = []
    for (query, pages, _), ranks in zip(judged, found, strict=True):
        if pages and 1 not in ranks.values():
            path = next(iter(ranks), pages[0])
            misses.append(Miss(query, path, ranks.get(path), []))
    misses.sort(key=lambda miss: -(miss.rank or math.inf))
    return misses[:_WORST_QUERIES]


def _lacking(collection: Collection, query: str, path: str) -> list[str]:
    entry = collection.entry(path)
    if entry is None or not (engine := collection.corpus(entry.language).local_engine):
        return []
    analyzer = engine.vocabulary.analyzer
    return [
        word.text
        for word in analyzer.content_words(query)
        if not engine.counts(path, word.terms).counts.any((0, 1)).all()
    ]
