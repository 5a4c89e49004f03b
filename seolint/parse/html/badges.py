"""Badges and labels, which a style sheet sets apart from a word that they touch in the markup."""

import re
from functools import lru_cache

from turbohtml import Element

from seolint.parse.html.blocks import SET_APART
from seolint.parse.html.furniture import words_of

_NAMES = frozenset({"badge", "block", "chip", "label", "lozenge", "pill", "status", "tag"})
_ANY_NAME = re.compile("|".join(_NAMES))
_SPACING_STYLE = re.compile(
    r"display\s*:\s*(?:block|flex)|(?:margin|padding)-(?:left|right|inline)"
)
_TAGS = ("span", "sup", "small", "em", "strong", "b", "i", "mark")


def set_badges_apart(root: Element, classes: set[str]) -> None:
    named = [f".{c}" for c in classes if _ANY_NAME.search(c.lower()) and _is_badge_class(c)]
    for element in root.select(",".join(["small", "[style]", *named])):
        if element.tag in _TAGS and _is_badge(element) and not element.closest("pre, code"):
            element.tag = SET_APART


def _is_badge(element: Element) -> bool:
    return bool(
        any(map(_is_badge_class, (element.attr("class") or "").split()))
        or _SPACING_STYLE.search(element.attr("style") or "")
        or (element.tag == "small" and not element.text.isupper())
    )


@lru_cache(maxsize=4096)
def _is_badge_class(name: str) -> bool:
    """A utility such as `inline-block` says nothing of spaces: it also wraps single letters."""
    words = words_of(name)
    is_named = not _NAMES.isdisjoint(words) and ("block" not in words or words <= {"d", "block"})
    return is_named and re.fullmatch(r"[a-zA-Z][\w-]*", name, re.ASCII) is not None
