"""How far to check a rule."""

import math
from dataclasses import dataclass
from typing import Any

from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import excerpt, whole_number
from hardreg.reductions.size_bounds import SizeBounds, evaluator
from hardreg.solvers.budget import Budget

TIMEOUT = 300


@dataclass(frozen=True)
class Plan:
    """The keywords of `verify`."""

    up_to: int | None
    instances: tuple[Problem[Any], ...]
    bounds: SizeBounds
    effort: float
    seed: int
    timeout: float

    def __post_init__(self) -> None:
        Budget.of(self.timeout)
        whole_number("the seed", self.seed)
        if self.up_to is not None:
            whole_number("the size", self.up_to)
        if not (isinstance(self.effort, int | float) and 0 <= self.effort < math.inf):
            raise BadInput(f"`effort` must be a number from 0 up, not {excerpt(self.effort)}")
        for formula in self.bounds.values():
            evaluator(formula)
