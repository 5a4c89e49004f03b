"""Zola, whose config may have the same name as Hugo's."""

from pathlib import Path

from seolint.sources.generators.layout import Layout, anchored, unless_english
from seolint.sources.settings import Settings


def read(file: Path) -> Layout | None:
    settings = Settings.read(file)
    if not settings.text("base_url"):
        return None
    return Layout(
        "Zola",
        ["content"],
        [settings.text("output_dir") or "public"],
        unless_english(settings.text("default_language")),
        partials=["/templates/", "/themes/"],
        excludes=anchored("content/**", settings.texts("ignored_content")),
    )
