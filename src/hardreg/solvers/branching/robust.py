"""Least trimmed squares."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from hardreg.problems import RobustRegression
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching import trimming
from hardreg.solvers.branching.gram import (
    Exacts,
    fit,
    gram_matrix,
    margin,
    product,
    quotients,
    row_slices,
)
from hardreg.solvers.branching.regression import Choice, RegressionTree, View
from hardreg.solvers.branching.search import Branch, Slice
from hardreg.solvers.budget import Budget

_STARTS, _ROWS_IN_A_SAMPLE, _CELLS_IN_A_STEP = 200, 1_000, 5_000_000


class RobustTree(RegressionTree[RobustRegression]):
    """A view holds the undecided rows, in a basis that is orthonormal on all rows not ignored."""

    def weigh(self, choice: Choice) -> tuple[Fraction, bool]:
        _, left, denominator = fit(self._gram_without(choice), range(self.instance.A.width), [-1])
        return Fraction(int(left[0, 0]), denominator), not left[0, 0]

    def view(self, fixed: Choice, undecided: Integers) -> View | None:
        gram = self._gram_without(fixed)
        # Fixed point, with enough bits that no row's product errs by more than 2^-80.
        bits = 80 + len(gram).bit_length() + max(gram.diagonal()).bit_length() // 2 + 1
        basis: list[int] = []
        change = np.zeros(gram.shape, object)
        for j in range(len(gram)):  # Gram-Schmidt, which passes over dependent columns
            self.budget.spend()
            coefficients, left, denominator = fit(gram, basis, [j])
            if left[0, 0]:
                change[basis, j], change[j, j] = -coefficients[:, 0], denominator
                length = isqrt(int(left[0, 0] * denominator) << 160)
                change[:, j] = (change[:, j] << bits + 80) // length
                basis.append(j)
        blocks = [
            quotients(product(rows, change[:, basis]), 1 << bits)
            for rows in row_slices(self.table[undecided], self.budget)
        ]
        vectors = np.vstack(blocks).T.copy()
        unit = Fraction(int(left[0, 0]), denominator)
        return View(fixed, undecided, vectors, margin(len(basis), 2 * len(undecided)), unit)

    def guess(self, view: View) -> Iterable[int]:
        """Refit and ignore in turn, from many small starts, as Rousseeuw and Van Driessen do."""
        vectors, random = view.numbers, np.random.default_rng(0)
        width, height = vectors.shape
        sample = vectors[:, random.permutation(height)[: max(_ROWS_IN_A_SAMPLE, 4 * width)]]
        starts = max(2, min(_STARTS, _CELLS_IN_A_STEP // sample.size))
        kept = random.random((starts, sample.shape[1])).argsort() < width - 1
        kept[0] = True
        fits = self._concentrated(sample, _fits(sample, kept), steps=4)[:3]
        residuals = self._concentrated(vectors, fits, steps=20)[0] @ vectors
        return map(int, np.argsort(-abs(residuals), kind="stable")[: self.k])

    def explore(self, branch: Branch[View]) -> Slice[View]:
        view = branch.view
        k, height = self.k - len(view.fixed), len(self.table) - len(view.fixed)
        return trimming.explore(
            branch, view.numbers, k, height, self.cutoff(view), view.least_pivot, view.margin
        )

    def _gram_without(self, ignored: Choice) -> Exacts:
        unhurried = Budget()  # a choice that was found must not be lost to the clock
        return np.asarray(self.gram - gram_matrix(self.table[list(ignored)], unhurried))

    def _concentrated(self, vectors: Floats, fits: Floats, steps: int) -> Floats:
        """Improve each fit by refitting on the rows that it suits. Return them, the best first."""
        height = vectors.shape[1]
        keep = max(1, height - self.k * height // len(self.table))
        losses = np.full(len(fits), np.inf)
        for _ in range(steps):
            squares = (fits @ vectors) ** 2
            kept = squares <= np.partition(squares, keep - 1)[:, keep - 1, None]
            before, losses = losses, (squares * kept).sum(axis=1)
            if np.array_equal(before, losses) or not self.budget.seconds_left:
                break
            fits = _fits(vectors, kept)
        return fits[np.argsort(losses, kind="stable")]


def _fits(vectors: Floats, kept: NDArray[np.bool_]) -> Floats:
    """Least squares on each set of kept rows, as the weights that turn a row into its residual."""
    grams = (vectors * kept[:, None, :]) @ vectors.T
    left = grams[:, :-1, :-1]
    ridge = 1e-13 * np.trace(left, axis1=1, axis2=2)[:, None, None] + 1e-100
    coefficients = np.linalg.solve(left + ridge * np.eye(len(vectors) - 1), grams[:, :-1, -1:])
    return np.column_stack([-coefficients[:, :, 0], np.ones(len(kept))])
