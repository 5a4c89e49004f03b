"""An HTML file's bytes to a tree, less what only a site generator reads."""

import re

import turbohtml
import turbohtml.detect  # Registers the whatwg-* codecs.
from turbohtml import Document

from seolint.parse.builder import normalise_newlines
from seolint.parse.front_matter import FrontMatter, read_front_matter

_FRONT_MATTER = re.compile(r"\s*(?:---[a-z]*|\+\+\+)[ \t]*\n")
_OPENS_AS_TEMPLATE = re.compile(r"\s*(?:\{[{%#]|<%|<\?php)")
_TEMPLATE_START = r"\{[{%#]"
_INCLUDES_TEXT = re.compile(r"\{[{%]-?\s*(?:for|range|include\w*|partial|render|\.?[cC]ontent)\b")
_SERVER_CODE = r"(?s)<\?(?:php|=).*?(?:\?>|\Z)|<%.*?(?:%>|\Z)"
# In XML these close themselves. An HTML parser would read the rest of the page into them.
_SELF_CLOSED_RAW_TEXT = r"<(?:title|style|script|textarea|iframe)\b[^<>]*+(?<=/)>"


class Source:
    def __init__(self, data: bytes, path: str, charset: str | None) -> None:
        self.tree = parse_tree(data, charset)
        decoded = data.decode(f"whatwg-{self.tree.encoding}")
        #: The text that offsets count in.
        self.text = normalise_newlines(decoded.removeprefix("\ufeff"))
        self.front_matter = FrontMatter({})
        if _FRONT_MATTER.match(self.text):
            self.front_matter = read_front_matter(self.text, path)
        self.is_template = bool(_OPENS_AS_TEMPLATE.match(self.text))
        #: What the tree is parsed from: `text`, with spaces in place of what no browser gets.
        self.markup = self.text
        if end := self.front_matter.end:
            self.markup = _without_templates(_blank(self.text[:end]) + self.text[end:])
        elif self.is_template:
            self.markup = _without_templates(_without(_SERVER_CODE, self.text))
        elif path.lower().endswith(".xhtml"):
            self.markup = _without(_SELF_CLOSED_RAW_TEXT, self.text)
        #: Whether a generator will loop over data or bring in another file here.
        self.includes_text = bool(end and _INCLUDES_TEXT.search(self.text, end))
        if self.markup != self.text:
            self.tree = parse_tree(self.markup)


def parse_tree(markup: bytes | str, charset: str | None = None) -> Document:
    try:
        return turbohtml.parse(
            markup,
            encoding=charset or None,
            detect_encoding=True,
            source_locations=True,
            allow_declarative_shadow_roots=False,
        )
    except LookupError:
        # Browsers ignore a header that names no known encoding.
        return parse_tree(markup)


def _without_templates(text: str) -> str:
    from seolint.parse.markdown.embedded import Scanner

    scanner, position = Scanner(text, mdx=False), 0
    parts: list[str] = []
    for opener in re.finditer(_TEMPLATE_START, text):
        start = opener.start()
        if start >= position and not scanner.is_raw(start) and (found := scanner.markup_at(start)):
            parts += text[position:start], _blank(text[start : found.end])
            position = found.end
    return "".join(parts) + text[position:]


def _without(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda match: _blank(match[0]), text)


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
