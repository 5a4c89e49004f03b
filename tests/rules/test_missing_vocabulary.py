import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seolint import api
from seolint.commands.check import check
from seolint.testing import run_rule

RULE = "missing-vocabulary"
COFFEE = Path(__file__).parents[2] / "examples/coffee"
PAGES = {file.name: file.read_text(encoding="utf-8") for file in sorted(COFFEE.glob("*.md"))}
SENTENCES = [
    "The queue holds each message until a consumer asks for it.",
    "A producer sends the message to the queue.",
    "The consumer acknowledges the message when its handler returns.",
]
GERMAN = ["Die Warteschlange hält jede Nachricht, wie es war, und so ist es."]
IDEAS = {"rules": {RULE: {"ideas": True}}}
OFF_TOPIC = PAGES["bloom.md"][-300:]


def warnings(source, **options):
    return [found for found in run_rule(RULE, source, **options) if found.severity == "warning"]


def suggested(their_words, own_words="", sentences=SENTENCES, **options):
    """The suggestions for a page whose five nearest pages all add `their_words` to its text."""
    text = " ".join(sentences)
    twins = {
        f"twin-{number}.md": f"{their_words}\n\n{text}\n\n{their_words}" for number in range(5)
    }
    others = PAGES if sentences is SENTENCES else {}
    found = run_rule(RULE, f"{text} {own_words}", site=others | twins, **IDEAS, **options)
    return [term for finding in found for term in finding.terms]


def test_absent_words_are_listed_as_written_and_rarest_first():
    (found,) = warnings("# Espresso\n\nTamp it.", site=COFFEE, query=["water for Espresso Zarfs"])
    assert found.terms == ["Zarfs", "water"]
    assert found.size == 2
    assert found.delta.query == "water for Espresso Zarfs"
    assert found.delta.after > found.delta.before > 0


def test_a_word_missing_from_three_keywords_is_one_finding():
    source = (
        "---\nkeywords: [burr grinder, conical burrs, flat burr]\n---\nA flat, conical grinder."
    )
    assert [found.terms for found in warnings(source)] == [["burr"]]


def test_adding_one_of_two_words_leaves_the_same_finding_smaller():
    (both,), (one,) = (warnings(text, query=["conical burr"]) for text in ("Grind.", "A burr."))
    assert (both.key, both.size) == (one.key, one.size + 1)


@pytest.mark.parametrize("text", ["Two burrs.", "Set `burr_size`."])
def test_a_word_in_another_form_is_not_absent(text):
    assert warnings(text, query=["burr"], profile="lucene") == []


def test_allowed_words_are_not_asked_for():
    assert warnings("A grinder.", query=["burr grinder"], allow=["burr"]) == []


def test_meta_keywords_ask_for_nothing():
    source = '<title>Tea</title><meta name="keywords" content="oolong, tea, sencha"><p>Tea.</p>'
    assert run_rule(RULE, source, name="page.html") == []


def test_ideas_stay_in_explain_unless_check_is_asked_for_them():
    page = COFFEE / "descaling.md"
    assert [found.severity for found in check(page, select=RULE).findings] == ["warning"]
    (note,) = (f for f in check(page, select=RULE, **IDEAS).findings if f.severity == "note")
    assert [idea.word for idea in api.explain(page).ideas] == note.terms


@pytest.mark.parametrize(("folder", "expected"), [("guides", ["broker"]), ("changelog", [])])
def test_ideas_are_never_drawn_from_changelogs(folder, expected):
    text = " ".join(SENTENCES)
    twins = {f"{folder}/{n}.md": f"It is a broker.\n\n{text}\n\nIt is a broker." for n in range(5)}
    found = run_rule(RULE, text, site=PAGES | twins, **IDEAS)
    assert [term for finding in found for term in finding.terms] == expected


def test_a_changelog_gets_no_ideas():
    assert suggested("It is a broker.", name="CHANGELOG.md") == []


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("咖啡很好喝。", "咖啡研磨机", [["研磨机"]]),
        ("咖啡需要一台研磨机。", "咖啡研磨机", []),
        ("ソフトウェアの設定です。", "ミドルウェア 設定", [["ミドルウェア"]]),
    ],
)
def test_unspaced_queries_lack_words_and_not_bigrams(text, query, expected):
    assert [found.terms for found in warnings(text, query=[query])] == expected


def test_a_note_names_its_sources_and_shows_the_gain():
    without = re.sub("(?i)limescale", "", PAGES["descaling.md"])
    *_, found = run_rule(RULE, without, name="descaling.md", site=COFFEE, **IDEAS)
    assert found.severity == "note"
    assert "limescale" in found.terms
    assert "limescale.md" in [Path(path).name for path in found.data["used_by"]["limescale"]]
    assert found.delta.query == f"descale espresso machine {found.terms[0]}"
    assert found.delta.before < found.delta.after


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ("Brokers fail. A broker is a broker.", "broker"),
        ("It is on Kafka.", "Kafka"),
        ("It has OAuth2.", "OAuth2"),
        ("It is a dead letter.", "dead letter"),
        ("It is write-behind-safe, or in a round-robin.", "round-robin"),
        ("It is UTF-8, or UTF-16.", "UTF"),
        ("It is Immer.", "Immer"),
        ("It is a seed.", "seed"),
    ],
)
def test_words_and_phrases_are_offered_as_written(theirs, expected):
    assert expected in suggested(theirs)


@pytest.mark.parametrize(
    "theirs",
    [
        "However, they would.",
        "It is really very useful.",
        "In 2024, or 3.11, or v2.",
        "It is Radia Perlman, or Michael.",
        "It is @octodog.",
        "It is Radia Perlman, or Radia Perlman, at `radia` or `perlman.dev`.",
        "It is Radia Perlman, or Radia Perlman, or Radia Perlman, or Radia Perlman: radia, perlman",
        "```\nSan Francisco\n```",
        "- octodog\n- Kai (kaiser)",
        "It is implicitly so, in III or XIV.",
        "It is 9fceb02, or `max_size`.",
        "```js\nconst\n```",
        "It is the work of Radia Perlman, and the Perlman one. Ask Radia Perlman.",
    ],
)
def test_what_is_no_vocabulary_is_never_offered(theirs):
    assert suggested(f"{theirs}\n\nIt is a broker.") == ["broker"]


@pytest.mark.parametrize(
    ("own", "theirs"),
    [
        ("config", "configuration"),
        ("configure", "config"),
        ("SDK", "SDKs"),
        ("e-mail", "email"),
        ("time stamp", "timestamps"),
        ("colour", "color"),
        ("serialise", "serialization"),
    ],
)
def test_a_form_of_a_word_on_the_page_is_never_offered(own, theirs):
    assert suggested(f"It is {theirs}.") == [theirs]
    assert suggested(f"It is {theirs}.", own) == []


def test_a_form_in_pieces_counts_beside_an_identifier():
    assert suggested("It is an email.", "`getEmail`") == ["email"]
    assert suggested("It is an email.", "`getEmail`, e-mail") == []


@pytest.mark.parametrize(
    ("own", "theirs"), [("them", "theme"), ("plan", "plane"), ("HTTP", "HTTPS")]
)
def test_one_more_letter_can_make_another_word(own, theirs):
    assert theirs in suggested(f"It is {theirs}.", own)


def test_a_name_in_code_is_no_form_of_its_words():
    assert suggested("It is a `VirtualHost`.", "A virtual host.") == ["VirtualHost"]
    assert suggested("It is a WebSocket.", "A web socket.") == []


@pytest.mark.parametrize(
    ("theirs", "word"), [("It is help.", "help"), ("```\ngetAll\n```", "getAll")]
)
def test_a_doubtful_word_needs_strong_evidence(theirs, word):
    assert suggested(theirs) == [word]
    weak = suggested(f"It is a broker. It is a broker.\n\n{theirs}", OFF_TOPIC)
    assert "broker" in weak
    assert word not in weak


def test_a_capital_after_an_article_is_no_name():
    theirs = "Es ist ein Modell, das Pydantic-Modell oder das Django-Modell."
    assert "Modell" in suggested(theirs, sentences=GERMAN)


def test_letters_that_run_across_two_words_are_no_form():
    assert suggested("It is a theme.", "See the method.") == ["theme"]


@pytest.mark.parametrize("word", ["broker", "topic"])
def test_a_word_inside_an_identifier_comes_first(word):
    theirs = "So it is a broker, as it was. So it is a topic, as it was."
    assert suggested(theirs, f"`create{word.title()}Now`")[0] == word


@pytest.mark.parametrize(
    ("own", "word"), [("Netzwerkadresse", "Adresse"), ("Zielordner", "Ordner")]
)
def test_a_word_inside_a_compound_comes_first(own, word):
    theirs = "So ist es als Adresse, wie es war. So ist es als Ordner, wie es war."
    assert suggested(theirs, own, GERMAN)[0] == word


@pytest.mark.parametrize(("own", "expected"), [("disk", "journal"), ("network", "socket")])
def test_a_word_of_a_sentence_that_the_page_nearly_says_comes_first(own, expected):
    ending = "is what it was and so it has a"
    theirs = f"So the disk {ending} journal, as it was. So the network {ending} socket, as it was."
    assert suggested(theirs, f"A {own}, as it was, and so what has it?")[0] == expected


@pytest.mark.parametrize(("own", "expected"), [("disk", "journal"), ("network", "socket")])
def test_a_word_found_around_the_pages_own_words_comes_first(own, expected):
    theirs = "The disk has a journal. So it is as it was. The network has a socket."
    assert suggested(f"So it is. {theirs} So it is.", f"A {own}, a {own}.")[0] == expected


def test_a_phrase_is_offered_only_if_all_its_words_are_absent():
    assert suggested("It is a dead letter.", "A letter.") == ["dead"]


def test_allowed_words_are_never_offered():
    assert suggested("It is a broker, or Kafka.", allow=["kafka"]) == ["broker"]


@pytest.mark.parametrize(
    ("sentences", "theirs", "expected"),
    [
        (["队列保存消息。", "消费者读取消息。"], "这是中间件。中间件的。", "中间件"),
        (["キューは通知を保存します。"], "それはミドルウェアです。", "ミドルウェア"),
        (GERMAN, "Das ist einfach ein Makler.", "Makler"),
    ],
)
def test_other_languages_get_whole_words(sentences, theirs, expected):
    assert suggested(theirs, sentences=sentences) == [expected]


@pytest.mark.parametrize("source", ["", "...", "Xylophone quartets.", "Coffee"])
def test_no_evidence_gives_no_note(source):
    assert run_rule(RULE, source, site={"a.md": "Coffee", "b.md": "Coffee"}, **IDEAS) == []


def test_findings_are_the_same_warm_fresh_and_alone(tmp_path):
    site = shutil.copytree(COFFEE, tmp_path / "site")
    check(site)
    (site / "aeropress.md").write_text(PAGES["french-press.md"].replace("French", "Aero"))
    (site / "bloom.md").write_text("Zebra yak. " + PAGES["bloom.md"])

    def found(path, **options):
        report = check(path, select=[RULE, "near-duplicate"], **IDEAS, **options)
        return [(each.path, each.message, each.advice, each.data) for each in report.findings]

    fresh = found(site, no_cache=True)
    assert len(fresh) > 10
    assert found(site) == fresh
    assert found(site / "bloom.md") == [each for each in fresh if each[0].endswith("bloom.md")]


@settings(max_examples=25, deadline=None)
@given(
    st.sampled_from(sorted(PAGES)),
    st.lists(st.sampled_from(" ".join(PAGES.values()).split()), max_size=3),
    st.sampled_from(["bm25", "lucene"]),
)
def test_taking_the_advice_never_lowers_the_score_or_warns(tmp_path_factory, name, words, profile):
    page = shutil.copytree(COFFEE, tmp_path_factory.mktemp("copy") / "site") / name
    options = {"query": [" ".join(words)] if words else [], "profile": profile, "no_cache": True}
    options |= IDEAS

    def warned(report):
        return {(found.rule, found.key) for found in report.findings if found.severity != "note"}

    before = check(page, **options)
    for finding in (found for found in before.findings if found.rule == RULE):
        page.write_text(f"{PAGES[name]}\n{' '.join(finding.terms)}\n", encoding="utf-8")
        after = check(page, **options)
        assert after.pages[0].score >= before.pages[0].score
        assert warned(after) <= warned(before) - {(RULE, finding.key)}


def test_a_misspelt_keyword_is_pointed_out():
    source = "---\nkeywords: [{}]\n---\n# Kettles\n\nA Gooseneck pours slowly."
    (typo,) = run_rule("missing-vocabulary", source.format("goosneck"))
    assert 'a typo for "Gooseneck"' in typo.advice
    (absent,) = run_rule("missing-vocabulary", source.format("thermometer"))
    assert "typo" not in absent.advice
