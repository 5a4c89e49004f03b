"""A progress bar on stderr, which appears only on a terminal and only once a run is slow."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from seolint.parallel import Progress, no_progress

if TYPE_CHECKING:
    import rich.progress

_PATIENCE_SECONDS = 1.0


@contextmanager
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    with ExitStack() as stack:
        yield _LateBar(stack)


class _LateBar:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._started = stack, time.monotonic()
        self._bar: rich.progress.Progress | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._bar is None and time.monotonic() - self._started >= _PATIENCE_SECONDS:
            self._bar = self._stack.enter_context(_new_bar(stage, total))
        if (bar := self._bar) is not None:
            bar.update(
                bar.task_ids[0], description=stage, completed=done, total=total, refresh=True
            )

    def __reduce__(self) -> tuple[object, ...]:
        """The copy that a spawned worker gets draws nothing."""
        return partial, (no_progress,)


def _new_bar(stage: str, total: int) -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # Without a thread of its own, which would make forking workers unsafe.
    bar = Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
    )
    bar.add_task(stage, total=total)
    return bar
