"""Sparse and robust regression, as decision problems under the squared loss.

A candidate is the vector x alone. Both problems spend a budget k on *items*: sparse regression
uses a column by giving it a non-zero coefficient, and robust regression uses a row by ignoring it.
"""

import dataclasses
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from hardreg.problems.base import Listing, Problem, counted, optional_names, selection_violation
from hardreg.problems.column import Column
from hardreg.problems.exact import (
    Exact,
    Number,
    as_integers,
    exact,
    for_people,
    ratio,
    to_text,
    whole_number,
)
from hardreg.problems.matrix import Matrix
from hardreg.runtime.errors import BadInput

if TYPE_CHECKING:
    from hardreg.problems.origins import Origins

Vector = tuple[Exact, ...]

_ROWS_WORTH_PACKING = 2_000


@dataclass(frozen=True, init=False)
class Regression(Problem[Sequence[Exact]]):
    """The base of `SparseRegression` and `RobustRegression`.

    Both ask whether some x uses at most k items and has a loss of at most `threshold`. An item is a
    column with a non-zero coefficient, or a row that is ignored. A solution is the vector x alone.

    Attributes
    ----------
    A : Matrix
        The design matrix.
    b : sequence
        The response, in exact numbers.
    k, relaxed_k : int
        The budget, and the budget at which a NO must hold.
    threshold : int or Fraction
        The largest loss that counts as a fit.

    Examples
    --------
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> instance.residuals([2, 0]), instance.loss([2, 0]), instance.used([2, 0])
    ((-1, 0), 1, (0,))
    >>> instance.replace(threshold=1).is_solution([2, 0])
    True
    """

    kind: ClassVar[str] = "regression"
    item: ClassVar[str]

    A: Matrix
    b: Sequence[Exact]  # a tuple, or a packed column if it came as one and is long
    k: int
    threshold: Exact
    relaxed_k: int
    column_names: tuple[str, ...] | None = field(repr=False)
    row_names: tuple[str, ...] | None = field(repr=False)
    origins: "Origins | None" = field(compare=False, repr=False, default=None)

    def __init__(
        self,
        A: Any,
        b: Iterable[Number],
        k: int,
        threshold: Number = 0,
        *,
        relaxed_k: int | None = None,
        column_names: Iterable[str] | None = None,
        row_names: Iterable[str] | None = None,
        origins: "Origins | None" = None,
    ) -> None:
        A, k = Matrix.of(A), whole_number("k", k)
        self._freeze(
            A=A,
            b=_response(b),
            k=k,
            threshold=exact(threshold),
            relaxed_k=k if relaxed_k is None else whole_number("relaxed k", relaxed_k, least=k),
            column_names=optional_names("columns", column_names, A.width),
            row_names=optional_names("rows", row_names, A.height),
            origins=origins,
        )
        if len(self.b) != A.height:
            raise BadInput(f"A has {counted(A.height, 'row')}, but b has length {len(self.b)}")
        if self.threshold < 0:
            raise BadInput("the threshold must not be negative")

    @property
    @abstractmethod
    def items(self) -> Sequence[int]:
        """The columns or rows that count against the budget."""

    @abstractmethod
    def used(self, x: Sequence[Exact]) -> tuple[int, ...]:
        """The columns that x uses against the budget, or the rows that it ignores, in order."""

    @abstractmethod
    def fitted(self, used: Iterable[int]) -> tuple[Sequence[int], Sequence[int]]:
        """The rows and the columns of the least-squares problem that a choice of items leaves."""

    @abstractmethod
    def loss(self, x: Sequence[Exact]) -> Exact:
        """The sum of the squared residuals of x, without those of any ignored rows."""

    @cached_property
    def integer_b(self) -> tuple[list[int], int]:
        """b, as integers over one denominator."""
        b = self.b
        return (b.numerators(), b.denominator) if isinstance(b, Column) else as_integers(b)

    def integer_residuals(self, x: Sequence[Exact]) -> tuple[list[int], int]:
        """Ax - b, as integers over one denominator."""
        fit, fit_scale = self.A.integer_product([exact(value) for value in x])
        b, b_scale = self.integer_b
        residuals = [left * b_scale - right * fit_scale for left, right in zip(fit, b, strict=True)]
        return residuals, fit_scale * b_scale

    def residuals(self, x: Sequence[Exact]) -> Vector:
        """The residuals Ax - b of x, in exact numbers."""
        residuals, denominator = self.integer_residuals(x)
        return tuple(ratio(residual, denominator) for residual in residuals)

    def violation(self, candidate: Sequence[Exact]) -> str | None:
        if len(candidate) != self.A.width:
            return f"x has length {len(candidate)}, but A has {counted(self.A.width, 'column')}"
        loss = self.loss(candidate)
        if loss > self.threshold:
            return f"the loss is {for_people(loss)}, above {for_people(self.threshold)}"
        return None

    def replace(self, **changes: Any) -> Self:
        """A copy with some changes, which are given as keywords of the constructor.

        A new k closes the gap, unless `relaxed_k` is given too.
        """
        if "k" in changes:
            changes.setdefault("relaxed_k", None)
        return dataclasses.replace(self, **changes)

    @property
    def relaxed(self) -> Self:
        return self if self.relaxed_k == self.k else self.replace(k=self.relaxed_k)

    def summary(self) -> str:
        gap = f" (relaxed to {self.relaxed_k:,})" if self.relaxed_k > self.k else ""
        return (
            f"{self.kind} regression, {counted(self.A.height, 'row')} x "
            f"{counted(self.A.width, 'column')}, {counted(self.A.entries, 'non-zero')}, "
            f"k = {self.k:,}{gap}, threshold {for_people(self.threshold)}"
        )

    def listing(self) -> Listing:
        from hardreg.problems.listing import listing_of

        return listing_of(self)

    def describe(self, solution: Sequence[Exact]) -> list[str]:
        return [
            f"{self.part_name('column', j)} = {for_people(value)}"
            for j, value in enumerate(solution)
            if value
        ]

    def plain(self, solution: Sequence[Exact]) -> list[Any]:
        return [to_text(value) for value in solution]

    def part_name(self, about: str, index: int) -> str:
        names = self.row_names if about == "row" else self.column_names
        return names[index] if names else super().part_name(about, index)


@dataclass(frozen=True, init=False)
class SparseRegression(Regression):
    """Is there an x with at most k non-zeros for which |Ax - b|^2 is at most `threshold`?

    Parameters
    ----------
    A : array_like or Matrix
        The design matrix: a list of rows, a NumPy or SciPy array, a DataFrame or a `Matrix`. The
        attribute is a `Matrix`.
    b : iterable of numbers
        The response, with an entry for each row.
    k : int
        The most non-zeros that x may have, besides those on free columns.
    threshold : number
        The largest sum of squared residuals that counts as a fit.
    free : iterable of int
        The columns that do not count towards k, such as an intercept.
    relaxed_k : int, optional
        A budget of at least k, which makes this a gap instance: NO then means that no x fits even
        within this budget.
    column_names, row_names : iterable of str, optional
        The names with which solutions are described.
    origins : Origins, optional
        For a rule's target, what each row and column stands for.

    Raises
    ------
    BadInput
        If the shapes do not match, a number is not finite, or a budget or the threshold is
        negative.

    Examples
    --------
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0, 1], [0, 1, 1]], [2, 2], k=1)
    >>> instance.is_solution([0, 0, 2])
    True
    >>> instance.violation([2, 2, 0])
    'x uses 2 columns, but k is 1'
    """

    kind: ClassVar[str] = "sparse"
    item: ClassVar[str] = "column"

    free: tuple[int, ...] = ()

    def __init__(
        self,
        A: Any,
        b: Iterable[Number],
        k: int,
        threshold: Number = 0,
        *,
        free: Iterable[int] = (),
        relaxed_k: int | None = None,
        column_names: Iterable[str] | None = None,
        row_names: Iterable[str] | None = None,
        origins: "Origins | None" = None,
    ) -> None:
        super().__init__(
            A,
            b,
            k,
            threshold,
            relaxed_k=relaxed_k,
            column_names=column_names,
            row_names=row_names,
            origins=origins,
        )
        self._freeze(free=tuple(sorted(whole_number("a free column", j) for j in free)))
        if fault := selection_violation("column", self.free, self.A.width):
            raise BadInput(f"free columns: {fault}")

    @cached_property
    def free_columns(self) -> frozenset[int]:
        return frozenset(self.free)

    @cached_property
    def items(self) -> Sequence[int]:
        return [j for j in range(self.A.width) if j not in self.free_columns]

    def used(self, x: Sequence[Exact]) -> tuple[int, ...]:
        return tuple(j for j in self.items if x[j] != 0)

    def fitted(self, used: Iterable[int]) -> tuple[Sequence[int], Sequence[int]]:
        return range(self.A.height), sorted({*self.free, *used})

    def loss(self, x: Sequence[Exact]) -> Exact:
        residuals, denominator = self.integer_residuals(x)
        return ratio(sum(residual * residual for residual in residuals), denominator**2)

    def violation(self, candidate: Sequence[Exact]) -> str | None:
        if len(candidate) == self.A.width and (used := len(self.used(candidate))) > self.k:
            return f"x uses {counted(used, 'column')}, but k is {self.k}"
        return super().violation(candidate)


@dataclass(frozen=True, init=False)
class RobustRegression(Regression):
    """Is there an x for which |Ax - b|^2 is at most `threshold`, once k rows are ignored?

    A solution is x alone. The rows with the k largest residuals are the ones ignored, since no
    others would serve x better.

    Parameters
    ----------
    A : array_like or Matrix
        The design matrix: a list of rows, a NumPy or SciPy array, a DataFrame or a `Matrix`. The
        attribute is a `Matrix`.
    b : iterable of numbers
        The response, with an entry for each row.
    k : int
        The most rows that may be ignored.
    threshold : number
        The largest sum of squared residuals that counts as a fit.
    relaxed_k : int, optional
        A budget of at least k, which makes this a gap instance: NO then means that no x fits even
        within this budget.
    column_names, row_names : iterable of str, optional
        The names with which solutions are described.
    origins : Origins, optional
        For a rule's target, what each row and column stands for.

    Raises
    ------
    BadInput
        If the shapes do not match, a number is not finite, or a budget or the threshold is
        negative.

    Examples
    --------
    >>> from hardreg.problems import RobustRegression
    >>> instance = RobustRegression([[1], [2], [3]], [2, 40, 6], k=1)
    >>> instance.is_solution([2]), instance.used([2])
    (True, (1,))
    """

    kind: ClassVar[str] = "robust"
    item: ClassVar[str] = "row"

    @property
    def items(self) -> Sequence[int]:
        return range(self.A.height)

    def used(self, x: Sequence[Exact]) -> tuple[int, ...]:
        """The ignored rows. A row that fits is never ignored, and ties go to the earlier row."""
        residuals, _ = self.integer_residuals(x)
        missed = [i for i, residual in enumerate(residuals) if residual]
        missed.sort(key=lambda i: -abs(residuals[i]))
        return tuple(sorted(missed[: self.k]))

    def fitted(self, used: Iterable[int]) -> tuple[Sequence[int], Sequence[int]]:
        ignored = set(used)
        return [i for i in self.items if i not in ignored], range(self.A.width)

    def loss(self, x: Sequence[Exact]) -> Exact:
        residuals, denominator = self.integer_residuals(x)
        squares = sorted((residual * residual for residual in residuals), reverse=True)
        return ratio(sum(squares[self.k :]), denominator**2)

    def describe(self, solution: Sequence[Exact]) -> list[str]:
        ignored = [f"ignore {self.part_name('row', i)}" for i in self.used(solution)]
        return super().describe(solution) + ignored


def _response(b: Any) -> Sequence[Exact]:
    if getattr(b, "ndim", None) == 1:
        from hardreg.problems.conversion import packed_if_large

        b = (packed_if_large(b) or [b])[0]
    return b if isinstance(b, Column) and len(b) >= _ROWS_WORTH_PACKING else tuple(map(exact, b))
