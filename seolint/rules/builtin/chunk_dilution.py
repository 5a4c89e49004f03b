"""A chunked index scores each chunk alone, so words in different chunks never add up."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from seolint.rules import CheckedPage, Edit, Finding, Span, rule


@rule("chunk-dilution", needs_whole_text=True)
def chunk_dilution(page: CheckedPage) -> Iterator[Finding]:
    """The page has every word of a declared query, but no chunk holds them together."""
    if not page.engine.is_chunked:
        return
    for query, source in page.targets:
        if source == "declared" and (finding := _dilution(page, query)):
            yield finding


def _dilution(page: CheckedPage, query: str) -> Finding | None:
    engine = page.engine
    # Some engines search for "how" and "the", but no writer should chase them.
    written = engine.content_words(query)
    terms, words = list(written), list(written.values())
    is_held = engine.chunk_mentions(terms) > 0
    is_too_long = 0 < engine.chunk_size < len(terms)
    if is_held.all(1).any() or not is_held.any(0).all() or is_too_long:
        return None
    scores = engine.chunk_scores(query).round(9)
    best = int(np.lexsort((-scores, -is_held.sum(1)))[0])
    lacking = list(dict.fromkeys(compress(words, ~is_held[best])))
    words = list(dict.fromkeys(words))
    held = [word for word in words if word not in lacking]
    span = engine.chunk_opening(best)
    # In a full chunk, new words can push the ones that it had into the next.
    is_enough = page.edited(_insertion(span, lacking)).engine.chunk_mentions(terms).all(1).any()
    added = lacking if is_enough else words
    return Finding(
        "warning",
        f'none of the page\'s {len(is_held)} chunks holds all of "{query}"; '
        f"the closest has {_quoted(held)} but not {_quoted(lacking)}",
        span,
        advice=f"Use {_quoted(added)} here, where that chunk begins.",
        terms=added,
        edit=_insertion(span, added),
        query=query,
        key=query.casefold(),
    )


def _insertion(span: Span, words: list[str]) -> Edit:
    start = Span(span.block, span.start, span.block, span.start)
    return Edit("with the words in one chunk", [(start, f"{' '.join(words)} ")])


def _quoted(words: list[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)
