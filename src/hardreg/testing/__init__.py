"""Property-based tests for your own solvers and reductions, built on Hypothesis.

Call `check_solver` or `check_reduction` from a test. The other names split those into separate
tests, or draw instances for properties of your own. This module needs the extra `testing`.
"""

from hardreg.runtime.extras import require_importable

require_importable("testing")

from hardreg.grading.answer import NotApplicable
from hardreg.grading.calling import from_estimator
from hardreg.testing.easy import easy_instances
from hardreg.testing.reductions import ReductionFault, check_reduction, reduction_checks
from hardreg.testing.running import Check
from hardreg.testing.sampling import noisy_instances, robust_instances, sparse_instances
from hardreg.testing.search import Coverage
from hardreg.testing.solvers import Case, check_solver, replay, solver_cases, solver_checks
from hardreg.testing.sources import (
    cliques,
    cnf_formulas,
    exact_covers,
    instances_of,
    max3lin_systems,
    regressions,
    x3c_covers,
)
from hardreg.testing.trials import SolverFault, TooFewCases

__all__ = [
    "Case",
    "Check",
    "Coverage",
    "NotApplicable",
    "ReductionFault",
    "SolverFault",
    "TooFewCases",
    "check_reduction",
    "check_solver",
    "cliques",
    "cnf_formulas",
    "easy_instances",
    "exact_covers",
    "from_estimator",
    "instances_of",
    "max3lin_systems",
    "noisy_instances",
    "reduction_checks",
    "regressions",
    "replay",
    "robust_instances",
    "solver_cases",
    "solver_checks",
    "sparse_instances",
    "x3c_covers",
]
