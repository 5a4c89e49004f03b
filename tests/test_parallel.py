import os
import random
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.helpers import seolint, write
from tests.sites import random_page, random_query, random_text

SLEEPER = """
import multiprocessing, os, sys, time
from seolint import parallel

def work(_):
    os.write(1, b"started\\n")
    time.sleep(600)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    parallel.worker_count = lambda: 3
    list(parallel.parallel_map(work, range(9), True))
"""
# The command, as on macOS and Windows. It notes whether each stage could be sent to the workers.
SPAWNING = """
import multiprocessing
from contextlib import contextmanager
from seolint import parallel
from seolint.parallel import shipping

@contextmanager
def noted(task, shipped=shipping.shipped):
    with shipped(task) as file, open("stages", "a") as stages:
        print("sent" if file else "kept", file=stages)
        yield file

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    parallel.worker_count = lambda: 2
    # Small sites are not worth workers, but are quick to test with.
    real_map = parallel.parallel_map
    parallel.parallel_map = lambda function, items, worth_it: real_map(function, items, True)
    shipping.shipped = noted
    from seolint.cli import main
    main()
"""
PLUGIN = """
import os, threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from seolint.rules import Finding, rule

LOCK = threading.Lock()

@dataclass
class Options:
    word: str = "quorum"

@cache
def shouted(word):
    return word.upper()

@rule("says-it", Options)
def says_it(page, options):
    {first_line}
    Path("processes", str(os.getpid())).touch()
    if len(page.text.find(page.text.terms_of(options.word))) > 3:
        yield Finding("warning", shouted(options.word))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")
@pytest.mark.parametrize(("name", "method"), [("SIGTERM", "fork"), ("SIGKILL", "spawn")])
def test_workers_end_with_their_parent(tmp_path, name, method):
    command = [sys.executable, write(tmp_path, {"sleeper.py": SLEEPER}) / "sleeper.py", method]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **pipes, start_new_session=True) as parent:
        try:
            assert [parent.stdout.readline() for _ in range(3)] == [b"started\n"] * 3
            parent.send_signal(getattr(signal, name))
            # The pipe ends only when no worker holds it.
            assert parent.communicate(timeout=60) == (b"", None)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(parent.pid, signal.SIGKILL)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """With a theme to learn."""
    seeded, menu = random.Random(1), "<p>Brought to you by the queue people, since long ago.</p>"
    pages = {f"docs/{n}.md": random_page(seeded) for n in range(12)}
    pages |= {f"docs/{n}.html": f"{menu}<p>{random_text(seeded)}" for n in range(12, 24)}
    monkeypatch.chdir(write(tmp_path, {**pages, "spawning.py": SPAWNING}))
    Path("processes").mkdir()


def spawned(*arguments):
    command = [sys.executable, "spawning.py", *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    stages = Path("stages").read_text().split()
    Path("stages").unlink()
    return result, stages


def test_spawned_workers_give_the_same_output_cold_and_warm_with_a_plugin(site):
    write(".", {"plugin.py": PLUGIN.format(first_line="")})
    arguments = ("check", "docs", "--format", "json", "--plugin", "plugin.py")
    cold, stages = spawned(*arguments)
    assert stages == ["sent"] * 3
    assert len(os.listdir("processes")) > 1
    warm, stages = spawned(*arguments)
    assert stages == ["sent"]
    usual = seolint(*arguments, "--no-cache")
    assert "QUORUM" in usual.stdout
    assert (cold.stdout, cold.stderr) == (warm.stdout, warm.stderr) == (usual.stdout, usual.stderr)


def test_a_plugin_that_cannot_be_copied_runs_in_one_process(site):
    write(".", {"plugin.py": PLUGIN.format(first_line="LOCK.locked()")})
    result, stages = spawned("check", "docs", "--plugin", "plugin.py", "--select", "says-it")
    assert stages == ["sent", "sent", "kept"]
    assert "QUORUM" in result.stdout
    assert len(os.listdir("processes")) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ("baseline", "docs", "-o", "baseline.json", "--profile", "elasticsearch"),
        ("report", "docs", "-o", "report.html"),
        ("gaps", "queries.csv", "docs"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_other_commands_use_spawned_workers(site, arguments):
    seeded = random.Random(2)
    queries = [f"{random_query(seeded)} {number}" for number in range(20)]
    write(".", {"queries.csv": "\n".join(["query", *queries])})
    result, stages = spawned(*arguments)
    assert result.returncode == 0, result.stderr
    assert set(stages) == {"sent"}
    assert len(stages) >= 3


def test_a_script_is_not_run_again_where_workers_must_be_spawned(monkeypatch):
    from seolint import parallel

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(parallel, "_is_program", False)
    assert parallel.start_method() is None
    parallel.run_as_program()
    assert parallel.start_method() == "spawn"
