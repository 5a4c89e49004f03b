"""An edit cost the page BM25 strength or rank for a target that it still has."""

from collections.abc import Iterator
from dataclasses import dataclass

from seolint.rules import CheckedPage, Finding, bounded, rule


@dataclass(frozen=True)
class Options:
    tolerance: float = bounded(0.1, 0, 1)
    rank_tolerance: int = bounded(3, 0)


@rule("score-regression", Options, applies=lambda page: page.earlier)
def score_regression(page: CheckedPage, options: Options) -> Iterator[Finding]:
    """An edit lost a target word, or cut a target's BM25 strength or rank past a tolerance."""
    if page.earlier:
        from seolint.rules.builtin._regression import VersionComparison

        comparison = VersionComparison(page, page.earlier)
        yield from comparison.findings(options.tolerance, options.rank_tolerance)
