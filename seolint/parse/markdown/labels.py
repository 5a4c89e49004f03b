"""The arguments of components and template tags that a reader sees, such as a card's title."""

from seolint.parse.markdown.embedded import STRING, Markup, pattern

_SHOWN = frozenset(
    """caption description fig-cap fig.cap header heading headline label lst-cap question subtitle
    summary tagline tbl-cap text title""".split()  # noqa: SIM905
)
#: Boxes whose title may also be their first argument, or be called their name.
_TITLED_BOXES = ("accordion", "collapse", "details", "expand", "panel", "step", "tab")
#: Statements of Liquid and Jinja, in which `title = "…"` only sets a variable.
_STATEMENTS = ("assign", "elif", "elsif", "for", "if", "macro", "set", "unless", "when", "with")
# Hugo lets a value of one word go without quotes. Elsewhere such a value is a variable's name.
_ARGUMENT = (
    r"(?s)(?:(?<![\w.-])([\w.-]++)\s*+=\s*+)?"
    rf"(?:(?<!\\){STRING}|(?<==)([^\W\d_]++)(?=[\s%>]))"
)
_OPTION = r""":?([\w.-]++): ++(["']?)([^\s|>!].*?)\2$"""


def shown_values(source: str, markup: Markup) -> list[tuple[int, int]]:
    """Where they stand in the source. On plain HTML elements, a `title` is only a tooltip."""
    if markup.kind == "tag":
        props = markup.attributes if markup.is_component and markup.attributes else {}
        return [value for name, value in props.items() if name in _SHOWN]
    # Only a tag with a name, or a call such as Zola's `{{ figure(caption="…") }}`, has arguments.
    is_call = pattern(r"\{\{ *\w+\(").match(source, markup.start)
    if markup.closes or markup.name in _STATEMENTS or not (markup.name or is_call):
        return []
    return shown_arguments(source, markup.start, markup.end, markup.name in _TITLED_BOXES)


def shown_arguments(
    source: str, start: int, end: int, is_titled_box: bool = False
) -> list[tuple[int, int]]:
    """Where the shown values stand among arguments of the form `name="value"`."""
    values = []
    for place, argument in enumerate(pattern(_ARGUMENT).finditer(source, start, end)):
        name = (argument[1] or "").lower()
        if argument[5] and not source.startswith(("{{<", "{{%"), start):
            continue
        if name in _SHOWN or (is_titled_box and not place and name in ("", "name")):
            values.append(argument.span(argument.lastindex or 0))
    return values


def shown_option(source: str, start: int, end: int) -> list[tuple[int, int]]:
    """The same for a line of the form `name: value`."""
    option = pattern(_OPTION).match(source, start, start + len(source[start:end].rstrip()))
    # Among options, a `label` is the name that cross-references use.
    return [option.span(3)] if option and option[1] in _SHOWN and option[1] != "label" else []
