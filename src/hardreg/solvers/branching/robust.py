"""Least trimmed squares."""

from fractions import Fraction
from functools import cached_property

from hardreg.problems import RobustRegression
from hardreg.solvers.arrays import Integers
from hardreg.solvers.branching import trimming
from hardreg.solvers.branching.basis import centred, orthonormal
from hardreg.solvers.branching.concentration import Concentration
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.branching.regression import Choice, RegressionTree, View
from hardreg.solvers.branching.search import Branch, Slice
from hardreg.solvers.tables.integer_algebra import fit

_OPERATIONS_BETWEEN_GUESSES = 20_000_000


class RobustTree(RegressionTree[RobustRegression]):
    """A view holds the undecided rows, in a basis that is orthonormal on all rows not ignored."""

    _operations = 0

    def weigh(self, choice: Choice) -> tuple[Fraction, bool]:
        gram = self.table.gram_without(choice)
        _, left, denominator = fit(gram, range(self.instance.A.width), [-1])
        return Fraction(int(left[0, 0]), denominator), not left[0, 0]

    def view(self, fixed: Choice, undecided: Integers) -> View | None:
        gram = self.table.gram_without(fixed)
        vectors, unit = orthonormal(self.table.on_rows(undecided), gram, self.budget, self.improve)
        width = vectors.shape[1]
        return View(fixed, undecided, vectors.T.copy(), margin(width, 2 * len(undecided)), unit)

    def improve(self, operations: int) -> None:
        """Guesses never end, but grow rarer, so that a search that can finish loses little."""
        self._operations += operations
        if not self.k or self.unbeatable:
            return
        between = max(_OPERATIONS_BETWEEN_GUESSES, 10 * self.table.height * self.gram.size)
        is_due = self._operations >= between * self._guesser.rounds**2
        if is_due and (ignored := self._guesser.better(self.budget)):
            self._offer(tuple(ignored))

    @cached_property
    def _guesser(self) -> Concentration:
        return Concentration(centred(self.table, self.gram), self.k)

    def explore(self, branch: Branch[View]) -> Slice[View]:
        view = branch.view
        k, height = self.k - len(view.fixed), self.table.height - len(view.fixed)
        return trimming.explore(
            branch, view.numbers, k, height, self.cutoff(view), view.least_pivot, view.margin
        )
