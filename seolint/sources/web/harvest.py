"""What a crawl has gathered so far."""

from dataclasses import dataclass, field

from seolint.sources.web import SavedPage


@dataclass
class Harvest:
    pages: dict[str, SavedPage] = field(default_factory=dict)
    #: One line for each address that gave no page, with the cause.
    skipped: list[str] = field(default_factory=list)
    #: One line for each server that failed after it had given pages, in this crawl or the last.
    failures: list[str] = field(default_factory=list)
    #: Addresses still to visit when the page limit was reached.
    unvisited: int = 0
    #: Pages that the server said had not changed.
    unchanged: int = 0
    #: Addresses that gave a page which is saved under another.
    copies: int = 0
    #: Pages that could not be fetched, whose saved copies stand in.
    stale: set[str] = field(default_factory=set)
    #: Those of them that a server refused, as opposed to failing to serve.
    blocked: set[str] = field(default_factory=set)
