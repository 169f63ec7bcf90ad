"""The errors that hardreg raises on purpose.

A message names an option as Python spells it, in backquotes: `relaxed_k`, `intercept=False`. The
command line shows its own flag in that place.
"""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of all of hardreg's errors."""


class BadInput(Error, ValueError):
    """An argument or a file that hardreg cannot accept. The message gives the cause."""


class TooLarge(BadInput):
    """Input past one of the stated limits."""


class GaveUp(Error):
    """A search ended with nothing shown. The message says why."""


class Disagreement(Error, RuntimeError):
    """Two independent judges contradict each other, so a rule or a solver is at fault."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file's name, a line or a key in front of any complaint about the input."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None
