"""What an outside solver returns: x, and perhaps claims about it."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import update_wrapper
from numbers import Integral, Number
from typing import Any, Self

from hardreg.grading.statuses import Claimed, claim_of
from hardreg.problems import BadInput, Regression, Vector
from hardreg.problems.base import counted
from hardreg.problems.exact import exact, excerpt
from hardreg.problems.options import require_keywords, require_known

Extra = bool | int | float | str


class NotApplicable(BadInput):
    """Raised by a solver to decline an instance. That is neither a success nor a fault.

    Examples
    --------
    >>> import hardreg
    >>> def solver(A, b, k):
    ...     if k > 0:
    ...         raise hardreg.NotApplicable("this solver uses no columns")
    ...     return [0] * len(A[0])
    >>> solver([[1]], [1], 1)
    Traceback (most recent call last):
    hardreg.grading.answer.NotApplicable: this solver uses no columns
    """


@dataclass(frozen=True)
class Answer:
    """A solver's answer: a vector x, and any claims about it.

    Parameters
    ----------
    x : array_like, optional
        The coefficients, one for each column.
    status : {"optimal", "yes", "no", "unknown"}
        The claim that x is optimal, that x meets the threshold, that nothing does, or no claim. The
        names of the statuses of SCIP, HiGHS, Gurobi and CPLEX are understood too.
    loss : float, optional
        The claim that x has at most this loss.
    lower_bound : float, optional
        The claim that no x within the budget has a smaller loss.
    gap : float
        The solver's relative tolerance, to which its claims are held: (loss - optimum) / loss may
        be this large.
    seconds : float, optional
        The time that the solver measured itself. It is recorded and not judged.
    extra : mapping
        Other figures, such as a count of nodes. They are recorded and not judged.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> answer = hardreg.Answer([3, 0], status="optimal", extra={"nodes": 1})
    >>> hardreg.grade(hardreg.certify(instance), answer).verdict
    'solved'
    """

    x: Vector | None = None
    status: Claimed = "unknown"
    loss: float | None = None
    lower_bound: float | None = None
    gap: float = 0.0
    seconds: float | None = None
    extra: Mapping[str, Extra] = field(default_factory=dict, hash=False)

    def __new__(cls, *_: Any, **keywords: Any) -> Self:
        require_keywords("Answer", keywords, [each.name for each in fields(cls)])
        return super().__new__(cls)

    @classmethod
    def of(cls, returned: Any) -> "Answer":
        """From x alone, None, a mapping of x, claims and figures, or a pair of x and a mapping."""
        if isinstance(returned, Answer):
            returned = vars(returned)
        elif (
            isinstance(returned, tuple) and len(returned) == 2 and isinstance(returned[1], Mapping)
        ):
            returned = {"x": returned[0], **returned[1]}
        given = dict(returned) if isinstance(returned, Mapping) else {"x": returned}
        gap = _claim("gap", given) or 0.0
        if gap < 0:
            raise BadInput("the gap must not be negative")
        loss, bound = _claim("loss", given), _claim("lower_bound", given)
        seconds = _claim("seconds", given)
        if not 0 <= (seconds or 0) < math.inf:
            raise BadInput("the seconds must be finite, and not negative")
        status = claim_of(given.get("status"), gap)
        extra = _extra(given, [each.name for each in fields(cls)])
        return cls(_vector(given.get("x")), status, loss, bound, gap, seconds, extra)

    def to(self, instance: Regression) -> Self:
        """This answer, if it can be one to the instance."""
        if self.x is not None and len(self.x) != instance.A.width:
            columns = counted(instance.A.width, "column")
            raise BadInput(f"x has length {len(self.x)}, but A has {columns}")
        return self


# So that `help` shows the fields, and not the catch-all arguments of `__new__`.
update_wrapper(Answer.__new__, Answer.__init__, assigned=())


def _extra(given: Mapping[Any, Any], known: Sequence[str]) -> dict[str, Extra]:
    """A misspelt claim, or an x by another name, would go unjudged, and so is refused."""
    others = {key: value for key, value in given.items() if key not in known}
    for key, value in others.items():
        may_be_x = "x" not in given and not isinstance(value, Number | str | None)
        if may_be_x or get_close_matches(str(key).lower(), known, cutoff=0.8):
            require_known("key", key, known)
    nested = given.get("extra") or {}
    others |= nested if isinstance(nested, Mapping) else {"extra": nested}
    return {str(key): _figure(value) for key, value in others.items() if value is not None}


def _figure(value: Any) -> Extra:
    """As JSON can hold it."""
    if isinstance(value, Integral) and abs(int(value)) < 2**63:
        return value if isinstance(value, bool) else int(value)
    with suppress(OverflowError, TypeError, ValueError):
        if isinstance(value, Number | str) and math.isfinite(number := float(value)):  # type: ignore[arg-type]
            return number
    return value.encode(errors="replace").decode() if isinstance(value, str) else excerpt(value)


def _vector(x: Any) -> Vector | None:
    if x is None:
        return None
    shape = getattr(x, "shape", ())
    if len(shape) == 1 or (len(shape) == 2 and 1 in shape):  # an array, a row or a column
        import numpy as np

        x = np.asarray(x.toarray() if hasattr(x, "toarray") else x).reshape(-1).tolist()
    if isinstance(x, str | bytes) or not isinstance(x, Sequence):
        raise BadInput(f"x must be a vector of numbers, not {excerpt(x)}")
    return tuple(map(exact, x))


def _claim(key: str, given: Mapping[str, Any]) -> float | None:
    if given.get(key) is None:
        return None
    try:
        value = float(exact(given[key]) if "/" in str(given[key]) else given[key])
    except (OverflowError, TypeError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise BadInput(f"{key} must be a number, not {excerpt(given[key])}")
    return value
