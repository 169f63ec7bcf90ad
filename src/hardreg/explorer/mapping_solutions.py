"""Carrying solutions along a chain of rules, and catching a rule that drops one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from hardreg.external.loading import describe_error
from hardreg.problems import GaveUp
from hardreg.reductions.rule import Reduction, Stage
from hardreg.solvers.budget import Budget
from hardreg.verifiers.examiner import THOROUGH
from hardreg.verifiers.solutions import some_solutions
from hardreg.verifiers.wording import shown

_MOST_TRIED = 200

# By the place of their instance in the chain.
Solutions = dict[int, Any]


@dataclass(frozen=True)
class Failure:
    """From `given`, which solves the instance at `start`, a rule made `result` at `end`."""

    start: int
    given: Any
    end: int
    result: Any
    summary: str
    complaint: str


def carried(reduction: Reduction, witnesses: Solutions) -> tuple[Solutions, Failure | None]:
    """A solution of each instance that one reaches, and the first failure on the way.

    Decoding has the last word, because the page says that it decodes.
    """
    last = len(reduction.stages)
    embedded, failure = _along(reduction, 0, witnesses.get(0))
    solutions = embedded | witnesses
    decoded, later = _along(reduction, last, solutions.get(last))
    return solutions | decoded, failure or later


def any_failure(reduction: Reduction, budget: Budget) -> Failure | None:
    """Try many solutions of both ends, as `verify` does: a rule may be wrong on only some."""
    for start, end in (len(reduction.stages), reduction.target), (0, reduction.source):
        with suppress(GaveUp):
            allowance = budget.with_work(THOROUGH.work)
            for solution in some_solutions(end.relaxed, _MOST_TRIED, allowance, Random(0)):
                if failure := _along(reduction, start, solution)[1]:
                    return failure
    return None


def _along(reduction: Reduction, start: int, solution: Any) -> tuple[Solutions, Failure | None]:
    """From one end of the chain towards the other."""
    if solution is None:
        return {}, None
    found, step = {start: solution}, -1 if start else 1
    for stage in reduction.stages[::step]:
        result = _across(stage, start, start + step, found[start])
        if isinstance(result, Failure):
            return found, result
        start += step
        found[start] = result
    return found, None


def _across(stage: Stage, start: int, end: int, given: Any) -> Any:
    verb, reached = ("embed", stage.target) if end > start else ("decode", stage.source)
    result, outcome = None, "raised"
    try:
        result = getattr(stage.rule, verb)(stage.source, given)
        result = tuple(result) if isinstance(result, Iterator) else result
        outcome = "returned {}, and testing that raised"
        if not (fault := reached.relaxed.violation(result)):
            return result
        outcome = "returned {}, which is no solution:"
    except Exception as error:  # a user's rule may fail in any way, and the page shows how
        fault = describe_error(error)
    summary = (
        f"A solution of the {'source' if verb == 'embed' else 'target'} does not carry over: "
        f"{fault}. Either forward or {verb} of {stage.rule.name} is wrong."
    )
    complaint = f"{verb} {outcome.format(shown(result))} {fault}"
    return Failure(start, given, end, result, summary, complaint)
