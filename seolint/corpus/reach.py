"""What a config may have seolint read. It may come from a stranger's pull request."""

import os
from dataclasses import fields
from pathlib import Path

from seolint.config import Config
from seolint.config.typed import flag
from seolint.corpus.live import is_live
from seolint.errors import SeolintError
from seolint.files import is_within_reach
from seolint.sources.repository import refuse_committed_link

CORPUS_VARIABLE = "SEOLINT_CORPUS"
_HOW_TO_NAME_A_CORPUS = f"name it with --corpus or {CORPUS_VARIABLE}"
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".xlsx", ".zip")


def corpus_from_environment() -> dict[str, list[str]]:
    """The setting, if there is one. It serves the hook and the plugin, which take few flags."""
    lines = map(str.strip, os.environ.get(CORPUS_VARIABLE, "").splitlines())
    return {"corpus": sources} if (sources := list(filter(None, lines))) else {}


def require_within_reach(config: Config) -> None:
    """Refuse settings that would cause a request, or read outside the repository."""
    for name in (field.name for field in fields(config) if "internal" not in field.metadata):
        if isinstance(path := getattr(config, name), Path):
            _require_path(config, name, path, f"name it with {flag(name)}")
    for source in config.corpus:
        if "://" not in source or "corpus" in config.flagged:
            _require_path(config, "corpus", source, _HOW_TO_NAME_A_CORPUS)
        elif not (is_live(source) and _is_trusted_cluster(source)):
            # The address is not quoted, since it may hold a password.
            raise SeolintError(
                f"{config.origin_of('corpus')}: a config cannot cause a request, so "
                f"{_HOW_TO_NAME_A_CORPUS}, or commit a corpus saved by `seolint crawl`"
            )
    # Rows are printed, and any text reads as rows, even an untracked `.env`.
    for key, file in {"queries": config.queries, "demand": config.demand}.items():
        name = os.path.realpath(file).lower() if file and not file.is_dir() else ""
        if name and key not in config.flagged and not name.endswith(_TABLE_SUFFIXES):
            raise SeolintError(
                f"{config.origin_of(key)}: not a {', '.join(_TABLE_SUFFIXES)} file; "
                f"rename it, or name it with {flag(key)}"
            )


def _require_path(config: Config, name: str, path: Path | str, remedy: str) -> None:
    if name in config.flagged:
        refuse_committed_link(path)
    elif not is_within_reach(path, config.folder):
        raise SeolintError(
            f"{config.origin_of(name)}: leads outside the repository (or, without git, the "
            f"config's folder); if you trust it, {remedy}"
        )


def _is_trusted_cluster(source: str) -> bool:
    from seolint.corpus.live.address import is_named_by_environment, parse_address

    return is_named_by_environment(parse_address(source))
