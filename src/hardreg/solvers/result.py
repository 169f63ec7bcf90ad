"""What a regression solver returns.

A solver is a function `solve(instance, budget, **options) -> Result`.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hardreg.algebra.least_squares import best_fit
from hardreg.problems import Exact, Regression, Vector


@dataclass(frozen=True)
class Result:
    """The best x that a solver found within the budget k, and what can be said of it.

    `x` and `loss` are exact. `optimal` says that the loss is 0 or that an exhaustive search
    finished; `lower_bound` is that search's bound. Both may rest on floating point.
    """

    instance: Regression
    x: Vector | None
    loss: Exact | None
    guarantee: str
    optimal: bool = False
    lower_bound: float = 0.0

    @classmethod
    def refit(
        cls,
        instance: Regression,
        used: Iterable[int],
        guarantee: str,
        *,
        optimal: bool = False,
        lower_bound: float = 0.0,
    ) -> "Result":
        """The exact least-squares fit on the columns chosen, or without the rows ignored."""
        chosen = {int(item) for item in used}.intersection(instance.items)
        if len(chosen) > instance.k:
            raise ValueError(f"a solver chose {len(chosen)} items, but k is {instance.k}")
        x = best_fit(instance, chosen)
        loss = instance.loss(x)
        optimal = optimal or loss == 0
        return cls(instance, x, loss, guarantee, optimal, float(loss) if optimal else lower_bound)

    @classmethod
    def nothing(cls, instance: Regression, guarantee: str) -> "Result":
        return cls(instance, None, None, guarantee)

    @property
    def used(self) -> tuple[int, ...] | None:
        """The columns used or the rows ignored."""
        return None if self.x is None else self.instance.used(self.x)

    @property
    def answer(self) -> Literal["yes", "unknown"]:
        """Whether x meets the threshold. Never "no": that takes a refutation."""
        fits = self.loss is not None and self.loss <= self.instance.threshold
        return "yes" if fits else "unknown"
