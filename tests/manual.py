"""Read the manual's pages, and run the commands that they show."""

import re
import shlex
import subprocess
import sys

from markdown_it import MarkdownIt

from tests.helpers import ROOT, seolint

PROGRAMS = {
    "git": ["git"],
    "mkdocs": [sys.executable, "-m", "mkdocs"],
    "pre-commit": [sys.executable, "-m", "pre_commit"],
}


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def section(name, heading):
    return text_of(name).split(f"\n## {heading}\n")[1].partition("\n## ")[0]


def fences(text, language):
    return [token.content for token in MarkdownIt().parse(text) if token.info == language]


def unseen_lines(sample, output):
    """The lines of a sample that the output lacks. A line of dots stands for any text."""
    return [line for line in sample.splitlines() if line not in (*output.splitlines(), "...")]


def follow(text, folder, exits=None):
    """Run the commands in the text's `sh` and `console` fences, and give their outputs.

    Each command must print the lines that are shown under it, and must exit with 0 or with its
    place in `exits`.
    """
    steps = list(_steps(text))
    outputs = []
    for (line, sample), expected in zip(steps, exits or [0] * len(steps), strict=True):
        result = _run(line, folder)
        outputs.append(result.stdout + result.stderr)
        assert result.returncode == expected, f"{line}\n{outputs[-1]}"
        assert unseen_lines(sample, outputs[-1]) == [], f"{line}\n{outputs[-1]}"
    return outputs


def _steps(text):
    for token in MarkdownIt().parse(text):
        if token.info == "sh":
            yield from ((line, "") for line in token.content.splitlines())
        elif token.info == "console":
            yield from re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", token.content, re.MULTILINE)


def _run(line, folder):
    line, _, redirected_to = line.partition(" > ")
    program, *arguments = shlex.split(line)
    if program == "seolint":
        result = seolint(*arguments, cwd=folder)
    else:
        command = [*PROGRAMS[program], *arguments]
        result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    if redirected_to:
        (folder / redirected_to).write_text(result.stdout, encoding="utf-8")
    return result
