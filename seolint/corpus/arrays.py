"""Small tools for ragged arrays, which are stored flat with an array of bounds."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[Any]
Bools = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """0 and the running totals, so that item `i` lies in `bounds[i]:bounds[i + 1]`."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=bounds[1:])
    return bounds


def sizes_of(bounds: Ints) -> Ints:
    """The inverse of `bounds_of`, in a fifth of the time that `np.diff` takes on a short array."""
    sizes: Ints = bounds[1:] - bounds[:-1]
    return sizes


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every position in the ranges, and for each the number of the range it came from."""
    sizes = ends - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owners)) + (ends - sizes.cumsum()).repeat(sizes), owners


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values of a sorted array, and the bounds of each one's run."""
    edges = np.ones(len(ordered) + 1, np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=edges[1:-1])
    bounds = edges.nonzero()[0]
    return ordered[bounds[:-1]], bounds


def tally(values: Ints) -> tuple[Ints, Ints]:
    """Distinct values and their counts, as `np.unique` gives but with far less overhead."""
    distinct, bounds = runs(np.sort(values))
    return distinct, sizes_of(bounds)


def place_in(ordered: Sequence[str], text: str) -> int | None:
    """A binary search, which spares the hook a dictionary of every page."""
    place = bisect_left(ordered, text)
    return place if place < len(ordered) and ordered[place] == text else None


def pack_strings(strings: Iterable[str]) -> Ints:
    """Strings must not hold NUL, which neither paths nor page text can."""
    return np.frombuffer("\0".join([*strings, ""]).encode("utf-8", "surrogatepass"), np.uint8)


def unpack_strings(packed: Ints) -> list[str]:
    return str(packed.data, "utf-8", "surrogatepass").split("\0")[:-1]


def nested(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def within(prefix: str, arrays: Arrays) -> Arrays:
    """The inverse of `nested`."""
    start = f"{prefix}/"
    return {name[len(start) :]: array for name, array in arrays.items() if name.startswith(start)}
