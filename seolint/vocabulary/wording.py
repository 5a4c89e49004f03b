"""From a term that a page lacks to the word or phrase that a writer could add, if there is one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seolint.analysis.segmenting import is_unspaced
from seolint.analysis.stop_words import stop_mask
from seolint.corpus.tokens import CODE, JOINED
from seolint.search.indexed_page import IndexedPage
from seolint.vocabulary.forms import Forms, root
from seolint.vocabulary.people import is_full_name, is_person
from seolint.vocabulary.phrases import (
    Phrase,
    spaced_phrase,
    unspaced_word,
    usual_spelling,
)
from seolint.vocabulary.usage import Usage
from seolint.vocabulary.word_lists import (
    CODE_WORDS,
    is_general,
    is_seldom_a_subject,
)

# Letters, with room for `OAuth2`, `i18n`, `C++` and `Node.js`, but not for `max_size` or `a.b`.
_WORD = re.compile(r"[^\d_.,'’+#]{1,30}(?:\d{1,3}[a-zA-Z]?|\+\+|#|\.js)?")
#: A version, a hash, a colour or a Roman numeral.
_NUMBER = re.compile(
    r"x*(?:i[xv]|v?i{0,3})|[vx]\d+\w?|[a-f]+\d\d+[a-f]?|[a-f]*(?:ff|aa|cc)[a-f]{4,}"
)
_PLAIN_WORD = re.compile(r"(?=.*[aeiouy])[a-z]{2,}")
_CAMEL_CASE = re.compile("[a-z][A-Z]")
_PAGES_NAMED = 3
_POSSESSIVE = re.compile("['’]s$")


class Offer(NamedTuple):
    text: str
    #: The other pages that use it.
    pages: list[int]

    def paths(self, page: IndexedPage) -> list[str]:
        return list(map(page.corpus.shown_path, self.pages[:_PAGES_NAMED]))


class OfferMaker:
    """Turns terms into words to offer one page, and never offers two forms of one word."""

    def __init__(self, page: IndexedPage, usage: Usage, taken: Iterable[str]) -> None:
        """`taken` are words that other findings ask for."""
        self._usage = usage
        self._language = page.corpus.language
        self.forms = Forms(page.page)
        self._roots: set[str] = set()
        self._is_closed = np.zeros(len(page.text.vocabulary.terms), np.bool_)
        self._is_closed.put(page.text.terms, True)
        for phrase in (*page.allow, *taken):
            self._is_closed.put(page.text.terms_of(phrase), True)

    def offer(self, term: int, *, is_sure: bool = False) -> Offer | None:
        """With `is_sure`, also a word that is seldom a subject, or an identifier from listings."""
        if self._is_closed[term] or not len(mentions := self._usage.mentions(term)):
            return None
        usage = self._usage
        spellings, flags = usage.words_at(mentions), usage.flags_at(mentions)
        in_prose = [word for word, flag in zip(spellings, flags, strict=True) if not flag & CODE]
        word = content_word(usual_spelling(in_prose or spellings), self._language)
        if not word or (not is_sure and is_seldom_a_subject(word.lower())):
            return None
        # `VirtualHost` in code names a thing of its own, which `virtual host` does not find.
        is_identifier = 2 * len(in_prose) < len(flags) and bool(_CAMEL_CASE.search(word))
        is_new = self._is_new(word, in_pieces=not is_identifier)
        if not is_new or is_person(usage, mentions, spellings, flags):
            return None
        token = Phrase(word, [term], mentions)
        is_vouched_for = is_sure and is_identifier
        phrase = self._in_prose(token, flags) if in_prose else self._in_code(token, is_vouched_for)
        if not phrase or (phrase is not token and not self._is_new(phrase.text)):
            return None
        self._is_closed.put(phrase.terms, True)
        self._roots.add(root(phrase.text))
        return Offer(phrase.text, usage.pages_at(phrase.starts))

    def _in_prose(self, token: Phrase, flags: list[int]) -> Phrase | None:
        if is_unspaced(token.text[0]):
            return unspaced_word(self._usage, token, self._can_join)
        phrase = spaced_phrase(self._usage, token, self._can_join)
        if phrase is not token:
            return None if is_full_name(phrase.text) else phrase
        # The `multi` of `multi-line` is no word by itself, as the `UTF` of `UTF-8` is.
        is_prefix = all(flag & JOINED for flag in flags) and not token.text.isupper()
        return None if is_prefix else token

    def _in_code(self, token: Phrase, is_vouched_for: bool) -> Phrase | None:
        """A name that sentences mention is vocabulary. From listings, only lower-case words are."""
        if token.text.lower() in CODE_WORDS or is_unspaced(token.text[0]):
            return None
        if is_vouched_for or _PLAIN_WORD.fullmatch(token.text):
            return token
        in_listings = (self._usage.block_at(at)[0] == "code" for at in token.starts.tolist())
        return None if all(in_listings) else token

    def _is_new(self, text: str, *, in_pieces: bool = True) -> bool:
        return root(text) not in self._roots and not self.forms.has(text, in_pieces=in_pieces)

    def _can_join(self, term: int, word: str) -> bool:
        if self._is_closed[term] or is_seldom_a_subject(word.lower()):
            return False
        return content_word(word, self._language) == word and self._is_new(word)


@lru_cache(maxsize=65_536)
def content_word(written: str, language: str) -> str:
    """The word less any possessive, or nothing if it cannot tell a reader about a subject."""
    word = _POSSESSIVE.sub("", written)
    lower = word.lower()
    is_too_short = len(word) < 2 or (len(word) == 2 and word.isalpha() and word[1].islower())
    is_word = _WORD.fullmatch(word) and not _NUMBER.fullmatch(lower) and not is_too_short
    is_content = is_word and not is_general(lower, language) and not stop_mask([word], language)[0]
    return word if is_content else ""
