"""Hugo's globs and regular expressions, matched with a time limit since a config is untrusted."""

import re
from functools import lru_cache
from typing import Any

from seolint.errors import SeolintError

_MOST_SECONDS = 1.0
_GLOB_PIECE = r"\*\*+|\[[^\[\]]+\]|\\?."
_WILDCARDS = {"*": "[^/]*", "?": "[^/]", "{": "(?:", "}": ")"}


def is_found(expression: str, text: str) -> bool:
    """Whether a regular expression matches anywhere in the text. An invalid one does not."""
    compiled = _compiled(expression)
    try:
        return bool(compiled and compiled.search(text, timeout=_MOST_SECONDS))
    except TimeoutError:
        raise SeolintError(f"Hugo's pattern {expression!r} takes too long to match") from None


def matches_glob(glob: str, text: str) -> bool:
    """`*` stays within a folder, `**` crosses folders, `{a,b}` is either, and case is ignored."""
    literal, expression = _translated(glob)
    # Most globs are ruled out by their literal part, with no need to import or compile anything.
    return literal in text.lower() and is_found(expression, text)


@lru_cache(maxsize=256)
def _translated(glob: str) -> tuple[str, str]:
    """The longest text that every match holds, and the glob as a regular expression."""
    literals, pieces, depth = [""], [], 0
    for piece in re.findall(_GLOB_PIECE, glob.lower().replace("/**/", "{/,/**/}")):
        depth += (piece == "{") - (piece == "}")
        if piece.startswith("**"):
            special = ".*"
        elif piece.startswith("[") and piece.endswith("]"):
            special = piece.replace("[!", "[^")
        else:
            special = "|" if piece == "," and depth else _WILDCARDS.get(piece, "")
        pieces.append(special or re.escape(piece[-1]))
        if special or depth:
            literals.append("")
        else:
            literals[-1] += piece[-1]
    return max(literals, key=len), rf"(?is)\A{''.join(pieces)}\Z"


@lru_cache(maxsize=256)
def _compiled(expression: str) -> Any:
    import regex  # type: ignore[import-untyped]

    try:
        return regex.compile(expression)
    except (regex.error, RecursionError):
        return None
