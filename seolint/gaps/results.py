"""What `gaps` says of each query."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Verdict = Literal["answered", "needs-words", "outranked", "no-page"]
#: Why a query calls for no edit: it is in another language, is a web address, compares others, or
#: is split between the titles of several pages.
Aside = Literal["", "language", "address", "comparison", "split"]
UNANSWERED = ("needs-words", "no-page")
QUERIES_SHOWN = 5
#: A page is found if it ranks this well.
TOP = 3


class Spelling(NamedTuple):
    typed: str
    #: How the site writes the same word.
    site: str


class Remedy(NamedTuple):
    """An edit for a page that the missing words alone do not bring into the top three."""

    kind: Literal["cut", "split", "chunk"]
    #: The rank that it reaches, made together with adding the query's `terms`.
    rank: int
    #: The heading of the section to split off, or the first words of the passage to cut.
    text: str = ""
    #: The lines on which its first and last blocks start, and its length in words.
    line: int = 0
    end_line: int = 0
    words: int = 0
    #: Other queries of the page, which the new page would answer in its place.
    moves: Sequence[str] = ()
    #: Queries whose page chunking would push out of the top three.
    loses: Sequence[str] = ()


class Gap(NamedTuple):
    query: str
    demand: int
    verdict: Verdict
    path: str | None = None
    rank: int | None = None
    #: The words to add, and the rank once they stand in a last paragraph.
    terms: Sequence[str] = ()
    rank_after: int | None = None
    #: The web search engine's own figures, from an export.
    clicks: int | None = None
    position: float | None = None
    #: The query without operators such as `site:`. Ranks are for this text.
    searched: str = ""
    variants: Sequence[Spelling] = ()
    typos: Sequence[Spelling] = ()
    #: The words that say what the query is about, the most telling first.
    subjects: Sequence[str] = ()
    #: With a `position`: the `terms` that a web search cannot take from the page's other words.
    unsaid: Sequence[str] = ()
    #: With a `position`: the subject words that the page has, but not in its title, or in no
    #: heading either. The most telling is first.
    not_in_title: Sequence[str] = ()
    not_in_headings: Sequence[str] = ()
    #: For a query that is shown, the page's title as a web search sees it.
    title: str = ""
    set_aside: Aside = ""
    #: The first page, if this one is below third, and why it wins.
    ahead: str | None = None
    reason: str = ""
    remedy: Remedy | None = None
    #: For `no-page`: a page that has all the subject words in passing, or else one side of a
    #: comparison, and then the side that it never mentions.
    nearest: str | None = None
    unmentioned: Sequence[str] = ()
    #: For `no-page`: the query's language, if the site is not written in it.
    language: str = ""
    #: Whether a query test names the page.
    is_test: bool = False
    #: With the site's own search, the file that the page is built from.
    source: str | None = None

    @property
    def is_from_web(self) -> bool:
        return self.position is not None and not self.is_test


class Item(NamedTuple):
    """One piece of work: a page to edit or, with no path, a topic that has no page."""

    path: str | None
    #: The most promising first.
    gaps: list[Gap]
    #: The word that the page's title should gain, if any.
    title_word: str = ""


class Gaps(NamedTuple):
    #: Most demand first.
    queries: list[Gap]
    #: What to do, the most promising first, and how many more items there are.
    items: list[Item]
    more_items: int
    #: The queries that the other items, beyond the limit, are for.
    more_queries: frozenset[str]
    corpus: str
    #: What `demand` counts: `impressions`, `searches`, or nothing.
    unit: str
    #: Whose `position` it is.
    web_engine: str
    #: What raises a page in the site's own search, if that did the ranking.
    engine_advice: str
    notices: list[str]
