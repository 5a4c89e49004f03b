"""The whole of `seolint tune`."""

import os
from pathlib import Path
from typing import Any

from seolint.corpus.open_sites import OpenSites
from seolint.errors import SeolintError
from seolint.parallel import Progress, no_progress
from seolint.search.evaluation import DEPTH, require_depth
from seolint.search.hybrid.arms import HybridRanker
from seolint.search.hybrid.settings import HybridRequest, hybrid_settings
from seolint.search.judgements import judge
from seolint.search.sweep import reciprocal_ranks
from seolint.search.tuning import (
    Tuning,
    fusion_verdict,
    lexical_changes,
    verdict_on,
)
from seolint.sources.queries import read_queries


def tune(
    queries: str | os.PathLike[str],
    *,
    depth: int = DEPTH,
    hybrid: HybridRequest = False,
    progress: Progress = no_progress,
    **settings: Any,
) -> Tuning:
    """Try k1, b, title weights and chunk sizes and, with `hybrid`, alpha, judged by MRR."""
    require_depth(depth)
    blend = hybrid_settings(hybrid)
    if blend and blend.rerank:
        raise SeolintError("tune judges the fused order, so it takes no reranker")
    open_sites = OpenSites(settings, progress)
    rows = read_queries(Path(queries), open_sites.notices)
    collection, config = open_sites.searched()
    corpora = collection.corpora()
    engines = [corpus.local_engine for corpus in corpora if corpus.local_engine]
    if len(engines) < len(corpora):
        raise SeolintError(f"{collection.name}: tune needs pages, not a live index")
    judged, problems = judge(Path(queries), rows, collection)

    changes = sorted(lexical_changes(config), key=len)
    profiles = [config.overridden(change).engine_profile for change in changes]
    outcomes = reciprocal_ranks(engines, profiles, judged, depth, progress)
    verdicts = [verdict_on("lexical", changes, outcomes, judged)]
    if blend:
        ranker = HybridRanker(corpora, blend, no_cache=config.no_cache, progress=progress)
        verdicts.append(fusion_verdict(collection, ranker, judged, depth))
    return Tuning(len(judged), depth, collection.name, verdicts, open_sites.notices + problems)
