"""`seolint rule`"""

from pathlib import Path

import click

from seolint.cli.options import plugin_option
from seolint.cli.printing import emit
from seolint.errors import SeolintError
from seolint.lint.registry import load_rules, unknown_rule
from seolint.lint.rule_pages import rule_page
from seolint.output.table import table


@click.command("rule")
@click.argument("name", required=False)
@plugin_option
def command(name: str | None, plugins: tuple[Path, ...]) -> None:
    """List the rules, or explain one."""
    rules = load_rules(plugins)
    if name is None:
        lines = table([(rule.name, rule.summary) for rule in rules.values()], "<<")
        emit("\n".join(lines) + "\n")
    elif name in rules:
        emit(rule_page(rules[name]))
    else:
        raise SeolintError(unknown_rule(name, rules))
