"""Add filler, or text on another subject."""

import re
from collections.abc import Sequence
from functools import partial

from benchmarks.quality.inserting import Insertion
from benchmarks.quality.spoiling.victim import Victim, sentences_of, word_count

VOICES = ("marketing", "corporate", "chatty", "academic", "generated", "plain", "technical")
#: A sentence takes one choice from each slot of a template.
_TEMPLATES = (
    (
        ("Our innovative", "Our world-class", "This scalable", "A truly robust"),
        ("platform", "solution", "team", "ecosystem"),
        ("delivers", "enables", "unlocks", "maximizes"),
        ("seamless", "unparalleled", "actionable", "sustainable"),
        ("synergy", "value", "growth", "outcomes"),
        ("for stakeholders everywhere.", "for businesses of all sizes.", "for every customer."),
    ),
    (
        ("Today's shoppers", "Busy parents", "Smart homeowners", "Keen hobbyists"),
        ("adore", "crave", "swear by", "rave about"),
        ("sleek", "snazzy", "premium", "handy", "upscale"),
        ("gadgets", "goodies", "bundles", "picks"),
        ("this season.", "without fuss.", "on a budget.", "year after year."),
    ),
)
_NAME_DROPS = (
    "This is especially true of {}.",
    "When it comes to {}, the same holds.",
    "That is why {} matters so much.",
    "And {} is no exception.",
)
_LOREM = """Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor
incididunt ut labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation
ullamco laboris nisi ut aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in
voluptate velit esse cillum dolore eu fugiat nulla pariatur. Excepteur sint occaecat cupidatat non
proident, sunt in culpa qui officia deserunt mollit anim id est laborum."""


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


def _in_voice(victim: Victim, voice: str) -> list[Insertion]:
    return as_passage(victim, filler_sentences(victim, voice))


def any_filler(victim: Victim) -> list[str]:
    return filler_sentences(victim, victim.random.choice(VOICES))


def _name_dropping(victim: Victim) -> list[Insertion]:
    sentences = any_filler(victim)
    for at in reversed(range(2, len(sentences), 5)):
        sentences.insert(at, victim.random.choice(_NAME_DROPS).format(victim.phrase))
    return as_passage(victim, sentences)


def _templated(victim: Victim) -> list[Insertion]:
    slots = victim.random.choice(_TEMPLATES)
    sentences = [" ".join(map(victim.random.choice, slots)) for _ in range(120)]
    return as_passage(victim, _take(sentences, victim.random.randint(150, 800)))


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


def _other_subject(victim: Victim) -> list[Insertion]:
    return as_passage(victim, _take(victim.texts["off-topic"], victim.random.randint(150, 200)))


def _other_site(victim: Victim) -> list[Insertion]:
    if not victim.foreign:
        return []
    start = victim.random.randrange(len(victim.foreign))
    return victim.somewhere(_take(victim.foreign[start:], victim.random.randint(150, 400)))


WAYS = {
    **{f"{voice} filler": partial(_in_voice, voice=voice) for voice in VOICES},
    "filler that names the topic": _name_dropping,
    "filler in three places": _scattered,
    "filler inside a paragraph": _inside_paragraph,
    "filler from a template": _templated,
    "filler as a list": _bulleted,
    "lorem ipsum": _lorem,
}
OFF_TOPIC_WAYS = {
    "prose on another subject": _other_subject,
    "passage of another site": _other_site,
}
