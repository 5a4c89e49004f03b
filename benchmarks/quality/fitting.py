"""The logistic regression that fits the weights of stuffing and of filler."""

import numpy as np

from seolint.bm25 import Floats
from seolint.corpus.arrays import Bools

_SMALLEST_STEP, _LARGEST_STEP = 0.001, 3


def logistic_fit(rows: Floats, is_fault: Bools, false_alarm_cost: float, ridge: Floats) -> Floats:
    """A weight for each column, by Newton's method. `ridge` holds each column's penalty."""
    costs, weights = np.where(is_fault, 1, false_alarm_cost), np.zeros(rows.shape[1])
    while True:
        chances = 1 / (1 + np.exp(-(rows @ weights).clip(-30, 30)))
        gradient = rows.T @ (costs * (is_fault - chances)) - ridge * weights
        curvature = (rows.T * costs * chances * (1 - chances)) @ rows + np.diag(ridge)
        step = np.linalg.solve(curvature, gradient)
        # Far from the optimum, a full step overshoots.
        weights += step / max(1, np.abs(step).max() / _LARGEST_STEP)
        if np.abs(step).max() < _SMALLEST_STEP:
            return weights
