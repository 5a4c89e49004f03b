"""Parts of a Markdown page of which a reader sees only one: tabs, versions and platforms."""

import re
from collections.abc import Iterator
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


def variants_by_line(data: bytes, charset: str | None, page: Page) -> dict[int, str]:
    """For each line inside such a part, the text that opens it."""
    if page.format != "markdown":
        return {}
    variants: dict[int, str] = {}
    name, depth, syntax, tab_indent = "", 0, _SYNTAXES[0], -1
    source = Locator(data, page.path, format="markdown", charset=charset).lines
    for number, indent, line in _outside_fences(source):
        if _MKDOCS_TAB.match(line):
            name, tab_indent = line, indent
        elif indent <= tab_indent:
            name, tab_indent = "", -1
        if not name and (opened := next((s for s in _SYNTAXES if re.match(s.opener, line)), None)):
            name, depth, syntax = line, 0, opened
        if name and tab_indent < 0:
            depth += len(re.findall(syntax.deeper, line)) - len(re.findall(syntax.closer, line))
            name = "" if depth <= 0 else line if _BRANCH.match(line) else name
        if name:
            variants[number] = name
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
