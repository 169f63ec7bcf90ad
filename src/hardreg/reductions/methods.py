"""The solvers by name. Each is a function `(instance, budget, **options) -> Result`."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import excerpt
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Result


class Method(NamedTuple):
    function: str  # module:function, imported when it is needed
    problems: tuple[str, ...]
    summary: str

    def load(self) -> Callable[..., Result]:
        module, name = self.function.split(":")
        function: Callable[..., Result] = getattr(import_module(f"hardreg.{module}"), name)
        return function


_SPARSE, _ROBUST, _PCA = ("sparse",), ("robust",), ("pca",)

METHODS = {
    "branch-and-bound": Method(
        "solvers.branching:solve", _SPARSE + _ROBUST + _PCA, "exact search, on any data"
    ),
    "projection": Method(
        "reductions.through_rule:projection", _SPARSE + _ROBUST, "exact fits, by random projections"
    ),
    "nets": Method(
        "reductions.through_rule:nets", _SPARSE + _ROBUST, "PSZ Algorithms 1 and 3: near-exact fits"
    ),
    "meet-in-the-middle": Method(
        "reductions.through_rule:meet_in_the_middle",
        _SPARSE + _ROBUST,
        "PSZ Algorithm 2: exact fits over a finite alphabet",
    ),
    "farthest-pair": Method("solvers.pca_pairs:farthest_pair", _PCA, "PSZ Algorithm 4"),
    "diameter": Method("solvers.pca_pairs:diameter", _PCA, "PSZ Algorithm 5: a finite alphabet"),
    "least-deviations": Method(
        "solvers.planted:least_deviations", _ROBUST, "planted recovery by one linear program"
    ),
    "n-programs": Method(
        "solvers.planted:n_programs", _ROBUST, "planted recovery by the paper's n linear programs"
    ),
    "greedy": Method("solvers.heuristics:greedy", _ROBUST, "ignore the largest residuals"),
    "alternating": Method("solvers.heuristics:alternating", _ROBUST, "refit and ignore in turn"),
    "thresholded-lasso": Method("solvers.lasso:thresholded_lasso", _SPARSE, "ZWJ's estimator"),
}


def run_method(name: str, instance: Problem[Any], budget: Budget, **options: Any) -> Result:
    """Run a solver. One that gives up has found nothing, and says why."""
    if name not in METHODS:
        raise BadInput(f"there is no method {excerpt(name)}; the methods are {', '.join(METHODS)}")
    if instance.kind not in METHODS[name].problems:
        suitable = [key for key, method in METHODS.items() if instance.kind in method.problems]
        raise BadInput(
            f"{name} does not solve {instance.kind} instances; try {', '.join(suitable)}"
        )
    solver = METHODS[name].load()
    try:
        inspect.signature(solver).bind(instance, budget, **options)
    except TypeError as error:
        raise BadInput(f"{name}: {error}") from None
    try:
        return solver(instance, budget, **options)
    except GaveUp as error:
        return Result.nothing(instance, f"Nothing was found: {error}.")  # type: ignore[arg-type]
