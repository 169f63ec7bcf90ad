"""Weights for the counting rule: a fractional packing of clauses, by linear programming."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate, chain

from hardreg.problems import Exact
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget

_TOLERANCE = 1e-7
_ENTRIES_IN_A_SLICE = 100_000


def exhausting_weights(
    clauses: Sequence[Sequence[int]], k: int, budget: Budget
) -> list[Exact] | None:
    """Exact weights with total at least k and at most 1 on each item, or None if none is found."""
    if len(clauses) < k:
        return None
    from hardreg.external.worker import killably

    budget.spend(entries := sum(map(len, clauses)))
    packing = partial(_heaviest_packing, clauses, budget.seconds_left)
    weights = killably(packing, is_long=entries > _ENTRIES_IN_A_SLICE)
    budget.spend()
    if sum(weights) < k - _TOLERANCE:
        return None
    # The optimum is a vertex, whose denominators are usually small. Where they are not, rounding
    # to a fixed one loses a little, which only a total above k can spare.
    for rounded in (
        [Fraction(weight).limit_denominator(1000) if weight > 0 else 0 for weight in weights],
        [Fraction(max(0, int(weight * 2**30)), 2**30) for weight in weights],
    ):
        load: Counter[int] = Counter()
        for clause, weight in zip(clauses, rounded, strict=True):
            if weight:
                load.update(dict.fromkeys(clause, weight))
        heaviest = max([1, *load.values()])
        if sum(rounded) >= k * heaviest:
            return [exact(Fraction(weight, heaviest)) for weight in rounded]
    return None


def _heaviest_packing(clauses: Sequence[Sequence[int]], seconds: float) -> list[float]:
    import highspy

    entries = list(chain.from_iterable(clauses))
    items = max(entries, default=0) + 1
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = len(clauses), items
    program.sense_ = highspy.ObjSense.kMaximize
    program.col_cost_ = program.col_upper_ = [1.0] * len(clauses)
    program.col_lower_ = [0.0] * len(clauses)
    program.row_lower_, program.row_upper_ = [0.0] * items, [1.0] * items
    program.a_matrix_.start_ = list(accumulate(map(len, clauses), initial=0))
    program.a_matrix_.index_, program.a_matrix_.value_ = entries, [1.0] * len(entries)
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("time_limit", seconds)
    solver.passModel(program)
    solver.run()
    return list(solver.getSolution().col_value) or [0.0] * len(clauses)
