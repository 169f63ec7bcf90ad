"""Best-subset regression."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from hardreg.problems import SparseRegression
from hardreg.runtime.deadline import checkpoint
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching import pivoting
from hardreg.solvers.branching.dependence import disjoint_circuits, distinct_directions
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.branching.regression import Choice, RegressionTree, View
from hardreg.solvers.branching.search import Branch, Slice
from hardreg.solvers.doubles import rounded_gram
from hardreg.solvers.tables.integer_algebra import fit, product, rank


class SparseTree(RegressionTree[SparseRegression]):
    """A view holds the Gram matrix of the response and the items, with the rest projected out."""

    def weigh(self, choice: Choice) -> tuple[Fraction, bool]:
        columns = [*self.instance.free, *choice]
        coefficients, left, denominator = fit(self.gram, columns, [-1])
        explained = product(self.gram[:-1, columns], coefficients)
        # If the residual is orthogonal to every column, even all of them fit no better.
        unbeatable = np.array_equal(explained, self.gram[:-1, -1:] * denominator)
        return Fraction(int(left[0, 0]), denominator), unbeatable

    def view(self, fixed: Choice, undecided: Integers) -> View | None:
        free = self.instance.free
        if rank(self.gram, [*free, *fixed]) < rank(self.gram, free) + len(fixed):
            return None  # some optimal choice has independent columns
        _, exact, denominator = fit(self.gram, [*free, *fixed], [-1, *undecided])
        self.budget.spend()
        rounded, scales = rounded_gram(exact)
        self.budget.spend()
        rows = distinct_directions(exact, rounded)
        if len(rows) == 1:
            return None
        exact, rounded = exact[np.ix_(rows, rows)], rounded[np.ix_(rows, rows)]
        unit, room = Fraction(scales[0] ** 2, denominator), margin(len(rows))
        circuits = disjoint_circuits(exact, rounded, room)
        return View(fixed, undecided[rows[1:] - 1], rounded, room, unit, circuits)

    def guess(self, view: View) -> Iterable[int]:
        """Forward selection, and then exchanges for as long as they help."""
        gram = view.numbers + view.least_pivot * np.eye(len(view.numbers))
        chosen: list[int] = []
        while len(chosen) < min(self.k, len(view.items)) and self.budget.seconds_left:
            checkpoint()  # and not `spend`, which at the deadline would lose what is chosen
            chosen.append(_best_addition(gram, chosen))
        unchanged = 0
        for _ in range(10 * len(chosen)):
            if unchanged == len(chosen) or not self.budget.seconds_left:
                break
            dropped = chosen.pop(0)
            chosen.append(_best_addition(gram, chosen))
            unchanged = unchanged + 1 if chosen[-1] == dropped else 0
        return [row - 1 for row in chosen]

    def explore(self, branch: Branch[View]) -> Slice[View]:
        view = branch.view
        k, cutoff = self.k - len(view.fixed), self.cutoff(view)
        matrix = view.numbers - view.margin * np.eye(len(view.numbers))
        return pivoting.explore(branch, matrix, view.circuits, k, cutoff, view.least_pivot)


def _best_addition(gram: Floats, chosen: list[int]) -> int:
    """The row, after the response's, that lowers the loss of the chosen rows most."""
    coefficients = np.linalg.solve(gram[np.ix_(chosen, chosen)], gram[chosen])
    lengths = gram.diagonal() - (coefficients * gram[chosen]).sum(axis=0)
    gains = (gram[0] - gram[0, chosen] @ coefficients) ** 2 / np.maximum(lengths, 1e-100)
    gains[[0, *chosen]] = -1
    return int(gains.argmax())
