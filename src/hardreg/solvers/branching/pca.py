"""Sparse PCA.

No direction on a set of columns has variance t or more exactly when tI - A is positive definite
on them, which is when all its pivots are positive. So the search for best subsets serves here too,
with a level t just above the best variance so far, and a border of zeros.

Eigenvalues are irrational, so the level passes over ties by a *slack*. That must be slight beside
the smallest column, which a double may not resolve beside the largest: next to a variance of 1e18,
a column of variance 1 adds at most about 1. So variances and the level are kept in fixed point.
Doubles only prune, with a margin on each pivot's own scale. Where they cannot, a branch's columns
are eliminated in fixed point, and the doubles start again from what is left.
"""

from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, log2

import numpy as np

from hardreg.problems.exact import for_people
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.arrays import Floats, Integers
from hardreg.solvers.branching import fixed_point, pivoting
from hardreg.solvers.branching.fixed_point import Fixed
from hardreg.solvers.branching.gram import margin
from hardreg.solvers.branching.search import Branch, Slice, Tree, search
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import figure_above, quotients, scaled_whole
from hardreg.solvers.result import Component

_POWER_STEPS, _STARTS = 20, 100
_SLACK = 1 << 32  # in units of the last place, and so far above the rounding in fixed point
_SPARE_BITS = 96  # past the slightest entry's effect, of which the slack is then 2^-64
_MOST_BITS = 940  # so that the doubles do not underflow
_NEGLIGIBLE = Fraction(1, 10**6)  # of the least variance of a column: the most slack in an optimum
_MOST_TIES = 50  # that are settled one by one, before the slack grows to what doubles can resolve
_ROOM = 8  # times its rounding, by which a variance is plainly below the level
_FAINT_LOADING = 1e-6  # doubles may get no digit of a smaller one right
_MOST_REFINED = 200  # columns, where only a loading is at stake
_LEAST_PIVOT = 2.0**-60  # shorter rows are scaled up to it, clear of the search's own guards

Eliminated = tuple[int, ...]  # a branch's view: the columns that it uses besides `used`


@dataclass(frozen=True)
class Candidate:
    """Columns, and an interval that holds their variance. With `loadings`, it is within _SLACK."""

    support: tuple[int, ...]
    low: int
    high: int
    rounding: int  # of doubles, on these columns
    loadings: list[Fraction] | None = None


class PCATree(Tree[Eliminated]):
    """Variances are those of the scaled A, in fixed point, until `solve` returns."""

    def __init__(self, instance: SparsePCA, budget: Budget) -> None:
        super().__init__(budget)
        self.instance, self.k = instance, min(instance.k, instance.A.width)
        self.A, self.unit = scaled_whole(instance.A)
        A, n = instance.A, len(self.A)
        variances = [
            Fraction(dict(A.integer_row(j)).get(j, 0), A.denominators[j]) for j in range(n)
        ]
        least = min(map(abs, filter(None, variances)), default=self.unit) / self.unit
        # An entry's effect on an eigenvalue may be as slight as its square.
        entry = abs(self.A).min(initial=1, where=(self.A != 0) & ~np.eye(n, dtype=bool))
        effect = min(log2(least.numerator) - log2(least.denominator), 2 * log2(entry))
        self.bits = min(_SPARE_BITS - floor(effect), _MOST_BITS)
        self.one = 1 << self.bits
        self.negligible = floor(least * _NEGLIGIBLE * self.one)
        self.diagonal = np.array([v * self.one // self.unit for v in variances], object)
        self._rows: dict[int, Fixed] = {}
        self.slack, self.ties = _SLACK, 0
        self.best = self._estimated((int(self.diagonal.argmax()),))
        self.level = self.best.low + self.slack

    def solve(self, threads: int) -> Component:
        stopped, _ = search(self, threads)
        optimal = not stopped and 2 * self.slack <= self.negligible
        if stopped:
            guarantee = "The search was cut short, so a choice with more variance may exist."
        else:
            gain = Context(1, ROUND_CEILING).divide(
                *self._unscaled(2 * self.slack).as_integer_ratio()
            )
            guarantee = f"No choice has as much as {gain:g} more variance: the search finished."
            guarantee += "" if optimal else " The smallest column may add less than that."
        top = self._ceiling if stopped else max(self.level, self.best.high) + _SLACK
        bound, best = self._unscaled(top), self.best
        if best.loadings is None:
            found = Component.refit(self.instance, best.support, guarantee)
        else:
            sign = 1 if max(best.loadings, key=abs) > 0 else -1
            loadings = {j: sign * v for j, v in zip(best.support, best.loadings, strict=True)}
            found = Component.of(self.instance, loadings, guarantee)
        return replace(found, optimal=optimal, upper_bound=figure_above(bound), stopped=stopped)

    def start(self) -> list[Branch[Eliminated]]:
        places = np.arange(len(self.A))
        has_choice = self.k < len(places)
        for support in self._truncated_power() if has_choice else places[None]:
            found = self._estimated(tuple(support.tolist()))
            if found.high > self.best.high:
                self.best, self.level = found, found.low + self.slack
            self.budget.spend()
        self._adopt(self.best)
        if not has_choice:
            self._offer(tuple(places.tolist()))
        return [Branch((), places[:0], places, 0.0)] if has_choice else []

    def explore(self, branch: Branch[Eliminated]) -> Slice[Eliminated]:
        matrix = np.zeros((len(self.A) + 1,) * 2)
        matrix[0, 0], matrix[1:, 1:] = 1, self._remainder(branch.view, self.level)
        spare = self.k - len(branch.view)
        return pivoting.explore(branch, matrix, (), spare, cutoff=0.5, least_pivot=0.0)

    def settle(self, branch: Branch[Eliminated]) -> list[Branch[Eliminated]]:
        """The branch's own columns may reach the level, or did when it was explored."""
        used = (*branch.view, *branch.used.tolist())
        promising = branch.undecided[::-1][: self.k - len(used)].tolist()
        self._offer(tuple(sorted([*used, *promising])))
        if not promising:
            return []
        own = self._estimated(used)
        if own.high + _ROOM * own.rounding < self.level:
            return [branch]
        self._adopt(self._refined(self.best))  # which lifts the level above these columns
        return [Branch(used, branch.used[:0], branch.undecided, branch.bound)]

    def standing(self, left: list[Branch[Eliminated]]) -> str:
        best, bound = map(for_people, map(self._unscaled, (self.best.low, self._ceiling)))
        return f"the best variance is {best}, and the upper bound {bound}"

    def _offer(self, support: tuple[int, ...]) -> None:
        """Afterwards these columns are the best, or their variance is below the level."""
        if support == self.best.support or (found := self._estimated(support)).high < self.level:
            return
        if found.low > self.best.high:
            self._adopt(found)
            return
        self._adopt(self._refined(self.best))
        block = self._block(support, support)
        if not fixed_point.is_below(block, self.level - _SLACK // 4, self.bits):
            self._adopt(self._refined(found))
        elif not fixed_point.is_below(block, self.best.low - self.negligible, self.bits):
            self.ties += 1
            if self.ties == _MOST_TIES:
                self.slack = max(self.slack, 2 * _ROOM * self.best.rounding)
                self._adopt(self.best)

    def _adopt(self, found: Candidate) -> None:
        self.best, self.level = found, max(self.level, found.low + self.slack)
        if found.loadings is None and len(found.support) <= _MOST_REFINED:
            leading = np.linalg.eigh(self.A[np.ix_(found.support, found.support)])[1][:, -1]
            if abs(leading).min() < _FAINT_LOADING:
                self._adopt(self._refined(found))

    def _estimated(self, support: tuple[int, ...]) -> Candidate:
        values = np.linalg.eigvalsh(self.A[np.ix_(support, support)])
        rounding = ceil(margin(self.k, len(self.A)) * (1 + abs(values).max()) * self.one)
        variance = round(values[-1] * self.one)
        return Candidate(support, variance - rounding, variance + rounding, rounding)

    def _refined(self, found: Candidate) -> Candidate:
        if found.loadings is not None:
            return found
        block = self._block(found.support, found.support)
        low, high = fixed_point.bisected(block, found.low, found.high, _SLACK // 4, self.bits)
        loadings = fixed_point.leading_vector(block, high, self.bits)
        return Candidate(found.support, low, high, found.rounding, loadings)

    def _remainder(self, eliminated: Eliminated, level: int) -> Floats:
        """What elimination leaves of level I - A, less the margin, with its rows rescaled."""
        n = len(self.A)
        M, pivots = -self.A, quotients(level - self.diagonal, self.one)
        np.fill_diagonal(M, pivots - margin(self.k, n) * abs(pivots))
        if eliminated:
            columns = self._block((*eliminated, *range(n)), eliminated)
            factor = fixed_point.cholesky(fixed_point.shifted(columns, level), self.bits)
            assert factor is not None
            L = quotients(factor[len(eliminated) :], self.one)
            M -= L @ L.T
        lengths = np.sqrt(M.diagonal().clip(0))
        if lengths.min() ** 2 >= _LEAST_PIVOT:
            return M
        # A pair that is clipped is not positive definite either way, and now cannot overflow.
        most = 2 * np.outer(lengths, lengths)
        scales = np.maximum(1, _LEAST_PIVOT**0.5 / np.where(lengths, lengths, 1))
        rescaled: Floats = M.clip(-most, most) * scales * scales[:, None]
        return rescaled

    def _block(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> Fixed:
        for j in set(columns) - self._rows.keys():
            row, scale = np.zeros(len(self.A), object), self.one / self.unit
            for i, value in self.instance.A.row(j).items():
                row[i] = floor(value * scale)
            self._rows[j] = row
        return np.array([self._rows[j][list(rows)] for j in columns]).T

    def _unscaled(self, variance: int) -> Fraction:
        return self.unit * variance / self.one

    def _truncated_power(self) -> Integers:
        """Good supports, by Yuan and Zhang's power method from the longest columns."""
        x: Floats = self.A[np.argsort(-(self.A**2).sum(axis=1), kind="stable")[:_STARTS]]
        for _ in range(_POWER_STEPS):
            order = np.argsort(-abs(x), kind="stable")
            np.put_along_axis(x, order[:, self.k :], 0, axis=1)
            x = (x / (abs(x).max(axis=1, keepdims=True) + 1e-100)) @ self.A
        return np.unique(np.sort(order[:, : self.k]), axis=0)

    @cached_property
    def _ceiling(self) -> int:
        """The lesser of the largest eigenvalue and Gershgorin's bound on k columns."""
        diagonal = self.A.diagonal()
        others = -np.sort(-abs(self.A - np.diag(diagonal)))[:, : self.k - 1]
        top = float(min((diagonal + others.sum(axis=1)).max(), np.linalg.eigvalsh(self.A)[-1]))
        return ceil((top + margin(len(self.A)) * (1 + abs(top))) * self.one)
