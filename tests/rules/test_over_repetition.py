import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seolint.lint.check import check
from tests.helpers import EXAMPLE
from tests.rules.prose import (
    CLOSING,
    FILLER,
    KEYWORD,
    OPENING,
    RULES,
    checked,
    offsets,
    quoted,
    score,
    stuff,
    warnings,
)

MODIFIERS = ["best", "cheap", "top", "new", "big", "fine", "good", "free"]
SCHEMA = """Brew BrewSteps Step StepControls PourControl PourEntries PourEntry CustomItem Frame
FirstBloom LastPour"""
KINDS = "cone basket disc wave sock mesh flat cloth steel"
SYSTEMS = "Windows Linux Darwin Solaris Haiku Plan9 ARMv7 FreeBSD"
CLEAN = f"{OPENING}\n\n{CLOSING}\n"
NEIGHBOURS = {"a.md": "# Kettles\n\nBoil water.", "b.md": "# Scales\n\nWeigh the beans."}
SITES = pytest.mark.parametrize("site", ["example", NEIGHBOURS, {}], ids=["site", "three", "alone"])


def delete(source, phrase, chosen):
    """Delete the mentions that `chosen` picks from those below the front matter."""
    body = source.index("---\n\n")
    for found in sorted(
        chosen(list(re.compile(phrase).finditer(source, body))), key=re.Match.start
    )[::-1]:
        source = source[: found.start()] + source[found.end() :]
    return source


def test_of_the_example_only_the_spoiled_pages_warn():
    found = check(EXAMPLE, select=RULES, no_cache=True).findings
    assert {(each.path.rpartition("/")[2], each.rule) for each in found} == {
        ("burr-grinders.md", "over-repetition"),
        ("cold-brew.md", "padding"),
    }


@SITES
@pytest.mark.parametrize(
    "front", [KEYWORD, "# Paper filters\n\n", ""], ids=["keyword", "h1", "none"]
)
def test_a_stuffed_page_gets_one_warning_and_its_clean_version_none(front, site):
    (found,) = warnings(front + stuff(CLEAN, "paper filter", 7), site=site)
    assert (found.rule, found.terms) == ("over-repetition", ["paper filter"])
    assert found.data["count"] == 14 + bool(front)
    assert found.size == found.data["count"] - found.data["keep"] > 0
    assert not warnings(front + CLEAN, site=site)


@SITES
@pytest.mark.parametrize(
    "source",
    [
        stuff(CLEAN * 2, "chemex", 8),
        "Our chemex is great. " * 25,
        "chemex " * 300,
        "Buy a chemex now. The best chemex is a cheap chemex, and this chemex is the chemex for "
        "you. Our chemex shop has every chemex. Love your chemex, clean your chemex, and tell a "
        "chemex fan about chemex deals. No chemex beats our chemex, so get a chemex today.",
    ],
    ids=["inserted", "one sentence", "one word", "pitch"],
)
def test_one_stuffed_word_needs_no_title(source, site):
    found = [each for each in warnings(source, site=site) if each.rule == "over-repetition"]
    assert len(found) == 1
    assert "chemex" in found[0].terms[0]


def test_the_span_is_in_the_stuffed_section():
    section = stuff(CLOSING + " " + " ".join(FILLER[:4]), "paper filter", 6)
    source = f"# Paper filters\n\n{OPENING}\n\n## Brands\n\n{section}\n"
    (found,) = warnings(source)
    assert quoted(source, found) == "paper filter"
    assert offsets(source, found)[0] > source.index("## Brands")


@pytest.mark.parametrize(
    "extra",
    [
        "best paper filter, cheap paper filter, paper filter sale, buy paper filter, paper filter "
        "online, top paper filter, paper filter deals, new paper filter",
        "\n".join(f"- {word} paper filter" for word in MODIFIERS),
        "![paper filter best paper filter cheap paper filter buy paper filter](cone.png)",
        "Tags: " + ", ".join(["filter", "cone", "filter", "dripper", "coffee", "brew"] * 4),
    ],
    ids=["commas", "bullets", "alt", "heap"],
)
def test_keyword_lists_and_alt_text_warn_and_their_edit_is_harmless(extra):
    source = f"# Paper filters\n\n{CLEAN}\n{extra}\n"
    (found,) = warnings(source)
    assert found.rule == "over-repetition"
    assert offsets(source, found)[0] >= source.index(extra)
    assert found.delta
    assert found.data["keep"] >= min(found.data["count"], 8)


@pytest.mark.parametrize(
    "extra",
    [
        "```\n" + "filter = paper(filter)\n" * 30 + "```",
        "Call " + ", then ".join(["`paper filter`"] * 20) + ".",
        "| Part | Size |\n|---|---|\n" + "".join(f"| paper filter | {n} |\n" for n in range(30)),
        "".join(f"- [Paper filter number {n}](f{n}.md)\n" for n in range(30)),
        "".join(f"- Fixed the filter count in report {n}.\n" for n in range(30)),
        "We stock Acme Cone, Acme Wave, Acme Basket, Acme Disc, Acme Sock, Acme Mesh, Acme Flat, "
        "Acme Drip and Acme Press.",
        "brew(dose=None, water=None, grind=None, time=None, heat=None, bloom=None, pours=None)",
        "".join(f"- {name} Filter\n" for name in SCHEMA.split()),
        " ".join(f"{name} {bits}-bit Binary:" for name in SYSTEMS.split() for bits in (32, 64)),
        " ".join(
            f"Batch {n} has {n + 1} torn seams issues, {n} bent seams issues, 2 wet seams issues."
            for n in range(6)
        ),
        f"{OPENING.replace('A paper', 'Any paper')} We tested these kinds: "
        + ", ".join(f"{kind} filters" for kind in KINDS.split())
        + " and so on.",
    ],
    ids=[
        *("code", "inline code", "table", "links", "changelog", "products", "signature"),
        *("schema", "downloads", "template", "enumeration"),
    ],
)
def test_reference_material_is_not_stuffing(extra):
    assert not warnings(f"# Paper filters\n\n{CLEAN}\n{extra}\n")


def test_a_list_of_searches_in_title_case():
    words = [*map(str.title, MODIFIERS), "Review", "Tips"]
    items = "".join(f"- Paper Filter {word}\n" for word in words)
    (found,) = warnings(f"# Paper filters\n\n{CLEAN}\n{items}\n")
    assert "list of keywords" in found.message


def test_the_allowlist_excuses_a_phrase_and_its_words():
    assert not checked(KEYWORD + stuff(CLEAN, "paper filter", 7), allow=["paper filter"]).findings


def spread_thinly():
    """Past saturation and above 2% of the prose, but never dense."""
    pages = ("bloom", "ratio", "tamping", "water", "limescale")
    bodies = [(EXAMPLE / f"{name}.md").read_text().split("---\n")[2] for name in pages]
    return "\n\n".join(stuff(body, "chemex", 20) for body in bodies)


def test_only_a_declared_keyword_warns_for_density_alone():
    body = spread_thinly()
    (found,) = warnings(f"---\nkeywords: [chemex]\n---\n\n{body}", site={})
    assert found.terms == ["chemex"]
    assert not warnings(f"# Chemex\n\n{body}", site={})
    hinted = f'<title>Brewing</title><meta name="keywords" content="chemex"><p>{body}</p>'
    assert not warnings(hinted, name="page.html", site={})


def test_a_tag_among_many_gets_only_a_note():
    source = f"---\nkeywords: [chemex, ratio, bloom, water]\n---\n\n{spread_thinly()}"
    (found,) = checked(source, site={}).findings
    assert (found.severity, found.terms) == ("note", ["chemex"])


def test_the_key_survives_moved_lines_and_the_size_grows():
    (before,) = warnings(KEYWORD + stuff(CLEAN, "paper filter", 7))
    (after,) = warnings(f"{KEYWORD}Read on.\n\n{stuff(CLEAN, 'Paper Filter', 5)}")
    assert before.key == after.key
    assert after.size > before.size


def test_a_word_that_its_sentences_inflect_is_not_forced_in():
    text = (
        "Each {0} has a number, and most {1} come in pairs. Choose one {0} by size, since wide "
        "{1} drain faster than a narrow {0} does. Spare {1} keep in a tin. Rinse every {0} "
        "before use, as dry {1} taste of pulp. Fold this {0} once; cloth {1} need no fold. "
        "Discard that {0} afterwards, but wash metal {1} and dry your {0} while other {1} soak. "
        "Torn ones leak, so the cheapest cost more."
    )
    assert warnings(f"# Filter\n\n{text.format('filter', 'filter')}\n", site={})
    assert not warnings(f"# Filter\n\n{text.format('filter', 'filters')}\n", site={})


def test_unspaced_text():
    sentences = [
        "先把水烧开再等一分钟", "称好豆子并磨成细粉", "折好滤纸放进杯子里", "用热水冲洗去掉纸味",
        "倒入粉末轻轻拍平", "少量注水闷蒸半分钟", "然后绕圈慢慢加水", "水位不要超过边缘",
        "等待全部滴完为止", "取下器具摇匀液体", "趁热品尝记录风味", "太苦就调粗研磨度",
        "太酸就提高温度", "最后清洗晾干收好",
    ]  # fmt: skip
    title = "# 手冲咖啡\n\n"
    (found,) = warnings(title + "手冲咖啡。".join(sentences), site={}, language="zh")
    assert found.terms == ["手冲咖啡"]
    assert not warnings(title + "。".join(sentences), site={}, language="zh")


def test_a_latin_name_among_particles_is_not_stuffing():
    random = Random(0)

    def clause(characters):
        return "".join(chr(random.randrange(0x5000, 0x7000)) for _ in range(characters))

    paragraphs = [
        f"{clause(9)}的 chart 在{clause(14)}的 chart 在{clause(14)}的 chart 在{clause(9)}。"
        f"\n\n{clause(120)}。"
        for _ in range(6)
    ]
    source = "# Chart\n\n" + "\n\n".join(paragraphs)
    assert not warnings(source, site={}, language="zh")
    assert warnings(source.replace("的 chart 在", " chart "), site={}, language="zh")


@settings(max_examples=25, deadline=None)
@given(
    every=st.integers(3, 7),
    phrase=st.sampled_from(["paper filter", "chemex", "cheap chemex cone"]),
    filler=st.sampled_from([0, 14]),
    site=st.sampled_from(["example", {}]),
    random=st.randoms(use_true_random=False),
)
def test_deleting_any_surplus_gives_the_delta_and_does_no_harm(every, phrase, filler, site, random):
    front = f"---\ntitle: Filters\nkeywords: [{phrase}]\n---\n\n"
    source = f"{front}{stuff(CLEAN, phrase, every)}\n\n{' '.join(FILLER[:filler])}\n"
    before = checked(source, site=site)
    (found,) = (each for each in before.findings if each.rule == "over-repetition")
    surplus = found.data["count"] - found.data["keep"]
    edited = delete(source, phrase, lambda mentions: random.sample(mentions, surplus))
    after = checked(edited, site=site)
    assert after.score >= before.score - 1e-9
    raised = {(each.rule, each.key) for each in after.findings if each.severity == "warning"}
    assert raised <= {(each.rule, each.key) for each in before.findings}
    if not filler:
        assert not raised
    if site:
        assert score(edited, phrase) == pytest.approx(found.delta.after)


def article():
    """Paragraphs of the example site, none of which names a chemex."""
    pages = ("bloom", "ratio", "tamping", "water", "limescale")
    bodies = [(EXAMPLE / f"{name}.md").read_text().split("---\n")[2] for name in pages]
    return [part for body in bodies for part in body.strip().split("\n\n") if part[0].isalpha()]


@pytest.mark.parametrize(
    ("title", "phrase"),
    [("Chemex", "chemex"), ("Chemex cones and their care", "chemex cones and")],
)
def test_evidence_adds_up_over_paragraphs_that_lie_apart(title, phrase):
    parts = [part if n % 2 else stuff(part, phrase, 11) for n, part in enumerate(article())]
    (found,) = warnings(f"# {title}\n\n" + "\n\n".join(parts), site={})
    assert found.terms == [phrase]


def test_stuffed_list_items():
    items = "\n".join(f"- {stuff(part, 'chemex', 9)}" for part in article()[:6])
    (found,) = warnings(f"# Chemex\n\n{CLEAN}\n{items}\n", site={})
    assert found.terms == ["chemex"]


def test_a_target_as_its_own_sentence():
    body = "\n\n".join(article()).replace(". ", ". Chemex cone. ")
    (found,) = warnings(f"# Chemex cone sizes\n\n{body}", site={})
    assert found.terms == ["Chemex cone"]


def test_a_set_phrase_in_each_entry_is_not_stranded():
    entries = "\n".join(f"- Taster {n}, panel member, since the spring." for n in range(30))
    assert not warnings(f"# Panel members\n\n{CLEAN}\n{entries}\n", site={})


QUERIES = [
    "what is {}", "{} for beginners", "how to use {}", "{} near me", "why use {}", "{} tips",
    "learn {}", "{} review", "best {}",
]  # fmt: skip


@pytest.mark.parametrize(
    "extra",
    [
        "\n".join(f"- {query}" for query in QUERIES),
        " | ".join(QUERIES),
        "\n\nRinse it.\n\n".join(f"![{', '.join(QUERIES[n::3])}](a.png)" for n in range(3)),
        "\n".join(f"- {word}" for word in ["filter", "cone", "dripper", "coffee", "brew"] * 4),
    ],
    ids=["bullets", "pipes", "several images", "heap of bullets"],
)
def test_lists_of_queries_on_a_part_of_the_title(extra):
    source = f"# Paper filters compared\n\n{CLEAN}\n{extra.replace('{}', 'paper filter')}\n"
    (found,) = warnings(source)
    assert found.rule == "over-repetition"
    assert offsets(source, found)[0] > source.index(CLOSING)


def test_a_stranded_target_with_a_comma_is_one_phrase():
    body = "\n\n".join(article()).replace(". ", ". Chemex, cones. ")
    (found,) = warnings(f"# Chemex, cones and sizes\n\n{body}", site={})
    assert found.terms == ["Chemex, cones"]


def test_a_keyword_inside_a_longer_one_is_the_same_finding():
    front = "---\ntitle: Rinsing\nkeywords: [paper filter, paper]\n---\n\n"
    steps = "".join(f"## Paper filter {n}\n\n" for n in range(6))
    body = "\n\n".join(f"Check paper filter {n}. Is it seated?" for n in range(6))
    (found,) = warnings(front + steps + body)
    assert found.terms == ["paper filter"]


def test_a_word_in_its_compound_terms_is_not_forced_in():
    text = """A water profile lists the water hardness, the water alkalinity and the water source.
    The water hardness of tap water differs from the water hardness of bottled water, and a water
    softener lowers the water hardness of tap water but not its water alkalinity. Bottled water
    states its water profile, so compare the water alkalinity of bottled water with that of tap
    water before you buy a water softener or change the water source in your water profile."""
    assert not warnings("# Minerals\n\n" + "\n\n".join([*article()[:6], " ".join(text.split())]))


def test_four_searches_in_an_alt_text():
    alt = "learn paper filter cheap paper filter paper filter near me paper filter for beginners"
    (found,) = warnings(f"# Paper filters\n\n{CLEAN}\n![{alt}](a.png)\n")
    assert "alt text" in found.message


def test_a_signature_is_known_by_its_middle_too():
    names = ("dose", "water", "grind", "time", "heat", "bloom", "pours", "swirls", "rest")
    signature = f"brew({', '.join(f'{name}=None' for name in names)})"
    assert not warnings(f"# Paper filters\n\n{CLEAN}\n- Returns None\n- {signature}\n")
