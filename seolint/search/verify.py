"""seolint's scores beside a live index's own account of them."""

from collections.abc import Iterator
from typing import NamedTuple

from seolint.corpus.live.cluster import Json
from seolint.corpus.live.engine import LiveEngine
from seolint.corpus.live.index import Document
from seolint.errors import SeolintError
from seolint.search.indexed_page import IndexedPage
from seolint.search.scoring import Scorer

#: Engines keep scores in single precision.
_TOLERANCE = 1e-6


class Step(NamedTuple):
    """One line of the engine's explanation."""

    depth: int
    value: float
    description: str


class Verification(NamedTuple):
    query: str
    #: The checked page, as it would score once indexed.
    page_score: float
    #: The document that both sides scored: the page's indexed copy, or else the best match.
    document: str
    is_copy: bool
    ours: float
    theirs: float
    agrees: bool
    steps: list[Step]


def verify(page: IndexedPage) -> list[Verification]:
    """One for each of the page's targets that the index has a document for."""
    engine = page.corpus.engine
    if not isinstance(engine, LiveEngine):
        raise SeolintError(
            "--verify needs a live index, as in --corpus opensearch+https://HOST/INDEX"
        )
    as_indexed = LiveEngine(engine.index)
    verifications = []
    for query, _ in page.targets:
        request = as_indexed.scoring_query(query)
        for document in _verified_document(engine, request):
            scorer = Scorer(page.corpus.profile, as_indexed, query)
            ours = scorer.best_score(as_indexed.indexed_counts(document, scorer.terms))
            steps = list(_steps(engine.index.explanation(document, request), 0))
            theirs = steps[0].value
            agrees = abs(ours - theirs) <= _TOLERANCE * abs(theirs)
            is_copy = bool(engine.removed)
            verifications.append(
                Verification(
                    query, page.score(query), document.path, is_copy, ours, theirs, agrees, steps
                )
            )
    return verifications


def _verified_document(engine: LiveEngine, request: Json) -> list[Document]:
    """The page's indexed copy or the best of its chunks, else the best match if there is one."""
    if engine.removed:
        own = {"ids": {"values": [document.id for document in engine.removed]}}
        request = {"bool": {"filter": own, "should": request}}
    return engine.index.search(request, 1)


def _steps(explanation: Json, depth: int) -> Iterator[Step]:
    yield Step(depth, float(explanation["value"]), explanation["description"])
    for detail in explanation.get("details", ()):
        yield from _steps(detail, depth + 1)
