"""MyST."""

from pathlib import Path

from seolint.sources.generators.layout import Layout


def read(_: Path) -> Layout:
    return Layout("MyST", ["."], ["_build"])
