"""Docusaurus."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout


def read(file: Path) -> Layout:
    config = GeneratorConfig(file)
    moved = [path for path in config.values("path") if path.strip("./")]
    return Layout(
        "Docusaurus",
        ["docs", "blog", "src/pages", "i18n", *moved],
        ["build"],
        likely_language=config.value("defaultLocale"),
        partials=["_*"],
        versions=["*versioned_docs/version-*", "i18n/*/docusaurus-plugin-content-docs*/version-*"],
    )
