"""Jekyll."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored, unless_english


def read(file: Path) -> Layout:
    config = GeneratorConfig(file)
    source = config.top_value("source", ".")
    return Layout(
        "Jekyll",
        [source],
        # Jupyter Book, whose config has the same name, builds into `_build`.
        [config.top_value("destination", "_site"), "_build"],
        unless_english(config.top_value("lang(?:uage)?") or config.top_value("locale")),
        partials=anchored(source, ["_data", "_plugins", "_sass"]),
        excludes=anchored(source, ["vendor/bundle", *config.yaml_lines("exclude")]),
    )
