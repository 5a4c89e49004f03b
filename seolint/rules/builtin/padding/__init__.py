"""Text that adds length and nothing else: filler, repeats and passages on another subject."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from seolint.rules import CheckedPage, Finding, LazyNote, rule
from seolint.rules.builtin._prose import section_of
from seolint.rules.builtin._stuffing import find_stuffing
from seolint.rules.builtin.padding.notes import wordy_phrases, worth_splitting
from seolint.rules.builtin.padding.passages import find_passages
from seolint.rules.builtin.padding.repeats import find_repeats
from seolint.rules.builtin.padding.stretch import Stretch, deletable

#: Each costs a new index of the page, so this keeps the time linear.
_MAX_STRETCHES = 12


@rule("padding")
def padding(page: CheckedPage) -> Iterator[Finding | LazyNote]:
    """Filler, repeated or off-topic text makes the page longer and lowers its score."""
    stretches = page.shared(find_padding)
    for stretch in stretches:
        yield _finding(page, stretch) if stretch.is_certain else partial(_finding, page, stretch)
    if page.targets and not stretches and not page.shared(find_stuffing):
        yield from wordy_phrases(page)
        yield from worth_splitting(page)


def find_padding(page: CheckedPage) -> list[Stretch]:
    """Stretches that do not overlap. Filler that is also repeated is reported as filler."""
    if not page.targets:
        return []
    stuffed = [stuffing.mentions.starts for stuffing in page.shared(find_stuffing)]
    repeats = [
        each
        for each in find_repeats(page)
        if not any(((each.start <= starts) & (starts < each.end)).any() for starts in stuffed)
    ]
    found = sorted([*find_passages(page), *repeats], key=lambda each: not each.is_certain)
    chosen: list[Stretch] = []
    for stretch in found:
        is_apart = all(stretch.end <= each.start or each.end <= stretch.start for each in chosen)
        if is_apart and len(chosen) < _MAX_STRETCHES:
            chosen.append(stretch)
    return [part for stretch in chosen if (part := deletable(page, stretch))]


def _finding(page: CheckedPage, stretch: Stretch) -> Finding:
    span, edit = stretch.span(page), stretch.edit(page)
    size = f"{stretch.words:,} words ({stretch.words / len(page.text):.0%} of the page)"
    key = section_of(page, span.block)
    match stretch.kind:
        case "filler":
            message, advice = f"{size} say nothing about its subject", "Delete them."
            if not stretch.is_certain:
                advice = "Delete them, unless readers would miss them."
        case "off-topic":
            message = f"{size} share almost no vocabulary with the rest"
            advice = "If they are on another subject, move them to a page of their own."
        case "repeat":
            original = page.blocks[stretch.original]
            message, advice = f"{size} repeat the text at line {original.line}", "Delete this copy."
            key = section_of(page, stretch.original)
    if stretch.spared:
        advice += f" Rewrite the {stretch.spared} words beside them, which name the page's target."
    return Finding(
        "warning" if stretch.is_certain else "note",
        message,
        span,
        advice=advice,
        edit=edit,
        query=_query(page, stretch),
        data={"kind": stretch.kind, "words": stretch.words},
        key=f"{stretch.kind} {key}",
        size=stretch.words + stretch.spared,
    )


def _query(page: CheckedPage, stretch: Stretch) -> str:
    """A query that the stretch costs: a target or, if it repeats those, a word that it lacks."""
    text, edited = page.text, page.edited(stretch.edit(page))
    for target in page.targets:
        delta = page.delta(target.query, edited)
        if delta.after > delta.before:
            return target.query
    is_lacking = ~np.isin(text.terms, text.terms[stretch.start : stretch.end])
    places = (is_lacking & ~text.is_stop & ~text.is_code).nonzero()[0]
    if not len(places):
        return page.targets[0].query
    terms = text.terms[places]
    best = int(places[np.bincount(terms)[terms].argmax()])
    return text.written(best, best + 1)
