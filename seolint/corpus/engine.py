"""The narrow interface through which scores reach an index, local or live."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from seolint.corpus.arrays import Bools, Ints
from seolint.page import Page


class Statistics(NamedTuple):
    #: How many units the index holds: pages, or chunks.
    units: int
    #: By field: the units with a token in it, and its tokens in all.
    filled_units: Ints
    total_lengths: Ints
    #: By field and term: the units that hold it.
    frequencies: Ints


class Counts(NamedTuple):
    #: By unit, field and term.
    counts: Ints
    #: By unit and field.
    lengths: Ints
    #: By unit: the number of its page. A page's units are adjacent.
    pages: Ints


class Engine(Protocol):
    @property
    def size(self) -> int:
        """The number of pages."""

    @property
    def avgdl(self) -> float:
        """The mean length of a unit, over all its fields."""

    @property
    def is_exact(self) -> bool:
        """Whether scores made from these statistics are the engine's own."""

    @property
    def remote(self) -> "RemoteEngine | None":
        """What searches for it, if it cannot list every match itself."""

    def query_terms(self, query: str) -> list[str]:
        """The terms that the engine searches for, with any repeats."""

    def statistics(self, terms: Sequence[str]) -> Statistics: ...

    def mean_robertson_idf(self) -> float:
        """Over the whole vocabulary. Only the Okapi formula asks."""

    def counts(self, path: str, terms: Sequence[str]) -> Counts:
        """The units of one page."""

    def length(self, path: str) -> int:
        """A page's tokens, whatever its fields and chunks."""

    def mentions(self, path: str, terms: Sequence[str]) -> Ints:
        """How often a page has each term, whatever its fields and chunks."""

    def matches(self, terms: Sequence[str], required: Bools) -> Counts:
        """The units that hold at least one of the required terms."""

    def number(self, path: str) -> int | None: ...

    def path(self, number: int) -> str: ...

    def with_pages(self, added: Sequence[Page], removed: Sequence[str] = ()) -> "Engine":
        """What a fresh index would be with these changes. A page replaces one of its own path."""


class Explained(NamedTuple):
    """One document of a remote index, with that index's own account of its score for a query."""

    path: str
    #: Whether it is the indexed copy of an added page. If not, it is the best match.
    is_copy: bool
    #: The index without any added page, and the document's counts of the query's terms in it.
    engine: Engine
    counts: Counts
    #: In the form that Lucene gives: a `value`, a `description` and nested `details`.
    explanation: dict[str, Any]


class RemoteEngine(ABC):
    """An `Engine` too large to list every match. It finds the best ones, and counts the rest."""

    @property
    def remote(self) -> "RemoteEngine":
        return self

    @abstractmethod
    def best_matches(self, query: str, limit: int, operator: str, minimum_match: int) -> Counts:
        """The index's `limit` best pages by its own scores, and the pages added that match."""

    @abstractmethod
    def count_indexed(self, query: str, floor: float) -> int:
        """How many of the index's own pages match with at least this score."""

    @abstractmethod
    def indexed_path(self, path: str) -> str:
        """What the index calls an added page, if it has a copy of it."""

    @abstractmethod
    def count_matching(self, query: str) -> int: ...

    @abstractmethod
    def best_paths(self, query: str | None, limit: int) -> list[str]:
        """The index's own best pages for a query or, with none, any of its pages."""

    @abstractmethod
    def indexed_texts(self, path: str) -> list[dict[str, str]]:
        """For each document that the index holds of a page, its text by role."""

    @abstractmethod
    def explained(self, query: str) -> Explained | None:
        """None if the index has neither a copy of an added page nor a match."""
