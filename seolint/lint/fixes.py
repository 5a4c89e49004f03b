"""The edits that cannot lose meaning. `check --fix` and the language server both make these."""

import json
import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from seolint.lint.diagnostic import Diagnostic
from seolint.page import Location, Span
from seolint.parse import locator_for
from seolint.parse.builder import SourceText
from seolint.rules import CheckedPage, Finding
from seolint.waste.padding import find_padding
from seolint.waste.padding.pairs import block_places

_LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
_REST_OF_LINE = re.compile(r"[ \t]*\n")
_BLANK = " \t\n"


class Fix(NamedTuple):
    finding: Diagnostic
    #: The finding's span, and the white space that parts it from its original.
    deletes: Location


def certain_copies(page: CheckedPage) -> dict[Span, int]:
    """The copies that are surely slips, each with the block in which its original starts.

    HTML has none, since it is mostly built from a source that would bring the copy back.
    """
    stretches = page.shared(find_padding) if page.page.format == "markdown" else []
    return {s.span(page): s.original for s in stretches if s.kind == "repeat" and s.is_certain}


def fixes_for(page: CheckedPage, findings: Sequence[tuple[Diagnostic, Finding]]) -> list[Fix]:
    """A fix for each reported copy that follows its original and has the very same source."""
    fixes = []
    for diagnostic, finding in findings:
        copies = page.shared(certain_copies) if finding.removes == "padding" else {}
        span = finding.span
        if span and span in copies:
            deletes = _deletion(page, diagnostic.location, span, copies[span])
            fixes += [Fix(diagnostic, deletes)] if deletes else []
    return fixes


def apply_fixes(data: bytes, fixes: Sequence[Fix]) -> bytes:
    """Cut the bytes out. Nothing is encoded anew, so every other byte stays as it is."""
    codec: str = json.detect_encoding(data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError:
        # The page was then read as Windows-1252, which also has one byte for each character.
        text = data.decode(codec := "latin-1")
    body = text.lstrip("\ufeff")
    starts = list(accumulate(map(len, _LINE_START.split(body)), initial=len(text) - len(body)))

    def offset(line: int, column: int) -> int:
        return len(text[: starts[line - 1] + column - 1].encode(codec))

    kept, position = [], 0
    for line, column, end_line, end_column in sorted(fix.deletes for fix in fixes):
        kept.append(data[position : offset(line, column)])
        position = offset(end_line, end_column)
    return b"".join([*kept, data[position:]])


def _deletion(page: CheckedPage, at: Location, span: Span, original: int) -> Location | None:
    source = page.shared(_source)
    text = source.text
    start = source.offset(at.line, at.column - 1)
    end = len(text[: source.offset(at.end_line, at.end_column - 1)].rstrip(_BLANK))
    original_end = len(text[:start].rstrip(_BLANK))
    # One finding covers every copy of text that is said three times or more.
    surplus = text[original_end:end]
    once = surplus[: (surplus * 2).find(surplus, 1)].lstrip(_BLANK)
    if not once or not text.endswith(once, 0, original_end):
        return None
    if original != span.end_block:
        if not _are_twin_blocks(page, span, original, original_end - len(once), end):
            return None
        # Whole lines go, so that the original keeps its own line ending.
        one, other = (_REST_OF_LINE.match(text, each) for each in (original_end, end))
        if one and other:
            original_end, end = one.end(), other.end()
    return source.location(original_end, end)


def _are_twin_blocks(
    page: CheckedPage, copy: Span, original: int, original_start: int, end: int
) -> bool:
    """Whether both are whole blocks, on lines of their own, in one container."""
    source, one, other = page.shared(_source), page.blocks[original], page.blocks[copy.block]
    if copy != page.page.span_of(copy.block, copy.end_block):
        return False
    indent = source.lines[other.line - 1].removesuffix(source.lines[other.line - 1].lstrip())
    places = page.shared(block_places)
    return (
        source.text[source.offset(one.line) : original_start] == indent
        and (bool(_REST_OF_LINE.match(source.text, end)) or not source.text[end:].strip())
        and (one.level or one.scope) == (other.level or other.scope)
        and places[one.anchor].boxes == places[other.anchor].boxes
    )


def _source(page: CheckedPage) -> SourceText:
    data, charset = page.load_source()
    locator = locator_for(data, page.page.path, format="markdown", charset=charset)
    return SourceText("\n".join(locator.lines))
