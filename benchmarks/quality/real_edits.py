"""How many of the duplicates that maintainers really deleted get a `padding` finding.

    python -m benchmarks.quality.real_edits LIST CLONES

LIST has the tab-separated columns `repository`, `commit` and `path`, and CLONES holds each
repository as `owner/name`. A page is checked alone, before its commit and after it. The removal is
found if the commit takes away a finding, or most of one.

The commits in edits/ were found by words such as "duplicate" in their subjects, and confirmed by
their diffs. The rule was developed on tuning.tsv, and its figures are reported on held-out.tsv.
"""

import csv
import subprocess
from collections import Counter
from pathlib import Path

import click

from seolint.lint.diagnostic import Diagnostic
from seolint.testing import run_rule


def repeats(clone: Path, revision: str, path: str) -> list[Diagnostic]:
    shown = subprocess.run(["git", "-C", clone, "show", f"{revision}:{path}"], capture_output=True)
    if shown.returncode:
        raise click.ClickException(f"{clone}: {shown.stderr.decode(errors='replace').strip()}")
    findings = run_rule("padding", shown.stdout.decode(errors="replace"), name=Path(path).name)
    return [each for each in findings if each.data["kind"] == "repeat"]


def outcome(before: list[Diagnostic], after: list[Diagnostic]) -> str:
    """The severity of the findings that the edit cleared, or "missed"."""
    for severities in (("warning",), ("warning", "note")):
        old, new = ([f.size for f in each if f.severity in severities] for each in (before, after))
        if old and sum(old) - sum(new) >= min(old) / 2:
            return severities[-1]
    return "missed"


@click.command()
@click.argument("edits", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(edits: Path, clones: Path) -> None:
    counts = Counter[str]()
    for row in csv.DictReader(edits.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        clone, commit, path = clones / row["repository"], row["commit"], row["path"]
        result = outcome(repeats(clone, f"{commit}^", path), repeats(clone, commit, path))
        counts[result] += 1
        print(result, row["repository"], commit[:9], path, sep="\t")
    found = counts["warning"] + counts["note"]
    print(f"Found {found} of {counts.total()} removals, {counts['warning']} with a warning.")


if __name__ == "__main__":
    main()
