"""seolint's scores beside a live index's own account of them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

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


def verifications(page: IndexedPage) -> list[Verification]:
    """One for each of the page's targets that the index has a document for."""
    if not (remote := page.corpus.engine.remote):
        raise SeolintError(
            "--verify needs a live index, as in --corpus opensearch+https://HOST/INDEX"
        )
    found = []
    for query, _ in page.targets:
        if explained := remote.explained(query):
            path, is_copy, engine, counts, explanation = explained
            ours = Scorer(page.corpus.profile, engine, query).best_score(counts)
            steps = list(_steps(explanation, 0))
            theirs = steps[0].value
            agrees = abs(ours - theirs) <= _TOLERANCE * abs(theirs)
            found.append(
                Verification(query, page.score(query), path, is_copy, ours, theirs, agrees, steps)
            )
    return found


def _steps(explanation: dict[str, Any], depth: int) -> Iterator[Step]:
    yield Step(depth, float(explanation["value"]), explanation["description"])
    for detail in explanation.get("details", ()):
        yield from _steps(detail, depth + 1)
