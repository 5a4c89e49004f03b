"""DocFX."""

import json
from pathlib import Path

from seolint.sources.generator_config import GeneratorConfig
from seolint.sources.generators.layout import Layout, anchored


def read(file: Path) -> Layout | None:
    try:
        build = json.loads(GeneratorConfig(file).text)["build"]
        groups = build["content"] if isinstance(build["content"], list) else [build["content"]]
        sources = [str(group.get("src", ".")) for group in groups]
        # One group's excludes are often another group's files.
        shared = set.intersection(*(set(map(str, group.get("exclude", ()))) for group in groups))
        output = str(build.get("output") or build.get("dest") or "_site")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return Layout(
        "DocFX",
        sources,
        [output],
        partials=["includes/", "/templates/"],
        excludes=[pattern for source in sources for pattern in anchored(source, sorted(shared))],
    )
