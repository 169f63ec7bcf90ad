"""The problems, and what a solution of each is worth. Everything here is exact and immutable."""

from hardreg.problems.base import Problem
from hardreg.problems.clique import Clique
from hardreg.problems.cnf import CNF
from hardreg.problems.cover import X3C, ExactCover
from hardreg.problems.errors import BadInput, Disagreement, GaveUp, TooLarge
from hardreg.problems.exact import Exact
from hardreg.problems.matrix import Matrix
from hardreg.problems.max3lin import Equation, Max3Lin
from hardreg.problems.origins import Origin, Origins, Role
from hardreg.problems.regression import Regression, RobustRegression, SparseRegression, Vector

__all__ = [
    "CNF",
    "X3C",
    "BadInput",
    "Clique",
    "Disagreement",
    "Equation",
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
    "SparseRegression",
    "TooLarge",
    "Vector",
]
