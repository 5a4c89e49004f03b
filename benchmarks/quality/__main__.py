"""Noise and recall of `over-repetition` and `padding`, and vocabulary recovery, on real sites.

python -m benchmarks.quality SITE...
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, median

import click

from benchmarks.quality.measuring import PASTED, UNTOUCHED, Measured, Site, Tally
from benchmarks.quality.spoiling import KINDS
from benchmarks.quality.spoiling.victim import TEXTS
from benchmarks.quality.vocabulary import recovery

PARTS = ("rules", "files", "vocabulary")


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--texts", type=click.Choice(list(TEXTS)), default="held-out")
@click.option("--sample", default=40, help="Pages of each site to spoil in each way.")
@click.option("--skip", multiple=True, type=click.Choice(PARTS), help="Leave a part out.")
@click.option("--warnings", is_flag=True, help="List the warnings on untouched pages.")
def main(
    folders: Sequence[Path], texts: str, sample: int, skip: Sequence[str], warnings: bool
) -> None:
    sites = [Site(folder) for folder in folders]
    if "rules" not in skip:
        results = {}
        for number, site in enumerate(sites):
            foreign = sites[number - 1].paragraphs() if sites[1:] else []
            results[site.folder.name] = site.measure(texts, foreign, sample)
        _print_noise(results)
        _print_recall(results)
        if warnings:
            print(*(line for result in results.values() for line in result.warnings), sep="\n")
    if "files" not in skip:
        total = _sum(site.through_files(texts, sample) for site in sites)
        share = _percent(total.warned, total.pages)
        print(f"Through files and the command: {share} of {total.pages} spoiled pages warn.\n")
    if "vocabulary" not in skip:
        recovered = [(folder.name, *recovery(folder)) for folder in folders]
        rows = [(name, trials, _percent(hits, trials)) for name, hits, trials in recovered]
        _print_table(("Site", "Words deleted", "Among the first five suggestions"), rows)


def _print_noise(results: dict[str, Measured]) -> None:
    def row(name: str, tally: Tally, seconds: Sequence[float]) -> tuple[object, ...]:
        shares = (_percent(n, tally.pages) for n in (tally.warned, tally.noted, tally.dense))
        return name, tally.pages, *shares, *(f"{1000 * f(seconds):.2f}" for f in (median, fmean))

    rows = [row(name, each.tally(UNTOUCHED), each.seconds) for name, each in results.items()]
    seconds = [second for each in results.values() for second in each.seconds]
    rows.append(row("All", _sum(each.tally(UNTOUCHED) for each in results.values()), seconds))
    header = ("Site", "Pages", "Warning", "Any finding", "3% rule", "Median ms", "Mean ms")
    _print_table(header, rows)


def _print_recall(results: dict[str, Measured]) -> None:
    rows = []
    for name in (*(kind.name for kind in KINDS), PASTED):
        tallies = {site: each.tally(name) for site, each in results.items()}
        total = _sum(tallies.values())
        if total.pages:
            shares = (_percent(n, total.pages) for n in (total.warned, total.noted, total.dense))
            note_counts = any(kind.note_counts for kind in KINDS if kind.name == name)
            worst, site = min(
                ((tally.noted if note_counts else tally.warned) / tally.pages, site)
                for site, tally in tallies.items()
                if tally.pages
            )
            rows.append((name, total.pages, *shares, f"{worst:.0%} {site}"))
    _print_table(("Spoiled by", "Pages", "Warning", "Any finding", "3% rule", "Worst site"), rows)


def _sum(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*(vars(tally).values() for tally in tallies), strict=True)))


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def _print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---", *["--:"] * (len(header) - 1)], *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print()


if __name__ == "__main__":
    main()
