"""What an outside solver returns: x, and perhaps claims about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self

from hardreg.problems import BadInput, Regression, Vector
from hardreg.problems.base import counted
from hardreg.problems.exact import exact, excerpt
from hardreg.problems.options import require_keywords, require_known

Claimed = Literal["optimal", "yes", "no", "unknown"]

_STATUSES: dict[str, Claimed] = {
    "optimal": "optimal",
    **dict.fromkeys(("yes", "sat", "satisfiable"), "yes"),
    **dict.fromkeys(("no", "unsat", "unsatisfiable", "infeasible"), "no"),
    **dict.fromkeys(("unknown", "feasible", "heuristic"), "unknown"),
    **dict.fromkeys(("timeout", "timelimit", "time_limit"), "unknown"),
}


class NotApplicable(BadInput):
    """A solver raises it to decline an instance. That is neither a success nor a fault."""


@dataclass(frozen=True)
class Answer:
    """`status` claims that x is `optimal`, that it meets the threshold (`yes`), or that nothing
    does (`no`). `loss` claims that x's choice of items does at least that well, and `lower_bound`
    that no x within the budget does better. `optimal` and `lower_bound` are held to the solver's
    own relative `gap`: (loss - optimum) / loss may reach it. `seconds` is the time that the
    solver measured itself, which is recorded and not judged.
    """

    x: Vector | None = None
    status: Claimed = "unknown"
    loss: float | None = None
    lower_bound: float | None = None
    gap: float = 0.0
    seconds: float | None = None

    def __new__(cls, *_: Any, **keywords: Any) -> Self:
        require_keywords("Answer", keywords, [field.name for field in fields(cls)])
        return super().__new__(cls)

    @classmethod
    def of(cls, returned: Any) -> "Answer":
        """From x alone, None, a mapping with this class's fields, or a pair of x and a mapping."""
        if isinstance(returned, Answer):
            returned = vars(returned)
        elif (
            isinstance(returned, tuple) and len(returned) == 2 and isinstance(returned[1], Mapping)
        ):
            returned = {"x": returned[0], **returned[1]}
        given = dict(returned) if isinstance(returned, Mapping) else {"x": returned}
        for key in given:
            require_known("key", key, [field.name for field in fields(cls)])
        status = str(given.get("status") or "unknown").lower()
        require_known("status", status, _STATUSES)
        gap = _claim("gap", given) or 0.0
        if gap < 0:
            raise BadInput("the gap must not be negative")
        loss, bound = _claim("loss", given), _claim("lower_bound", given)
        seconds = _claim("seconds", given)
        if not 0 <= (seconds or 0) < math.inf:
            raise BadInput("the seconds must be finite, and not negative")
        return cls(_vector(given.get("x")), _STATUSES[status], loss, bound, gap, seconds)

    def to(self, instance: Regression) -> Self:
        """This answer, if it can be one to the instance."""
        if self.x is not None and len(self.x) != instance.A.width:
            columns = counted(instance.A.width, "column")
            raise BadInput(f"x has length {len(self.x)}, but A has {columns}")
        return self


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
