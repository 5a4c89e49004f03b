"""Finding out whether a long, random query parameter picks a page or only tracks a visitor.

A session id with a name of the site's own gives every link a new address on every page. Addresses
that differ from an earlier one only in such a parameter wait here, and a few are tried first.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import Generic, TypeVar

from seolint.sources.web.urls import origin_of

T = TypeVar("T")
#: An origin, and the names of the parameters in question.
_Parameters = tuple[str, ...]

_TOKEN = re.compile(r"[^=]*=(?=.*\d)(?=.*[A-Za-z])[\w-]{8,}")
_COPIES_TO_BE_SURE = 3


class TokenTrials(Generic[T]):
    def __init__(self) -> None:
        self._met: set[str] = set()
        self._waiting: defaultdict[_Parameters, deque[tuple[str, T]]] = defaultdict(deque)
        self._on_trial: dict[str, _Parameters] = {}
        self._copies: Counter[_Parameters] = Counter()
        self._meaningful: set[_Parameters] = set()

    def meet(self, name: str) -> set[str]:
        """Take note of a normalised URL. If it is new only by its tokens, they are given."""
        address, _, query = name.partition("?")
        pairs = query.split("&")
        tokens = {pair for pair in pairs if _TOKEN.fullmatch(pair)}
        plain = f"{address}?{'&'.join(pair for pair in pairs if pair not in tokens)}"
        is_new = plain not in self._met
        self._met.add(plain)
        return set() if is_new else tokens

    def holds_back(self, name: str, visit: T) -> bool:
        """Whether the visit to this URL must wait for `released`."""
        if not (tokens := self.meet(name)):
            return False
        parameters = (origin_of(name), *sorted(pair.partition("=")[0] for pair in tokens))
        if parameters in self._meaningful:
            return False
        self._waiting[parameters].append((name, visit))
        return True

    def released(self) -> Iterator[T]:
        """One visit for each open question, and all those whose parameter does pick a page."""
        for parameters, waiting in self._waiting.items():
            if parameters in self._meaningful:
                yield from (visit for _, visit in waiting)
                waiting.clear()
            elif waiting and self._copies[parameters] < _COPIES_TO_BE_SURE:
                name, visit = waiting.popleft()
                self._on_trial[name] = parameters
                yield visit

    def record(self, name: str, is_copy: bool) -> None:
        if parameters := self._on_trial.pop(name, None):
            if is_copy:
                self._copies[parameters] += 1
            else:
                self._meaningful.add(parameters)
