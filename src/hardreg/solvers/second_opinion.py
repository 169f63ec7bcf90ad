"""An independent decision of a small regression instance, to hold against the first one."""

from typing import Any, NamedTuple

from hardreg.problems import Problem, Regression, Vector
from hardreg.solvers.budget import Budget, GaveUp, OutOfTime
from hardreg.solvers.enumeration import choices, solutions

_MOST_ITEMS = 36
_MOST_ENTRIES = 1_000
_WORK = 200_000


class Opinion(NamedTuple):
    judge: str
    witness: Vector | None


def second_opinion(instance: Problem[Any], budget: Budget) -> Opinion | None:
    """By SMT at threshold 0, else by exact enumeration. None if that is not quickly done."""
    if not isinstance(instance, Regression):
        return None
    if len(instance.items) > _MOST_ITEMS or instance.A.entries > _MOST_ENTRIES:
        return None
    quick = budget.with_work(_WORK)
    try:
        if instance.threshold == 0:
            from hardreg.solvers.smt import exact_fits

            return Opinion("SMT (Z3)", next(exact_fits(instance, quick), None))
        if choices(instance) <= 1_000:
            return Opinion("exact enumeration", next(solutions(instance, quick), None))
    except OutOfTime:
        raise
    except GaveUp:
        pass
    return None
