"""Run numbered tasks in worker processes, and in this one while it waits for them."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

R = TypeVar("R")
Task = Callable[[int], Any]
Submit = Callable[[int], Future[Any]]

#: A thread of this process reads the workers' results, and waits this long for each turn. At
#: Python's usual 5 ms, a worker would stand idle with its pipe full.
_SWITCH_SECONDS = 0.0002
_inherited: list[Task] = []


def share_out(task: Callable[[int], R], count: int, workers: int, is_forked: bool) -> Iterator[R]:
    """The results of `task` for each number below `count`, in order."""
    with _forked(task, min(workers, count)) if is_forked else _spawned(task, workers) as submit:
        if submit is None:
            yield from map(task, range(count))
            return
        futures = {number: submit(number) for number in range(count)}
        untaken = iter(range(count))
        usual_switch = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_SECONDS)
        try:
            for number in range(count):
                while not futures[number].done() and (own := next(untaken, None)) is not None:
                    if own >= number and futures[own].cancel():
                        futures[own] = Future()
                        futures[own].set_result(task(own))
                yield futures.pop(number).result()
        finally:
            sys.setswitchinterval(usual_switch)
            for future in futures.values():
                future.cancel()


@contextmanager
def _forked(task: Task, workers: int) -> Iterator[Submit]:
    """A forked worker inherits the task with all that it refers to, at no cost."""
    _inherited.append(task)
    pool = _new_pool(workers, "fork")
    try:
        yield lambda number: pool.submit(_run_inherited, number)
    finally:
        pool.shutdown(cancel_futures=True)
        _inherited.pop()


def _run_inherited(number: int) -> Any:
    return _inherited[-1](number)


@contextmanager
def _spawned(task: Task, workers: int) -> Iterator[Submit | None]:
    """None for a task that cannot be copied, such as one that holds a connection."""
    from seolint.parallel.shipping import run_shipped, shipped

    pool = _lasting_pool(workers)
    with shipped(task) as file:
        yield (lambda number: pool.submit(run_shipped, file, number)) if file else None


@cache
def _lasting_pool(workers: int) -> ProcessPoolExecutor:
    """Spawned workers are slow to start, so they serve every stage of a run."""
    pool = _new_pool(workers, "spawn")
    # Each of these starts a worker, which then boots while the first task is being copied.
    for _ in range(workers):
        pool.submit(int)
    atexit.register(pool.shutdown, cancel_futures=True)
    return pool


def _new_pool(workers: int, method: str) -> ProcessPoolExecutor:
    context = multiprocessing.get_context(method)
    return ProcessPoolExecutor(workers, context, _start_worker, gc.get_threshold())


def _start_worker(*gc_thresholds: int) -> None:
    # Ctrl-C is the parent's to report.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_thresholds)
    # The parent waits for its workers to end, and Python's teardown frees each object in turn.
    atexit.register(os._exit, 0)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed parent cannot stop its workers, which would hold its caller's pipes open."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
