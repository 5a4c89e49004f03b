"""What each command costs on a site: `python -m benchmarks.commands --help`."""

import csv
import shutil
import subprocess
from pathlib import Path

import click

from benchmarks.timing import (
    SEOLINT,
    Command,
    hook_on_edited_page,
    pages_of,
    scratch_folder,
    side_by_side,
)
from seolint import api

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


def commands(site: Path, query: str, scratch: Path) -> dict[str, Command]:
    pages = pages_of(site)
    page, saved, queries = pages[len(pages) // 2], scratch / "saved", scratch / "queries.csv"
    _write_title_queries(site, queries)
    git = ["git", "-C", site, "-c", "user.name=benchmark", "-c", "user.email=b@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True)
    edit = hook_on_edited_page(site)

    def seolint(*arguments: str | Path) -> Command:
        return Command([SEOLINT, *arguments], site)

    return {
        "check --no-cache": seolint("check", "--no-cache"),
        "check": seolint("check"),
        "check --format json": seolint("check", "--format", "json"),
        "check PAGE": seolint("check", page),
        "check --hook PAGE": edit,
        "check --diff HEAD": seolint("check", "--diff", "HEAD")._replace(prepare=edit.prepare),
        "baseline": seolint("baseline", ".", "-o", scratch / "baseline"),
        "check --baseline": seolint("check", "--baseline", scratch / "baseline"),
        "crawl": seolint("crawl", ".", "-o", saved),
        "check PAGE --corpus FILE": seolint("check", page, "--corpus", saved),
        "explain": seolint("explain", page),
        "search": seolint("search", query),
        "extract": seolint("extract", "."),
        "stats": seolint("stats"),
        "report": seolint("report", ".", "-o", scratch / "report.html"),
        "gaps": seolint("gaps", queries, "."),
        "brief": seolint("brief", query, "--corpus", saved),
        "eval": seolint("eval", queries, "--corpus", "."),
        "tune": seolint("tune", queries, "--corpus", "."),
        "rule": seolint("rule"),
    }


def site_search_commands(site: Path, query: str, built: Path) -> dict[str, Command]:
    """They run on the site itself, since a build is matched to the sources beside it."""
    return {
        f"{name} --site-search": Command([SEOLINT, name, subject, "--site-search", built], site)
        for name, subject in (("search", query), ("check", "."))
    }


def _write_title_queries(site: Path, file: Path) -> None:
    titled = [page for page in api.extract(site).pages if page.title]
    rows = [(page.title, Path(page.path).resolve()) for page in titled[:: len(titled) // 100 + 1]]
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("query", "page"), *rows])


@click.command()
@click.argument("source", type=_FOLDER)
@click.argument("query")
@click.option("--built", type=_FOLDER, help="The built site, to time its own search too.")
def main(source: Path, query: str, built: Path | None) -> None:
    """Time each command on a copy of SOURCE. Three or more of its pages must be about QUERY."""
    print(f"| {source.name} | Time |\n|---|--:|")
    with scratch_folder() as scratch:
        site = shutil.copytree(source, scratch / "site")
        searches = site_search_commands(source, query, built) if built else {}
        for name, command in (commands(site, query, scratch) | searches).items():
            (run,) = side_by_side([command], rounds=3)
            print(f"| `{name}` | {run.seconds:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
