"""Eleventy."""

from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored


def read(file: Path) -> Layout:
    config = GeneratorConfig(file)
    source = config.value("input", ".")
    partials = ["_data", *config.values("includes"), *config.values("layouts")]
    builds = [config.value("output", "_site")]
    return Layout("Eleventy", [source], builds, partials=anchored(source, partials))
