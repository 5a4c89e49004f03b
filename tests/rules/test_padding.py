from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.prose import (
    BODIES,
    CLOSING,
    FILLER,
    KEYWORD,
    OPENING,
    PADDING,
    checked,
    page,
    quoted,
    score,
    stuff,
    warnings,
    without,
)

LOREM = """lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt
ut labore et dolore magna aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi
aliquip ex ea commodo consequat duis aute irure in reprehenderit voluptate velit esse cillum"""
HALVES = " ".join(FILLER[:7]), " ".join(FILLER[7:])
NEIGHBOURS = {"a.md": "# Kettles\n\nBoil water.", "b.md": "# Scales\n\nWeigh the beans."}


@pytest.mark.parametrize("site", ["example", NEIGHBOURS, {}], ids=["site", "three", "alone"])
@pytest.mark.parametrize("front", [KEYWORD, ""], ids=["keyword", "none"])
def test_filler_gets_one_warning_and_the_clean_page_none(front, site):
    source = page(OPENING, PADDING, CLOSING, front=front)
    (found,) = warnings(source, site=site)
    assert (found.rule, found.size) == ("padding", len(PADDING.split()))
    assert quoted(source, found) == PADDING
    assert found.delta.after > found.delta.before
    assert not warnings(page(OPENING, CLOSING, front=front), site=site)


def test_filler_that_is_nearly_all_of_an_untitled_page():
    (found,) = warnings(page("Rinse the cone with 200 ml.", PADDING, PADDING, front=""), site={})
    assert found.rule == "padding"


@pytest.mark.parametrize(
    ("template", "deleted"),
    [
        ("{opening} {0} {closing}", PADDING),
        ("{opening}\n\n{0}\n\n```\nbrew --paper\n```\n\n{closing}", PADDING),
        ("{opening}\n\n## Why\n\n{0}\n\n## Brands\n\n{closing}", "\n\n## Joy\n\n".join(HALVES)),
        ("{opening}\n\n## Brands\n\n{0}\n\n{closing}", "\n\n".join(HALVES)),
        ("{opening} {0} {closing}", f'"{" ".join(FILLER[:-1])}"'),
    ],
    ids=["inside a paragraph", "before code", "own heading", "real heading", "quoted"],
)
def test_the_span_is_exactly_the_filler(template, deleted):
    source = page(template.format(deleted, opening=OPENING, closing=CLOSING))
    (found,) = warnings(source)
    assert quoted(source, found) == deleted
    assert score(without(source, found), found.delta.query) == pytest.approx(found.delta.after)


def test_in_html_the_span_is_whole_elements():
    filler = "<p>{}</p>\n<p>{}</p>".format(*HALVES)
    source = (
        f"<title>Paper filters</title><main><p>{OPENING}</p>\n{filler}\n<p>{CLOSING}</p></main>"
    )
    (found,) = warnings(source, name="page.html")
    assert quoted(source, found) == filler


def test_sentences_that_carry_the_target_are_spared():
    name_drop = "That is why a chemex matters."
    filler = " ".join([*FILLER[:3], name_drop, *FILLER[3:]])
    source = page(OPENING, filler, CLOSING, front="---\nkeywords: [chemex]\n---\n\n")
    (found,) = warnings(source)
    assert quoted(source, found) == " ".join(FILLER[3:])


def test_filler_that_many_pages_share_is_still_filler():
    site = {f"{name}.md": f"# {name}\n\n{body}" for name, body in BODIES.items()}
    site |= {name: f"{site[name]}\n\n{PADDING}" for name in list(site)[:5]}
    source = page(OPENING, PADDING, CLOSING)
    (found,) = warnings(source, site=site)
    assert quoted(source, found) == PADDING


def test_lorem_ipsum():
    words = LOREM.split()
    lorem = " ".join(" ".join(words[start::4]).capitalize() + "." for start in range(12))
    source = page(OPENING, lorem, CLOSING)
    (found,) = warnings(source)
    assert quoted(source, found) == lorem


def test_stuffing_is_not_also_padding():
    (found,) = warnings(page(OPENING, stuff(PADDING, "paper filter", 8), CLOSING))
    assert found.rule == "over-repetition"


def test_a_passage_on_another_subject_gets_a_note():
    tides = (
        "The moon pulls the oceans into two bulges, and the planet rotates beneath them. Spring "
        "tides occur when the sun is in line, and neap tides when it is at right angles. In a "
        "funnel of an estuary the range is amplified, and a wave called a bore runs upstream. "
        "Harbour pilots consult almanacs for the depth over each sandbar, as a laden tanker has "
        "only a fathom under its keel. Barnacles and limpets on the rocks are sorted into bands by "
        "their tolerance of exposure, and waders probe the mudflats for lugworms at the ebb. A "
        "barrage across the inlet can trap the flood behind sluices and release it through "
        "turbines, but the silt that settles there smothers the oyster beds within a decade."
    )
    source = page(OPENING, CLOSING, BODIES["pour-over"], tides, BODIES["bloom"], BODIES["ratio"])
    site = {f"{n}-{name}.md": body * 8 for n in range(5) for name, body in BODIES.items()}
    (found,) = (each for each in checked(source, site=site).findings if each.rule == "padding")
    assert (found.severity, quoted(source, found)) == ("note", tides)


def test_wordy_phrases_make_one_note():
    wordy = "In order to brew, wait, due to the fact that it drips. Say `in order to` in code."
    (found,) = checked(page(OPENING, wordy)).findings
    assert (found.severity, found.terms) == ("note", ["in order to", "due to the fact that"])
    assert found.size == 6
    assert found.delta.after > found.delta.before


def test_a_long_page_that_would_score_better_split():
    others = [
        f"## Topic {number}\n\n" + " ".join(f"step{number}x{n} is set." for n in range(100))
        for number in range(8)
    ]
    source = page(OPENING, CLOSING, *others)
    (found,) = checked(source).findings
    assert (found.key, quoted(source, found)) == ("split", "Topic 1")
    assert found.delta.after > found.delta.before


def test_the_key_survives_moved_lines_and_the_size_grows():
    (before,) = warnings(page(OPENING, " ".join(FILLER[:11]), CLOSING))
    (after,) = warnings(page("Updated for size 02.", OPENING, PADDING, CLOSING), site={})
    assert before.key == after.key
    assert after.size > before.size


@settings(max_examples=40, deadline=None)
@given(
    filler=st.permutations(FILLER),
    name_drops=st.lists(st.integers(0, 14), max_size=2),
    mentions=st.sampled_from([0, 3, 6]),
    copies=st.integers(0, 2),
    site=st.sampled_from(["example", {}]),
)
def test_deleting_a_span_gives_the_delta_and_does_no_harm(
    filler, name_drops, mentions, copies, site
):
    for place in name_drops:
        filler.insert(place, "A paper filter is no exception.")
    dense = stuff(BODIES["pour-over"], "paper filter", 70 // mentions) if mentions else "Serve it."
    source = page(OPENING, " ".join(filler), dense, *[CLOSING] * (copies + 1))
    before = checked(source, site=site)
    padding = [each for each in before.findings if each.rule == "padding"]
    assert len(padding) == 1 + bool(copies)
    for found in padding:
        edited = without(source, found)
        after = checked(edited, site=site)
        assert after.score >= before.score - 1e-9
        raised = {(each.rule, each.key) for each in after.findings if each.severity == "warning"}
        assert raised <= {(each.rule, each.key) for each in before.findings}
        if site:
            assert score(edited, found.delta.query) == pytest.approx(found.delta.after)


def test_filler_as_a_list():
    source = page(OPENING, "\n".join(f"- {sentence}" for sentence in FILLER), CLOSING)
    (found,) = warnings(source)
    assert quoted(source, found) == "- " + "\n- ".join(FILLER)


def test_filler_from_a_template():
    slots = ("platform", "solution", "team"), ("synergy", "value", "growth"), ("seamless", "bold")
    template = "Our innovative {} delivers {} for businesses of all sizes in a {} way."
    filler = " ".join(template.format(*words) for words in product(*slots))
    (found,) = warnings(page(OPENING, filler, CLOSING))
    assert (found.rule, found.data["kind"]) == ("padding", "filler")


MANUAL = """This section gives a general overview of the relevant functionality and how it relates
to the rest of the system. Before you begin, make sure that all applicable requirements have been
met. The exact steps may vary depending on your environment. In most cases the usual settings are
sufficient, although certain scenarios may call for additional adjustments. Options can be modified
as necessary, and changes take effect once they have been applied. When an operation is performed,
various checks may occur along the way. Any problem is handled by the mechanism intended for that
purpose. It is generally advisable to review the results at appropriate times, and to consult the
related documentation wherever further information is needed."""
GERMAN = """Wir alle wissen, dass das Leben manchmal ganz schön hektisch sein kann. Es gibt immer
etwas Neues zu entdecken, und der Tag hat nie genug Stunden. Gerade deshalb ist es so wichtig, einen
Moment innezuhalten und sich zu fragen, was wirklich zählt. Jeder Mensch hat seine eigene
Geschichte, und niemand sieht die Welt genau wie sein Nachbar. Manche glauben an die Leidenschaft,
andere vertrauen auf die Geduld. Vielleicht liegt die Wahrheit irgendwo in der Mitte. Wir freuen uns
von Herzen, dass Sie uns auf dieser wunderbaren Reise begleiten. Unser Ziel war es immer, Ihre
Erwartungen bei jeder Gelegenheit zu übertreffen. Lehnen Sie sich also zurück und genießen Sie eine
Zukunft voller Möglichkeiten, denn am Ende kommt es nur darauf an, sich selbst treu zu bleiben."""


def test_filler_that_reads_like_a_manual():
    source = page(OPENING, BODIES["bloom"], MANUAL, CLOSING)
    (found,) = warnings(source)
    assert quoted(source, found) == MANUAL


@pytest.mark.parametrize("filler", [GERMAN, PADDING], ids=["German", "English"])
def test_filler_on_a_german_page(filler):
    front = "---\ntitle: Papierfilter\nlang: de\n---\n\n"
    parts = (
        "Ein Papierfilter hält die Öle zurück, die ein Metallsieb durchlässt. Falte die Naht, "
        "setze den Papierfilter in den Trichter und spüle ihn mit 200 ml Wasser.",
        "Gebleichtes Papier braucht weniger Wasser als braunes. Ein dicker Papierfilter bremst "
        "den Durchfluss im Trichter, also mahle die Bohnen gröber.",
    )
    source = page(parts[0], filler, parts[1], front=front)
    (found,) = warnings(source, site={})
    assert quoted(source, found) == filler
    assert not warnings(page(*parts, front=front), site={})


def test_a_long_template_does_not_tie_itself_to_the_page():
    slots = (
        ("Keen hobbyists", "Busy families", "Savvy shoppers", "Proud homeowners"),
        ("love", "cherish", "enjoy"),
        ("amazing", "gorgeous", "upscale"),
        ("gadgets this season.", "goodies without fuss.", "trinkets on a budget."),
    )
    sentences = [" ".join(words) for words in product(*slots)]
    Random(0).shuffle(sentences)
    source = page(OPENING, " ".join(sentences), CLOSING)
    (found,) = warnings(source)
    assert quoted(source, found) == " ".join(sentences)


def test_a_real_paragraph_between_two_fillers_is_kept():
    real = "Rinse the seam of the cone, or the dripper tastes of pulp."
    source = page(OPENING, PADDING, real, MANUAL, CLOSING)
    assert [quoted(source, found) for found in warnings(source)] == [PADDING, MANUAL]
