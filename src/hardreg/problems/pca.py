"""Sparse principal component analysis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar

from hardreg.problems.base import Problem, counted, optional_names
from hardreg.problems.exact import Exact, Number, exact, for_people, whole_number
from hardreg.problems.matrix import Matrix
from hardreg.runtime.errors import BadInput


@dataclass(frozen=True, init=False)
class SparsePCA(Problem[Sequence[Exact]]):
    """Is there a direction x with at most k non-zeros and x'Ax / x'x at least `threshold`?

    A is symmetric, and usually a covariance matrix. x need not have length 1, so it stays exact.

    Parameters
    ----------
    A : array_like or Matrix
        The symmetric matrix.
    k : int
        The most non-zeros that x may have.
    threshold : number
        The least variance that counts as a solution.
    column_names : iterable of str, optional
        The names of the variables.

    Raises
    ------
    BadInput
        If A is not square and symmetric.

    Examples
    --------
    >>> from hardreg.problems import SparsePCA
    >>> instance = SparsePCA([[2, 1, 0], [1, 2, 0], [0, 0, 1]], k=2, threshold=3)
    >>> instance.variance([1, 1, 0]), instance.is_solution([1, 1, 0])
    (3, True)
    """

    kind: ClassVar[str] = "pca"

    A: Matrix
    k: int
    threshold: Exact
    column_names: tuple[str, ...] | None = field(repr=False)

    def __init__(
        self, A: Any, k: int, threshold: Number = 0, *, column_names: Iterable[str] | None = None
    ) -> None:
        A = Matrix.of(A)
        if A.height != A.width:
            raise BadInput(f"A must be square, but it is {A.height} x {A.width}")
        self._freeze(
            A=A,
            k=whole_number("k", k),
            threshold=exact(threshold),
            column_names=optional_names("columns", column_names, A.width),
        )
        if place := asymmetry(A):
            first, second = (self.part_name("column", j) for j in place)
            raise BadInput(f"A must be symmetric, but its two entries for {first}, {second} differ")

    def used(self, x: Sequence[Exact]) -> tuple[int, ...]:
        """The columns on which x is not zero."""
        return tuple(j for j, value in enumerate(x) if value)

    def variance(self, x: Sequence[Exact]) -> Exact:
        """x'Ax / x'x, for an x that is not zero."""
        used = {j: exact(x[j]) for j in self.used(x)}
        along = sum(
            used[i] * entry * used[j]
            for i in used
            for j, entry in self.A.row(i).items()
            if j in used
        )
        return exact(Fraction(along, sum(value * value for value in used.values())))

    def violation(self, candidate: Sequence[Exact]) -> str | None:
        if len(candidate) != self.A.width:
            return f"x has length {len(candidate)}, but A has {counted(self.A.width, 'column')}"
        if not 0 < (used := len(self.used(candidate))) <= self.k:
            return f"x uses {counted(used, 'column')}, but must use from 1 to {self.k}"
        if (variance := self.variance(candidate)) < self.threshold:
            return f"the variance is {for_people(variance)}, below {for_people(self.threshold)}"
        return None

    def summary(self) -> str:
        return f"sparse PCA, {counted(self.A.width, 'column')}, k = {self.k:,}"

    def part_name(self, about: str, index: int) -> str:
        return self.column_names[index] if self.column_names else super().part_name(about, index)


def asymmetry(A: Matrix) -> tuple[int, int] | None:
    """A place where a square matrix differs from its transpose, or None."""
    rows, scale = [dict(A.integer_row(i)) for i in range(A.height)], A.denominators
    for i, row in enumerate(rows):
        for j, value in row.items():
            if value * scale[i] != rows[j].get(i, 0) * scale[j]:
                return i, j
    return None
