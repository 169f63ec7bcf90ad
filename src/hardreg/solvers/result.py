"""What a solver returns.

A solver is a function `solve(instance, budget, **options)`. It returns a `Result` for regression,
and a `Component` for sparse PCA.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from hardreg.problems import Exact, Matrix, Regression, Vector
from hardreg.problems.exact import Number, exact, for_people
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.doubles import Figure, figure_below, scaled_whole
from hardreg.solvers.tables.fitting import fit_and_loss, used_by

if TYPE_CHECKING:
    from hardreg.solvers.tables.table import IntegerTable

# What cut a search short: the budget, or Ctrl-C.
Stop = Literal["limit", "interrupt"]


def standing(loss: Exact, bound: Exact) -> str:
    return f"the best loss is {for_people(loss)}, and the lower bound {for_people(bound)}"


@dataclass(frozen=True)
class Result:
    """The best x that a solver found within the budget k, and what can be said of it.

    `x` and `loss` are exact. `optimal` says that the loss is 0 or that an exhaustive search
    finished; `lower_bound` is that search's bound, rounded down. Both may rest on floating point.
    """

    instance: Regression
    x: Vector | None
    loss: Exact | None
    guarantee: str
    optimal: bool = False
    lower_bound: Figure = 0.0
    stopped: Stop | None = None
    refuted: bool = False  # the solver's own word, unchecked, that nothing meets the threshold

    @classmethod
    def refit(
        cls,
        instance: Regression,
        used: Iterable[int],
        guarantee: str,
        *,
        optimal: bool = False,
        table: "IntegerTable | None" = None,
    ) -> "Result":
        """The exact least-squares fit on the columns chosen, or without the rows ignored."""
        chosen = {int(item) for item in used}.intersection(instance.items)
        if len(chosen) > instance.k:
            raise ValueError(f"a solver chose {len(chosen)} items, but k is {instance.k}")
        x, loss = fit_and_loss(instance, chosen, table)
        optimal = optimal or loss == 0
        return cls(instance, x, loss, guarantee, optimal, figure_below(loss) if optimal else 0.0)

    @classmethod
    def nothing(cls, instance: Regression, guarantee: str) -> "Result":
        return cls(instance, None, None, guarantee)

    @cached_property
    def used(self) -> tuple[int, ...] | None:
        """The columns used or the rows ignored."""
        return None if self.x is None else used_by(self.instance, self.x)

    @property
    def answer(self) -> Literal["yes", "unknown"]:
        """Whether x meets the threshold. Never "no": that takes a refutation."""
        fits = self.loss is not None and self.loss <= self.instance.threshold
        return "yes" if fits else "unknown"


@dataclass(frozen=True)
class Component:
    """The best direction x that a solver found with at most k non-zeros.

    x has length 1 up to rounding, unless the solver works over an alphabet. `variance` is exactly
    x'Ax / x'x. `optimal` says that an exhaustive search finished, and `upper_bound` is that
    search's bound, with a margin for its rounding.
    """

    instance: SparsePCA
    x: Vector | None
    variance: Exact | None
    guarantee: str
    optimal: bool = False
    upper_bound: Figure = math.inf
    stopped: Stop | None = None

    @classmethod
    def of(cls, instance: SparsePCA, loadings: Mapping[int, Number], guarantee: str) -> "Component":
        """The direction with these loadings, and 0 on the other columns."""
        x = tuple(exact(loadings.get(j, 0)) for j in range(instance.A.width))
        return cls(instance, x, instance.variance(x), guarantee)

    @classmethod
    def refit(cls, instance: SparsePCA, used: Iterable[int], guarantee: str) -> "Component":
        """The leading eigenvector on the columns chosen. Its largest entry is positive."""
        import numpy as np

        chosen = sorted({int(j) for j in used})
        if not 0 < len(chosen) <= instance.k:
            raise ValueError(f"a solver chose {len(chosen)} columns, but k is {instance.k}")
        block = [[row.get(j, 0) for j in chosen] for row in map(instance.A.row, chosen)]
        leading = np.linalg.eigh(scaled_whole(Matrix.of(block))[0]).eigenvectors[:, -1]
        leading *= np.sign(leading[np.argmax(np.abs(leading))])
        return cls.of(instance, dict(zip(chosen, leading, strict=True)), guarantee)

    @property
    def used(self) -> tuple[int, ...] | None:
        return None if self.x is None else self.instance.used(self.x)

    @property
    def answer(self) -> Literal["yes", "unknown"]:
        """Whether x meets the threshold."""
        reaches = self.variance is not None and self.variance >= self.instance.threshold
        return "yes" if reaches else "unknown"
