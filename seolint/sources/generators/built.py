"""A site that Sphinx or mdBook built. Both leave a search index at the top of their output."""

from pathlib import Path

from seolint.sources.generators.layout import Layout


def read(_: Path) -> Layout:
    return Layout("built HTML", ["."], [], partials=["/_static/", "/_sources/"])
