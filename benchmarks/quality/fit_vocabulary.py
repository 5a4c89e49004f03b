"""Fit the weights that `missing-vocabulary` gives to its evidence.

    python -m benchmarks.quality.fit_vocabulary SITE...

A multinomial logistic regression picks the deleted word out of the shortlisted terms, or picks
none of them on an untouched page. The weights also choose the shortlist, so each refit
differs a little. Report recovery on other sites than these.

The shipped weights were fitted to 41 docs sites and blogs. The benchmark never deletes a rare word,
so the weights seldom offer a word that fewer than four other pages use.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.quality.vocabulary import trials
from seolint.bm25 import Floats
from seolint.rules import CheckedPage
from seolint.vocabulary.evidence import weigh
from seolint.vocabulary.ideas import sources_of_ideas, usage_of

#: A row of evidence for each choice, and the number of the right one. Row 0 stands for none.
Example = tuple[Floats, int]
#: Rare words are hardly ever deleted, so without it the weight against them would grow and grow.
_RIDGE_PENALTY = 0.1
_SMALLEST_STEP = 0.001


def examples(site: Path) -> Iterator[Example]:
    untouched = {}
    for trial in trials(site):
        untouched[trial.job.path] = trial.job
        yield from example(trial.load(), trial.stem)
    for job in untouched.values():
        yield from example(job.load(), "")


def example(page: CheckedPage, deleted: str) -> Iterator[Example]:
    neighbours = sources_of_ideas(page)
    if not neighbours.pages:
        return
    terms, evidence = weigh(page, neighbours, usage_of(page, neighbours))
    stems = [page.text.vocabulary.terms[term] for term in terms.tolist()]
    is_choice = np.array(list(map(str.isalpha, stems)), np.bool_)
    rows = np.array([*evidence, np.ones(len(terms))]).T[is_choice]
    choices = ["", *np.array(stems)[is_choice]]
    answer = choices.index(deleted) if deleted in choices else 0
    yield np.vstack([np.zeros(rows.shape[1]), rows]), answer


def fit(found: list[Example]) -> Floats:
    weights = np.zeros(found[0][0].shape[1])
    while True:
        gradient, hessian = -_RIDGE_PENALTY * weights, _RIDGE_PENALTY * np.eye(len(weights))
        for rows, answer in found:
            scores = rows @ weights
            shares = np.exp(scores - np.logaddexp.reduce(scores))
            mean = shares @ rows
            gradient += rows[answer] - mean
            hessian += (rows.T * shares) @ rows - np.outer(mean, mean)
        step = np.linalg.solve(hessian, gradient)
        # Far from the optimum, a full step overshoots.
        weights += step / max(1, np.abs(step).max())
        if np.abs(step).max() < _SMALLEST_STEP:
            return weights


if __name__ == "__main__":
    fitted = fit([each for site in sys.argv[1:] for each in examples(Path(site))])
    print("WEIGHTS =", tuple(fitted.round(2).tolist()))
