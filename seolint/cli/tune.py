"""`seolint tune`"""

from pathlib import Path
from typing import Any

import click

from seolint.cli.eval import evaluation_options
from seolint.cli.hybrid_options import with_hybrid
from seolint.cli.options import call
from seolint.cli.printing import emit, report_notices
from seolint.commands.tune import tune
from seolint.output.evaluation import render_tuning
from seolint.output.json import dumps, plain


@click.command("tune")
@evaluation_options
def command(queries: Path, output_format: str, **options: Any) -> None:
    """Look for settings that answer a file of queries better, beyond noise."""
    result = call(tune, queries, **with_hybrid(options))
    emit(dumps(plain(result)) if output_format == "json" else render_tuning(result))
    report_notices(result.notices)
