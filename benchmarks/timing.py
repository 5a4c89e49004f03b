"""Time whole commands, as users run them."""

import os
import socket
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

SEOLINT = str(Path(sysconfig.get_path("scripts"), "seolint"))


class Run(NamedTuple):
    seconds: float
    #: Of the largest single process. It is never below this process's own, which a child inherits.
    peak_megabytes: float


class Command(NamedTuple):
    arguments: Sequence[str | Path]
    folder: Path | None = None
    #: Called before each run, outside the timing.
    prepare: Callable[[], object] | None = None

    def run(self) -> Run:
        if self.prepare:
            self.prepare()
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            child = subprocess.Popen(self.arguments, cwd=self.folder, stdout=output, stderr=output)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
            child.returncode = os.waitstatus_to_exitcode(status)
            if child.returncode not in (0, 1):
                output.seek(0)
                sys.exit(f"{self.arguments} failed:\n{output.read()[-2000:].decode()}")
        return Run(seconds, usage.ru_maxrss / 1024)


def side_by_side(commands: Sequence[Command], rounds: int) -> list[Run]:
    """Each command's median time and highest memory, taking turns after one untimed round."""
    runs = [[command.run() for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Run(statistics.median(run.seconds for run in own), max(run.peak_megabytes for run in own))
        for own in zip(*runs, strict=True)
    ]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """With a private cache, and bytecode cached as it is in any installation."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEOLINT_CACHE_DIR"] = os.path.join(folder, "cache")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        yield Path(folder)


def pages_of(site: Path) -> list[Path]:
    """Smallest first."""
    pages = (path for path in site.rglob("*") if path.suffix in (".md", ".mdx", ".html"))
    return sorted(pages, key=lambda path: (path.stat().st_size, path))


def hook_on_edited_page(site: Path) -> Command:
    """The hook on the site's median page, which gains a sentence before each run."""
    pages = pages_of(site)
    page = pages[len(pages) // 2]

    def edit() -> None:
        with page.open("a", encoding="utf-8") as stream:
            stream.write(f"\nRevised at {time.time_ns()}.\n")

    return Command([SEOLINT, "check", "--hook", page.relative_to(site)], site, edit)


@contextmanager
def served(site: Path) -> Iterator[str]:
    """The site's address on a server in another process, which stands in for a remote one."""
    root = min(site.rglob("index.html"), key=lambda path: len(path.parts)).parent
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(serve, cwd=root, stdout=quiet, stderr=quiet) as server:
        try:
            time.sleep(1)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()
