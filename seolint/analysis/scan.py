"""What a tokeniser returns, and the tools that the tokenisers share."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

Offsets = NDArray[np.intp]
Kinds = NDArray[np.uint8]

#: In tokens.
_WORTH_PACKING = 1000
#: By a word's length: the mask that keeps its bytes, or none if there are more than eight.
_FIRST_BYTES = np.array([*((1 << 8 * length) - 1 for length in range(9)), 0], np.uint64)


class Scan:
    """A text's tokens in order, by their code point offsets. Ends are exclusive.

    `words` need be given only if they are at hand, or differ from the text at their offsets.
    """

    def __init__(
        self, text: str, starts: Offsets, ends: Offsets, words: list[str] | None = None
    ) -> None:
        self.starts, self.ends = starts, ends
        self._text, self._words = text, words

    @property
    def words(self) -> list[str]:
        """The tokens as written."""
        if self._words is None:
            self._words = list(self._slices(slice(None)))
        return self._words

    def numbered(self) -> tuple[list[str], NDArray[np.int32]]:
        """The distinct words, and each token's place among them.

        In a long text, a word that fits in one integer is told apart without making a string of it.
        """
        places = np.empty(len(self.starts), np.int32)
        others: slice | Offsets
        if self._words is not None or len(places) < _WORTH_PACKING:
            short, others, words = [], slice(None), iter(self.words)
        else:
            packed = self._packed()
            others, fitting = (packed == 0).nonzero()[0], packed.nonzero()[0]
            distinct, places[fitting] = np.unique(packed[fitting], return_inverse=True)
            short = [word.decode("latin-1") for word in distinct.view("S8").tolist()]
            words = self._slices(others)
        numbers: defaultdict[str, int] = defaultdict(count(len(short)).__next__)
        places[others] = np.fromiter(map(numbers.__getitem__, words), np.int32)
        return [*short, *numbers], places

    def _packed(self) -> NDArray[np.uint64]:
        """Each word of up to eight Latin-1 characters as its bytes. Any other word is 0."""
        data = self._text.encode("latin-1", "replace").replace(b"\0", b"?") + bytes(8)
        from_each_offset = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        masks = _FIRST_BYTES.take(self.ends - self.starts, mode="clip")
        packed: NDArray[np.uint64] = from_each_offset[self.starts] & masks
        packed[(packed.view(np.uint8) == ord("?")).view(np.uint64) > 0] = 0
        return packed

    def _slices(self, chosen: slice | Offsets) -> Iterator[str]:
        text, spans = self._text, zip(self.starts[chosen].data, self.ends[chosen].data, strict=True)
        return (text[start:end] for start, end in spans)


def scan_matches(pattern: re.Pattern[str], text: str) -> Scan:
    """The matches of a pattern that is one capturing group, without a Python step per match."""
    pieces = pattern.split(text)
    edges = np.fromiter(map(len, pieces), np.intp, len(pieces)).cumsum()
    return Scan(text, edges[:-1:2], edges[1::2], pieces[1::2])


def offsets_of(spans: list[tuple[int, int]]) -> tuple[Offsets, Offsets]:
    table = np.array(spans, np.intp).reshape(-1, 2)
    return table[:, 0], table[:, 1]


class CharacterKinds:
    """Sorts every character of a text into a kind, a number from 1 to 255.

    A character is classified when first met. That spares the milliseconds which a table of all
    Unicode, or a pattern with large classes, takes to build.
    """

    def __init__(self, kind_of: Callable[[str], int]) -> None:
        self._kind_of = kind_of
        self._ascii = bytes(kind_of(chr(code)) for code in range(128)).ljust(256, b"\0")
        self._known = np.zeros(0x110000, np.uint8)

    def __call__(self, text: str) -> Kinds:
        as_ascii = bytearray(text, "ascii", "replace")
        kinds = np.frombuffer(as_ascii.translate(self._ascii), np.uint8)
        if not text.isascii():
            codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
            wide = (codes > 127).nonzero()[0]
            codes = codes[wide]
            for code in set(codes[self._known[codes] == 0].tolist()):
                self._known[code] = self._kind_of(chr(code))
            kinds[wide] = self._known[codes]
        return kinds
