"""What a solver minimises beyond the squared residuals, and what it is shown."""

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction

from hardreg.problems import BadInput, Exact, Regression
from hardreg.problems.exact import Number, exact
from hardreg.problems.options import refuse
from hardreg.problems.ridge import Ridge, first_rows
from hardreg.runtime.errors import located


@dataclass(frozen=True)
class Objective:
    """`ridge` adds ridge |x|^2 to the loss. With a `penalty` there is no budget, and the objective
    is half the loss, plus the penalty for each non-zero. Neither touches a free column.

    None means that nothing was asked for, so an instance keeps any ridge of its own.
    """

    ridge: Exact | None = None
    penalty: Exact | None = None

    @classmethod
    def of(cls, ridge: Number | None, penalty: Number | None) -> "Objective":
        # A ridge becomes rows of square roots, and those of the double nearest to 0.1 are vast.
        return cls(_weight("ridge", as_written(ridge)), _weight("penalty", penalty))

    @property
    def asked(self) -> dict[str, Exact]:
        return {name: weight for name, weight in vars(self).items() if weight is not None}

    def __bool__(self) -> bool:
        return bool(self.asked)

    def require_suits(self, kind: str) -> None:
        if kind != "sparse":
            refuse(f"{kind} regression", dict.fromkeys(self.asked, True))

    def value(self, loss: Exact, size: int) -> Exact:
        """Of an x with this many non-zeros, whose loss includes the ridge."""
        return loss if self.penalty is None else exact(Fraction(loss, 2) + self.penalty * size)

    def without_hints(self, instance: Regression) -> Regression:
        """With no threshold; and under a penalty with no budget, since the best size is unknown."""
        k = instance.k if self.penalty is None else len(instance.items)
        return instance.replace(k=k, threshold=0)


@dataclass(frozen=True)
class Assignment:
    """Minimise the objective if `minimise`, and else decide whether x can meet the threshold.

    The instance has the rows of the `ridge`, so that a solver need know nothing of ridges.
    """

    instance: Regression
    minimise: bool
    _: KW_ONLY
    objective: Objective = Objective()
    ridge: Ridge | None = None

    def rows_for(self, takes_ridge: bool) -> int:
        """A solver that takes the ridge, or is being tested for one, gets only the data's rows."""
        is_plain = takes_ridge or self.objective.ridge is not None
        return self.ridge.data_rows if self.ridge and is_plain else self.instance.A.height

    def given_to(self, takes_ridge: bool) -> Regression:
        """The instance, cut to those rows."""
        rows = self.rows_for(takes_ridge)
        return first_rows(self.instance, rows) if rows < self.instance.A.height else self.instance

    @property
    def weights(self) -> dict[str, float]:
        """The ridge and the penalty, where there is one."""
        ridge = self.ridge.weight if self.ridge else self.objective.ridge
        given = {"ridge": ridge, "penalty": self.objective.penalty}
        return {name: float(weight) for name, weight in given.items() if weight is not None}


def as_written(value: Number | None) -> Number | None:
    """A float as the decimal that was typed for it."""
    return repr(float(value)) if isinstance(value, float) else value


def _weight(name: str, value: Number | None) -> Exact | None:
    if value is None:
        return None
    with located(f"`{name}`"):
        weight = exact(value)
    if not 0 <= weight <= 10**100:
        raise BadInput(f"`{name}` must be from 0 to 1e100")
    return weight
