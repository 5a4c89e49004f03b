"""Run the real command on files that a test lays out."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.command import CAN_FORK, run_forked

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "coffee"


def write(folder, files):
    for name, content in files.items():
        file = Path(folder, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def copy_example(folder):
    return Path(shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True))


def seolint(*arguments, cwd=None, env=None):
    words = list(map(str, arguments))
    # Python reads some variables only as it starts.
    if CAN_FORK and env is None and "PYTHONPATH" not in os.environ:
        result = run_forked(words, cwd)
    else:
        command = [sys.executable, "-m", "seolint", *words]
        result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert "Traceback" not in result.stderr
    assert "error: unexpected" not in result.stderr
    return result


def seolint_json(*arguments, cwd=None, env=None):
    result = seolint(*arguments, "--format", "json", cwd=cwd, env=env)
    assert result.stdout, result.stderr
    return json.loads(result.stdout)


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
