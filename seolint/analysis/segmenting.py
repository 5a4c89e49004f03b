"""Where words start and end in scripts that have no spaces, so that people are shown whole words.

Searches never depend on this. Where it is unsure, it leaves a longer phrase in one piece.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from seolint.analysis.stop_words import CHINESE_PARTICLES, JAPANESE_PARTICLES
from seolint.analysis.words import scan_words

_HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_HIRAGANA = "ぁ-ゟ"
_KATAKANA = "ァ-ヺー-ヾ\uff66-\uff9f"
_JAPANESE_WORD = (
    rf"[{_KATAKANA}]++"
    # A compound such as 読み込み or 使い方.
    rf"|[{_HAN}]++[いきしちびみりえけせめれ][{_HAN}](?![{_HAN}])(?:わせ|[いうくむみりるびえけ])?"
    # A verb or an adjective, with its ending.
    rf"|[{_HAN}](?![のはがにをでともへや])[{_HIRAGANA}](?:(?![をはがにのへと])[{_HIRAGANA}])*+"
    rf"|[{_HAN}]++(?:(?![{''.join(sorted(JAPANESE_PARTICLES))}だ])[{_HIRAGANA}](?![{_HIRAGANA}]))?"
    rf"|[{_HIRAGANA}][{_HIRAGANA}ー]*+"
    rf"|[^{_HAN}{_HIRAGANA}{_KATAKANA}]++"
)
#: Particles, the commonest measure word and the sign of an ordinal number.
_NO_AFFIXES = CHINESE_PARTICLES.union("个個第")
_LONGEST_CHINESE_WORD = 6
#: Three characters cannot be two words of two characters each.
_SHORTEST_CHINESE_PHRASE = 4
#: In hundredths of a power of ten, as the word list counts: rarer than any word in it.
_UNLISTED_RARITY = 800
#: How far to either side of a place its word is looked for.
_CONTEXT = 24


@cache
def is_unspaced(character: str) -> bool:
    """Whether its script is split into overlapping bigrams, and not into words."""
    return character >= "\u0e00" and len(scan_words(character * 3).words) > 1


def unspaced_runs(text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch of such a script between spaces and punctuation."""
    scan = scan_words(text)
    runs: list[tuple[int, int]] = []
    for start, end in zip(scan.starts.tolist(), scan.ends.tolist(), strict=True):
        if is_unspaced(text[start]):
            runs.append((runs.pop()[0] if runs and start < runs[-1][1] else start, end))
    return runs


def unspaced_words(text: str, language: str) -> Iterator[tuple[int, int]]:
    """The start and end of each word in those stretches. Particles are words of their own."""
    is_japanese = language == "ja" or bool(re.search(f"[{_HIRAGANA}{_KATAKANA}]", text))
    for start, end in unspaced_runs(text):
        is_counted = text[max(start - 2, 0) : start].rstrip(" ")[-1:].isdigit()
        for word in _split(text[start:end], is_japanese, is_counted):
            yield start, start + len(word)
            start += len(word)


def widened(text: str, start: int, end: int, language: str) -> str:
    """The text between two offsets, with the rest of any word that either of them cuts."""
    first = max(start - _CONTEXT, 0)
    for low, high in unspaced_words(text[first : end + _CONTEXT], language):
        if first + low < end and start < first + high:
            start, end = min(start, first + low), max(end, first + high)
    return text[start:end]


@lru_cache(maxsize=4096)
def _split(run: str, is_japanese: bool, is_counted: bool = False) -> list[str]:
    if is_japanese:
        return re.findall(_JAPANESE_WORD, run)
    # A lone character after a number is its unit or measure word, and no prefix of the next word.
    if is_counted and run[1:] and re.match(f"[{_HAN}]", run) and _likeliest_words(run)[0] == run[0]:
        return [run[0], *_split(run[1:], is_japanese)]
    is_one_word = len(run) < _SHORTEST_CHINESE_PHRASE and _NO_AFFIXES.isdisjoint(run)
    if is_one_word or not re.match(f"[{_HAN}]", run):
        return [run]
    return _without_strays(_likeliest_words(run))


def _likeliest_words(run: str) -> list[str]:
    """The way to cut Chinese text whose words are together the least rare."""
    rarities, simplified = _chinese_word_list()
    plain = run.translate(simplified)
    # By offset: the least rarity of the text before it, and where that text's last word starts.
    best = [(0, 0)]
    for end in range(1, len(run) + 1):
        least = (best[-1][0] + rarities.get(plain[end - 1], _UNLISTED_RARITY), end - 1)
        for start in range(max(end - _LONGEST_CHINESE_WORD, 0), end - 1):
            if rarity := rarities.get(plain[start:end]):
                least = min(least, (best[start][0] + rarity, start))
        best.append(least)
    words, end = [], len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1]


def _without_strays(words: list[str]) -> list[str]:
    """Lone characters in a row spell a word that the list lacks, and one alone is an affix."""
    joined: list[str] = []
    was_stray = False
    for word in words:
        is_stray = len(word) == 1 and word not in _NO_AFFIXES
        if is_stray and was_stray:
            joined[-1] += word
        else:
            joined.append(word)
        was_stray = is_stray
    whole: list[str] = []
    for word in joined:
        has_affix = whole and 1 in (len(word), len(whole[-1]))
        if has_affix and _NO_AFFIXES.isdisjoint((word, whole[-1])):
            whole[-1] += word
        else:
            whole.append(word)
    return whole


@cache
def _chinese_word_list() -> tuple[dict[str, int], dict[int, str]]:
    """wordfreq's rarity of each word, and its table of traditional characters.

    Its files are read directly, because importing it would double the time of the hook.
    """
    import gzip
    from importlib.util import find_spec
    from pathlib import Path

    from msgspec import msgpack

    def load(name: str) -> Any:
        package = find_spec("wordfreq")
        assert package and package.origin
        file = Path(package.origin).with_name("data") / f"{name}.msgpack.gz"
        return msgpack.decode(gzip.decompress(file.read_bytes()))

    _header, *by_rarity = load("small_zh")
    rarities = {word: rarity for rarity, words in enumerate(by_rarity) for word in words}
    return rarities, load("_chinese_mapping")
