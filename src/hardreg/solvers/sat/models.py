"""Many different models of one formula, for trying a decoder on. Nothing here is certified."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from random import Random

from hardreg.kernel.formula import Formula, variables
from hardreg.problems import TooLarge
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.sat.cadical import SatSolver

Indices = tuple[int, ...]
Cuts = Callable[[Indices], Iterable[Sequence[int]]]

# Else CaDiCaL would try fixed guesses, keep its last trail, or settle the counters first.
_STEERABLE = {"lucky": 0, "ilb": 0, "reverse": 1}


def models(
    formula: Formula, items: int, budget: Budget, random: Random, cuts: Cuts = lambda _: ()
) -> Iterator[Indices]:
    """The items that are true in each model, until none is left.

    The second model has few items, the third has many, and the rest are random. `cuts` gives
    clauses that rule out a model that is no solution, for conditions too long to write out.
    """
    literals = variables(range(items))
    budget.spend(50 + 2 * len(formula.clauses))
    # CaDiCaL leaves out of its model a variable above all that it has met.
    with SatSolver([*formula.clauses, (items + 1, -items - 1)], options=_STEERABLE) as solver:
        for turn in count():
            while True:
                budget.spend(20 + formula.variables / 2)
                if (model := solver.solve(budget)) is None:
                    return
                chosen = tuple(item for item in range(items) if item + 1 in model)
                if not (clauses := list(cuts(chosen))):
                    break
                for cut in clauses:
                    budget.spend(len(cut))
                    solver.add(cut)
            yield chosen
            solver.add([-v if v in model else v for v in literals])
            share = turn if turn < 2 else random.random()
            solver.prefer([v if random.random() < share else -v for v in literals])


def require_at_most(formula: Formula, k: int, literals: Sequence[int], budget: Budget) -> None:
    """For any integer k. The counter is paid for before it is built."""
    if k < 0:
        formula.add(())
        return
    budget.spend(2 * max(0, k * (len(literals) - k)))
    try:
        formula.at_most(k, literals)
    except TooLarge as error:
        raise GaveUp(str(error)) from None


def require_at_least(formula: Formula, k: int, literals: Sequence[int], budget: Budget) -> None:
    require_at_most(formula, len(literals) - k, [-literal for literal in literals], budget)
