"""Term counts by unit, and the same counts by term."""

from typing import NamedTuple

import numpy as np

from seolint.corpus.arrays import Arrays, Ints, nested, runs, tally, within
from seolint.corpus.tokens import Tokens
from seolint.corpus.units import cut
from seolint.corpus.vocabulary import Vocabulary
from seolint.profiles import Layout

_LOW_HALF = 0xFFFFFFFF
_SENTINEL = np.iinfo(np.int32).max
_MATRICES = ("written", "added", "gained")


class Matrix(NamedTuple):
    """Counts of keys in units. A key is a term in a field: `term * fields + field`."""

    #: By unit, then key.
    unit_bounds: Ints
    unit_keys: Ints
    unit_counts: Ints

    #: By key, then unit. `keys` ends with a sentinel, so that any search lands inside it.
    keys: Ints
    key_bounds: Ints
    key_units: Ints
    key_counts: Ints

    def key_ranges(self, keys: Ints) -> tuple[Ints, Ints]:
        """Where each key's units lie; an empty range for a key that no unit has."""
        places = self.keys.searchsorted(keys.astype(self.keys.dtype))
        return self.key_bounds[places], self.key_bounds[places + (self.keys[places] == keys)]

    def add_counts(self, keys: Ints, units: Ints, totals: Ints) -> None:
        """Add to `totals`, which is by key and unit. The units are sorted."""
        starts, ends = self.key_ranges(keys)
        for row, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
            if start < end:
                found = self.key_units[start : end - 1].searchsorted(units) + start
                totals[row] += self.key_counts[found] * (self.key_units[found] == units)


class Postings(NamedTuple):
    #: Each unit's page, each page's range of units, and each unit's length in each field.
    unit_pages: Ints
    page_bounds: Ints
    lengths: Ints

    #: Each word under its own term. Rules compare pages by these alone.
    written: Matrix
    #: The extra terms of words, which a search counts too: where the unit also has the term as
    #: written, and where it has it in no other way. Only the second adds to the term's holders.
    added: Matrix
    gained: Matrix

    def page_entries(self, page: int, matrix: Matrix) -> slice:
        """Where the keys and counts of a page's units lie."""
        first, last = self.page_bounds[page : page + 2].tolist()
        return slice(int(matrix.unit_bounds[first]), int(matrix.unit_bounds[last]))

    def arrays(self) -> Arrays:
        stored: Arrays = {}
        for name, part in self._asdict().items():
            stored |= nested(name, part._asdict()) if name in _MATRICES else {name: part}
        return stored

    @classmethod
    def from_arrays(cls, stored: Arrays) -> "Postings":
        matrices = (Matrix(**within(name, stored)) for name in _MATRICES)
        return cls(stored["unit_pages"], stored["page_bounds"], stored["lengths"], *matrices)


def build_postings(tokens: Tokens, vocabulary: Vocabulary, layout: Layout) -> Postings:
    cuts = cut(tokens, layout)
    unit_count, field_count = len(cuts.pages), len(layout.fields)
    words = tokens.words[cuts.positions]
    lengths = np.bincount(
        cuts.units * field_count + cuts.fields, minlength=unit_count * field_count
    )

    # Sorting pairs packed in one integer is several times faster than an indirect sort.
    places = (cuts.units << 32) + cuts.fields
    pairs, counts = tally(places + vocabulary.word_terms[words] * field_count)
    extra_terms, owners = vocabulary.extras_of(words)
    extra_pairs, extra_counts = tally(places[owners] + extra_terms * field_count)
    is_written = pairs.take(pairs.searchsorted(extra_pairs), mode="clip") == extra_pairs
    return Postings(
        unit_pages=cuts.pages,
        page_bounds=cuts.pages.searchsorted(np.arange(len(tokens.page_bounds))),
        lengths=lengths.reshape(unit_count, field_count),
        written=_matrix(pairs, counts, unit_count),
        added=_matrix(extra_pairs[is_written], extra_counts[is_written], unit_count),
        gained=_matrix(extra_pairs[~is_written], extra_counts[~is_written], unit_count),
    )


def _matrix(pairs: Ints, counts: Ints, unit_count: int) -> Matrix:
    """`pairs` are sorted, each with a unit in its high half and a key in its low one."""
    units, keys = pairs >> 32, pairs & _LOW_HALF
    by_key = np.sort((keys << 32) | np.arange(len(keys)))
    order = by_key & _LOW_HALF
    distinct_keys, key_bounds = runs(by_key >> 32)
    return Matrix(
        unit_bounds=units.searchsorted(np.arange(unit_count + 1)),
        unit_keys=keys.astype(np.int32),
        unit_counts=counts.astype(np.int32),
        keys=np.append(distinct_keys, _SENTINEL).astype(np.int32),
        key_bounds=key_bounds,
        key_units=units[order].astype(np.int32),
        key_counts=counts[order].astype(np.int32),
    )
