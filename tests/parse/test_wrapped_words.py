import pytest

from seolint.page import ParseOptions
from seolint.parse import parse
from seolint.parse.html import HtmlLocator

OPTIONS = ParseOptions()


@pytest.mark.parametrize("path", ["page.html", "page.md"])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("検\n索と設\n定", "検索と設定"),
        ("検 \n  索", "検索"),
        ("<b>検</b>\n<a href=x>索</a>", "検索"),
        ("全<b>文\n検</b>\n索", "全文検索"),
        ("検 索", "検 索"),
        ("検<br>\n索", "検 索"),
        ("検\nand\n索", "検 and 索"),
        ("한\n글", "한 글"),
    ],
)
def test_a_wrap_does_not_split_a_chinese_or_japanese_word(path, source, text):
    assert [block.text for block in parse(source.encode(), path, OPTIONS).blocks] == [text]


@pytest.mark.parametrize("path", ["page.html", "page.md"])
def test_a_wrap_does_not_split_a_links_text(path):
    page = parse("<a href=x>検\n索</a>".encode(), path, OPTIONS)
    assert [link.text for link in page.links] == ["検索"]


@pytest.mark.parametrize("source", ["検  \n索", "検\\\n索"])
def test_a_hard_break_in_markdown_parts_words(source):
    assert parse(source.encode(), "page.md", OPTIONS).blocks[0].text == "検 索"


def test_each_letter_of_a_wrapped_word_keeps_its_place():
    data = "<p>全\n 文<b>\n検</b>\n&#32034;\nの".encode()
    (block,) = parse(data, "page.html", OPTIONS).blocks
    locator = HtmlLocator(data, "page.html", OPTIONS)
    places = [locator.locate(at, at + 1)[:2] for at in range(block.anchor, block.anchor + 5)]
    assert (block.text, places) == ("全文検索の", [(1, 4), (2, 2), (3, 1), (4, 1), (5, 1)])
