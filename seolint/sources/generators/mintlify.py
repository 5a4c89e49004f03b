"""Mintlify, whose search leaves out the pages that its navigation does not show."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from seolint.page import Marks
from seolint.sources.generator_config import read_small_file
from seolint.sources.generators.layout import (
    Layout,
    Withheld,
    anchored_ignores,
)
from seolint.sources.settings import Settings


def read(file: Path) -> Layout | None:
    text = read_small_file(file)
    if '"navigation"' not in text:
        return None
    ignored = read_small_file(file.with_name(".mintignore")).splitlines()
    settings = Settings.read(file)
    indexes_all = settings.text("seo", "indexing") == "all" or settings.flag(
        "seo", "indexHiddenPages"
    )
    return Layout(
        "Mintlify",
        ["."],
        [],
        partials=["/snippets/"],
        excludes=anchored_ignores("", ignored),
        withhold=None if indexes_all else partial(_hidden, settings),
    )


def _hidden(settings: Settings, files: Mapping[str, Marks]) -> dict[str, Withheld]:
    routes = {path: _route(path) for path in files}
    shown = _shown_routes(settings)
    hidden = {}
    if shown and not shown.isdisjoint(routes.values()):
        unlinked = (path for path, route in routes.items() if route not in shown)
        hidden = dict.fromkeys(unlinked, Withheld("not in the navigation", is_page=True))
    marked = (path for path, marks in files.items() if ("hidden", "true") in marks)
    return hidden | dict.fromkeys(marked, Withheld("marked hidden", is_page=True))


def _shown_routes(settings: Settings) -> set[str] | None:
    """None if a part of the navigation is kept in another file."""
    routes = set()
    pending = [settings.get("navigation")]
    while pending:
        match pending.pop():
            case str() as text:
                routes.add(_route(text))
            case list() as items:
                pending += items
            case {"$ref": _}:
                return None
            case dict() as group if group.get("searchable") or not group.get("hidden"):
                pending += group.values()
    return routes


def _route(path: str) -> str:
    page = f"/{path.removeprefix('./').strip('/')}".removesuffix(".mdx").removesuffix(".md")
    return page.removesuffix("/index")
