"""Main-content extraction on lone pages, scored as WCXB's own `evaluate.py` scores it.

    git clone https://github.com/Murrough-Foley/web-content-extraction-benchmark wcxb
    python -m benchmarks.extraction wcxb/dev

The score is the F1 of a page's words, averaged over pages. A fixed third of the domains is held
out: nothing is fitted or tuned on it. The reference has no alt texts and no `<title>`, so those
are left out. A few pages have an empty reference, and they cannot lose text.
"""

import gzip
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from urllib.parse import urlsplit
from zlib import crc32

import click

from seolint.page import ParseOptions
from seolint.parse.html import parse_html

_GOOD_RECALL = 0.9


class Sample(NamedTuple):
    #: Saved as UTF-8, whatever it declares.
    html: bytes
    reference: str
    kind: str
    domain: str

    @property
    def is_held_out(self) -> bool:
        return crc32(self.domain.encode()) % 3 == 0


class Result(NamedTuple):
    precision: float
    recall: float
    f1: float
    is_empty: bool
    is_doubtful: bool


def samples(folder: Path) -> Iterator[Sample]:
    for file in sorted((folder / "ground-truth").glob("*.json")):
        record = json.loads(file.read_bytes())
        yield Sample(
            gzip.decompress((folder / "html" / f"{file.stem}.html.gz").read_bytes()),
            record["ground_truth"].get("main_content") or "",
            record["_internal"]["page_type"]["primary"].replace("category", "collection"),
            _domain(urlsplit(record.get("url") or "").hostname or file.stem),
        )


def _domain(host: str) -> str:
    labels = 3 if re.search(r"\.(co|com|org|ac|gov)\.\w\w$", host) else 2
    return ".".join(host.removeprefix("www.").split(".")[-labels:])


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def word_scores(text: str, reference: str) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    found, wanted = Counter(words(text)), Counter(words(reference))
    if not found and not wanted:
        return 1, 1, 1
    if not (shared := (found & wanted).total()):
        return 0, 0, 0
    sizes = found.total(), wanted.total()
    return shared / sizes[0], shared / sizes[1], 2 * shared / sum(sizes)


def measure(sample: Sample) -> Result:
    page = parse_html(sample.html, "page.html", ParseOptions(), "utf-8")
    shown = (b for b in page.blocks if b.scope != "alt" and (b.scope != "title" or b.level))
    scores = word_scores("\n".join(block.text for block in shown), sample.reference)
    return Result(*scores, not sample.reference, bool(page.doubt))


def report(name: str, results: list[Result]) -> None:
    scores = (mean(result[column] for result in results) for column in range(3))
    halved = [r.is_doubtful for r in results if r.recall < 0.5 and not r.is_empty]
    good = [r.is_doubtful for r in results if r.recall >= _GOOD_RECALL]
    click.echo(
        f"{name:<15}{len(results):>6}{''.join(f'{score:>10.3f}' for score in scores)}"
        f"{len(halved):>11}{sum(halved):>9}{len(good):>6}{sum(good):>9}"
    )


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tuning", is_flag=True, help="Score the pages that the model was fitted on.")
def main(folder: Path, tuning: bool) -> None:
    results = [(s.kind, measure(s)) for s in samples(folder) if s.is_held_out != tuning]
    click.echo(f"{'':15} pages precision    recall        F1  lose half  flagged  good  flagged")
    for kind in sorted({kind for kind, _ in results}):
        report(kind, [result for each, result in results if each == kind])
    report("all", [result for _, result in results])


if __name__ == "__main__":
    main()
