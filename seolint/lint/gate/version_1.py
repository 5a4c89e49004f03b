"""Judge findings against a version 1 baseline, which older rules and an older score wrote.

Its keys and sizes are not today's, and it lacks what those rules missed. If the edit only inserted
paragraphs, the recorded hash gives the old text back, and today's rules can be run on that.
Otherwise a finding is taken as old unless the recorded counts show an edit that could have made it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from seolint.lint.gate.baseline_file import Record, text_hash
from seolint.lint.gate.matching import SLACK, Known, accepted
from seolint.lint.linter import Linter
from seolint.rules import CheckedPage, Finding

_HEAPS_EXPONENT = 0.6
#: Each guess at what was inserted hashes the whole page.
_MOST_GUESSES = 50
#: Shares of a finding's size that an edit must account for, in words added or words repeated.
_ADDED_SHARE, _REPEATED_SHARE = 0.5, 0.75
#: A change by this share of a page's length, or of a phrase's surplus, is more than upkeep.
_REWRITTEN_SHARE = 0.25


def old_findings(
    page: CheckedPage, findings: Sequence[tuple[str, Finding]], record: Record, linter: Linter
) -> set[int]:
    """The numbers of the changed rules' findings that the page had when it was recorded."""
    changed = {n for n, (rule, _) in enumerate(findings) if rule in record.version_1_rules}
    if changed and (old := _before_insertion(page, record)):
        before = [Known.of(old, *found) for found in linter.lint(old).findings]
        return changed & accepted([Known.of(page, *found) for found in findings], before)
    edit = _Edit(page, record)
    return {number for number in changed if not edit.could_have_made(*findings[number])}


def _before_insertion(page: CheckedPage, record: Record) -> CheckedPage | None:
    """The recorded text, if it is today's less one run of blocks."""
    added, bounds = len(page.text) - record.outline.length, page.text.block_bounds.tolist()
    ends = {position: number for number, position in enumerate(bounds)}
    runs = [(start, ends[at + added]) for start, at in enumerate(bounds) if at + added in ends]
    # Text is most often added at the end.
    for start, end in islice(reversed(runs), _MOST_GUESSES if added > 0 else 0):
        old = replace(page.page, blocks=page.blocks[:start] + page.blocks[end:])
        if text_hash(old) in record.digests:
            return replace(page.as_version(old), earlier=None)
    return None


class _Edit:
    """What the counts tell of the edit that a page has had since it was recorded."""

    def __init__(self, page: CheckedPage, record: Record) -> None:
        self._page, self._record = page, record
        self._then, self._now = record.outline, page.outline
        self._added = self._now.length - self._then.length
        self._new_terms = self._now.distinct_terms - self._then.distinct_terms

    def could_have_made(self, rule: str, finding: Finding) -> bool:
        recorded = [known for known in self._record.findings if known.rule == rule]
        if rule == "padding":
            return self._could_have_padded(finding, recorded)
        if rule == "over-repetition":
            return self._could_have_stuffed(finding, recorded)
        return self._has_weakened_the_page()

    def _could_have_padded(self, finding: Finding, recorded: list[Known]) -> bool:
        if finding.data.get("kind") == "repeat":
            return self._repeated >= _REPEATED_SHARE * finding.size
        old_size = sum(known.size for known in recorded if known.key == finding.identity)
        return self._touched >= _ADDED_SHARE * max(finding.size - old_size, finding.size / 2)

    def _could_have_stuffed(self, finding: Finding, recorded: list[Known]) -> bool:
        terms_of = self._page.corpus.reading.query_terms
        terms = set(terms_of(" ".join(finding.terms)))
        gains = [
            count - self._extra_mentions(word) - self._then.mentions[word]
            for word, count in self._now.mentions.items()
            if word in self._then.mentions and terms.intersection(terms_of(word))
        ]
        if gains:
            return min(gains) > max(SLACK, _REWRITTEN_SHARE * finding.size)
        was_stuffed = any(terms.intersection(terms_of(known.key)) for known in recorded)
        return (self._repeated if was_stuffed else self._touched) >= _REPEATED_SHARE * finding.size

    def _extra_mentions(self, word: str) -> int:
        """Version 1 did not count `max_retries` as a mention of `retries`."""
        text, engine = self._page.text, self._page.corpus.local_engine
        if not engine or engine.vocabulary.analyzer is not text.analyzer:
            return 0
        term = int(text.terms_of(word)[0])
        return int(text.found_by(term).sum() - (text.terms == term).sum())

    def _has_weakened_the_page(self) -> bool:
        then, now = self._then, self._now
        declared = {target for target in self._page.targets if target.source == "declared"}
        return (
            not declared.issubset(self._record.targets)
            or any(count and now.mentions.get(word) == 0 for word, count in then.mentions.items())
            or max(-self._added, self._repeated) > _REWRITTEN_SHARE * then.length
        )

    @property
    def _touched(self) -> float:
        """At least this many words are not the ones that were there."""
        return max(self._added, abs(self._new_terms), self._repeated)

    @property
    def _repeated(self) -> float:
        """The words added beyond those that the change in vocabulary explains.

        A copy brings no new terms, and fresh prose brings them at a rate that Heaps' law gives.
        Half as much again is allowed for chance.
        """
        rate = _HEAPS_EXPONENT * (self._then.distinct_terms + 1) / (self._then.length + 1)
        fresh_words = self._new_terms / rate
        return self._added - fresh_words - abs(fresh_words) / 2
