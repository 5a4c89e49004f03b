"""seolint against its peers, as wall-time ratios: `python -m benchmarks.speed --help`."""

import random
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

import click

from benchmarks.timing import (
    SEOLINT,
    Command,
    hook_on_edited_page,
    pages_of,
    scratch_folder,
    served,
    side_by_side,
)

_SITE = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
_IMPORTS = Command([sys.executable, "-c", "import click, numpy, markdown_it, bs4"])
_SPAWNING = """\
import multiprocessing
from seolint.cli import main
multiprocessing.set_start_method("spawn")
main()
"""
_SHORT_PARAGRAPHS = {
    "md": "{words}.\n\n![Figure {number}]({number}.png)\n\n",
    "html": '<p>{words}.</p><img src="{number}.png" alt="Figure {number}">\n',
}
Pair = tuple[str, Command, Command]


@click.command()
@click.option("--markdown", type=_SITE, multiple=True, help="A Markdown site, to time beside Vale.")
@click.option("--html", type=_SITE, multiple=True, help="A built site, to time beside Pagefind.")
@click.option("--hook", type=_SITE, multiple=True, help="A site on which to time the hook.")
@click.option("--spawn", type=_SITE, multiple=True, help="A site to check as macOS and Windows do.")
@click.option("--crawl", type=_SITE, multiple=True, help="A built site to crawl on loopback.")
@click.option("--large", type=_SITE, help="A site of tens of thousands of pages.")
@click.option("--huge-pages", is_flag=True, help="Time made-up pages of 10 MB beside 1 MB.")
@click.option("--vale-config", type=_FILE, help="A vale.ini. Vale and Pagefind come from PATH.")
@click.option("--rounds", default=5, show_default=True)
def main(
    markdown: Sequence[Path],
    html: Sequence[Path],
    hook: Sequence[Path],
    spawn: Sequence[Path],
    crawl: Sequence[Path],
    large: Path | None,
    huge_pages: bool,
    vale_config: Path | None,
    rounds: int,
) -> None:
    """Print a table for each kind of site that is given. Most options can be repeated."""
    if markdown and not vale_config:
        raise click.UsageError("--markdown needs --vale-config")
    with scratch_folder() as scratch:
        vale = ["vale", "--config", vale_config, "--no-exit", "."]
        _table("Vale", [(_name(s), _cold(s), Command(vale, s)) for s in markdown], rounds)
        pagefind = [*_pagefind(), "--site", ".", "--output-path", scratch / "index"]
        _table("Pagefind", [(_name(s), _cold(s), Command(pagefind, s)) for s in html], rounds)
        copies = [shutil.copytree(site, scratch / "hook" / site.name) for site in hook]
        hooks = [(_name(site), hook_on_edited_page(site), _IMPORTS) for site in copies]
        _table("Four imports", hooks, 4 * rounds)
        spawning = [sys.executable, "-c", _SPAWNING, "check", "--no-cache", "."]
        _table("With fork", [(_name(s), Command(spawning, s), _cold(s)) for s in spawn], rounds)
        for site in crawl:
            with served(site) as url:
                web, folder = (_crawl(source, scratch / "saved") for source in (url, site))
                _table("Crawling the folder", [(_name(site), web, folder)], rounds)
        if large:
            tenth = _cold(_tenth_of(large, scratch / "tenth"))
            _table("A tenth of it", [(_name(large), _cold(large), tenth)], rounds=1)
        if huge_pages:
            pages = [
                (f"10 MB of {suffix}", *(_cold(_huge(suffix, mb, scratch)) for mb in (10, 1)))
                for suffix in _SHORT_PARAGRAPHS
            ]
            _table("1 MB", pages, rounds=1)


def _table(peer: str, pairs: Iterable[Pair], rounds: int) -> None:
    ratios = []
    for name, ours, theirs in pairs:
        if not ratios:
            print(f"\n| Site | seolint | Memory | {peer} | Ratio |\n|---|--:|--:|--:|--:|")
        own, other = side_by_side([ours, theirs], rounds)
        ratios.append(own.seconds / other.seconds)
        times = f"{own.seconds:.2f} s | {own.peak_megabytes:.0f} MB | {other.seconds:.2f} s"
        print(f"| {name} | {times} | {ratios[-1]:.2f} |", flush=True)
    if ratios[1:]:
        print(f"| Geometric mean | | | | {geometric_mean(ratios):.2f} |")


def _name(site: Path) -> str:
    return f"{site.name}, {len(pages_of(site)):,} files"


def _cold(site: Path) -> Command:
    return Command([SEOLINT, "check", "--no-cache", "."], site)


def _crawl(source: str | Path, output: Path) -> Command:
    return Command([SEOLINT, "crawl", source, "-o", output], None, lambda: output.unlink(True))


def _pagefind() -> list[str]:
    """Its PyPI package installs a module and no command."""
    return ["pagefind"] if shutil.which("pagefind") else [sys.executable, "-m", "pagefind"]


def _tenth_of(site: Path, copy: Path) -> Path:
    shutil.copytree(site, copy)
    for number, page in enumerate(sorted(pages_of(copy))):
        if number % 10:
            page.unlink()
    return copy


def _huge(suffix: str, megabytes: int, scratch: Path) -> Path:
    """A folder with one page of four-word paragraphs and images."""
    words = (Path(__file__).parents[1] / "LICENSE").read_text(encoding="utf-8").lower().split()
    folder, seeded, number = scratch / f"{suffix}{megabytes}", random.Random(1), 0
    folder.mkdir()
    with (folder / f"page.{suffix}").open("w", encoding="utf-8") as page:
        while page.tell() < megabytes * 10**6:
            paragraph, number = " ".join(seeded.choices(words, k=4)), number + 1
            page.write(_SHORT_PARAGRAPHS[suffix].format(words=paragraph, number=number))
    return folder


if __name__ == "__main__":
    main()
