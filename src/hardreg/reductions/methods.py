"""The solvers by name. Each is a function `(instance, budget, **options) -> Result`."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple, get_args, get_origin, overload

from hardreg.problems import BadInput, Regression
from hardreg.problems.exact import exact, excerpt
from hardreg.problems.pca import SparsePCA
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Component, Result


class Method(NamedTuple):
    function: str  # module:function, imported when it is needed
    problems: tuple[str, ...]
    summary: str

    def load(self) -> Callable[..., Result | Component]:
        module, name = self.function.split(":")
        solver: Callable[..., Result | Component] = getattr(
            import_module(f"hardreg.{module}"), name
        )
        return solver

    def options(self) -> dict[str, inspect.Parameter]:
        parameters = inspect.signature(self.load()).parameters
        return {name: p for name, p in parameters.items() if p.kind is p.KEYWORD_ONLY}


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


@overload
def run_method(name: str, instance: Regression, budget: Budget, **options: Any) -> Result: ...
@overload
def run_method(name: str, instance: SparsePCA, budget: Budget, **options: Any) -> Component: ...


def run_method(
    name: str, instance: Regression | SparsePCA, budget: Budget, **options: Any
) -> Result | Component:
    """Run a solver. One that gives up has found nothing, and says why."""
    method = _method(name, options)
    if instance.kind not in method.problems:
        suitable = [key for key, other in METHODS.items() if instance.kind in other.problems]
        raise BadInput(
            f"{name} does not solve {instance.kind} instances; try {', '.join(suitable)}"
        )
    try:
        return method.load()(instance, budget, **options)
    except GaveUp as error:
        reason = f"Nothing was found: {error}."
    if isinstance(instance, SparsePCA):
        return Component(instance, None, None, reason, stopped="limit")
    return Result(instance, None, None, reason, stopped="limit")


def parse_options(name: str, texts: Mapping[str, str]) -> dict[str, Any]:
    """A method's options from the command line, each read as its signature says."""
    parameters, options = _method(name, texts).options(), {}
    for option, text in texts.items():
        try:
            options[option] = _parse(text.strip(), parameters[option].annotation)
        except (BadInput, OverflowError) as error:
            raise BadInput(f"--param {option}: {error}") from None
    return options


def _method(name: str, options: Mapping[str, Any]) -> Method:
    if name not in METHODS:
        raise BadInput(f"there is no method {excerpt(name)}; the methods are {', '.join(METHODS)}")
    known = METHODS[name].options()
    for option in options:
        if option not in known:
            listed = ", ".join(known) or "none"
            raise BadInput(f"{name} has no option {excerpt(option)}; it has {listed}")
    return METHODS[name]


def _parse(text: str, annotation: Any) -> Any:
    if get_origin(annotation) is Sequence:
        return [_parse(part.strip(), *get_args(annotation)) for part in text.split(",") if part]
    types = get_args(annotation) or (annotation,)
    if str in types and (text.isalpha() or Fraction in types):
        return text
    if float in types:
        return math.inf if text.lower() == "inf" else float(exact(text))
    if not isinstance(value := exact(text), int):
        raise BadInput(f"{excerpt(text)} is not a whole number")
    return value
