"""Sparse PCA.

No direction on a set of columns has variance t or more exactly when tI - A is positive definite
on them, which is when all its pivots are positive. So the search for best subsets serves here too,
with t just above the best variance so far, and a border of zeros.
"""

from fractions import Fraction

import numpy as np

from hardreg.problems.exact import for_people
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching import pivoting
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.branching.search import Branch, Slice, Tree, search
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import scaled_whole
from hardreg.solvers.result import Component

_POWER_STEPS, _STARTS = 20, 100


class PCATree(Tree[None]):
    """Variances are those of the scaled A, until `solve` returns."""

    def __init__(self, instance: SparsePCA, budget: Budget) -> None:
        super().__init__(budget)
        self.instance, self.k = instance, min(instance.k, instance.A.width)
        self.A, self.unit = scaled_whole(instance.A)
        self.best = np.array([self.A.diagonal().argmax()])
        self.variance = self._variance(self.best)
        # Eigenvalues are irrational, so ties cannot be settled exactly. Staying this far above
        # the best variance passes over them.
        self.tolerance = margin(self.k)
        self.level = self.variance + self.tolerance

    def solve(self, threads: int) -> Component:
        stopped, _ = search(self, threads)
        if stopped is None:
            guarantee = "No choice has more variance, up to rounding: the search finished."
            level, rounding = self.level, margin(self.k + 1)
        else:
            guarantee = "The search was cut short, so a choice with more variance may exist."
            level, rounding = self._ceiling(), margin(len(self.A))
        bound = self.unit * Fraction(level + rounding * (1 + abs(level)))
        return Component.refit(
            self.instance,
            self.best,
            guarantee,
            optimal=not stopped,
            upper_bound=bound,
            stopped=stopped,
        )

    def start(self) -> list[Branch[None]]:
        places = np.arange(len(self.A))
        for support in self._truncated_power():
            self._offer(support)
            self.budget.spend()
        return [Branch(None, places[:0], places, 0.0)]

    def explore(self, branch: Branch[None]) -> Slice[None]:
        matrix = np.zeros((len(self.A) + 1,) * 2)
        matrix[1:, 1:] = -self.A
        matrix[np.diag_indices_from(matrix)] += self.level
        matrix[0, 0] = 1
        return pivoting.explore(branch, matrix, (), self.k, cutoff=0.5, least_pivot=0.0)

    def settle(self, branch: Branch[None]) -> list[Branch[None]]:
        """The branch's own columns reach the level, or did when it was explored."""
        self._offer(branch.used)
        if not len(branch.undecided) or len(branch.used) == self.k:
            return []
        self.level += self.tolerance / 16  # so that the same pivot cannot fail for ever
        return [branch]

    def standing(self, left: list[Branch[None]]) -> str:
        return f"variance {for_people(self.unit * Fraction(self.variance))}"

    def _offer(self, support: Integers) -> None:
        if (variance := self._variance(support)) > self.variance:
            self.best, self.variance = support, variance
            self.level = max(self.level, variance + self.tolerance * max(1, variance))

    def _variance(self, support: Integers) -> float:
        return float(np.linalg.eigvalsh(self.A[np.ix_(support, support)])[-1])

    def _truncated_power(self) -> Integers:
        """Good supports, by Yuan and Zhang's power method from the longest columns."""
        x: Floats = self.A[np.argsort(-(self.A**2).sum(axis=1), kind="stable")[:_STARTS]]
        for _ in range(_POWER_STEPS):
            order = np.argsort(-abs(x), kind="stable")
            np.put_along_axis(x, order[:, self.k :], 0, axis=1)
            x = (x / (abs(x).max(axis=1, keepdims=True) + 1e-100)) @ self.A
        return np.unique(np.sort(order[:, : self.k]), axis=0)

    def _ceiling(self) -> float:
        """The lesser of the largest eigenvalue and Gershgorin's bound on k columns."""
        diagonal = self.A.diagonal()
        others = -np.sort(-abs(self.A - np.diag(diagonal)))[:, : self.k - 1]
        gershgorin = float((diagonal + others.sum(axis=1)).max())
        return min(gershgorin, self._variance(np.arange(len(self.A))))
