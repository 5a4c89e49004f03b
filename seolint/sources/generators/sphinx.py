"""Sphinx."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored


def read(file: Path) -> Layout | None:
    config = GeneratorConfig(file)
    if not any(sign in config.text for sign in ("html_theme", "sphinx", "myst_")):
        return None
    return Layout(
        "Sphinx",
        ["."],
        ["_build"],
        likely_language=config.top_value("language"),
        partials=anchored("", ["_templates", "_static", *config.strings("templates_path")]),
        excludes=anchored("", config.strings("exclude_patterns")),
    )
