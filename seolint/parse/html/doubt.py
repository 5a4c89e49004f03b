"""Whether the text that was read can be trusted to be the whole of a page's own."""

import re
from collections.abc import Iterable

from turbohtml import Document, Element, Node

from seolint.page import Block, Doubt
from seolint.parse.html.furniture import is_thread, margins, named_furniture, navigation
from seolint.parse.html.sizes import prose_size
from seolint.parse.html.unseen import classes_in, empty, empty_unseen, is_popup

# Less than this many characters is a notice or a teaser, and no page.
_MIN_LOST = 400
# Furniture that names itself is seldom the page, so it takes more of it to raise a doubt.
_FURNITURE_WEIGHT = 0.25
# A page with more text than this does not wait for a script.
_MAX_SHELL_SIZE = 400
_SENTENCE_IN_DATA = re.compile(r"""["'`>](?:[^\W\d_]{1,24}+[,.]?+ ){8}[^"`<\n]*+""")
_MOUNT_POINT = "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-view], [ui-view]"
_BINDING = "[v-text], [v-html], [x-text], [x-html], [ng-bind], [ng-bind-html], [hx-trigger~=load]"
_CLIENT_TEMPLATE = re.compile(r"\{\{\s*[\w$.]+\s*(?:\|[^{}]*)?\}\}")
_WAITING = re.compile(r"loading\W*$|(?:please |you need to )?enable javascript", re.IGNORECASE)


class LeftOut:
    """What was taken from a page. It is measured only once the page has been read."""

    def __init__(self, document: Document, scripts: list[Node]) -> None:
        self._document = document
        self._scripts = scripts
        #: The content of templates and of hidden elements.
        self.hidden: list[Node] = []
        #: Whether the model dropped text, and could not tell what to keep.
        self.is_guess = False
        self._taken: list[Node] = []
        self._furniture: list[Node] = []
        self._threads: list[Node] = []
        self._outside: list[Node] = []

    def take(self, elements: Iterable[Element]) -> None:
        """Empty elements that were only guessed to be no content."""
        for element in elements:
            self._taken += element
            empty([element])

    def take_furniture(self, elements: Iterable[Element]) -> None:
        for element in elements:
            if is_thread(element):
                self._threads += element
            elif element.tag != "nav" and not is_popup(element):
                self._furniture += element
            empty([element])

    def leave_all_but(self, content: list[Element], body: Element) -> None:
        holders = {each for element in content for each in element.ancestors}
        for holder in holders - {*body.ancestors}:
            self._outside += [
                node for node in holder if node not in holders and node not in content
            ]

    def doubt(self, blocks: list[Block]) -> Doubt:
        """Call it last: it empties more of the document."""
        size = sum(len(block.text) for block in blocks)
        if size <= _MAX_SHELL_SIZE and self._waits_for_script(blocks, size):
            return "script"
        needed = max(size, _MIN_LOST)
        if self.is_guess:
            return "dropped"
        # Readers' comments may well outweigh a post, but with no post they are a forum's page.
        if size <= _MAX_SHELL_SIZE:
            self._furniture += self._threads
        # The first sum is quick, and is never less than the second.
        everything = self._taken + self._furniture + self._outside
        if sum(len(node.text) for node in everything) < needed or _prose(everything) < needed:
            return ""
        self._sort_outside()
        lost = _prose(self._taken + self._outside) + _FURNITURE_WEIGHT * _prose(self._furniture)
        return "dropped" if lost >= needed else ""

    def _sort_outside(self) -> None:
        """What lies outside the content still has its scripts and its furniture."""
        holder = Element("div", children=self._outside)
        classes = classes_in(holder)
        empty_unseen(holder, classes)
        boxes = holder.select("div, section")
        self.take_furniture([box for box in boxes if is_popup(box) or is_thread(box)])
        self.take_furniture(navigation(holder) + margins(holder, classes))
        self.take_furniture(holder.select("header:has(li a)"))
        self.take_furniture(named_furniture(holder, None, False))
        self._outside = [holder]

    def _waits_for_script(self, blocks: list[Block], size: int) -> bool:
        prose = [block.text for block in blocks if block.scope != "code" and not block.code]
        if any(map(_CLIENT_TEMPLATE.search, prose)):
            return True
        if not size and self._document.select_one("div div"):
            return True
        if not self._scripts and not self._document.select_one("script, template"):
            return False
        if any(map(_WAITING.match, prose)):
            return True
        slots = self._document.select(f"{_MOUNT_POINT}, {_BINDING}")
        if any(not any(slot.stripped_strings) and not slot.select_one("[class]") for slot in slots):
            return True
        shown = " ".join(block.text for block in blocks)
        sentences = {s[1:] for node in self._scripts for s in _SENTENCE_IN_DATA.findall(node.text)}
        unshown = sum(len(sentence) for sentence in sentences if sentence[:30] not in shown)
        return unshown + _prose(self.hidden) >= max(2 * size, _MIN_LOST / 2)


def _prose(nodes: list[Node]) -> int:
    return sum(map(prose_size, nodes))
