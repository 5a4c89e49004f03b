"""mdBook, which makes a page of each chapter that SUMMARY.md links to, and of no other file."""

import posixpath
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from seolint.page import Marks
from seolint.parse import format_of
from seolint.sources.generator_config import read_small_file
from seolint.sources.generators.layout import (
    Layout,
    Withheld,
    anchored,
    as_prefix,
    unless_english,
)
from seolint.sources.settings import Settings

_NOT_DEFAULT = r"""(?:src|build-dir|language)["']?\s*+=\s*+(?!"src"|"en")"""
_COMMENT = r"(?s)<!--.*?(?:-->|\Z)"
#: The target of an inline link or of a link's definition, which may hold one level of brackets.
_TARGET = r"\](?:\(|:)\s*+(?:<([^<>\n]*+)>|((?:[^\s()]|\([^\s()]*+\))++))"


def read(file: Path) -> Layout:
    # Most books keep the defaults, and their hook is spared importing a TOML parser.
    settings = Settings.read(file) if re.search(_NOT_DEFAULT, read_small_file(file)) else Settings()
    source = settings.text("book", "src") or "src"
    return Layout(
        "mdBook",
        [source],
        [settings.text("build", "build-dir") or "book"],
        unless_english(settings.text("book", "language")),
        partials=["/theme/", *anchored(source, ["SUMMARY.md"])],
        withhold=partial(_not_chapters, file.parent, as_prefix(source)),
    )


def _not_chapters(project: Path, source: str, files: Mapping[str, Marks]) -> dict[str, Withheld]:
    summary = re.sub(_COMMENT, "", read_small_file(project / source / "SUMMARY.md"))
    targets = (bracketed or bare for bracketed, bare in re.findall(_TARGET, summary))
    chapters = {posixpath.normpath(source + target.replace("%20", " ")) for target in targets}
    if chapters.isdisjoint(files):
        # A preprocessor or a script writes the summary, so it says nothing yet.
        return {}
    # HTML files are copied into the book as they are.
    others = (path for path in files.keys() - chapters if format_of(path) == "markdown")
    return dict.fromkeys(others, Withheld("not in SUMMARY.md"))
