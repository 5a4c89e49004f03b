"""`seolint eval`"""

from pathlib import Path
from typing import Any

import click

from seolint.cli.hybrid_options import hybrid_options, with_hybrid
from seolint.cli.options import FILE, call, corpus_options, group, site_search_option, text_or_json
from seolint.cli.printing import emit, report_notices
from seolint.commands.evaluate import evaluate
from seolint.output.evaluation import render_evaluation
from seolint.output.json import dumps, plain
from seolint.search.evaluation import DEPTH

evaluation_options = group(
    click.argument("queries", type=FILE),
    corpus_options,
    click.option(
        "--depth", default=DEPTH, show_default=True, metavar="N", help="How many results count."
    ),
    hybrid_options,
    text_or_json,
)


@click.command("eval")
@evaluation_options
@site_search_option
def command(queries: Path, output_format: str, **options: Any) -> None:
    """Measure how well a search answers a file of queries and their pages."""
    result = call(evaluate, queries, **with_hybrid(options))
    is_json = output_format == "json"
    emit(dumps(plain(result)) if is_json else render_evaluation(result))
    report_notices(result.notices)
