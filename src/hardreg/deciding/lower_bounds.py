"""The highest floors that are cheap to find and to check, where the optimum is out of reach."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from hardreg.deciding import allowances
from hardreg.kernel import Floor
from hardreg.kernel.effort import elimination_work
from hardreg.problems import Exact, GaveUp, RobustRegression, SparseRegression, TooLarge
from hardreg.problems.ridge import has_ridge
from hardreg.runtime.deadline import enforced
from hardreg.runtime.signals import holding_signals
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import Splitter
from hardreg.solvers.cases.rising import rising_trees
from hardreg.solvers.result import Result


@holding_signals()
def floors_below(best: Result, budget: Budget) -> list[Floor]:
    """Floors at the instance's k and below the best loss, highest first.

    They are not yet checked, and if `best` is not the optimum then the first few may be false.
    """
    budget.report("proving a lower bound")
    floors: list[Floor] = []
    silent = Budget(budget.deadline, budget.work)  # the loss of a small group would mislead
    with suppress(GaveUp, TooLarge), enforced(budget.deadline):
        for floor in _floors(best, silent) if best.loss else ():
            floors.append(floor)  # one by one, to keep those that came before the limit
    return sorted(floors, key=lambda floor: -floor.loss)


def _floors(best: Result, budget: Budget) -> Iterator[Floor]:
    instance = best.instance
    each = min(budget.work * allowances.SHARE_OF_A_TREE, allowances.BOUND_BY_A_TREE)
    if isinstance(instance, RobustRegression):
        from hardreg.solvers.cases.parts import by_parts

        for_parts = budget.with_work(min(budget.work - each, allowances.BOUND_BY_PARTS))
        if floor := by_parts(instance, best.x or (), for_parts):
            yield floor
    for splitter_for in _splitters(best, each):
        for tree in rising_trees(splitter_for, best, each, budget):
            yield Floor(instance.k, tree.floor, tree)


def _splitters(best: Result, work: float) -> Iterator[Callable[[Exact, Budget], Splitter]]:
    from hardreg.solvers.branching import require_size
    from hardreg.solvers.cases.ridge import RidgeSplitter
    from hardreg.solvers.cases.robust import RobustSplitter
    from hardreg.solvers.cases.sparse import SparseSplitter

    instance = best.instance
    if isinstance(instance, SparseRegression) and has_ridge(instance):
        yield partial(RidgeSplitter, instance)
    require_size(instance)
    if isinstance(instance, RobustRegression):
        yield lambda floor, turn: RobustSplitter(instance, floor, best.used or (), turn)
    elif elimination_work(instance.A.width + 1, 0) / 100 <= work:  # the fit on all columns
        yield partial(SparseSplitter, SparseRegression.admit(instance))
