"""mdBook: its elasticlunr, with the index and the options that the book ships."""

from seolint.search_box import Facts
from seolint.site_search.built import Built
from seolint.site_search.engine import SiteEngine
from seolint.site_search.sandbox import Sandbox

_START = """() => {
  const { index, doc_urls, search_options, results_options } = window.search;
  const engine = elasticlunr.Index.load(index);
  box.search = (query) =>
    engine
      .search(query.trim(), search_options)
      .slice(0, results_options.limit_results)
      .map(({ ref, score }) => [doc_urls[ref], score, engine.documentStore.getDoc(ref)?.title]);
  return doc_urls;
}"""
_FACTS = Facts(
    "mdBook",
    stems=True,
    length_matters=True,
    remedies={
        "title": "put the words in the chapter's first heading and its name in SUMMARY.md",
        "heading": "put the words in a short heading of level 1 to 3",
        "opening": "use the title's words in the text right under it",
        "exclude": "set `enable = false` for it under `[output.html.search.chapter]`",
    },
)


def start(built: Built, sandbox: Sandbox) -> SiteEngine | None:
    if not (libraries := built.find("elasticlunr*.js")) or not built.find("searcher*.js"):
        return None
    index = next(iter(built.find("searchindex*.js")), "searchindex.js")
    sandbox.run("globalThis.window = globalThis; window.search = {};", index)
    sandbox.load(libraries[0])
    sandbox.load(index)
    return SiteEngine(_FACTS, index, {"": sandbox.call(_START, blamed=index)}, _why_left_out)


def _why_left_out(html: str) -> str:
    """mdBook indexes every chapter unless told not to. Its other pages repeat the chapters."""
    return "mdBook repeats chapters in it, or is told to leave it out" if "mdBook" in html else ""
