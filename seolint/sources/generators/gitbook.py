"""GitBook."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored


def read(marker: Path) -> Layout:
    source = GeneratorConfig(marker).top_value("root", ".")
    return Layout("GitBook", [source], ["_book"], partials=anchored(source, ["SUMMARY.md"]))
