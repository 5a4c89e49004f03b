"""Gitignore-style patterns, matched against a folder's entries at a time.

The hook reads a `.gitignore` on every run, and compiling a long one would cost more than listing
the site. So a pattern is compiled only once a name holds its literal part. Matching a segment at a
time with `fnmatch` also keeps a hostile pattern from taking exponential time.
"""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

_WILDCARD = re.compile(r"[*?]|\[.*\]")
_ESCAPE_OR_SET = re.compile(r"\\.|\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]")
_CLASSES = {
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:alpha:]": "a-zA-Z",
    "[:alnum:]": "a-zA-Z0-9",
}


class _Rule(NamedTuple):
    #: Globs for the folders from the base down to the entry.
    parents: tuple[str, ...]
    name: str
    #: Text that a matching name holds, when it is written between slashes.
    hint: str
    negated: bool
    folders_only: bool


class Entries(NamedTuple):
    """A folder's entries, in forms that rule most patterns out at a glance."""

    #: The names, between slashes.
    every: str
    folders: str
    endings: set[str]

    @classmethod
    def of(cls, files: Collection[str], folders: Collection[str]) -> "Entries":
        names = [*files, *folders]
        return cls(f"/{'/'.join(names)}/", f"/{'/'.join(folders)}/", set(map(_ending, names)))


class Patterns:
    """The lines of one ignore file, or one list of excludes, relative to the folder `base`."""

    def __init__(self, base: str, lines: Iterable[str]) -> None:
        self._prefix_length = len(os.path.join(base, ""))
        #: Numbered rules by the ending of the names they match, or under None if it varies.
        self._rules: dict[str | None, list[tuple[int, _Rule]]] = {None: []}
        for number, rule in enumerate(filter(None, map(_parse, lines))):
            fixed = rule.hint.endswith("/") and ("." in rule.hint or rule.hint[1:-1] == rule.name)
            ending = _ending(rule.hint.strip("/")) if fixed else None
            self._rules.setdefault(ending, []).append((number, rule))

    def apply(self, folder: str, entries: Entries, matched: set[str]) -> None:
        """Add to `matched` the names that match, and take out those that are negated."""
        candidates = [
            (number, rule, names)
            for ending in (None, *self._rules.keys() & entries.endings)
            for number, rule in self._rules[ending]
            if rule.hint in (names := entries.folders if rule.folders_only else entries.every)
        ]
        below = folder[self._prefix_length :]
        for _, rule, names in sorted(candidates):
            if _parents_match(rule.parents, below.split(os.sep) if below else []):
                hits = [
                    name
                    for name in names.split("/")
                    if name and rule.hint in f"/{name}/" and _name_matches(name, rule.name)
                ]
                (matched.difference_update if rule.negated else matched.update)(hits)


class FilePatterns(Patterns):
    """Patterns as MkDocs reads them, where `!` can bring back a file from a folder that matches.

    The last pattern that matches a file decides, or else the last that matches a folder above it.
    Its `!` never undoes what another list matched.
    """

    def __init__(self, base: str, lines: Collection[str]) -> None:
        super().__init__(base, lines)
        self._last_first = list(filter(None, map(_parse, lines)))[::-1]

    def apply(self, folder: str, entries: Entries, matched: set[str]) -> None:
        if not any(rule.negated for rule in self._last_first):
            super().apply(folder, entries, matched)
            return
        below = folder[self._prefix_length :]
        parts = below.split(os.sep) if below else []
        above = (
            rule
            for rule in self._last_first
            for depth, name in enumerate(parts)
            if _name_matches(name, rule.name) and _parents_match(rule.parents, parts[:depth])
        )
        inherited = next(above, None)
        here = [
            rule
            for rule in self._last_first
            if not rule.folders_only and _parents_match(rule.parents, parts)
        ]
        for name in set(entries.every.split("/")).difference(entries.folders.split("/")):
            rule = next((rule for rule in here if _name_matches(name, rule.name)), inherited)
            if rule and not rule.negated:
                matched.add(name)


def matching(layers: Sequence[Patterns], folder: str, entries: Entries) -> set[str]:
    """The entries of `folder` that the patterns match. A later layer overrules an earlier one."""
    matched: set[str] = set()
    for patterns in layers:
        patterns.apply(folder, entries, matched)
    return matched


def _ending(name: str) -> str:
    return name.rpartition(".")[2]


def _parse(line: str) -> _Rule | None:
    trimmed = line.rstrip(" \r\n")
    if trimmed.endswith("\\") and line[len(trimmed) :].startswith(" "):
        trimmed += " "
    negated = trimmed.startswith("!")
    pattern = trimmed.removeprefix("!").removesuffix("/")
    if not pattern or trimmed.startswith("#"):
        return None
    if "\\" in pattern or "[" in pattern:
        pattern = _ESCAPE_OR_SET.sub(_as_fnmatch, pattern)
    *parents, name = pattern.removeprefix("/").split("/") if "/" in pattern else ("**", pattern)
    if name == "**":
        parents, name = [*parents, "**"], "*"
    hint = max(_WILDCARD.split(f"/{name}/"), key=len)
    return _Rule(tuple(parents), name, hint, negated, trimmed.endswith("/"))


def _as_fnmatch(match: re.Match[str]) -> str:
    text = match[0]
    if text.startswith("\\"):
        return f"[{text[1]}]" if text[1] in "*?[" else text[1]
    for name, members in _CLASSES.items():
        text = text.replace(name, members)
    return "[!" + text[2:] if text.startswith("[^") else text


def _name_matches(name: str, glob: str) -> bool:
    return fnmatchcase(name, glob) if _WILDCARD.search(glob) else name == glob


def _parents_match(globs: tuple[str, ...], parts: list[str]) -> bool:
    # How many of the parts the globs so far can have consumed.
    reached = [0]
    for glob in globs:
        if glob == "**":
            reached = list(range(reached[0], len(parts) + 1))
        else:
            reached = [n + 1 for n in reached if n < len(parts) and _name_matches(parts[n], glob)]
        if not reached:
            return False
    return len(parts) in reached
