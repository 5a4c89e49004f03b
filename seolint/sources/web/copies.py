"""Recognising a page that a crawl has already met at another address."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from seolint.page import Page
from seolint.sources.web.urls import normalise_url, origin_of, resolve


class Copy(NamedTuple):
    #: The names of the better and the worse of the two addresses. Only the better is saved.
    kept: str
    dropped: str
    #: How many folders deeper it lies than the highest address that gave the page.
    deeper_by: int
    #: How many copies of the page have been met, with this one.
    number: int


@dataclass
class _Original:
    name: str
    depth: int
    copies: int = 0


class Copies:
    def __init__(self) -> None:
        self._originals: dict[Hashable, _Original] = {}

    def meet(self, page: Page) -> Copy | None:
        """Take note of a page. If its site has given the same one before, say how they relate."""
        depth = page.path.partition("?")[0].count("/")
        original = self._originals.setdefault(_content(page), _Original(page.path, depth))
        if original.name == page.path:
            return None
        canonical = page.canonical and resolve(page.path, page.canonical)
        preferred = canonical and normalise_url(canonical)
        kept, dropped = sorted(
            (original.name, page.path), key=lambda name: (name != preferred, len(name), name)
        )
        original.name, original.depth = kept, min(depth, original.depth)
        original.copies += 1
        return Copy(kept, dropped, depth - original.depth, original.copies)


def _content(page: Page) -> Hashable:
    """Pages with no text of their own, such as menus and redirects, differ in where they lead."""
    is_bare = page.unlisted == "redirect" or all(block.scope == "title" for block in page.blocks)
    targets = tuple(link.target for link in page.links) if is_bare else ()
    return origin_of(page.path), page.unlisted, tuple(block.text for block in page.blocks), targets
