"""Copy a task, with all that it refers to, to workers that were spawned and inherit nothing."""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(lru_cache(print))


@contextmanager
def shipped(task: Callable[[int], Any]) -> Iterator[Path | None]:
    """A private file that holds the task, or None if something in it cannot be pickled."""
    # A worker cannot import a module that was made in memory, as a `--plugin` file's is.
    for name, module in list(sys.modules.items()):
        if getattr(module, "__spec__", True) is None and module.__name__ == name:
            cloudpickle.register_pickle_by_value(module)
    with tempfile.TemporaryDirectory(prefix="seolint-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "task")
        try:
            with file.open("wb") as stream:
                _Pickler(stream, pickle.HIGHEST_PROTOCOL).dump((os.getcwd(), task))
        except Exception:  # An object may refuse with any error, and the work can still be done.
            is_written = False
        else:
            is_written = True
        yield file if is_written else None


def run_shipped(file: Path, number: int) -> Any:
    return _task_in(file)(number)


@lru_cache(maxsize=1)
def _task_in(file: Path) -> Any:
    with file.open("rb") as stream:
        folder, task = pickle.load(stream)
    os.chdir(folder)
    return task


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # cloudpickle would make plain bytes of a view of numbers.
        if isinstance(value, memoryview):
            return _view, (value.tobytes(), value.format)
        # Only a cached function at a module's top level can be found again by its name.
        if isinstance(value, _CACHED_FUNCTION) and not _is_importable(value):
            return _cached, (value.__wrapped__, value.cache_parameters()["maxsize"])
        return super().reducer_override(value)


def _is_importable(function: Any) -> bool:
    module, name = sys.modules.get(function.__module__), getattr(function, "__qualname__", "")
    return bool(module and module.__spec__) and getattr(module, name, None) is function


def _view(data: bytes, format: Any) -> Any:
    return memoryview(data).cast(format)


def _cached(function: Callable[..., Any], size: int | None) -> Callable[..., Any]:
    return lru_cache(size)(function)
