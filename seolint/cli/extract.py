"""`seolint extract`"""

from typing import Any

import click

from seolint.cli.options import call, corpus_options, text_or_json
from seolint.cli.printing import emit, finish, report_notices
from seolint.commands.extract import ExtractedPage, extract
from seolint.output.json import dumps
from seolint.output.phrases import plural
from seolint.output.safe_text import printable


@click.command("extract")
@click.argument("paths", metavar="PATH|URL...", nargs=-1, required=True)
@corpus_options
@text_or_json
def command(paths: tuple[str, ...], output_format: str, **options: Any) -> None:
    """Print the text that the linter sees."""
    result = call(extract, *paths, **options)
    if output_format == "json":
        emit(dumps({"pages": list(map(_as_json, result.pages))}))
    elif result.pages:
        emit("\n\n".join(map(_as_text, result.pages)) + "\n")
    report_notices(result.notices)
    finish(result.errors)


def _as_json(page: ExtractedPage) -> dict[str, Any]:
    blocks = [{"scope": b.scope, "line": b.line, "text": b.text} for b in page.blocks]
    return page._asdict() | {"blocks": blocks}


def _as_text(page: ExtractedPage) -> str:
    lines = [f"{page.path} ({plural(page.length, 'word')}, {page.language})"]
    for block in page.blocks:
        first, *rest = block.text.strip("\n").split("\n")
        lines += [f"{block.line:>5} {block.scope:<9} {first}", *(" " * 16 + line for line in rest)]
    return "\n".join(map(printable, lines))
