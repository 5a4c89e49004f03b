"""The flags of hybrid ranking. Any of them turns it on."""

from dataclasses import fields
from typing import Any, get_args

import click

from seolint.cli.options import given, group
from seolint.search.fusion import Fusion
from seolint.search.hybrid.settings import Hybrid, Similarity

hybrid_options = group(
    click.option("--hybrid", is_flag=True, help="Rank by keywords and vectors together."),
    click.option(
        "--model", metavar="NAME|FOLDER", help=f"The embedding model. Default: {Hybrid.model}."
    ),
    click.option(
        "--similarity",
        type=click.Choice(get_args(Similarity)),
        help=f"How vectors are compared. Default: {Hybrid.similarity}.",
    ),
    click.option(
        "--fusion",
        type=click.Choice(get_args(Fusion)),
        help="Default: rrf, or relative-score if --alpha is given.",
    ),
    click.option("--alpha", type=float, help=f"The vector arm's weight. Default: {Hybrid.alpha}."),
    click.option(
        "--window", type=int, metavar="N", help=f"Pages fused per arm. Default: {Hybrid.window}."
    ),
    click.option("--rerank", is_flag=True, help="Reorder the best pages with a cross-encoder."),
    click.option("--reranker", metavar="NAME|FOLDER", help=f"Default: {Hybrid.reranker}."),
)


def with_hybrid(options: dict[str, Any]) -> dict[str, Any]:
    """A command's options, with the hybrid flags gathered into the API's `hybrid` argument."""
    flags = given({field.name: options.pop(field.name) for field in fields(Hybrid)})
    return options | {"hybrid": flags or options["hybrid"]}
