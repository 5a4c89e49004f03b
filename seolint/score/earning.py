"""Which of a page's words earn it anything. Waste, copies and bare lists of words do not."""

import numpy as np

from seolint.analysis.stop_words import own_stop_words
from seolint.corpus.arrays import Bools, bounds_of, runs, sizes_of
from seolint.page import PROSE_SCOPES
from seolint.search.indexed_page import IndexedPage
from seolint.waste.padding import find_padding
from seolint.waste.prose import is_first_said, sentence_bounds, tokens_per_word
from seolint.waste.stuffing import find_stuffing

#: Prose is a third function words or more. Text with under this share is not made of sentences.
_LEAST_FUNCTION_SHARE = 0.12
#: Fewer such words in a row are a label or a short command.
_FEWEST_BARE_WORDS = 5


def is_sound(page: IndexedPage) -> Bools:
    """By position: whether a word is outside everything that gets a warning as waste."""
    sound = np.ones(len(page.text), np.bool_)
    for stuffing in page.shared(find_stuffing):
        sound[stuffing.words] = False
    for stretch in page.shared(find_padding):
        if stretch.is_certain:
            sound[stretch.start : stretch.end] = False
    return sound


def is_earning(page: IndexedPage) -> Bools:
    """By position: whether a word is sound, in a sentence that is new, and in no bare list."""
    if not len(page.text):
        return page.shared(is_sound)
    return page.shared(is_sound) & page.shared(is_first_said) & ~_is_bare(page)


def _is_bare(page: IndexedPage) -> Bools:
    text, bounds = page.text, page.shared(sentence_bounds)
    if tokens_per_word(page) > 1 or not own_stop_words(page.corpus.language):
        return np.zeros(len(text), np.bool_)
    is_plain = text.in_scope(*PROSE_SCOPES, "alt") & ~text.is_code
    words, stops = (
        np.add.reduceat(each, bounds[:-1], dtype=np.intp)
        for each in (is_plain, is_plain & text.is_stop)
    )
    is_fragment = stops < _LEAST_FUNCTION_SHARE * words
    _, edges = runs(is_fragment)
    run_words = sizes_of(bounds_of(words)[edges]).repeat(sizes_of(edges))
    is_bare: Bools = (is_fragment & (run_words >= _FEWEST_BARE_WORDS)).repeat(sizes_of(bounds))
    return is_bare & is_plain
