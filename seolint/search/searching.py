"""The results of a search, and the keyword search over all of a site's languages."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from seolint.config.typed import flag
from seolint.corpus.collection import Collection
from seolint.errors import SeolintError
from seolint.search import operators
from seolint.search.hybrid.arms import ListPlace
from seolint.search.ranking import Hit, top_pages
from seolint.search.scoring import Scorer


class HybridHit(NamedTuple):
    path: str
    #: The fused score, or the cross-encoder's after reranking.
    score: float
    keyword: ListPlace
    vector: ListPlace
    fused: ListPlace
    reranked: ListPlace | None


class SectionHit(NamedTuple):
    """A result of the site's own search."""

    #: The built page.
    path: str
    #: None if the engine only orders its results.
    score: float | None
    #: The title and anchor of the page's best section.
    section: str
    anchor: str
    #: The file that the page was built from, and the section's line in it, where they are known.
    source: str | None
    line: int | None


class SearchResult(NamedTuple):
    #: Matching pages only, best first.
    hits: Sequence[Hit | HybridHit | SectionHit]
    notices: list[str]


def refuse_beside_site_search(settings: Mapping[str, Any], **switches: object) -> None:
    """A setting that the site's own engine would ignore must not seem to have had an effect."""
    given = [name for name in settings if name != "no_cache"]
    if ignored := [*given, *filter(switches.get, switches)]:
        raise SeolintError(
            f"{flag(ignored[0])}: has no effect with --site-search, where the site's own engine "
            "ranks the built pages"
        )


def keyword_hits(
    collection: Collection,
    query: str,
    limit: int | None,
    operator: operators.Operator = "or",
    minimum_match: int = 1,
) -> list[Hit]:
    """The best pages of all languages, under the paths that the collection holds."""
    scorers = (Scorer(corpus.profile, corpus.engine, query) for corpus in collection.corpora())
    hits = (
        hit
        for scorer in scorers
        for hit in top_pages(scorer, limit, operator=operator, minimum_match=minimum_match)
    )
    return sorted(hits, key=lambda hit: (-hit.score, hit.path))[:limit]
