"""Small trees of cases for floors below the best loss, where the tree for that loss is too large.

No search has confirmed such a floor. A splitter takes the exact bounds on trust, so a tree for a
floor above the optimum may be grown, and is then rejected by the kernel.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from hardreg.kernel import CaseTree
from hardreg.problems import Exact, GaveUp, Regression, RobustRegression, TooLarge
from hardreg.problems.exact import exact
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import Split, Splitter, grow_tree
from hardreg.solvers.result import Result

_FLOORS = 1024  # evenly spaced
_BITS = 12  # in a floor
_WORK_A_LEAF = 1_000  # that the kernel spends on any leaf, besides its arithmetic


def rising_trees(
    splitter_for: Callable[[Exact, Budget], Splitter], best: Result, work: float, budget: Budget
) -> Iterator[CaseTree]:
    """Bisect for the highest floor below the best loss whose tree takes at most `work`.

    The lowest floor is tried first, since often not even that can be proved.
    """
    reached, missed, tried = 0, _FLOORS, 1
    top, instance = best.loss or 0, best.instance
    while reached < tried:
        floor, turn = shortened(top * Fraction(tried, _FLOORS)), budget.with_work(work)
        try:
            tree = small_tree(splitter_for(floor, turn), instance, turn)
        except (GaveUp, TooLarge):
            missed = tried
        else:
            reached = tried
            yield tree
        budget.spend(work - max(0, turn.work))
        tried = (reached + missed) // 2


def small_tree(splitter: Splitter, instance: Regression, budget: Budget) -> CaseTree:
    """The work that is spent also covers growing and checking it, however cheap each bound is."""
    height, width = instance.A.shape
    ranking_rows = height * width**2 // 2 if isinstance(instance, RobustRegression) else 0
    tree = grow_tree(_WithOverheads(splitter, ranking_rows), budget)
    budget.spend()
    return tree


def shortened(value: Exact) -> Exact:
    """Rounded down to a few bits, which keep a check quick and which a double holds exactly."""
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - _BITS)
    return exact(value // unit * unit)


class _WithOverheads:
    def __init__(self, splitter: Splitter, work_a_split: int) -> None:
        self.floor, self._splitter, self._work_a_split = splitter.floor, splitter, work_a_split

    def root(self) -> Any:
        return self._splitter.root()

    def split(self, case: Any) -> Split:
        split = self._splitter.split(case)
        leaves = 1 + sum(isinstance(each, int) for each in split.cases)
        return split._replace(work=split.work + self._work_a_split + _WORK_A_LEAF * leaves)
