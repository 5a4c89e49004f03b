"""How often a telling word is among a page's ideas once it is deleted from the page.

    python -m benchmarks.quality.vocabulary SITE...

A page's telling words are its three best by tf-idf among those that five pages or more use, code
included. They are found with a tokeniser of this file's own. Each in turn is deleted from the
source in all its forms, and is recovered if it is among the first five suggestions.

Up to 200 pages in a site's main language are sampled with a fixed seed. Short pages, very small
sites and Chinese sites do less well than others.
"""

import math
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.tables import percent
from seolint.analysis.spelling import stems
from seolint.analysis.stop_words import stop_mask
from seolint.errors import SeolintError
from seolint.lint.jobs import Job
from seolint.lint.workspace import Workspace
from seolint.page import Page
from seolint.parse import parse
from seolint.rules import CheckedPage
from seolint.vocabulary.ideas import find_ideas

SAMPLED_PAGES = 200
TELLING_WORDS = 3
MIN_PAGES = 5
# Underscores around a word are emphasis; within one, they make an identifier.
# Chinese and Japanese set no space around a Latin word.
_WORD = re.compile(r"(?<![^\Wぁ-鿿])_*([A-Za-zÀ-ɏ]{3,})_*(?![^\Wぁ-鿿])")
# Tags and the title's key come first, so that deleting `class` or `title` leaves them whole.
_MARKUP_OR_WORD = {
    "html": re.compile(rf"<[^>]*>|&\w+;|{_WORD.pattern}"),
    "markdown": re.compile(rf"^title(?=:| =)|{_WORD.pattern}", re.MULTILINE),
}


class Trial(NamedTuple):
    job: Job
    stem: str
    spoiled: Page

    def load(self) -> CheckedPage:
        return CheckedPage(self.spoiled, self.job.corpus.with_pages([self.spoiled]))

    def is_answer(self, suggestion: str) -> bool:
        return _stem(suggestion, self.job.corpus.language) == self.stem


def trials(site: Path, pages: int = SAMPLED_PAGES) -> Iterator[Trial]:
    """Deletions from a seeded sample of the pages in the site's main language."""
    jobs = Workspace().run(site).jobs
    ((language, _),) = Counter(job.corpus.language for job in jobs).most_common(1)
    jobs = [job for job in jobs if job.corpus.language == language]
    counts = [_stem_counts(job.load().page, language) for job in jobs]
    holders = Counter(stem for page_counts in counts for stem in page_counts)
    for number in random.Random(0).sample(range(len(jobs)), min(pages, len(jobs))):
        weighed = sorted(
            (-count * math.log(len(jobs) / holders[stem]), stem)
            for stem, count in counts[number].items()
            if holders[stem] >= MIN_PAGES
        )
        for _, stem in weighed[:TELLING_WORDS]:
            # A deletion can break front matter, and then there is no page to check.
            with suppress(SeolintError):
                spoiled = _without(stem, jobs[number])
                if stem not in _stem_counts(spoiled, language):
                    yield Trial(jobs[number], stem, spoiled)


def _is_recovered(trial: Trial) -> bool:
    return any(trial.is_answer(idea.text) for idea in find_ideas(trial.load()))


def _stem_counts(page: Page, language: str) -> Counter[str]:
    words = _WORD.findall("\n".join(block.text for block in page.blocks))
    return Counter(filter(None, (_stem(word, language) for word in words)))


@cache
def _stem(word: str, language: str) -> str:
    """Empty for a stop word."""
    return "" if stop_mask([word], language)[0] else stems([word], language)[0]


def _without(stem: str, job: Job) -> Page:
    def kept(match: re.Match[str]) -> str:
        return "" if match[1] and _stem(match[1], job.corpus.language) == stem else match[0]

    page = job.load().page
    source = _MARKUP_OR_WORD[page.format].sub(kept, job.read_source()[0].decode(errors="replace"))
    spoiled = parse(source.encode(), job.path, job.config.parse_options, charset="utf-8")
    return job.collection.without_theme(replace(spoiled, path=job.held))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        outcomes = [(trial.load().kind, _is_recovered(trial)) for trial in trials(path)]
        articles = [is_hit for kind, is_hit in outcomes if kind == "article"]
        shares = (percent(sum(articles), total) for total in (len(articles), len(outcomes)))
        print(path.name, "{} on articles, {} on all pages".format(*shares))
