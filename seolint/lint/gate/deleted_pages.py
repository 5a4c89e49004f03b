"""Notes for deleted pages whose title the site no longer answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from seolint.config import Config
from seolint.errors import SeolintError
from seolint.files import shown_path
from seolint.lint.diagnostic import Diagnostic
from seolint.lint.linter import Linters
from seolint.lint.run import Run
from seolint.lint.site_pages import SitePages
from seolint.page import Location
from seolint.parse import parse
from seolint.rules import SiteView

if TYPE_CHECKING:
    from seolint.lint.gate.baseline import Baseline


def report_deleted_pages(
    run: Run, baselines: Mapping[Path, "Baseline"], linters: Linters
) -> Iterator[Diagnostic]:
    """A check of named files says nothing of others, except in a hook, which is never given any."""
    for site in run.sites.values():
        config = run.open_sites.config(site.site.config)
        baseline = baselines[config.baseline] if config.baseline else None
        for file, title in sorted(_deleted_titles(run, site, config, baseline).items()):
            languages = list(map(SiteView, site.collection.corpora()))
            for name, active in linters.of_file(config, file).active.items():
                ask = active.rule.on_deleted
                if ask and (found := ask(title, languages)) and (found := active.graded(found)):
                    yield Diagnostic(
                        name,
                        found.severity,
                        shown_path(file),
                        Location(),
                        found.message,
                        found.advice,
                        key=found.key,
                    )


def _deleted_titles(
    run: Run, site: SitePages, config: Config, baseline: "Baseline | None"
) -> dict[Path, str]:
    def is_ours(file: Path) -> bool:
        is_asked = run.is_hook or any(map(file.is_relative_to, run.folders))
        return is_asked and site.would_list(file)

    titles = {}
    if config.diff:
        with suppress(SeolintError):  # What git could not do is among the errors already.
            first, *others = run.repositories.changes(site, config.diff)
            files = set(filter(is_ours, first.gone_files))
            files.intersection_update(*(changes.gone_files for changes in others))
            for file in files and files.difference(first.origins(site).moves.values()):
                with suppress(SeolintError):
                    page = parse(first.text_then(file).data, file.name, config.parse_options)
                    titles[file] = "" if page.unlisted else page.title
    elif baseline and run.folders:
        files = set(filter(is_ours, baseline.gone_files))
        for file in files and files.difference(baseline.origins(site).moves.values()):
            record = baseline.text_then(file)
            titles[file] = "" if record.unlisted else record.title
    return titles
