"""VitePress."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import SCRIPT_SUFFIXES, Layout, anchored


def read(marker: Path) -> Layout:
    stems = ("config", "config/index")
    files = (marker / f"{stem}.{suffix}" for stem in stems for suffix in SCRIPT_SUFFIXES)
    config = GeneratorConfig(*files)
    source = config.value("srcDir", ".")
    # Every locale but `root` is for a folder of translations.
    has_locales = "locales" in config.text
    return Layout(
        "VitePress",
        [source],
        [config.value("outDir", ".vitepress/dist")],
        likely_language=config.value_in("root", "lang") if has_locales else config.value("lang"),
        partials=anchored(source, ["public"]),
        excludes=anchored(source, config.strings("srcExclude")),
    )
