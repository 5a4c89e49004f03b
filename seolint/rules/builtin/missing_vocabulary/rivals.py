"""The vocabulary that a reference corpus's best pages for a query share.

Among pages on one topic, IDF is upside down: it prizes one rival's brand and dismisses what they
all say. So words rank by how many of the pages use them, and how often.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from seolint.corpus.arrays import Ints
from seolint.corpus.index import Index
from seolint.rules import CheckedPage, Edit, Finding, Target
from seolint.rules.builtin.missing_vocabulary.phrases import usual_spelling
from seolint.rules.builtin.missing_vocabulary.usage import Usage
from seolint.rules.builtin.missing_vocabulary.word_lists import is_seldom_a_subject
from seolint.rules.builtin.missing_vocabulary.wording import Wording, content_word, hosts
from seolint.search.neighbours import Numbering
from seolint.search.ranking import top_pages

_RIVALS = 10
_MIN_RIVALS = 3
#: A corpus this small may be a list of pages picked for their topic.
_PICKED_PAGES = 50
#: In a corpus on many topics, a shared word is this much commoner in the rivals than in all pages.
_MIN_LIFT = 4
_MIN_SHARE = 0.6
_SHARED_WORDS = 20
_MIN_SHARED_WORDS = 5
_WORDS_IN_WARNING = 10
_WORDS_IN_NOTE = 5
_WORDS_READ = 20_000


class Rivals(NamedTuple):
    target: Target
    pages: list[int]
    #: Whether the corpus is on the query's topic, as a list of competitors' pages is.
    is_topical: bool


class Spread(NamedTuple):
    """A count on the page, and the same count on its rivals."""

    page: int
    median: float
    least: int
    most: int

    def __str__(self) -> str:
        return f"{self.page:,} (their median {self.median:,g}, range {self.least:,}–{self.most:,})"


def find_rivals(page: CheckedPage) -> Rivals | None:
    """The best pages for the page's first query, if there are enough that are about it."""
    site = page.corpus.reading
    is_picked = site.size <= _PICKED_PAGES
    target = next(iter(page.targets), None)
    if not target or site.size <= _MIN_RIVALS or not (is_picked or target.source == "declared"):
        return None
    terms = site.vocabulary.term_numbers(list(dict.fromkeys(site.query_terms(target.query))))
    found = (site.number(hit.path) for hit in top_pages(page.scorer(target.query), _RIVALS + 1))
    best = [number for number in found if number is not None and number != page.number][:_RIVALS]
    other_holders = site.frequencies(terms) - np.isin(terms, page.text.terms)
    is_on_topic = (2 * other_holders > site.size - 1).mean() >= 0.5
    is_topical = bool(is_on_topic) and (is_picked or len(hosts(site, best)) >= _MIN_RIVALS)
    pages = [number for number in best if _is_rival(site, number, terms, is_topical)]
    return Rivals(target, pages, is_topical) if len(pages) >= _MIN_RIVALS else None


def _is_rival(site: Index, number: int, query: Ints, is_topical: bool) -> bool:
    """Among pages on many topics, it takes a title to show that one is about the query."""
    tokens = site.tokens(number)
    terms = site.vocabulary.word_terms[tokens.words]
    if is_topical:
        return bool(np.isin(query, terms).mean() >= 0.5)
    title = terms[tokens.in_title()]
    return bool(np.isin(query, terms).all() and np.isin(query, title).mean() > 0.5)


def compare(page: CheckedPage, rivals: Rivals, taken: Sequence[str]) -> Iterator[Finding]:
    """`taken` are words that other findings ask for."""
    usage = Usage(page.corpus.reading, rivals.pages, _WORDS_READ)
    wording = Wording(page, usage, [*taken, rivals.target.query])
    had, lacked = 0, dict[str, Ints]()
    for term, counts in _shared_terms(page, rivals):
        if offer := wording.offer(term):
            lacked[offer.text] = counts
        else:
            had += _has_word(page, usage, wording, term)
        if had + len(lacked) == _SHARED_WORDS:
            break
    if lacked and had + len(lacked) >= _MIN_SHARED_WORDS:
        yield _finding(page, rivals, lacked, had + len(lacked))


def _finding(page: CheckedPage, rivals: Rivals, lacked: dict[str, Ints], shared: int) -> Finding:
    """`lacked` holds each word's count on each rival; `shared` counts the page's words too."""
    corpus = page.corpus
    is_warning = 2 * len(lacked) > shared and _is_fair_yardstick(page, rivals, shared)
    words = list(lacked)[: _WORDS_IN_WARNING if is_warning else _WORDS_IN_NOTE]
    users = {word: int(np.count_nonzero(counts)) for word, counts in lacked.items()}
    listed = ", ".join(f"{word} ({users[word]} of {len(rivals.pages)})" for word in words)
    length = _spread(len(page.text), corpus.reading.lengths[rivals.pages, 0])
    query_words = _query_words(page, rivals)
    mentions = ", ".join(f'"{word}" {spread}' for word, spread in query_words.items())
    return Finding(
        "warning" if is_warning else "note",
        f"The page lacks {len(lacked)} of {shared} words that the best pages for "
        f'"{rivals.target.query}" share: {listed}',
        advice=f"Length: {length}. Mentions: {mentions}.",
        terms=words,
        edit=Edit("with each added once", append=" ".join(words)),
        query=" ".join(words),
        data={
            "competitors": [corpus.naming.shown(corpus.reading.path(n)) for n in rivals.pages],
            "length": length._asdict(),
            "query_words": {word: spread._asdict() for word, spread in query_words.items()},
            "shared_words": {
                word: {"used_by": users[word], **_spread(0, counts)._asdict()}
                for word, counts in lacked.items()
            },
        },
        key="competitors",
        size=len(lacked),
    )


def _shared_terms(page: CheckedPage, rivals: Rivals) -> list[tuple[int, Ints]]:
    """The terms that most rivals use, each with its count on each of them, best first."""
    site = page.corpus.reading
    stems = site.vocabulary.terms
    rows, terms, entries = site.vectors(np.array(rivals.pages))
    columns = Numbering(terms, len(stems))
    counts = np.zeros((len(columns.values), len(rivals.pages)), np.int64)
    counts[columns.numbers, rows] = entries
    shares = (counts > 0).mean(1)
    is_asked_for = np.isin(columns.values, page.text.terms_of(rivals.target.query))
    is_shared = (shares >= _MIN_SHARE) & ~is_asked_for
    if not rivals.is_topical:
        is_shared &= shares >= _MIN_LIFT * site.frequencies(columns.values) / site.size
    # A word of the subject is used again and again, where a passing word is used once.
    scores = (shares**2 * (1 + np.log(counts.clip(1)).mean(1))).round(9)
    ranked = sorted(is_shared.nonzero()[0], key=lambda n: (-scores[n], stems[columns.values[n]]))
    return [(int(columns.values[column]), counts[column]) for column in ranked]


def _has_word(page: CheckedPage, usage: Usage, wording: Wording, term: int) -> bool:
    """Whether a term is a word that says something, and the page has it in some form."""
    spellings = usage.words_at(usage.mentions(term))
    word = content_word(usual_spelling(spellings), page.corpus.language) if spellings else ""
    is_telling = bool(word) and not is_seldom_a_subject(word.lower())
    return is_telling and (term in page.text.terms or wording.forms.has(word))


def _is_fair_yardstick(page: CheckedPage, rivals: Rivals, shared_words: int) -> bool:
    """Among pages on many topics, it takes many rivals that agree and all outrank the page."""
    if rivals.target.source != "declared":
        return False
    if rivals.is_topical:
        return True
    is_consensus = 2 * len(rivals.pages) > _RIVALS and shared_words == _SHARED_WORDS
    return is_consensus and page.rank(rivals.target.query) not in range(_RIVALS + 1)


def _query_words(page: CheckedPage, rivals: Rivals) -> dict[str, Spread]:
    site = page.corpus.reading
    words = dict(site.vocabulary.analyzer.query_words(rivals.target.query))
    terms = list(words.values())
    own = site.mentions(page.page.path, terms).tolist()
    theirs = np.array([site.mentions(site.path(number), terms) for number in rivals.pages])
    return dict(zip(words, map(_spread, own, theirs.T), strict=True))


def _spread(own: int, theirs: Ints) -> Spread:
    return Spread(own, float(np.median(theirs)), int(theirs.min()), int(theirs.max()))
