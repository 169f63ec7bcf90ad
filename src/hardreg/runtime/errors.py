"""The errors that hardreg raises on purpose.

A message names an option as Python spells it, in backquotes: `relaxed_k`, `intercept=False`. The
command line shows its own flag in that place.
"""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of all of hardreg's errors.

    Examples
    --------
    >>> import hardreg
    >>> try:
    ...     hardreg.read("missing.dlx")
    ... except hardreg.Error as error:
    ...     print(type(error).__name__)
    BadInput
    """


class BadInput(Error, ValueError):
    """Raised for an argument or a file that hardreg cannot accept. It is a `ValueError`.

    Examples
    --------
    >>> from hardreg.problems import SparseRegression
    >>> SparseRegression([[1], [2]], [1], k=1)
    Traceback (most recent call last):
    hardreg.runtime.errors.BadInput: A has 2 rows, but b has length 1
    """


class TooLarge(BadInput):
    """Raised for input past one of the limits on size. It is a `BadInput`.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import CNF
    >>> try:
    ...     CNF([], variables=10**12)
    ... except hardreg.TooLarge:
    ...     print("too many variables")
    too many variables
    """


class GaveUp(Error):
    """Raised when a search runs out of time or work with nothing to show.

    `certify` answers "unknown" instead, once it has the instance.

    Examples
    --------
    >>> import hardreg
    >>> try:
    ...     hardreg.generate("random-x3c", 300, answer="no", timeout=0.001)
    ... except hardreg.GaveUp:
    ...     print("undecided")
    undecided
    """


class Disagreement(Error, RuntimeError):
    """Raised when two independent deciders contradict each other.

    A rule or a solver is then at fault, so no answer is given.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.reductions import ExactCoverToRobust
    >>> class WrongEmbed(ExactCoverToRobust):
    ...     def embed(self, source, candidate):
    ...         return [0] * len(source.sets)
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> try:
    ...     hardreg.certify(cover, via=WrongEmbed())
    ... except hardreg.Disagreement:
    ...     print("the rule is at fault")
    the rule is at fault
    """


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a file's name, a line or a key in front of any complaint about the input."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{place}: {error}") from None
