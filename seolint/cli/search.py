"""`seolint search`"""

from typing import Any, get_args

import click

from seolint.cli.hybrid_options import hybrid_options, with_hybrid
from seolint.cli.options import call, corpus_options, site_search_option, text_or_json
from seolint.cli.printing import emit, report_notices
from seolint.commands.search import search
from seolint.output.json import dumps, plain
from seolint.output.retrieval import render_hits
from seolint.search.operators import Operator


@click.command("search")
@click.argument("query")
@corpus_options
@site_search_option
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, metavar="N")
@click.option(
    "--operator",
    type=click.Choice(get_args(Operator)),
    help="and: every term in one field. and-cross: every term, in any fields. Default: or.",
)
@click.option("--minimum-match", type=click.IntRange(1), metavar="N", help="Need N of the terms.")
@click.option("--autocut", type=click.IntRange(1), metavar="N", help="Stop at the Nth score jump.")
@hybrid_options
@text_or_json
def command(query: str, output_format: str, **options: Any) -> None:
    """Rank a corpus's pages for a query."""
    result = call(search, query, **with_hybrid(options))
    if output_format == "json":
        emit(dumps({"hits": plain(result.hits)}))
    else:
        emit(render_hits(result.hits))
    report_notices(result.notices)
