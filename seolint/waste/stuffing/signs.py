"""Tell a phrase that was forced into a passage from one that the passage is about.

A subject's name comes in bursts, in the same few settings, and bends to its sentence's grammar. A
forced phrase never lets up, lands anywhere and keeps one form. Among bare words, a reference lists
names and figures, where a keyword list has what people add to a search.
"""

from collections import Counter
from math import log
from operator import mul
from typing import Literal, NamedTuple

import numpy as np

from seolint.corpus.arrays import Ints
from seolint.corpus.tokens import CODE, JOINED, LINK, PAUSE, SENTENCE_END
from seolint.search.indexed_page import IndexedPage
from seolint.waste.prose import TERM_BITS, is_first_said, names_target, prose_words, tokens_per_word
from seolint.waste.stuffing.phrases import Mentions

_SEARCH_WORDS = frozenset({
    "affordable", "beginners", "best", "buy", "cheap", "cheapest", "cost", "course", "deals",
    "discount", "download", "easy", "examples", "fast", "free", "guide", "help", "how", "latest",
    "learn", "near", "online", "price", "professional", "quick", "review", "reviews", "sale",
    "simple", "tips", "top", "tutorial", "ultimate",
})  # fmt: skip
#: More mentions than this say no more, and only so many are read.
_TELLING_MENTIONS, _MENTIONS_READ = 24, 40
#: How many words on each side of a mention are its surroundings.
_AROUND = np.arange(4)
#: Reference material has under this share of the words of searches around it.
_SEARCH_SHARE = 0.1
_DATA_SHARE, _TEMPLATE_SHARE, _VARIED_SHARE, _COMPOUND_BOND = 0.4, 0.6, 0.25, 0.35
#: Mentions in a list have no more words between them than this. Few of those are function words,
#: unless many are the words of searches, as in "how to clean a grinder".
_LIST_GAP, _LIST_FUNCTION_SHARE, _LIST_SEARCH_SHARE = 4.5, 0.3, 0.3


class StuffingSigns(NamedTuple):
    """The evidence that a run of mentions is stuffed. All but the logs are shares, from 0 to 1."""

    #: Logs of the number of mentions, of the mean gap between them, and of the phrase's words.
    mentions: float
    gap: float
    words: float
    #: The spread of the gaps, as a share of their mean.
    uneven: float
    #: The share of the phrase's words that are a target's.
    target: float
    #: The run's share of the page's prose, and of the page's mentions of the phrase.
    of_page: float
    of_all: float
    #: Mentions in list items, which are parallel by nature.
    in_items: float
    #: Mentions with a word before them, and after them, that no other mention has.
    new_left: float
    new_right: float
    #: How much those words belong to the phrase, as "hardness" does to "water".
    bond: float
    #: Mentions between two words that the page has side by side elsewhere.
    bridged: float
    #: Mentions that stand alone as a sentence, or as a clause after another in their block; and
    #: those that follow another, in a sentence that the page has said before.
    stranded: float
    refrain: float
    #: Mentions that are the first in their block and in such a sentence, as a template's are.
    copied: float
    #: Mentions that a function word leads up to, as "the" does to a noun.
    introduced: float
    #: Mentions in another form than the commonest.
    inflected: float
    #: Of the words around them: names, figures, code and links; words of searches; repeats.
    marked: float
    searched: float
    repeated: float


#: By the shape of the run: the log odds of stuffing for each sign, then a constant. A single word
#: in sentences is judged apart, as it is far likelier than a phrase to be dense by nature.
#: benchmarks/quality/fit_stuffing.py refits these.
WEIGHTS = {
    "phrase": (
        5.7, -2.9, 3.5, -3.5, 2.1, 4.9, 4.4, -3.8, 6.6, 2.6,
        -0.1, -0.1, 0.0, 19.9, 3.8, 1.5, -6.4, 1.0, 15.1, -2.8, -21.6,
    ),
    "word": (
        7.9, -5.0, 0.0, -0.5, 0.9, 14.5, 3.9, -3.7, 5.0, 3.7,
        -2.2, 4.9, 17.2, 11.4, 6.0, 2.7, -3.8, -1.5, 22.3, -3.1, -24.2,
    ),
    "list": (
        2.4, -9.0, 1.6, 3.0, 2.1, 10.2, 0.0, 1.3, 4.2, 7.0,
        -2.1, -2.5, 10.7, 3.6, 1.6, -0.1, 1.0, -4.9, 18.5, 6.7, -8.1,
    ),
}  # fmt: skip


class Suspect(NamedTuple):
    shape: Literal["phrase", "word", "list"]
    signs: StuffingSigns
    mentions: Mentions

    @property
    def is_reference(self) -> bool:
        """Such text is too rare and too various for the weights to learn, so it is set aside."""
        signs, is_word = self.signs, self.shape == "word"
        marks = {
            "names and figures": signs.marked > _DATA_SHARE,
            "items of one pattern": signs.in_items > 0.5 and signs.repeated > _TEMPLATE_SHARE,
            "a line of each entry": signs.copied > _TEMPLATE_SHARE and signs.target < 0.5,
            "a label of each entry": is_word and signs.stranded > 0.5 and not signs.target,
            "compound terms": is_word and signs.bond > _COMPOUND_BOND and not signs.refrain,
            "the kinds of a thing": (
                self.shape == "list" and not signs.words and signs.repeated < _VARIED_SHARE
            ),
        }
        return signs.searched < _SEARCH_SHARE and any(marks.values())

    @property
    def log_odds(self) -> float:
        return float(sum(map(mul, WEIGHTS[self.shape], (*self.signs, 1))))


def examine(page: IndexedPage, run: Mentions, gaps: Ints) -> Suspect:
    """`gaps` holds the number of words between each mention and the next."""
    text, pace, read = page.text, tokens_per_word(page), run.part(slice(_MENTIONS_READ))
    starts, ends, count = read.starts, read.ends, len(read.starts)
    blocks, own = text.blocks[starts], slice(starts[0], ends[0])
    content = ~text.is_stop[own]
    before, last = text.flags[starts - 1], text.flags[ends - 1]
    opens_block = starts == text.block_bounds[blocks]
    follows = np.append(False, blocks[1:] == blocks[:-1])
    closes_block = ends == text.block_bounds[blocks + 1]
    around = _surroundings(page, read)
    words = text.spellings(around)
    others = max(len(words), 1)
    forms = Counter(map(str.lower, text.spellings(ends - 1)))
    # A phrase that a figure follows is its label, as in "Status code: 400".
    labels = sum(map(str.isdigit, text.spellings(ends[~closes_block])))

    def share(chosen: Ints) -> float:
        return int(np.count_nonzero(chosen)) / count

    def variety(beside: Ints, is_edge: Ints) -> float:
        return len(set(text.terms.take(beside, mode="clip")[~is_edge].tolist())) / count

    signs = StuffingSigns(
        mentions=log(min(count, _TELLING_MENTIONS)),
        gap=log(2 + gaps.mean()),
        words=log(min(max(np.count_nonzero(content) / pace, 1), 3)),
        target=np.count_nonzero(page.shared(names_target)[own]) / max(content.sum(), 1),
        of_page=min(0.4, len(run.words) / (np.count_nonzero(page.shared(prose_words)) + 1)),
        in_items=share(text.in_scope("list")[starts]),
        new_left=variety(starts - 1, opens_block),
        new_right=variety(ends, closes_block),
        stranded=share((before & last & np.where(follows, PAUSE, SENTENCE_END) > 0) & ~opens_block),
        copied=share(~follows & ~page.shared(is_first_said)[starts]),
        introduced=share(text.is_stop[starts - 1] & (before & PAUSE == 0)),
        inflected=1 - max(forms.values()) / count,
        marked=max(_marked(page, around, words) / others, labels / count),
        searched=min(0.4, sum(word.lower() in _SEARCH_WORDS for word in words) / others),
        repeated=1 - len(set(text.terms[around].tolist())) / others,
        bond=(_bond(page, starts - 1) + _bond(page, ends)) / 2,
        bridged=_bridged(page, read) / count,
        uneven=min(1.5, float(gaps.std() / (gaps.mean() + 2))),
        refrain=share(follows & ~page.shared(is_first_said)[starts]),
        of_all=len(run.starts) / len(text.find(text.terms[own])),
    )
    is_bare = np.count_nonzero(text.is_stop[around]) < _LIST_FUNCTION_SHARE * others
    if (is_bare or signs.searched >= _LIST_SEARCH_SHARE) and gaps.mean() <= _LIST_GAP:
        return Suspect("list", signs, run)
    return Suspect("phrase" if signs.words else "word", signs, run)


def _bond(page: IndexedPage, places: Ints) -> float:
    """For the word at each place, the share of its uses that are at another of these places."""
    terms = page.text.terms
    beside = terms.take(places, mode="clip")
    return float(((np.bincount(beside)[beside] - 1) / np.bincount(terms)[beside]).mean())


def _bridged(page: IndexedPage, mentions: Mentions) -> int:
    """How many stand between two words that the page has side by side elsewhere."""
    terms = page.text.terms.astype(np.int64)
    bridges = terms[mentions.starts - 1] << TERM_BITS | terms.take(mentions.ends, mode="clip")
    pairs = page.shared(_word_pairs)
    return int(np.count_nonzero(pairs.take(pairs.searchsorted(bridges), mode="clip") == bridges))


def _word_pairs(page: IndexedPage) -> Ints:
    terms = page.text.terms.astype(np.int64)
    return np.sort(terms[:-1] << TERM_BITS | terms[1:])


def _surroundings(page: IndexedPage, mentions: Mentions) -> Ints:
    text, (starts, length) = page.text, mentions
    beside = np.hstack([starts[:, None] - 1 - _AROUND, starts[:, None] + length + _AROUND])
    is_near = text.blocks.take(beside, mode="clip") == text.blocks[starts][:, None]
    places = set(beside[is_near & (beside >= 0) & (beside < len(text))].tolist())
    return np.array(sorted(places.difference(mentions.words.tolist())), np.int64)


def _marked(page: IndexedPage, places: Ints, words: list[str]) -> int:
    flags = page.text.flags
    is_set_off = (flags[places] & (CODE | LINK | JOINED) > 0).tolist()
    opens_sentence = (flags[places - 1] & SENTENCE_END > 0).tolist()
    return sum(
        set_off
        or not word.isalpha()
        or (word[opens:] != word[opens:].lower() and word.lower() not in _SEARCH_WORDS)
        for word, set_off, opens in zip(words, is_set_off, opens_sentence, strict=True)
    )
