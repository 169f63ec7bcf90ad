"""The one way to call an outside solver: a function `(A, b, k)`, or a scikit-learn estimator."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardreg.grading.answer import Answer
from hardreg.grading.objective import Assignment
from hardreg.problems import BadInput, Error, Regression, SparseRegression
from hardreg.problems.exact import excerpt
from hardreg.problems.options import keywords_checked

Floats = NDArray[np.float64]
Solver = Callable[..., Any]
BudgetParameters = Callable[[Floats, int], Mapping[str, Any]]


class BadAnswer(Error):
    """What a solver returned is no answer. The fault is the solver's, so this is no BadInput."""


def call_solver(
    solver: Solver, assignment: Assignment, data: tuple[Floats, Floats], **more: Any
) -> Answer:
    """`data` is the instance's `arrays`. The solver gets the keywords that it declares."""
    __tracebackhide__ = True
    instance, declared = assignment.instance, parameters_of(solver)
    offered = {
        "problem": instance.kind,
        "free": instance.free if isinstance(instance, SparseRegression) else (),
        "threshold": None if assignment.minimise else float(instance.threshold),
        **{name: 0.0 for name in ("ridge", "penalty") if _is_required(declared.get(name))},
        **assignment.weights,
        **more,
    }
    keywords = {name: offered[name] for name in declared if name in offered}
    rows = assignment.rows_for("ridge" in declared)
    # There is no budget under a penalty, so there a solver need not take k.
    budget = (instance.k,) if "penalty" not in assignment.weights or _takes_k(declared) else ()
    returned = solver(data[0][:rows], data[1][:rows], *budget, **keywords)
    return understood(Answer.of, returned, instance)


def _is_required(parameter: inspect.Parameter | None) -> bool:
    return parameter is not None and parameter.default is parameter.empty


def _takes_k(declared: Mapping[str, inspect.Parameter]) -> bool:
    first = [p for p in declared.values() if p.kind not in (p.KEYWORD_ONLY, p.VAR_KEYWORD)][:3]
    if not first or first[-1].kind is first[-1].VAR_POSITIONAL:
        return True
    return len(first) == 3 and first[2].name not in ("ridge", "penalty", "free", "seconds")


def understood(read: Callable[[Any], Answer], returned: Any, instance: Regression) -> Answer:
    try:
        return read(returned).to(instance)
    except BadInput as error:
        raise BadAnswer(f"its answer cannot be read: {error}") from None


def arrays(instance: Regression) -> tuple[Floats, Floats]:
    """A and b as the nearest doubles."""
    return instance.A.to_numpy(), np.array(instance.b, dtype=float)


def parameters_of(solver: Solver) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(solver).parameters
    except ValueError:  # a compiled function need not have a signature
        return {}


def as_solver(given: Any) -> Solver:
    if hasattr(given, "fit"):
        return from_estimator(given)
    if not callable(given):
        raise BadInput(f"a solver is a function (A, b, k) or an estimator, not {excerpt(given)}")
    solver: Solver = given
    return solver


@dataclass(frozen=True)
class EstimatorSolver:
    """An estimator as a solver. If it fits an intercept, that is column 0 of A and entry 0 of x."""

    estimator: Any
    budget: BudgetParameters

    @property
    def intercept(self) -> bool:
        return bool(self.estimator.get_params().get("fit_intercept"))

    def __call__(self, A: Floats, b: Floats, k: int) -> Floats:
        from sklearn.base import clone

        if self.intercept and not np.all(A[:, 0] == 1):
            raise ValueError("the estimator fits an intercept, but column 0 is not all ones")
        X = A[:, 1:] if self.intercept else A
        model = clone(self.estimator).set_params(**self.budget(X, k))
        model.fit(X, b)
        return np.append(model.intercept_ if self.intercept else [], model.coef_)


@keywords_checked
def from_estimator(estimator: Any, budget: str | BudgetParameters | None = None) -> EstimatorSolver:
    """Make a solver that fits a clone of an estimator, and reads its `coef_` and `intercept_`.

    Parameters
    ----------
    estimator : estimator
        An instance of a scikit-learn estimator.
    budget : str or callable, optional
        The name of the parameter that takes k, unless that is `k` or `n_nonzero_coefs`. It may also
        be a function `(X, k)` that returns the parameters to set.

    Returns
    -------
    callable
        A solver for `check_solver` and `replay`.

    Raises
    ------
    BadInput
        If the estimator has no such parameter.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.testing import from_estimator, replay
    >>> from sklearn.linear_model import Lars
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> solver = from_estimator(Lars(fit_intercept=False), budget="n_nonzero_coefs")
    >>> replay(solver, hardreg.certify(instance))
    """
    if isinstance(estimator, type) or not hasattr(estimator, "get_params"):
        raise BadInput(f"expected an instance of an estimator, not {excerpt(estimator)}")
    if callable(budget):
        return EstimatorSolver(estimator, budget)
    wanted = ("k", "n_nonzero_coefs") if budget is None else (budget,)
    names = [name for name in wanted if name in estimator.get_params()]
    if not names:
        raise BadInput(
            f"{type(estimator).__name__} has no parameter {' or '.join(wanted)}; "
            "say how it takes k, with from_estimator(estimator, budget=...)"
        )
    return EstimatorSolver(estimator, lambda _, k: {names[0]: k})
