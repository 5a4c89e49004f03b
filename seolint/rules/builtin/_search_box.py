"""Wording for what the site's own search does. It claims no gain, since none has been measured."""

from typing import Any

from seolint.rules import CheckedPage, SearchBox, Standing, quoted


def outcome(standing: Standing) -> str:
    if standing.error:
        return "fails with an error"
    return f"ranks the page {standing.rank}" if standing.rank else "does not show the page"


def standing_data(box: SearchBox, standing: Standing) -> dict[str, Any]:
    ahead = standing.first[: standing.rank - 1] if standing.rank else standing.first
    return {
        "engine": box.facts.name,
        "query": standing.query,
        "rank": standing.rank,
        "ahead": [each.path for each in ahead],
        "results": [each._asdict() for each in standing.first],
    }


def advice_for_test(page: CheckedPage, box: SearchBox, standing: Standing) -> str:
    if standing.error:
        return f"Readers see no results ({standing.error}). Test the words without punctuation."
    if not box.built:
        return "The build does not have this page. Build the site again, or correct the test."
    if box.excluded:
        return f"It is in no index, as {box.excluded}."
    if not box.is_indexed:
        return f"It is in no index. {sentence(box.facts.remedies.get('index', 'build again'))}"
    first = f"First is {standing.first[0]}. " if standing.first else ""
    if lacked := _lacked_words(page, box, standing.query):
        forms = "" if box.facts.stems else " in that form"
        return f"{first}The page does not say {quoted(lacked)}{forms}. Add that, best in a heading."
    return first + how_to_raise(box, has_title=False)


def how_to_raise(box: SearchBox, has_title: bool) -> str:
    """`has_title` tells that the query is the page's title already."""
    kinds = ("boost", "opening") if has_title else ("heading", "title", "boost", "weight")
    ways = [how for kind in kinds for name, how in box.facts.remedies.items() if name == kind]
    if has_title and not ways:
        ways = ["word the title so that it says what only this page covers"]
    return sentence(", or ".join(ways))


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _lacked_words(page: CheckedPage, box: SearchBox, query: str) -> list[str]:
    """An engine that does not stem still finds a word at the start of a longer one."""
    analyzer, text = page.text.analyzer, " ".join(block.text for block in page.blocks)
    asked = analyzer.content_words(query)
    if box.facts.stems:
        terms = set(analyzer.query(text))
        return [word.text for word in asked if not terms.issuperset(word.terms)]
    return [word.text for word in asked if word.text.casefold() not in text.casefold()]
