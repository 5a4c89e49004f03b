from itertools import zip_longest

import pytest

from tests.rules.prose import (
    BODIES,
    CLOSING,
    OPENING,
    PADDING,
    page,
    quoted,
    score,
    warnings,
    without,
)


@pytest.mark.parametrize(
    "parts",
    [(OPENING, OPENING, CLOSING), (OPENING, CLOSING, OPENING), (f"{CLOSING} {OPENING} {OPENING}",)],
    ids=["adjacent", "apart", "in one paragraph"],
)
def test_a_repeat_is_the_later_copy(parts):
    source = page(*parts, front="# Brewing\n\n")
    (found,) = warnings(source)
    assert found.data["kind"] == "repeat"
    assert quoted(source, found) == OPENING
    assert without(source, found).index(OPENING) == source.index(OPENING)


def test_a_paragraph_pasted_many_times_keeps_its_original():
    source = page(CLOSING, *[OPENING] * 6)
    (found,) = (each for each in warnings(source) if each.rule == "padding")
    assert without(source, found).count(OPENING) == 1


@pytest.mark.parametrize(
    "parts",
    [
        (
            "## macOS",
            OPENING,
            "```\nbrew install cone\n```",
            "## Linux",
            OPENING,
            "```\napt add\n```",
        ),
        ("Type: string. Default: none.", OPENING, "Type: integer. Default: none.", OPENING),
        (f"Warning: {OPENING}", CLOSING, f"Warning: {OPENING}"),
        (
            OPENING,
            ", ".join(f"{a} {b}son" for a in ("Ana", "Bo", "Cy", "Di") * 2 for b in "ABCDEFGHIJ"),
        ),
        (OPENING, f"```\n{PADDING}\n```", CLOSING),
    ],
    ids=["tabs", "entries", "callout", "contributors", "code"],
)
def test_structure_is_not_padding(parts):
    assert not warnings(page(*parts))


def test_a_short_step_may_be_done_twice():
    step = "Pour 60 grams in slow circles, swirl the cone, and wait until the bed has drained"
    assert not warnings(page(OPENING, f"1. {step}\n2. {step}\n3. Serve.", CLOSING))
    assert warnings(page(OPENING, step, step, CLOSING))


def test_a_template_paragraph_may_recur():
    source = page(OPENING, CLOSING, OPENING)
    assert not warnings(source, site={f"{n}.md": f"# Page {n}\n\n{OPENING}" for n in range(4)})


BRANDS = f"## Brands\n\n{CLOSING}\n\n```\nbrew --coarse\n```\n\n{BODIES['bloom']}"
REWORDED = CLOSING.replace("gently", "slowly"), CLOSING.replace("switch", "change")


@pytest.mark.parametrize(
    ("original", "copy"),
    [
        ((OPENING, BODIES["ratio"], CLOSING, "## More", BODIES["water"]), (OPENING, CLOSING) * 2),
        ((OPENING, BRANDS, "## More", BODIES["water"], BODIES["ratio"]), (BRANDS,)),
        ((OPENING, BRANDS), (OPENING, BRANDS)),
        ((BODIES["ratio"], CLOSING), REWORDED),
    ],
    ids=["two paragraphs twice", "section", "whole page", "one word changed"],
)
def test_a_paste_is_one_finding_whose_deletion_gives_the_delta(original, copy):
    source = page(*original, *copy, front="# Brewing\n\n")
    (found,) = warnings(source)
    assert quoted(source, found) == "\n\n".join(copy).removeprefix("## Brands\n\n")
    assert score(without(source, found), found.delta.query) == pytest.approx(found.delta.after)
    assert not warnings(without(source, found))


def test_a_sentence_doubled_inside_a_paragraph():
    sentence = "A thick filter slows the flow, so grind coarser when you switch brands."
    source = page(OPENING, CLOSING.replace(sentence, f"{sentence} {sentence}"), front="# Pulp\n\n")
    (found,) = warnings(source)
    assert quoted(source, found) == sentence


@pytest.mark.parametrize(
    "parts",
    [
        (OPENING, OPENING.replace("200", "300")),
        (f"> {CLOSING}", BODIES["bloom"], CLOSING, OPENING),
        ("## Cones", "### Care", CLOSING, "## Baskets", "### Care", CLOSING, "## Discs", OPENING),
    ],
    ids=["another number", "pull quote", "a part of each entry"],
)
def test_a_copy_that_is_meant(parts):
    assert not warnings(page(*parts))


def sections(*extras):
    """Four sections. Each extra text is in the first, and again in one of the others."""
    bodies = [BODIES[name] for name in ("bloom", "ratio", "water", "tamping", "limescale")]
    parts = ["## Blooming", bodies[0], *extras, BODIES["pour-over"]]
    for heading, body, extra in zip_longest(("Doses", "Minerals", "Pucks"), bodies[1:4], extras):
        parts += [f"## {heading}", body, *filter(None, [extra])]
    return page(*parts, "## Scale", bodies[4], front="# Brewing\n\n")


@pytest.mark.parametrize("count", [1, 3])
def test_paragraphs_said_again_in_other_sections(count):
    texts = [OPENING, BODIES["moka-pot"].split("\n\n")[0], CLOSING][:count]
    source = sections(*texts)
    assert [quoted(source, found) for found in warnings(source)] == texts


def test_copies_that_each_change_another_word():
    copies = [CLOSING.replace(*pair) for pair in (("less", "little"), ("gently", "so"))]
    source = page(OPENING, *copies, BODIES["ratio"], CLOSING, BODIES["bloom"], front="# Brew\n\n")
    assert [quoted(source, found) for found in warnings(source)] == [copies[1], CLOSING]


def test_paragraphs_that_differ_by_subjects_of_the_page_are_a_pair():
    pair = [f"{OPENING} Weigh the {thing} before you start." for thing in ("kettle", "carafe")]
    intro = "You need a kettle and a carafe. Fill the kettle, and warm the carafe."
    assert not warnings(page(intro, *pair, front="# Brewing\n\n"))
    assert warnings(page(*pair, front="# Brewing\n\n"))


def test_old_versions_of_a_page_do_not_make_its_paragraphs_templates():
    site = {f"v{n}.md": page(OPENING, CLOSING, front=f"# Version {n}\n\n") for n in range(4)}
    assert warnings(page(OPENING, CLOSING, OPENING), site=site)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ('::: moniker range="NAME"', "::: moniker-end"),
        ('<div class="NAME">\n<div>Rinse.</div>', "</div>"),
        ('<TabItem value="NAME">\n\n:::note\nRinse.\n:::', "</TabItem>"),
        ("{{% tab NAME %}}", "{{% /tab %}}"),
        ("{% if site.NAME %}", "{% endif %}"),
    ],
)
def test_a_reader_sees_only_one_tab_or_version(opener, closer):
    cone, basket = (opener.replace("NAME", name) for name in ("cone", "basket"))
    assert not warnings(page(CLOSING, cone, OPENING, closer, basket, OPENING, closer))
    assert warnings(page(CLOSING, cone, OPENING, OPENING, closer))
    assert warnings(page(CLOSING, cone, OPENING, closer, OPENING))


def test_mkdocs_tabs_end_with_their_indent():
    tabs = ['=== "Cone"', f"    {OPENING}", '=== "Basket"', f"    {OPENING}"]
    assert not warnings(page(CLOSING, *tabs))
    assert warnings(page(CLOSING, *tabs[:2], OPENING))


@pytest.mark.parametrize("markup", ['<div class="{}"></div>', '```\n<div class="{}">\n```'])
def test_markup_that_opens_nothing_hides_no_copy(markup):
    assert warnings(page(markup.format("a"), markup.format("b"), OPENING, OPENING, CLOSING))
    source = page(markup.format("a"), OPENING, '<div class="c"></div>', OPENING, CLOSING)
    assert warnings(source)


@pytest.mark.parametrize(
    "other", ["Pour the jug into the cup.", "Pour the cup never into the jug."], ids=["swap", "not"]
)
def test_the_opposite_statement_is_no_copy(other):
    pair = (f"{OPENING} {each}" for each in ("Pour the cup into the jug.", other))
    assert not warnings(page(*pair, CLOSING))


def test_paragraphs_gathered_from_between_listings():
    texts = OPENING, CLOSING, BODIES["moka-pot"].split("\n\n")[0]
    steps = [part for n, text in enumerate(texts) for part in (text, f"```\nstep {n}\n```")]
    rest = [BODIES[name] for name in ("bloom", "ratio", "water", "tamping", "limescale")]
    source = page(*steps, "## More", *rest[:3], *texts, "## Last", *rest[3:], front="# Brew\n\n")
    (found,) = warnings(source)
    assert quoted(source, found) == "\n\n".join(texts)


def test_tabs_inside_a_tab():
    def tab(name, *parts):
        return "\n\n".join([f'<TabItem value="{name}">', *parts, "</TabItem>"])

    assert not warnings(page(CLOSING, tab("paper", tab("cone", OPENING), tab("basket", OPENING))))
    assert warnings(page(CLOSING, tab("paper", OPENING, tab("basket", OPENING))))
