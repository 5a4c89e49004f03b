"""Quarto."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, unless_english


def read(file: Path) -> Layout:
    config = GeneratorConfig(file)
    builds = [config.value("output-dir", "_site")]
    language = unless_english(config.top_value("lang"))
    return Layout("Quarto", ["."], builds, language, partials=["_*"])
