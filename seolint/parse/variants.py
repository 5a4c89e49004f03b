"""Parts of a Markdown page of which a reader sees only one: tabs, versions and platforms."""

import re

from seolint.page import Page
from seolint.parse import Locator

_OPENER = re.compile(
    r"""\s*(?:
        :::+\s*(?:moniker|zone)\s | (?::::+|///+)\s*\{?tab(?:-item)?\b
        | <(?:Tab|TabItem|TabPanel)[\s>] | <Fragment\s+slot= | <div\s+class=
        | \{\{[<%]\s*(?:code)?tab\s | \{%-?\s*(?:tab|if|ifversion|elsif|else)\b
    )""",
    re.VERBOSE,
)
_CLOSER = re.compile(
    r"""\s*(?:
        (?::::+|///+)\s*(?:\w+-end\s*)?$ | </(?:Tab|TabItem|TabPanel|Fragment|div)>
        | \{\{[<%]\s*/\s*(?:code)?tab\b | \{%-?\s*end(?:tab|if)\b
    )""",
    re.VERBOSE,
)


def variants_by_line(data: bytes, charset: str | None, page: Page) -> dict[int, int]:
    """For each line inside such a part, the line that opens it."""
    if page.format != "markdown":
        return {}
    variants: dict[int, int] = {}
    opener = 0
    for number, line in enumerate(
        Locator(data, page.path, format="markdown", charset=charset).lines, 1
    ):
        if _OPENER.match(line):
            opener = number
        elif _CLOSER.match(line):
            opener = 0
        if opener:
            variants[number] = opener
    return variants
