"""The problems, and what a solution of each is worth. Every instance is exact and immutable.

`Exact` is the type of an exact number, which is an `int` or a `Fraction`, and `Vector` is a tuple
of them. Every problem has the methods of `Problem`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hardreg.problems.base import Problem
from hardreg.problems.exact import Exact
from hardreg.problems.matrix import Matrix
from hardreg.problems.regression import Regression, RobustRegression, SparseRegression, Vector
from hardreg.runtime.errors import BadInput, Disagreement, Error, GaveUp, TooLarge

if TYPE_CHECKING:
    from hardreg.problems.clique import Clique
    from hardreg.problems.cnf import CNF
    from hardreg.problems.cover import X3C, ExactCover
    from hardreg.problems.max3lin import Equation, Max3Lin
    from hardreg.problems.origins import Origin, Origins, Role
    from hardreg.problems.pca import SparsePCA

# These are imported on first use: a certificate about regression alone rests on none of them.
_HOMES = {"CNF": "cnf", "Clique": "clique", "ExactCover": "cover", "X3C": "cover"}
_HOMES |= {"Equation": "max3lin", "Max3Lin": "max3lin", "SparsePCA": "pca"}
_HOMES |= dict.fromkeys(["Origin", "Origins", "Role"], "origins")

__all__ = [
    "CNF",
    "X3C",
    "BadInput",
    "Clique",
    "Disagreement",
    "Equation",
    "Error",
    "Exact",
    "ExactCover",
    "GaveUp",
    "Matrix",
    "Max3Lin",
    "Origin",
    "Origins",
    "Problem",
    "Regression",
    "RobustRegression",
    "Role",
    "SparsePCA",
    "SparseRegression",
    "TooLarge",
    "Vector",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
