"""Puts text where a browser shows it, when the file holds it somewhere out of sight."""

import re
from itertools import islice

from turbohtml import Comment, Element, Node, Text

from seolint.parse.html.unseen import empty

# React streams a late part in a hidden box, and a script then moves it to its placeholder.
_STREAMED_PART = "[id*='S:']:is(div[hidden], table[hidden] *)"
_PART_ID = re.compile(r"(.*)S:(\w+)")
_MAX_NOTICE_NODES = 100
_SHADOW_ROOT = "[shadowrootmode], [shadowroot]"
# More than a plea to turn scripts on.
_MIN_FALLBACK_SIZE = 300
_UNSHOWN = "script, style, template, noscript, svg"


def reveal(body: Element) -> None:
    holders = list(body.iter_elements(("template", "noscript")))
    templates = [each for each in holders if each.tag == "template"]
    placeholders = {each.attr("id"): each for each in templates}
    for part in body.select(_STREAMED_PART):
        if name := _PART_ID.fullmatch(part.attr("id") or ""):
            # The part keeps its own tags, from which the lines of its text are counted.
            part.attrs.pop("hidden", None)
            if boundary := placeholders.pop(f"{name[1]}B:{name[2]}", None):
                _empty_loading_notice(boundary)
            place = boundary or placeholders.pop(f"{name[1]}P:{name[2]}", None)
            if place and part not in place.ancestors:
                place.insert_before(part)
    for template in reversed(templates):
        if template.matches(_SHADOW_ROOT):
            template.insert_after(*(node for fragment in template for node in fragment))
    _show_fallback(body, [each for each in holders if each.tag == "noscript"])


def _empty_loading_notice(placeholder: Element) -> None:
    """The notice runs from the placeholder to the comment that ends the boundary."""
    notice: list[Node] = []
    for node in islice(placeholder.next_siblings, _MAX_NOTICE_NODES):
        if isinstance(node, Comment) and node.data == "/$":
            empty(each for each in notice if isinstance(each, Element))
            for text in (each for each in notice if isinstance(each, Text)):
                text.data = "\n" * text.data.count("\n")
            return
        notice.append(node)


def _show_fallback(body: Element, fallbacks: list[Element]) -> None:
    """A page that scripts draw may hold its whole text in `<noscript>`, for search engines."""
    for fallback in fallbacks:
        if fallback.select_one("p, li, td") and len(fallback.text) > _MIN_FALLBACK_SIZE:
            size = _shown_size(fallback)
            if size > _MIN_FALLBACK_SIZE:
                if size > _shown_size(body):
                    fallback.tag = "div"
                return


def _shown_size(root: Element) -> int:
    size, pending = 0, [root]
    while pending:
        for node in pending.pop():
            if isinstance(node, Text):
                size += len(node.data.strip())
            elif isinstance(node, Element) and not node.matches(_UNSHOWN):
                pending.append(node)
    return size
