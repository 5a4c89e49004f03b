import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seolint.page import Location, ParseOptions
from seolint.parse.builder import SourceText
from seolint.parse.html import HtmlLocator, parse_html

OPTIONS = ParseOptions()


class Located:
    def __init__(self, markup, encoding="utf-8"):
        data = markup.encode(encoding)
        self.blocks = parse_html(data, "p.html", OPTIONS).blocks
        self.locator = HtmlLocator(data, "p.html", OPTIONS)
        self.source = SourceText("\n".join(self.locator.lines))

    def anchor(self, word):
        block = next(block for block in self.blocks if word in block.text)
        return block.anchor + block.text.index(word)

    def offsets(self, start, end, whole=False):
        at = self.locator.locate(start, end, whole)
        offset = self.source.offset
        return offset(at.line, at.column - 1), offset(at.end_line, at.end_column - 1)

    def between(self, first, last, whole=False):
        start, end = self.offsets(self.anchor(first), self.anchor(last) + len(last), whole)
        return self.source.text[start:end]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_columns_count_code_points(encoding, newline):
    located = Located(f"<p>clay{newline}😀 &amp;  <b>clay</b>s clay", encoding)
    start = located.anchor("clays")
    assert located.locator.locate(start, start + 5) == Location(2, 13, 2, 22)


@pytest.mark.parametrize(
    ("markup", "word", "source"),
    [
        ("<p>a caf&eacute; b", "café", "caf&eacute;"),
        ("<p>a &copy2031 b", "2031", "2031"),
        ("<p>AT&T a</>b cd", "cd", "cd"),
        ("<p>a sto&shy;ne b", "stone", "sto&shy;ne"),
        ("<title>Q &amp; A</title>", "& A", "&amp; A"),
        ("<img title=jug ALT = 'a &lt;jug&gt;'>", "jug>", "jug&gt;"),
        ("<img alt=jug>", "jug", "jug"),
        ("<table><td>cell</td>stray</table>", "stray", "stray"),
        ("<b>one<p>two</b> three", "three", "three"),
        ("<svg><title/></svg><p>one <b>two</b>", "two", "two"),
        ("<pre>\n<i>if</i> x &lt; 1</pre>", "x < 1", "x &lt; 1"),
        ("<p>https://example.org/?a&amp;b after", "after", "after"),
    ],
)
def test_the_source_at_a_place_is_the_text(markup, word, source):
    assert Located(markup).between(word, word) == source


@pytest.mark.parametrize(
    ("markup", "line"),
    [
        ("<p\nclass=a\n>\n\nword", 5),
        ("<p\n>word\n</p><p>a", 2),
        ("<p>\nword\n<p>a", 2),
        ("<div><p>a\nb</p\n>\n<!--\n-->word</div>", 5),
        ("<p><span hidden>a\nb</span>\nword", 3),
        ("<p><b>a</p>\n\n<p>word", 3),
        ("<title>a</title>\n\nword", 3),
        ("<p>a</p>\n<img src=a\nalt=word>", 3),
        ("<div>a\n</p>\nb</p>\nword", 4),
    ],
)
def test_a_block_has_the_line_of_its_first_word(markup, line):
    assert [block.line for block in Located(markup).blocks if block.text == "word"] == [line]


@pytest.mark.parametrize(
    ("markup", "deleted"),
    [
        ("<p>Keep. From here to. Keep.</p>", "From here to"),
        ("<p>Keep <b>From</b> a <i>to</i> keep</p>", "<b>From</b> a <i>to</i>"),
        ("<p>Keep</p><p>From</p>\n<ul><li>to</li></ul>Keep", "<p>From</p>\n<ul><li>to</li></ul>"),
        (
            "<div><h2>From</h2></div><h2>to<a href=#a>¶</a></h2>Keep",
            "<div><h2>From</h2></div><h2>to<a href=#a>¶</a></h2>",
        ),
        ("<p>Keep From</p><p>to</p><p>Keep</p>", "From</p><p>to</p>"),
    ],
)
def test_a_whole_range_takes_both_tags_where_it_can(markup, deleted):
    assert Located(markup).between("From", "to", whole=True) == deleted


WORDS = st.sampled_from(["clay ", "é😀 ", "&amp; ", "&#x1F600;x ", "\r\nkiln ", " a&nbsp;b "])
INLINE = st.recursive(
    WORDS,
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag} href=x>{''.join(parts)}</{tag}>",
        st.sampled_from(["b", "span", "code"]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=4,
)
SHAPES = ["<p>{}</p>", "<h2>{}</h2>\n", "<ul><li>{}</li></ul>", "<table><td>{}</td></table>"]
PAGES = st.lists(
    st.builds(str.format, st.sampled_from(SHAPES), st.lists(INLINE, min_size=1).map("".join)),
    min_size=1,
    max_size=4,
).map("".join)


def words_of(blocks):
    return [(b.anchor + w.start(), w[0]) for b in blocks for w in re.finditer(r"\S+", b.text)]


@given(PAGES, st.data())
def test_deleting_a_whole_range_removes_just_its_words(markup, data):
    located = Located(markup)
    words = words_of(located.blocks)
    first = data.draw(st.integers(0, len(words) - 1))
    last = data.draw(st.integers(first, len(words) - 1))
    start, end = located.offsets(words[first][0], words[last][0] + len(words[last][1]), True)
    source = located.source.text
    removed = html.unescape(re.sub("<.*?>", "", source[start:end]))
    assert removed.split() == [word for _, word in words[first : last + 1]]
    left = words_of(Located(source[:start] + source[end:]).blocks)
    assert [word for _, word in left] == [word for _, word in words[:first] + words[last + 1 :]]


TAGS = "p b a div li table td pre code h1 svg title select template main nav frameset math article"
SOUP = st.lists(
    st.sampled_from(
        [
            *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
            *("<img alt='a &amp b'>", "<img alt>", "<a href=#>", "<br>", "<!--", "-->", "<", "&"),
            *("&not", "&#0;", "\0", "\r", "\n", " ", "\xad", "word", "http://a.b", "<![CDATA["),
            "<meta property=og:type content=article>",
            "<div class=sidebar>",
            "A sentence that is long enough to be prose. ",
        ]
    ),
    max_size=30,
).map(lambda parts: "".join(parts).encode())


@given(SOUP | st.binary(max_size=60))
def test_any_input_gives_well_formed_blocks_that_can_be_located(data):
    locator = HtmlLocator(data, "p.html", OPTIONS)
    for block in parse_html(data, "p.html", OPTIONS).blocks:
        assert block.text.strip()
        assert block.scope == "code" or block.text == " ".join(block.text.split())
        at = locator.locate(block.anchor, block.anchor + len(block.text), whole=True)
        assert (1, 1) <= at[:2] <= at[2:]
        assert at.end_line <= len(locator.lines)


@pytest.mark.parametrize("opening", ["<div>", "<b>", "<ul><li>", "<table><tr><td>"])
def test_deep_nesting_is_read(opening):
    assert Located(opening * 3000 + "deep").between("deep", "deep") == "deep"


@pytest.mark.parametrize(
    "unseen",
    [
        "<head><noscript><link rel=stylesheet href=a.css></noscript></head>",
        "<head><NOSCRIPT>\n<style>p {}</style>\n</NOSCRIPT><title>Kilns</title></head>",
        "<body><noscript><iframe src=a></iframe><p>Turn <b>on</b> scripts</p></noscript>",
        "<svg><title><b>Icon</b></title><style><!-- a --></style></svg>",
        "<svg><style><![CDATA[ a > b {} ]]></style><desc><![CDATA[ c ]]></desc></svg>",
        "<template><tr><td>Row</td></tr></template><select><b>x</b><option>y</select>",
    ],
)
def test_markup_in_unseen_elements_does_not_shift_later_positions(unseen):
    located = Located(f"{unseen}<p>Wedge <b>the</b> clay</p><p>Centre it</p>")
    assert [located.between(word, word) for word in ("Wedge", "clay")] == ["Wedge", "clay"]
