"""What `eval` and `tune` found, as text."""

from seolint.output.phrases import plural
from seolint.output.safe_text import printable
from seolint.output.table import table
from seolint.search.evaluation import Evaluation, Miss
from seolint.search.tuning import Change, CorpusTuning, Tuning


def render_evaluation(result: Evaluation) -> str:
    rows = [("", *(f"{name}@{result.depth}" for name in ("MRR", "nDCG", "recall")), "first")]
    for name, *figures, first in result.arms:
        rows.append((name, *(f"{figure:.3f}" for figure in figures), str(first)))
    lines = [_heading(result), "", *table(rows, "<>>>>", "  ")]
    if result.worst:
        misses = [("rank", ""), *(row for miss in result.worst for row in _miss_rows(miss))]
        lines += ["", "Worst queries", *table(misses, "><", "  ")]
    return "\n".join([*lines, ""])


def render_tuning(result: Tuning) -> str:
    lines = [_heading(result)]
    for verdict in result.verdicts:
        lines += ["", *_verdict_lines(verdict, result.depth)]
    return "\n".join([*lines, ""])


def _heading(result: Evaluation | Tuning) -> str:
    return printable(f"{plural(result.queries, 'query', 'queries')} against {result.corpus}")


def _miss_rows(miss: Miss) -> list[tuple[str, str]]:
    lacks = f" lacks: {', '.join(miss.lacks)}" if miss.lacks else ""
    return [(str(miss.rank or "-"), miss.query), ("", f"  {miss.page}{lacks}")]


def _verdict_lines(verdict: CorpusTuning, depth: int) -> list[str]:
    title = f"{verdict.name.capitalize()} settings: {verdict.tried} tried, by MRR@{depth}"
    rows = [("current", f"{verdict.current:.3f}", "")]
    gain = f"{verdict.held_out_mrr - verdict.current:+.3f}, p = {verdict.p_value:.2g}"
    if verdict.best:
        rows.append(("best on all queries", f"{verdict.best_mrr:.3f}", _flags(verdict.best)))
        rows.append(("tuned, on held-out queries", f"{verdict.held_out_mrr:.3f}", gain))
    if verdict.recommended:
        advice = f"Use {_flags(verdict.recommended)}: the gain holds on held-out queries."
    elif verdict.best:
        advice = "Keep the current settings: on held-out queries the gain is within noise."
    else:
        advice = "Keep the current settings: no other does better."
    return [title, *table(rows, "<><", "  "), advice]


def _flags(change: Change) -> str:
    texts = {name: ",".join(v) if isinstance(v, list) else str(v) for name, v in change.items()}
    # A caret is special to some shells.
    return " ".join(f'--{name} "{v}"' if "^" in v else f"--{name} {v}" for name, v in texts.items())
