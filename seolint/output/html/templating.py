"""The Jinja environment. Whatever a template prints is escaped, and its control codes spelled."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from seolint.lint.report.work import steps_of
from seolint.output import gaps, phrases
from seolint.output.html import charts, wording
from seolint.output.safe_text import printable


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("seolint.output.html"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_spelled,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals.update(
        charts=charts, gap_phrases=gaps, phrases=phrases, wording=wording, steps_of=steps_of
    )
    templates.filters.update(
        rank_now=wording.rank_now,
        plural=phrases.plural,
        whole="{:,.0f}".format,
        points="{:.2f}".format,
        share="{:.0%}".format,
    )
    return templates


def _spelled(value: object) -> object:
    """Markup, a subclass of `str`, is what macros have already made safe."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value
