"""Zensical: its search worker, which gives ten results at a time, in order but without scores."""

from seolint.search_box import Facts
from seolint.site_search.built import Built
from seolint.site_search.engine import SiteEngine
from seolint.site_search.engines import material
from seolint.site_search.sandbox import Sandbox

_INDEX = "search.json"
_START = """async (index) => {
  if ((await box.ask({ type: 0, data: index })).type !== 1) throw "the worker rejects the index";
  box.search = async function* (input) {
    let page;
    do {
      const { type, data } = await box.ask({ type: 2, data: { input, page } });
      if (type !== 3) throw "the worker reports an error";
      for (const { location, title } of data.items.map(({ id }) => index.items[id])) {
        yield [location, null, title];
      }
      page = data.pagination.next;
    } while (page);
  };
}"""
_FACTS = Facts(
    "Zensical",
    stems=False,
    length_matters=False,
    mentions_matter=False,
    remedies=material.REMEDIES | {"title": "start the page's first heading with the words"},
)


def start(built: Built, sandbox: Sandbox) -> SiteEngine | None:
    if not (built.find(_INDEX) and (workers := built.find(material.WORKER))):
        return None
    index = built.json(_INDEX)
    with built.reading(_INDEX):
        addresses = [item["location"] for item in index["items"]]
    sandbox.load(workers[0])
    sandbox.call(_START, index, blamed=_INDEX)
    return SiteEngine(_FACTS, _INDEX, {"": addresses}, material.why_left_out)
