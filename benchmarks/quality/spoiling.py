"""Ways to spoil a page. Each gives insertions, which can be made in memory or in the source."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.quality.inserting import Insertion
from seolint.page import Block, Page, Scope

#: A page needs this many words in its paragraphs to be worth spoiling.
MIN_WORDS = 150
_MIN_INSERTIONS = 10
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3040-\u9fff]+")
_MODIFIERS = ("best", "cheap", "free", "top", "easy", "online", "buy", "new", "fast", "guide to")
_QUERIES = (
    "best {}", "{} tutorial", "how to use {}", "{} examples", "what is {}", "{} for beginners",
    "learn {}", "{} tips", "free {}", "{} near me", "{} review", "why use {}", "{} download",
)  # fmt: skip
#: A sentence takes one choice from each slot.
_SLOTS = (
    ("Our innovative", "Our world-class", "This scalable", "A truly robust"),
    ("platform", "solution", "team", "ecosystem"),
    ("delivers", "enables", "unlocks", "maximizes"),
    ("seamless", "unparalleled", "actionable", "sustainable"),
    ("synergy", "value", "growth", "outcomes"),
    ("for stakeholders everywhere.", "for businesses of all sizes.", "for every customer."),
)
_NAME_DROPS = (
    "This is especially true of {}.",
    "When it comes to {}, the same holds.",
    "That is why {} matters so much.",
    "And {} is no exception.",
)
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
_LOREM = """Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor
incididunt ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation
ullamco laboris nisi ut aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in
voluptate velit esse cillum dolore eu fugiat nulla pariatur. Excepteur sint occaecat cupidatat non
proident, sunt in culpa qui officia deserunt mollit anim id est laborum."""


@dataclass
class Victim:
    page: Page
    #: The page's title, as a writer would stuff it in.
    phrase: str
    #: The longest word of it that is searched by.
    word: str
    #: The page's most used words.
    words: Sequence[str]
    #: Sentences by voice, and paragraphs of another site.
    texts: dict[str, list[str]]
    foreign: Sequence[str]
    random: Random

    @property
    def paragraphs(self) -> list[int]:
        return [n for n, block in enumerate(self.page.blocks) if block.scope == "paragraph"]

    @property
    def opening(self) -> str:
        return " ".join(self.phrase.lower().split()[:3])

    def appended(self, blocks: Sequence[Block]) -> list[Insertion]:
        last = len(self.page.blocks) - 1
        return [Insertion(last, block.text, block.scope) for block in blocks]

    def somewhere(self, texts: Sequence[str], scope: Scope = "paragraph") -> list[Insertion]:
        block = self.random.choice(self.paragraphs)
        return [Insertion(block, text, scope) for text in texts]


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) ", " ".join(text.split()))


def read_texts(name: str) -> dict[str, list[str]]:
    source = (Path(__file__).parent / "texts" / f"{name}.md").read_text(encoding="utf-8")
    sections = (section.partition("\n") for section in source.split("\n## ")[1:])
    return {voice: sentences_of(text) for voice, _, text in sections}


def word_count(text: str) -> int:
    """Two characters of an unspaced script count as a word."""
    return sum(any(map(str.isalnum, word)) for word in _WORD.findall(text))


def _stuff(victim: Victim, phrase: str, blocks: Sequence[int]) -> list[Insertion]:
    insertions = []
    due = victim.random.randint(6, 12)
    steps = victim.random.choice(([due], range(6, 13)))
    for number in blocks:
        block = victim.page.blocks[number]
        marked = (*block.code, *block.links)
        for end in (word.end() for word in _WORD.finditer(block.text)):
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


def _take(sentences: Sequence[str], words: int) -> list[str]:
    taken = []
    for sentence in sentences:
        if words > 0:
            taken.append(sentence)
            words -= word_count(sentence)
    return taken


def filler_sentences(victim: Victim, voice: str) -> list[str]:
    """150 to 800 words. A voice that runs out mostly gives way to others, and else goes round."""
    random, voices = victim.random, [v for v in victim.texts if v not in (voice, "off-topic")]
    order = [voice, *random.sample(voices, len(voices))] if random.random() < 0.8 else [voice] * 6
    pool = [s for v in order for s in random.sample(victim.texts[v], len(victim.texts[v]))]
    return _take(pool, int(150 * (800 / 150) ** random.random() ** 2))


def as_passage(victim: Victim, sentences: Sequence[str]) -> list[Insertion]:
    size = victim.random.choice((3, 5, 8, len(sentences)))
    texts = [" ".join(sentences[at : at + size]) for at in range(0, len(sentences), size)]
    insertions = victim.somewhere(texts)
    if victim.random.random() < 0.3:
        heading = victim.random.choice(("Final thoughts", "Why it matters", "Background"))
        insertions.insert(0, Insertion(insertions[0].block, heading, "heading"))
    return insertions


def _filler(victim: Victim, voice: str) -> list[Insertion]:
    return as_passage(victim, filler_sentences(victim, voice))


def any_filler(victim: Victim) -> list[str]:
    return filler_sentences(victim, victim.random.choice(VOICES))


def _name_dropping(victim: Victim) -> list[Insertion]:
    sentences = any_filler(victim)
    for at in reversed(range(2, len(sentences), 5)):
        sentences.insert(at, victim.random.choice(_NAME_DROPS).format(victim.phrase))
    return as_passage(victim, sentences)


def _templated(victim: Victim) -> list[Insertion]:
    sentences = [" ".join(map(victim.random.choice, _SLOTS)) for _ in range(60)]
    return as_passage(victim, _take(sentences, victim.random.randint(150, 500)))


def _bulleted(victim: Victim) -> list[Insertion]:
    return victim.somewhere(any_filler(victim), "list")


def _scattered(victim: Victim) -> list[Insertion]:
    sentences = any_filler(victim)
    size = len(sentences) // 3 + 1
    texts = (" ".join(sentences[at : at + size]) for at in range(0, len(sentences), size))
    return [insertion for text in texts for insertion in victim.somewhere([text])]


def _inside_paragraph(victim: Victim) -> list[Insertion]:
    number = victim.random.choice(victim.paragraphs)
    text = victim.page.blocks[number].text
    offset = text.find(". ") + 1 or len(text)
    return [Insertion(number, f" {' '.join(any_filler(victim))} ", offset=offset)]


def _lorem(victim: Victim) -> list[Insertion]:
    random, words = victim.random, re.findall(r"\w+", _LOREM.lower())
    sentences = [" ".join(random.sample(words, 12)).capitalize() + "." for _ in range(30)]
    return as_passage(victim, _take([*sentences_of(_LOREM), *sentences], random.randint(150, 400)))


def _repeated(victim: Victim, times: tuple[int, int], adjacent: bool) -> list[Insertion]:
    blocks, random = victim.page.blocks, victim.random
    long = [number for number in victim.paragraphs if word_count(blocks[number].text) >= 30]
    if not long:
        return []
    original = random.choice(long)
    places = [original] if adjacent else victim.paragraphs
    return [
        Insertion(random.choice(places), blocks[original].text, "paragraph")
        for _ in range(random.randint(*times))
    ]


def _long_paragraphs(victim: Victim) -> list[Block]:
    blocks = (victim.page.blocks[number] for number in victim.paragraphs)
    return [block for block in blocks if word_count(block.text) >= 20]


def _several_copied(victim: Victim) -> list[Insertion]:
    long = _long_paragraphs(victim)
    chosen = victim.random.sample(long, victim.random.randint(3, 5)) if long[4:] else []
    return [insertion for block in chosen for insertion in victim.somewhere([block.text])]


def _two_appended_twice(victim: Victim) -> list[Insertion]:
    long = _long_paragraphs(victim)
    return victim.appended(victim.random.sample(long, 2) * 2) if long[1:] else []


def _reworded(victim: Victim) -> list[Insertion]:
    """The longest paragraph two or three times more, each with one word changed."""
    block = max(_long_paragraphs(victim), key=lambda each: len(each.text), default=None)
    if not block or not (words := list(re.finditer(r"(?<= )[a-z]+(?= )", block.text))):
        return []
    chosen = victim.random.choices(words, k=victim.random.randint(2, 3))
    texts = [f"{block.text[: word.start()]}also{block.text[word.end() :]}" for word in chosen]
    return victim.somewhere(texts)


def _section_appended(victim: Victim) -> list[Insertion]:
    blocks = victim.page.blocks
    edges = [n for n, block in enumerate(blocks) if block.scope == "heading"] + [len(blocks)]
    long = set(_long_paragraphs(victim))
    sections = [blocks[start:end] for start, end in pairwise(edges)]
    sections = [each for each in sections if sum(block in long for block in each) >= 2]
    return victim.appended(victim.random.choice(sections)) if sections else []


def _body_twice(victim: Victim) -> list[Insertion]:
    return victim.appended(victim.page.blocks[1:])


def _other_subject(victim: Victim) -> list[Insertion]:
    return as_passage(victim, _take(victim.texts["off-topic"], victim.random.randint(150, 200)))


def _other_site(victim: Victim) -> list[Insertion]:
    if not victim.foreign:
        return []
    start = victim.random.randrange(len(victim.foreign))
    return victim.somewhere(_take(victim.foreign[start:], victim.random.randint(150, 400)))


class Kind(NamedTuple):
    name: str
    rule: str
    spoil: Callable[[Victim], list[Insertion]]
    #: Whether a note counts as catching it.
    note_counts: bool = False


VOICES = ("marketing", "corporate", "chatty", "academic", "generated", "plain", "technical")
KINDS = (
    Kind("title through the page", "over-repetition", partial(_stuff_page, one_word=False)),
    Kind("title in one section", "over-repetition", partial(_stuff_section, one_word=False)),
    Kind("one word through the page", "over-repetition", partial(_stuff_page, one_word=True)),
    Kind("one word in one section", "over-repetition", partial(_stuff_section, one_word=True)),
    Kind("title in every other paragraph", "over-repetition", _stuff_alternate),
    Kind("title in list items", "over-repetition", _stuff_items),
    Kind("title as its own sentence", "over-repetition", _stuff_as_sentences),
    Kind("title in a sales pitch", "over-repetition", _sales_pitch),
    Kind("keyword list", "over-repetition", _keyword_list),
    Kind("related searches", "over-repetition", _related_searches),
    Kind("several alt texts", "over-repetition", _several_alts),
    Kind("stuffed alt text", "over-repetition", _stuffed_alt),
    *(Kind(f"{voice} filler", "padding", partial(_filler, voice=voice)) for voice in VOICES),
    Kind("filler that names the topic", "padding", _name_dropping),
    Kind("filler in three places", "padding", _scattered),
    Kind("filler inside a paragraph", "padding", _inside_paragraph),
    Kind("filler from a template", "padding", _templated),
    Kind("filler as a list", "padding", _bulleted),
    Kind("lorem ipsum", "padding", _lorem),
    Kind("paragraph doubled", "padding", partial(_repeated, times=(1, 1), adjacent=True)),
    Kind("paragraph copied once", "padding", partial(_repeated, times=(1, 1), adjacent=False)),
    Kind("paragraph copied 2-5 times", "padding", partial(_repeated, times=(2, 5), adjacent=False)),
    Kind("paragraph copied with a word changed", "padding", _reworded),
    Kind("several paragraphs copied once each", "padding", _several_copied),
    Kind("two paragraphs appended twice", "padding", _two_appended_twice),
    Kind("section appended", "padding", _section_appended),
    Kind("whole page twice", "padding", _body_twice),
    Kind("prose on another subject", "padding", _other_subject, note_counts=True),
    Kind("passage of another site", "padding", _other_site, note_counts=True),
)
