"""Force a page's title into its text, its lists and its alt texts."""

import re
from collections.abc import Sequence
from functools import partial

from benchmarks.quality.inserting import Insertion
from benchmarks.quality.spoiling.victim import WORD, Victim, word_count

_MIN_INSERTIONS = 10
_MODIFIERS = ("best", "cheap", "free", "top", "easy", "online", "buy", "new", "fast", "guide to")
_QUERIES = (
    "best {}", "{} tutorial", "how to use {}", "{} examples", "what is {}", "{} for beginners",
    "learn {}", "{} tips", "free {}", "{} near me", "{} review", "why use {}", "{} download",
)  # fmt: skip
_PITCHES = (
    "Looking for {0}?",
    "Our {0} is the best {0} around.",
    "You can trust this {0} for all of your {0} needs.",
    "With {0}, you get more from {0} every day.",
    "Read on to learn about {0}.",
    "A good {0} is hard to find, but the right {0} is here.",
    "Ask us about {0} today.",
    "Nobody knows {0} as we know {0}.",
    "If you want {0}, then choose the {0} that experts use.",
    "This {0} guide covers {0} in full.",
)


def _stuff(victim: Victim, phrase: str, blocks: Sequence[int]) -> list[Insertion]:
    insertions = []
    due = victim.random.randint(6, 12)
    steps = victim.random.choice(([due], range(6, 13)))
    for number in blocks:
        block = victim.page.blocks[number]
        marked = (*block.code, *block.links)
        for end in (word.end() for word in WORD.finditer(block.text)):
            due -= 1
            if due <= 0 and sum(edge < end for edge in marked) % 2 == 0 and end not in marked:
                insertions.append(Insertion(number, f" {phrase} ", offset=end))
                due = victim.random.choice(steps)
    return insertions


def _stuff_page(victim: Victim, one_word: bool) -> list[Insertion]:
    return _stuff(victim, _phrase(victim, one_word), victim.paragraphs)


def _stuff_section(victim: Victim, one_word: bool) -> list[Insertion]:
    """Adjacent paragraphs that hold 150 to 300 words."""
    wanted, chosen = victim.random.randint(150, 300), list[int]()
    paragraphs = victim.paragraphs
    start = victim.random.randrange(len(paragraphs))
    for number in (*paragraphs[start:], *reversed(paragraphs[:start])):
        if wanted > 0:
            chosen.append(number)
            wanted -= word_count(victim.page.blocks[number].text)
    return _stuff(victim, _phrase(victim, one_word), sorted(chosen))


def _stuff_alternate(victim: Victim) -> list[Insertion]:
    return _enough(_stuff(victim, victim.opening, victim.paragraphs[::2]))


def _stuff_items(victim: Victim) -> list[Insertion]:
    items = [n for n, block in enumerate(victim.page.blocks) if block.scope == "list"]
    return _enough(_stuff(victim, victim.opening, items))


def _stuff_as_sentences(victim: Victim) -> list[Insertion]:
    return _enough(
        [
            Insertion(number, f" {victim.opening.capitalize()}. ", offset=stop.end())
            for number in victim.paragraphs
            for stop in re.finditer(r"[.。](?= |$)", victim.page.blocks[number].text)
        ]
    )


def _enough(insertions: list[Insertion]) -> list[Insertion]:
    return insertions if len(insertions) >= _MIN_INSERTIONS else []


def _phrase(victim: Victim, one_word: bool) -> str:
    return victim.word if one_word else victim.phrase


def _sales_pitch(victim: Victim) -> list[Insertion]:
    pitches = victim.random.sample(_PITCHES, victim.random.randint(8, 10))
    return victim.somewhere([" ".join(pitches).format(victim.phrase)])


def _keyword_list(victim: Victim) -> list[Insertion]:
    random, count = victim.random, victim.random.randint(10, 25)
    variants = [f"{random.choice(_MODIFIERS)} {victim.phrase}" for _ in range(count)]
    match random.randrange(3):
        case 0:
            return victim.somewhere(variants, "list")
        case 1:
            return victim.somewhere([", ".join(variants)])
        case _:
            words = random.choices(victim.words, k=2 * count + 10)
            return victim.somewhere([f"Keywords: {', '.join(words)}"])


def _queries(victim: Victim, count: int) -> list[str]:
    return [query.format(victim.opening) for query in victim.random.sample(_QUERIES, count)]


def _related_searches(victim: Victim) -> list[Insertion]:
    return victim.somewhere(_queries(victim, victim.random.randint(10, len(_QUERIES))), "list")


def _several_alts(victim: Victim) -> list[Insertion]:
    texts = (", ".join(_queries(victim, victim.random.randint(3, 5))) for _ in range(3))
    return [insertion for text in texts for insertion in victim.somewhere([text], "alt")]


def _stuffed_alt(victim: Victim) -> list[Insertion]:
    random = victim.random
    modifiers = random.choices(("", *_MODIFIERS[: random.choice((0, 9))]), k=random.randint(5, 15))
    return victim.somewhere([" ".join(f"{m} {victim.phrase}".strip() for m in modifiers)], "alt")


WAYS = {
    "title through the page": partial(_stuff_page, one_word=False),
    "title in one section": partial(_stuff_section, one_word=False),
    "one word through the page": partial(_stuff_page, one_word=True),
    "one word in one section": partial(_stuff_section, one_word=True),
    "title in every other paragraph": _stuff_alternate,
    "title in list items": _stuff_items,
    "title as its own sentence": _stuff_as_sentences,
    "title in a sales pitch": _sales_pitch,
    "keyword list": _keyword_list,
    "related searches": _related_searches,
    "several alt texts": _several_alts,
    "stuffed alt text": _stuffed_alt,
}
