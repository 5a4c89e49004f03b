"""Spread work over the cores, when there is enough of it to pay for the workers."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

#: Called with a stage's name, the items done and the items in all.
Progress = Callable[[str, int, int], None]
_MAX_WORKERS = 8
_FEWEST_IN_BATCH = 2
_has_workers = ContextVar("has_workers", default=True)
_is_program = False


def no_progress(stage: str, done: int, total: int) -> None:
    pass


@contextmanager
def workers_allowed(is_allowed: bool) -> Iterator[None]:
    """A program that has threads must do without workers, since forking it can deadlock."""
    token = _has_workers.set(is_allowed and _has_workers.get())
    try:
        yield
    finally:
        _has_workers.reset(token)


def run_as_program() -> None:
    """Say that the main module is seolint's own, which a spawned worker can safely import."""
    global _is_program
    _is_program = True


def start_method() -> str | None:
    """How workers are started, or None if they cannot be.

    Only Linux makes fork safe. A spawned worker imports the main module again, which would run
    someone else's script twice, so a script gets those only by setting the start method itself.
    """
    if multiprocessing := sys.modules.get("multiprocessing"):
        if multiprocessing.current_process().daemon:
            return None
        if multiprocessing.get_start_method(allow_none=True) == "spawn":
            return "spawn"
    if sys.platform == "linux":
        return "fork"
    return "spawn" if _is_program else None


def worker_count() -> int:
    """The processes that share the work, this one included."""
    if not start_method():
        return 1
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MAX_WORKERS)


def batches(count: int, most: int) -> list[range]:
    """Split `range(count)` into runs of up to `most`. They shrink, so workers finish together."""
    runs, start, shares = [], 0, 4 * worker_count()
    while start < count:
        size = min(most, max((count - start) // shares, count // (16 * shares), _FEWEST_IN_BATCH))
        runs.append(range(start, min(start + size, count)))
        start += size
    return runs


def parallel_map(function: Callable[[T], R], items: Sequence[T], worth_it: bool) -> Iterator[R]:
    """Like `map`. The results must pickle, and changes that `function` makes may be lost."""
    if not (worth_it and len(items) > 1 and _has_workers.get() and worker_count() > 1):
        return map(function, items)
    from seolint.parallel.pool import share_out

    def task(number: int) -> R:
        with workers_allowed(False):
            return function(items[number])

    return share_out(task, len(items), worker_count() - 1, is_forked=start_method() == "fork")
