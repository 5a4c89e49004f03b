"""A query's terms, gathered into the words that a person reads in it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from seolint.analysis.segmenting import is_unspaced, unspaced_runs, unspaced_words


class WholeWord(NamedTuple):
    """In a script with spaces, both lists hold the word's one term."""

    #: As the query writes it.
    text: str
    #: A page has the word if it has all of these, and at most as often as the scarcest.
    terms: list[str]
    #: The terms whose points it is credited with. Each term of the query is in one such list, even
    #: a pair of characters that only joins two words.
    credited: list[str]


def whole_words(
    query: str, tokens: Mapping[str, str], terms_of: Callable[[str], list[str]], language: str
) -> list[WholeWord]:
    """`tokens` has each term that is searched for, in order, with the token that it came from."""
    pieces = [] if query.isascii() else list(unspaced_words(query, language))
    unspaced = _searched(query, pieces, tokens, terms_of)
    if pieces and not unspaced:
        unspaced = _searched(query, unspaced_runs(query), tokens, terms_of)
    words: dict[str, WholeWord] = {}
    last = next(iter(unspaced), None)
    for term, token in tokens.items():
        holder = next((word for word in unspaced if term in word.terms), None)
        if last and (holder or is_unspaced(token[0])):
            last = holder or last
            words.setdefault(last.text, last).credited.append(term)
        else:
            words[term] = WholeWord(token, [term], [term])
    return list(words.values())


def _searched(
    query: str,
    spans: list[tuple[int, int]],
    tokens: Mapping[str, str],
    terms_of: Callable[[str], list[str]],
) -> list[WholeWord]:
    texts = dict.fromkeys(query[start:end] for start, end in spans)
    words = (
        WholeWord(text, [term for term in dict.fromkeys(terms_of(text)) if term in tokens], [])
        for text in texts
    )
    return [word for word in words if word.terms]
