"""Numbers and names as the page writes them."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_FLOOR, Context, Decimal, Inexact
from itertools import accumulate, count
from typing import Any

from hardreg.explorer.textbook import described_in_words, is_drawn
from hardreg.problems import Exact, ExactCover, Max3Lin, Problem, Regression
from hardreg.problems.exact import parse, to_text

TIMES = "\N{MULTIPLICATION SIGN}"
MINUS = "\N{MINUS SIGN}"

_MOST_EXACT_DIGITS, _ROUNDED_DIGITS, _SHORT_FRACTION = 15, 6, 1_000
_MOST_WHOLE_DIGITS = 40
_MOST_NAMED = 8
_LAST_FRACTION = re.compile(r"(?<= = )-?\d+/\d+$")
_SECTION = re.compile(r"^ *(?:Parameters|Attributes|Raises|Examples)\n *---", re.M)


def definition(problem: Problem[Any]) -> str:
    """What a problem's docstring says, without the sections that are for programmers."""
    return " ".join(_SECTION.split(type(problem).__doc__ or "")[0].split())


def number(value: Exact) -> str:
    """A short decimal or fraction, and otherwise a rounded decimal that is marked so."""
    return _short(value) or f"about {_written(_rounded(value, Context(_ROUNDED_DIGITS)))}"


def typed(value: Exact) -> str:
    """The exact value, as one would type it."""
    return (_short(value) or to_text(value)).replace(MINUS, "-")


def lower_bound(value: Exact, above: Exact) -> str:
    """A short number that is at most `value`, and still above a smaller one."""
    if value <= above:
        raise ValueError(f"{value} is not above {above}")
    roundings = (_rounded(value, Context(n, ROUND_FLOOR)) for n in count(_ROUNDED_DIGITS))
    return _short(value) or _written(next(low for low in roundings if low > above))


def margin(value: Exact, limit: Exact) -> str:
    """To follow a value that is above its limit, where rounding would make the two look alike."""
    context = Context(_ROUNDED_DIGITS - 1)
    is_exact = _short(value) and _short(limit)
    is_close = _rounded(value - limit, context) < abs(_rounded(value, context)).scaleb(-4)
    return f", which is too much by {number(value - limit)}" if is_close and not is_exact else ""


def _short(value: Exact) -> str | None:
    if value.denominator == 1 and abs(value) < 10**_MOST_WHOLE_DIGITS:
        return str(value).replace("-", MINUS)
    context = Context(_MOST_EXACT_DIGITS)
    decimal = _rounded(value, context)
    if not context.flags[Inexact]:
        return _written(decimal)
    is_short = max(abs(value.numerator), value.denominator) < _SHORT_FRACTION
    return str(value).replace("-", MINUS) if is_short else None


def _rounded(value: Exact, context: Context) -> Decimal:
    return context.divide(value.numerator, value.denominator)


def _written(value: Decimal) -> str:
    return format(value, "f" if -7 < value.adjusted() < 15 else "g").replace("-", MINUS)


def with_decimal(statement: str) -> str:
    """`y = 4.6` for `y = 23/5`."""
    return _LAST_FRACTION.sub(lambda fraction: number(parse(fraction[0])), statement)


def pieces(problem: Problem[Any], candidate: Any) -> list[str]:
    described = (
        described_in_words(problem, candidate) if is_drawn(problem) else problem.describe(candidate)
    )
    return (
        [*map(with_decimal, described)] if isinstance(problem, Regression | Max3Lin) else described
    )


def listing(names: Iterable[str], joiner: str = "and") -> str:
    listed = list(names)
    if len(listed) > _MOST_NAMED:
        listed[_MOST_NAMED - 1 :] = [f"{len(listed) - _MOST_NAMED + 1:,} more"]
    return f"{', '.join(listed[:-1])} {joiner} {listed[-1]}" if len(listed) > 1 else "".join(listed)


def numbered(noun: str, indices: Sequence[int], joiner: str = "and") -> str:
    """Such as "rows 1 and 5", or "row 1 or 5"."""
    plural = "s" if len(indices) > 1 and joiner == "and" else ""
    return f"{noun}{plural} {listing((str(i + 1) for i in indices), joiner)}"


def named_after_origins(instances: Sequence[Problem[Any]]) -> list[Problem[Any]]:
    """The instances of a chain. Where a rule gave no names, a part is called after its origin."""
    return list(accumulate(instances, _named))


def _named(source: Problem[Any], target: Problem[Any]) -> Problem[Any]:
    if target.origins is None:
        return target
    rows, columns = (map(source.origin_name, axis) for axis in vars(target.origins).values())
    if isinstance(target, Regression) and not (target.row_names or target.column_names):
        return target.replace(row_names=rows, column_names=columns)
    if isinstance(target, ExactCover) and not target.names:
        elements, sets = ([f"{i} ({n})" for i, n in enumerate(axis, 1)] for axis in (rows, columns))
        held = ([elements[e] for e in members] for members in target.members)
        return type(target)(elements, held, names=sets, slack=target.slack, origins=target.origins)
    return target
