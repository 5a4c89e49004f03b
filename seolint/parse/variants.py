"""Parts of a Markdown page of which a reader sees only one: tabs, versions and platforms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from seolint.page import Page
from seolint.parse import Locator


class _Syntax(NamedTuple):
    #: A line that opens a variant.
    opener: str
    #: What opens and what closes anything in the same syntax, which may be nested in one.
    deeper: str
    closer: str


_SYNTAXES = (
    _Syntax(r":::+\s*(?:moniker|zone)\s", r"^:::+\s*(?:moniker|zone)\s", r"^:::+\s*\w+-end$"),
    _Syntax(r"(?::::+|///+)\s*\{?tab(?:-item)?\b", r"^(?::::+|///+)\s*[\w{]", r"^(?::::+|///+)$"),
    _Syntax(r"<Tab(?:Item|Panel)?[\s>]", r"<Tab(?:Item|Panel)?[\s>]", r"</Tab(?:Item|Panel)?>"),
    _Syntax(r"<Fragment\s+slot=", r"<Fragment\b", r"</Fragment>"),
    _Syntax(r"<div\s+class=", r"<div\b", r"</div>"),
    _Syntax(r"\{\{[<%]\s*(?:code)?tab\s", r"\{\{[<%]\s*(?:code)?tab\s", r"/\s*(?:code)?tab\s*[>%]"),
    _Syntax(r"\{%-?\s*(?:tab|if|ifversion)\s", r"\{%-?\s*(?:tab|if\w*)\s", r"\bend(?:tab|if)\b"),
)
_BRANCH = re.compile(r"\{%-?\s*els(?:e|if)\b")
#: It holds the lines that are indented below it.
_MKDOCS_TAB = re.compile(r"""===[!+]* +["']""")
_FENCE = re.compile(r"`{3,}|~{3,}")
_MAX_DEPTH = 8


@dataclass
class _Variant:
    name: str
    #: None for a MkDocs tab.
    syntax: _Syntax | None
    indent: int
    depth: int = 0

    def holds(self, syntax: _Syntax, line: str) -> bool:
        """To be asked of each line in turn, while it is the innermost."""
        self.depth += len(re.findall(syntax.deeper, line)) - len(re.findall(syntax.closer, line))
        if self.depth == 1 and _BRANCH.match(line):
            self.name = line
        return self.depth > 0


def variants_by_line(data: bytes, charset: str | None, page: Page) -> dict[int, tuple[str, ...]]:
    """For each line, the texts that open the parts which it is in, outermost first."""
    if page.format != "markdown":
        return {}
    variants: dict[int, tuple[str, ...]] = {}
    stack: list[_Variant] = []
    source = Locator(data, page.path, format="markdown", charset=charset).lines
    for number, indent, line in _outside_fences(source):
        while stack and stack[-1].syntax is None and indent <= stack[-1].indent:
            stack.pop()
        syntax = next((each for each in _SYNTAXES if re.match(each.opener, line)), None)
        if (syntax or _MKDOCS_TAB.match(line)) and len(stack) < _MAX_DEPTH:
            stack.append(_Variant(line, syntax, indent))
        if stack and (inner := stack[-1].syntax) and not stack[-1].holds(inner, line):
            stack.pop()
        variants[number] = tuple(each.name for each in stack)
    return variants


def _outside_fences(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The number, indent and text of each line that has any."""
    fence = ""
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
        elif marker := _FENCE.match(text):
            fence = marker[0]
        elif text:
            yield number, len(line) - len(line.lstrip()), text
