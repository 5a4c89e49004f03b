"""A small neural network that gives each box of a page its log odds of being content.

`benchmarks/fit_content.py` fits it. That script runs `log_odds` on PyTorch tensors, so the function
uses only what those have in common with numpy arrays.
"""

from collections.abc import Mapping
from typing import Any

ROUNDS = 2
NEIGHBOURS = ("parent", "before", "after", "heading", "root")


def log_odds(weights: Mapping[str, Any], numbers: Any, meaning: Any, sizes: Any, shape: Any) -> Any:
    """`meaning` is the sum of the vectors of each box's names and opening words."""
    state = (numbers @ weights["numbers"] + meaning + weights["bias"]).clip(min=0)
    mass = (sizes**0.5)[:, None]
    mass_inside = _inside(mass, shape) + 1
    for turn in range(ROUNDS):
        # Each box hears from what it holds, from what holds it and from its neighbours.
        held = _inside(state * mass, shape) / mass_inside
        state = state + (held @ weights[f"held{turn}"] + state @ weights[f"own{turn}"]).clip(min=0)
        handed_down = around((state @ weights[f"down{turn}"]).clip(min=0), shape)
        heard = handed_down @ weights[f"around{turn}"] + state @ weights[f"self{turn}"]
        for other in NEIGHBOURS:
            heard = heard + (state @ weights[f"{other}{turn}"])[getattr(shape, other)]
        state = state + (heard + weights[f"bias{turn}"]).clip(min=0)
    return state @ weights["verdict"]


def _inside(values: Any, shape: Any) -> Any:
    """For each box, the sum over itself and the boxes inside it."""
    running = values.cumsum(0)
    return running[shape.end - 1] - running + values


def around(values: Any, shape: Any) -> Any:
    """For each box, the sum over itself and the boxes that hold it."""
    in_closing_order = values[shape.closing]
    return values.cumsum(0) - (in_closing_order.cumsum(0) - in_closing_order)[shape.closed]
