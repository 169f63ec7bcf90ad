"""What a grade forgives as floating-point rounding. docs/reference/grading.md states the rule.

Row i of a fit adds up terms of the size s_i = |b_i| + sum |A_ij x_j|, and rounding acts on that
size. So an ignored row widens no allowance, and a column's unit changes none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import compress
from math import isqrt
from operator import mul
from statistics import median_low
from typing import NamedTuple

from hardreg.grading.refitting import refit_on
from hardreg.problems import Exact, Regression, SparseRegression, Vector
from hardreg.problems.column import Column
from hardreg.problems.exact import ratio

ROUNDOFF = Fraction(1, 2**53)
# In roundoffs of s_i: what a residual's error adds to the loss for each unit of the residual, and
# the error of a fitted value.
_EVALUATING, _SOLVING = 6, 12
# As shares of the loss: the most that is forgiven the normal equations, and mixing of rows.
_CAP, _MIXED_CAP = Fraction(1, 1000), Fraction(1, 200)
# Shares of a squared length: what may be dust, and what is negligible beside the loss at stake.
_DUST, _NEGLIGIBLE = Fraction(1, 10**16), Fraction(1, 10**6)
_FEASIBILITY = Fraction(1, 10**6)  # the default tolerance of SCIP, HiGHS, Gurobi and CPLEX
_FIVE_DIGITS = Fraction(1, 10**10)  # of |s|^2: what an x that is right to five digits adds
_HEAVY = 10**6  # times the median s_i


class Tolerance(NamedTuple):
    """Shares of the loss and of |s|^2. A loss taken from A'A and b'b is off by the latter."""

    of_loss: Fraction
    of_size: Fraction
    at_zero: bool  # whether an exact fit, which has no loss to take a share of, gets any


CHOICE = Tolerance(Fraction(1, 10**8), Fraction(3, 10**14), at_zero=False)
FIGURE = Tolerance(Fraction(1, 10**5), Fraction(25, 10**14), at_zero=True)


@dataclass(frozen=True)
class Fit:
    """An x on the rows that a choice of items keeps, and how sharply doubles see its loss."""

    instance: Regression
    used: tuple[int, ...]
    x: Vector

    @classmethod
    def best(cls, instance: Regression, used: Sequence[int]) -> "Fit":
        return cls(instance, tuple(used), refit_on(instance, *instance.fitted(used)))

    @cached_property
    def loss(self) -> Exact:
        return self._squared(*self._residuals)

    def allowance(self, value: Exact, tolerance: Tolerance, rival: "Fit | None" = None) -> Exact:
        """How far above `value`, which is this loss and any penalty, a sound solver may end."""
        return min(
            max(0, seen.loss - self.loss) + seen.error(value, tolerance, rival)
            for seen in (self.visible, *self._without_heavy_rows)
        )

    def error(self, value: Exact, tolerance: Tolerance, rival: "Fit | None" = None) -> Exact:
        return max(self.forward_error, self.tolerated(value, tolerance, rival))

    def tolerated(self, value: Exact, tolerance: Tolerance, rival: "Fit | None" = None) -> Exact:
        """What the normal equations may lose of `value`, so long as that is a small part of it."""
        size = max(self._size, rival._size if rival else 0)
        cap = _CAP * value
        if tolerance.at_zero and value <= self.noise:
            cap = _NEGLIGIBLE * self._spread
        return min(tolerance.of_loss * value + tolerance.of_size * size, cap)

    @cached_property
    def forward_error(self) -> Exact:
        """The error in the loss of a stable method, whose rows round independently."""
        (residuals, r_scale), (sizes, s_scale) = self._residuals, self._sizes
        products = sum((residuals[i] * sizes[i]) ** 2 for i in self._rows)
        by_rows = _EVALUATING * ROUNDOFF * _root(Fraction(products, (r_scale * s_scale) ** 2))
        # Householder's reflections spread the rounding of a huge row over the other rows.
        mixed = _EVALUATING * ROUNDOFF * _root(self.loss * self._size)
        return max(by_rows, min(mixed, _MIXED_CAP * self.loss)) + self.noise

    def is_matched_by(self, loss: Exact) -> bool:
        """Whether an x with this loss is this fit, up to rounding or a solver's tolerance."""
        if loss <= self.loss:
            return True
        seen = self.visible
        digits = min(_FIVE_DIGITS * seen._size, _NEGLIGIBLE * seen._spread)
        return loss <= seen.loss + max(seen.error(seen.loss, FIGURE), digits)

    @property
    def noise(self) -> Exact:
        """The loss that a stable method reports for an exact fit."""
        return (_SOLVING * ROUNDOFF) ** 2 * self._size

    @property
    def negligible(self) -> Exact:
        at_stake = self.loss if self.loss > self.noise else self._spread
        return max(self.noise, _NEGLIGIBLE * at_stake)

    @cached_property
    def visible(self) -> "Fit":
        """The refit without the columns that, in doubles, depend on the others.

        Exact arithmetic profits from such a column by huge coefficients that cancel. No solver in
        doubles can, but their size must not excuse every other choice either.
        """
        added = _added(self.instance, self._rows, self.x)
        if max(added, default=0) <= 100 * sum(self.instance.b[i] ** 2 for i in self._rows):
            return self  # little cancels
        heaviest = added.index(max(added))
        others = [j for j, value in enumerate(self.x) if value and j != heaviest]
        without = replace(self, x=refit_on(self.instance, self._rows, others))
        # The gain over what the column adds is the squared sine of its angle to the others.
        least_sine = 8 * ROUNDOFF * max(len(self._rows), 16)
        is_dependent = 0 <= without.loss - self.loss <= least_sine**2 * added[heaviest]
        return without.visible if is_dependent else self

    @cached_property
    def _without_heavy_rows(self) -> list["Fit"]:
        """A huge row that is kept blurs this loss, but not that of a choice that ignores it."""
        instance, sizes, residuals = self.instance, self._sizes[0], self._residuals[0]
        if isinstance(instance, SparseRegression) or not (self._rows and instance.k):
            return []
        usual = median_low(sizes[i] for i in self._rows)
        heavy = sorted(
            (i for i in self._rows if sizes[i] > _HEAVY * usual), key=lambda i: -sizes[i]
        )
        ignored = [*heavy, *sorted(self.used, key=lambda i: -abs(residuals[i]))][: instance.k]
        return [Fit.best(instance, ignored).visible] if heavy else []

    @cached_property
    def _rows(self) -> Sequence[int]:
        return self.instance.fitted(self.used)[0]

    @cached_property
    def _residuals(self) -> tuple[list[int], int]:
        return self.instance.integer_residuals(self.x)

    @cached_property
    def _sizes(self) -> tuple[list[int], int]:
        A, b = self.instance.A, self.instance.b
        sparse = A.sparse._replace(numerators=tuple(map(abs, A.sparse.numerators)))
        dense = tuple(
            Column.of([*map(abs, column.numerators())], column.denominator) if value else column
            for column, value in zip(A.dense, self.x, strict=False)
        )
        unsigned = self.instance.replace(
            A=replace(A, dense=dense, sparse=sparse), b=[min(v, -v) for v in b]
        )
        return unsigned.integer_residuals([max(v, -v) for v in self.x])

    @cached_property
    def _size(self) -> Exact:
        return self._squared(*self._sizes)

    @cached_property
    def _spread(self) -> Exact:
        """What there is to explain: the squares of b about its mean, or about 0 if it is level."""
        b = [self.instance.b[i] for i in self._rows]
        squares = sum(value * value for value in b)
        return squares - Fraction(sum(b) ** 2, len(b) or 1) or squares

    def _squared(self, values: Sequence[int], scale: int) -> Exact:
        return ratio(sum(values[i] ** 2 for i in self._rows), scale * scale)


def support(instance: SparseRegression, x: Vector, keep: int) -> tuple[int, ...]:
    """The `keep` columns that add most to Ax, and each other one that the fit needs.

    It does not need what adds only dust, nor entries within a solver's tolerance of 0 if it is as
    good without them.
    """
    used = instance.used(x)
    if len(used) <= keep:
        return used
    added = _added(instance, range(instance.A.height), x)
    small = _DUST * max([sum(value * value for value in instance.b), *added])
    spare = sorted(used, key=lambda j: -added[j])[keep:]
    dust = {j for j in spare if added[j] <= small}
    rest = [j for j in used if j not in dust]
    tiny = {j for j in spare if -_FEASIBILITY <= x[j] <= _FEASIBILITY}
    if keep and len(set(rest) - tiny) > instance.relaxed_k:  # it is over budget anyway
        return tuple(rest)
    if dust:
        negligible = Fit.best(instance, rest).visible.negligible
        rest += [j for j in dust if added[j] > negligible]
    if tiny.intersection(rest):
        without = Fit.best(instance, sorted(set(rest) - tiny))
        if without.loss <= instance.loss(x) + without.visible.negligible:
            return without.used
    return tuple(sorted(rest))


def _added(instance: Regression, rows: Sequence[int], x: Vector) -> list[Exact]:
    """The squared length that each column adds to Ax on these rows."""
    A, squares = instance.A, [0] * len(x)
    for i in rows:
        for j, value in A.integer_row(i) if i >= A.dense_height else ():
            squares[j] += value * value
    for j in compress(range(len(A.dense)), x):
        [column] = A.integer_columns(rows, [j])
        squares[j] = sum(map(mul, column, column))
    return [
        Fraction(square, scale * scale) * value * value
        for square, scale, value in zip(squares, A.denominators, x, strict=True)
    ]


def _root(value: Exact) -> Fraction:
    """To nine digits, at any size."""
    return Fraction(isqrt(value.numerator * value.denominator << 64), value.denominator << 32)
