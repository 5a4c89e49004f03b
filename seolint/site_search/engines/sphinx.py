"""Sphinx: its searchtools.js, whose results are caught before they are drawn."""

from seolint.errors import SeolintError
from seolint.search_box import Facts
from seolint.site_search.built import Built
from seolint.site_search.engine import SiteEngine
from seolint.site_search.sandbox import Sandbox

_INDEX = "searchindex.js"
_TOOLS = "_static/searchtools.js"
_OPTIONS = "_static/documentation_options.js"
_DRAWING = "const _displayNextItem ="
_PAGE = """
globalThis.window = globalThis;
globalThis.document = { getElementById: () => ({ getAttribute() {} }) };
globalThis.localStorage = { setItem() {} };
globalThis.SPHINX_HIGHLIGHT_ENABLED = false;
globalThis._ready = globalThis._ = () => {};
"""
_START = r"""() => {
  const { BUILDER, FILE_SUFFIX } = DOCUMENTATION_OPTIONS;
  const address = (name) =>
    encodeURI(BUILDER === "dirhtml" ? name.replace(/(^|\/)index$/, "") + "/" : name + FILE_SUFFIX);
  box.search = function* (query) {
    Search.query(query);
    for (const [name, title, anchor, , score] of box.drawn.reverse()) {
      yield [address(name) + anchor, score, title.split(" > ").pop()];
    }
  };
  // A page that is marked `no-search` is listed, but with no title and no words.
  const { docnames, titles } = Search._index;
  return docnames.filter((_, number) => titles[number]).map(address);
}"""
_FACTS = Facts(
    "Sphinx",
    stems=True,
    length_matters=False,
    mentions_matter=False,
    indexes_title_metadata=False,
    remedies={
        "title": "word the page's title so that the query is most of it",
        "heading": "add a heading of just the words",
        "boost": "add a main index entry of just the words (`.. index:: ! words`)",
        "exclude": "set the field `no-search` at its top",
    },
)


def start(built: Built, sandbox: Sandbox) -> SiteEngine | None:
    if not built.find(_TOOLS):
        return None
    tools = built.text(_TOOLS)
    if _DRAWING not in tools:
        raise SeolintError(f"{built.shown(_TOOLS)}: not the search script of Sphinx 5 or later")
    sandbox.run(_PAGE, _TOOLS)
    sandbox.load(_OPTIONS)
    sandbox.load("_static/language_data.js")
    catcher = f"{_DRAWING} (results) => (box.drawn = results), _neverDrawn ="
    sandbox.run(tools.replace(_DRAWING, catcher), _TOOLS)
    sandbox.load(_INDEX)
    return SiteEngine(_FACTS, _INDEX, {"": sandbox.call(_START, blamed=_INDEX)}, _why_left_out)


def _why_left_out(html: str) -> str:
    """Sphinx indexes every document unless told not to. Its other pages are indexes and lists."""
    is_rendered = "documentation_options.js" in html
    return "Sphinx generates it, or `no-search` is set" if is_rendered else ""
