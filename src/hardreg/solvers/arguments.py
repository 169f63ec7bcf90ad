"""Checks on the options of a solver, which may come from the command line."""

import math
from typing import Any

from hardreg.problems import BadInput, TooLarge
from hardreg.problems.exact import exact, excerpt


def real_number(name: str, value: Any, *, above: float = 0, below: float = math.inf) -> float:
    """The value as a float, if it lies strictly between the bounds."""
    try:
        number = float(exact(value))
    except (BadInput, OverflowError):
        number = math.nan
    if not above < number < below:
        upper = f" and below {below:g}" if below < math.inf else ""
        raise BadInput(f"{name} must be a number above {above:g}{upper}, not {excerpt(value)}")
    return number


def megabytes(memory_mb: Any) -> int:
    """The option `memory_mb`, in bytes."""
    return int(real_number("memory_mb", memory_mb, below=1e9) * 1e6)


def require_memory(what: str, needed: int, allowed: int) -> None:
    """Refuse, with the figure, before building what would not fit. Sizes are in bytes."""
    if needed > allowed:
        shown = f"{needed / 1e6:,.2f}" if needed < 10**18 else "more than 10^12"
        raise TooLarge(f"{what} would take {shown} MB, and memory_mb is {allowed / 1e6:g}")
