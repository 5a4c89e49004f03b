"""Hexo, whose config has the same name as Jekyll's."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, unless_english


def read(file: Path) -> Layout | None:
    config = GeneratorConfig(file)
    if not (source := config.top_value("source_dir")):
        return None
    # Of a list of languages, the first is the default.
    language = config.top_value("language") or next(iter(config.yaml_lines("language")), "")
    return Layout(
        "Hexo",
        [source],
        [config.top_value("public_dir", "public")],
        unless_english(language),
        partials=["/themes/", "/scaffolds/"],
    )
