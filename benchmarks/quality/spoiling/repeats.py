"""Make a page say again what it has said."""

import re
from functools import partial
from itertools import pairwise

from benchmarks.quality.inserting import Insertion
from benchmarks.quality.spoiling.victim import Victim, word_count
from seolint.page import Block


def _copied(victim: Victim, times: tuple[int, int], adjacent: bool) -> list[Insertion]:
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


WAYS = {
    "paragraph doubled": partial(_copied, times=(1, 1), adjacent=True),
    "paragraph copied once": partial(_copied, times=(1, 1), adjacent=False),
    "paragraph copied 2-5 times": partial(_copied, times=(2, 5), adjacent=False),
    "paragraph copied with a word changed": _reworded,
    "several paragraphs copied once each": _several_copied,
    "two paragraphs appended twice": _two_appended_twice,
    "section appended": _section_appended,
    "whole page twice": _body_twice,
}
