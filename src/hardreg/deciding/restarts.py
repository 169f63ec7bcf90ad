"""Running several methods where it cannot be told beforehand which is the quick one."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from hardreg.problems import GaveUp, TooLarge
from hardreg.solvers.budget import Budget

T = TypeVar("T")


def in_turns(methods: Sequence[Callable[[Budget], T]], work: float, budget: Budget) -> T:
    """Each starts afresh with four times its last `work`, until one returns.

    That costs a few times what the best of them takes. One that finds the instance too large drops
    out, and the last one left gets the whole budget.
    """
    left, turn = list(methods), 0
    while len(left) > 1:
        allowed = work * 4 ** (turn // len(methods))
        method = left.pop(0)
        try:
            return method(budget.with_work(min(allowed, budget.work)))
        except TooLarge:
            continue
        except GaveUp:
            budget.spend(allowed)
        left.append(method)
        turn += 1
    return left[0](budget)
