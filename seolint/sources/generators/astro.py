"""Astro and its theme Starlight."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored


def read(file: Path) -> Layout:
    config = GeneratorConfig(file)
    source, locale = config.value("srcDir", "src"), config.value("defaultLocale")
    return Layout(
        "Astro",
        [f"{source}/content", f"{source}/pages"],
        [config.value("outDir", "dist")],
        likely_language=config.value_in("root", "lang") if locale in ("root", "") else locale,
        partials=anchored(source, ["**/_*"]),
    )
