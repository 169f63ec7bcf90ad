"""The solvers by name. Each is a function `(instance, budget, **options) -> Result`."""

import math
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from hardreg.problems import BadInput, Regression
from hardreg.problems.options import options_of, require_keywords, require_known, typed_options
from hardreg.problems.pca import SparsePCA
from hardreg.runtime.deadline import enforced
from hardreg.runtime.signals import holding_signals
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Component, Result


class Method(NamedTuple):
    function: str  # module:function, imported when it is needed
    problems: tuple[str, ...]
    summary: str
    keeps_its_best: bool = False  # when time is up, so it enforces the deadline itself

    def load(self) -> Any:
        return resolve_name(f"hardreg.{self.function}")


_SPARSE, _ROBUST, _PCA = ("sparse",), ("robust",), ("pca",)

METHODS = {
    "branch-and-bound": Method(
        "solvers.branching:solve", _SPARSE + _ROBUST + _PCA, "exact search, on any data", True
    ),
    "ridge-bound": Method(
        "solvers.ridge.search:solve", _SPARSE, "exact search, under a ridge", keeps_its_best=True
    ),
    "refuter": Method(
        "solvers.refuting.refuter:solve", _SPARSE + _ROBUST, "meet the threshold, or refute it"
    ),
    "projection": Method(
        "deciding.robust_as_sparse:projection",
        _SPARSE + _ROBUST,
        "exact fits, by random projections",
    ),
    "nets": Method(
        "deciding.robust_as_sparse:nets",
        _SPARSE + _ROBUST,
        "PSZ Algorithms 1 and 3: near-exact fits",
    ),
    "meet-in-the-middle": Method(
        "deciding.robust_as_sparse:meet_in_the_middle",
        _SPARSE + _ROBUST,
        "PSZ Algorithm 2: exact fits over a finite alphabet",
    ),
    "farthest-pair": Method("solvers.pca.halves:farthest_pair", _PCA, "PSZ Algorithm 4"),
    "diameter": Method("solvers.pca.halves:diameter", _PCA, "PSZ Algorithm 5: a finite alphabet"),
    "least-deviations": Method(
        "solvers.estimating.planted:least_deviations",
        _ROBUST,
        "planted recovery by one linear program",
    ),
    "n-programs": Method(
        "solvers.estimating.planted:n_programs",
        _ROBUST,
        "planted recovery by the paper's n linear programs",
    ),
    "greedy": Method(
        "solvers.estimating.heuristics:greedy", _ROBUST, "ignore the largest residuals"
    ),
    "alternating": Method(
        "solvers.estimating.heuristics:alternating", _ROBUST, "refit and ignore in turn"
    ),
    "thresholded-lasso": Method(
        "solvers.estimating.lasso:thresholded_lasso", _SPARSE, "ZWJ's estimator"
    ),
}


def run_method(
    name: str, instance: Regression | SparsePCA, budget: Budget, *shared: Any, **options: Any
) -> Any:
    """A solver's `Result`, or for sparse PCA its `Component`.

    One that gives up has found nothing, and says why.
    """
    require_known("method", name, METHODS)
    method = METHODS[name]
    require_keywords(name, options, options_of(method.load()))
    if instance.kind not in method.problems:
        suitable = [key for key, other in METHODS.items() if instance.kind in other.problems]
        raise BadInput(
            f"{name} does not solve {instance.kind} instances; try {', '.join(suitable)}"
        )
    try:
        with (
            holding_signals(),
            enforced(math.inf if method.keeps_its_best else budget.deadline),
        ):
            return method.load()(instance, budget, *shared, **options)
    except GaveUp as error:
        reason = f"Nothing was found: {error}."
    if isinstance(instance, SparsePCA):
        return Component(instance, None, None, reason, stopped="limit")
    return Result(instance, None, None, reason, stopped="limit")


def parse_options(name: str, texts: Mapping[str, str]) -> dict[str, Any]:
    """A method's options from the command line."""
    require_known("method", name, METHODS)
    return typed_options(name, METHODS[name].load(), texts)
