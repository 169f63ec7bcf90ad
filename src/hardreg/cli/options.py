"""The options that several commands share."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from hardreg.cli.output import Command

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

# Our readers and writers say what is wrong with a path, in the same form as any other bad input.
PATH = click.Path(path_type=Path, readable=False)


command = partial(click.command, cls=Command)


def _together(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(lambda f, decorate: decorate(f), reversed(decorators), function)


def output(metavar: str, help: str, *, required: bool = False) -> Decorator:
    """Gives `output` and `force`."""
    return _together(
        click.option("-o", "--output", metavar=metavar, type=PATH, required=required, help=help),
        click.option("--force", is_flag=True, help="Replace an output that holds something else."),
    )


timeout = click.option("--timeout", type=float, metavar="S", help="Give up after S seconds.")

to = click.option(
    "--to", type=click.Choice(["robust", "sparse"]), help="The target; robust by default."
)

# Gives the keywords that settle how a file of a known format is read.
layout = _together(
    click.option(
        "--skip",
        metavar="LINES",
        multiple=True,
        callback=lambda _context, _option, given: given or None,
        help="Lines to leave out, such as 2 or 1..60,99.",
    ),
    click.option("--header/--no-header", default=None, help="Whether the first row is names."),
    click.option(
        "--row-names/--no-row-names", default=None, help="Whether the first column is names."
    ),
    click.option(
        "--comments/--no-comments", default=None, help="Whether a row such as #a,b is a comment."
    ),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option(
        "--exact-names", is_flag=True, default=None, help="Keep names such as Ana and ANA apart."
    ),
    click.option(
        "--units/--no-units", default=None, help="Whether text such as 30 kg is a number."
    ),
    click.option(
        "--hidden/--no-hidden", default=None, help="Whether to read what a workbook hides."
    ),
    click.option("--keep-totals", is_flag=True, default=None, help="Take a row of totals as data."),
)

# Gives `format` too.
reading = _together(
    click.option("--format", metavar="NAME", help="The format of INPUT; see `hardreg list`."),
    layout,
)

# Gives `to` and `via`, and the keywords of `hardreg.read`.
question = _together(
    to,
    click.option("--via", metavar="RULE,RULE", help="The rules to apply: names or FILE.py:CLASS."),
    click.option("-k", type=int, metavar="K", help="The size of the clique, or the budget."),
    click.option("--relaxed-k", type=int, metavar="K", help="The budget that a NO must hold at."),
    click.option("--max-weight", metavar="W", help="The most that the clique's edges may weigh."),
    click.option("--weight", metavar="NAME", help="The edge attribute that holds the weights."),
    reading,
)

# Gives `source` and `target`.
problems = _together(
    click.option("--source", metavar="PROBLEM", help="Fix the source of --via, as in `verify`."),
    click.option("--target", metavar="PROBLEM", help="Fix its target likewise."),
)

# Gives `jobs` and `scheduler`.
spread = _together(
    click.option("--jobs", type=click.IntRange(1), default=1, metavar="N", help="Local processes."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)


def named_values(pairs: Iterable[str]) -> dict[str, str]:
    """The values of a repeated NAME=VALUE option."""
    from hardreg.problems import BadInput

    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals or name.strip() in values:
            raise BadInput(f"--param {pair}: give each parameter once, as NAME=VALUE")
        values[name.strip()] = value
    return values
