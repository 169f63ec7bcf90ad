"""A claim is about the x and the figures that came with it, in any solver's words."""

import math
from fractions import Fraction

import highspy
import numpy as np
import pytest

from hardreg import Answer, BadInput, certify, grade
from hardreg.deciding.optimum import certify_optimum
from hardreg.grading.answer_file import parse_answer
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.solvers.budget import Budget

AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
YES = certify(SparseRegression(AXES, [3, 4, 0], k=2))
NO = certify(SparseRegression(AXES, [3, 4, 1], k=2))
ROOMY = certify(SparseRegression(AXES, [3, 4, 1], k=2, threshold=2))
LEAST_IS_1 = certify_optimum(NO.target, Budget())
OUTLIER = certify(RobustRegression([[1]] * 4, [2, 2, 2, 90], k=1))


@pytest.mark.parametrize(
    ("certificate", "x", "claims", "expected"),
    [
        (LEAST_IS_1, [-1e6, -1e6, 0], {"status": "optimal"}, "false-claim"),
        (LEAST_IS_1, [2, 2, 0], {"status": "optimal", "loss": 6}, "false-claim"),  # clipped
        (LEAST_IS_1, [2, 2, 0], {"loss": 1}, "false-claim"),  # the refit's, and not its own
        (LEAST_IS_1, [2, 2, 0], {"loss": 6}, "solved"),
        (LEAST_IS_1, [2, 2, 0], {"status": "time_limit", "lower_bound": 1}, "solved"),
        (LEAST_IS_1, [3, 4, 0], {"status": "optimal", "loss": 6}, "false-claim"),
        (LEAST_IS_1, None, {"status": "optimal", "loss": 6}, "false-claim"),
        (LEAST_IS_1, [3.001, 4, 0], {"status": "optimal", "loss": 1}, "solved"),
        (LEAST_IS_1, [3.1, 4, 0], {"status": "optimal"}, "false-claim"),
        (LEAST_IS_1, [3.1, 4, 0], {"status": "optimal", "gap": 0.01, "loss": 1.01}, "solved"),
        (LEAST_IS_1, [3.1, 4, 0], {"status": "optimal", "gap": 0.009}, "false-claim"),
        (YES, [30, 40, 0], {"status": "sat"}, "false-claim"),
        (YES, [3.01, 4, 0], {"status": "sat"}, "false-claim"),
        (YES, [3.00001, 3.99999, 0], {"status": "sat", "loss": 0}, "solved"),
        (YES, [30, 40, 0], {"status": "optimal"}, "false-claim"),
        (ROOMY, [3.9, 4, 0], {"status": "sat"}, "solved"),
        (ROOMY, [4.1, 4, 0], {"status": "sat"}, "false-claim"),
        (NO, [30, 40, 0], {"status": "optimal"}, "false-claim"),
        (OUTLIER, [3], {"status": "sat"}, "false-claim"),
        (OUTLIER, [3], {}, "solved"),
    ],
)
def test_a_claim_is_held_against_the_x_itself(certificate, x, claims, expected):
    assert grade(certificate, {"x": x, **claims}).verdict == expected


def test_under_a_penalty_too():
    claims = {"status": "optimal", "loss": 4.5}
    assert grade(LEAST_IS_1, ([3, 4, 0], claims), penalty=2).verdict == "solved"
    assert grade(LEAST_IS_1, ([2, 2, 0], claims), penalty=2).verdict == "false-claim"


def test_poor_coefficients_with_no_claim_are_solved_and_shown():
    result = grade(LEAST_IS_1, [2, 2, 0])
    assert (result.verdict, result.value, result.own_value) == ("solved", 1, 6)
    assert not result.accurate


def test_a_miss_within_the_stated_gap_says_so():
    result = grade(LEAST_IS_1, {"x": [0, 4, 1], "status": "optimal", "gap": 0.9})
    assert result.verdict == "missed"
    assert result.reason.endswith("within its own gap")


@pytest.mark.parametrize("length", [Fraction(1, 100), 1, 10**4])
@pytest.mark.parametrize("size", [Fraction(1, 100), 1, 100])
def test_entries_within_a_solver_s_tolerance_are_free_if_the_fit_stands(length, size):
    A = [[1, 0, 0, length], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, length]]
    for noise in 0, size:
        certificate = certify_optimum(
            SparseRegression(A, [3 * size, 4 * size, 0, 0], k=2)
            if not noise
            else SparseRegression([*A, [0] * 4], [3 * size, 4 * size, 0, 0, noise], k=2),
            Budget(),
        )
        result = grade(certificate, ([3 * size, 4 * size, 1e-7, -1e-7], {"status": "optimal"}))
        assert (result.verdict, result.used) == ("solved", (0, 1))


def test_a_tiny_entry_that_the_fit_needs_is_not_free():
    certificate = certify(SparseRegression([[1, 0, 0], [0, 1, 0], [0, 0, 10**7]], [3, 4, 1], k=2))
    assert grade(certificate, [3, 4, 1e-7]).verdict == "over-budget"


SCIP = """timelimit unbounded userinterrupt inforunbd nodelimit totalnodelimit stallnodelimit
gaplimit memlimit sollimit bestsollimit restartlimit primallimit duallimit unknown terminate"""
GUROBI = """LOADED INF_OR_UNBD UNBOUNDED CUTOFF ITERATION_LIMIT NODE_LIMIT TIME_LIMIT SOLUTION_LIMIT
INTERRUPTED NUMERIC SUBOPTIMAL INPROGRESS USER_OBJ_LIMIT WORK_LIMIT MEM_LIMIT LOCALLY_OPTIMAL
LOCALLY_INFEASIBLE GRB.Status.NODE_LIMIT GRB_TIME_LIMIT"""
CPLEX = """CPXMIP_SOL_LIM CPXMIP_NODE_LIM_FEAS CPXMIP_TIME_LIM_INFEAS CPXMIP_FAIL_INFEAS_NO_TREE
CPXMIP_ABORT_INFEAS CPXMIP_OPTIMAL_INFEAS CPXMIP_INForUNBD CPXMIP_OPTIMAL_RELAXED_SUM
CPXMIP_FEASIBLE
CPXMIP_OPTIMAL_TOL CPX_STAT_NUM_BEST CPX_STAT_FIRSTORDER MIP_time_limit_infeasible fail_infeasible
node_limit_infeasible MIP_optimal_infeasible MIP_infeasible_or_unbounded optimal_tolerance"""
CPLEX_IN_WORDS = [
    "time limit exceeded, no integer solution",
    "integer feasible solution",
    "integer optimal with unscaled infeasibilities",
    "integer infeasible or unbounded",
    "non-optimal",
    "aborted",
    "Unknown status value",
]


def status(word, **more):
    return Answer.of({"status": word, **more}).status


@pytest.mark.parametrize("word", [*f"{SCIP} {GUROBI} {CPLEX}".split(), *CPLEX_IN_WORDS])
def test_a_search_that_did_not_finish_claims_nothing(word):
    assert status(word) == parse_answer(f"{word}\n1 2").status == "unknown"


def test_a_finished_search_claims_in_any_spelling():
    optimal = "OPTIMAL", "GRB_OPTIMAL", "SCIP_STATUS_OPTIMAL", "CPXMIP_OPTIMAL", "MIP_optimal"
    assert set(map(status, [*optimal, "CPX_STAT_OPTIMAL", "integer optimal solution"])) == {
        "optimal"
    }
    infeasible = "INFEASIBLE", "CPXMIP_INFEASIBLE", "MIP_infeasible", "integer infeasible"
    assert set(map(status, infeasible)) == {"no"}
    within = "gaplimit", "CPXMIP_OPTIMAL_TOL", "optimal_tolerance", "integer optimal, tolerance"
    assert {status(word, gap=1e-4) for word in within} == {"optimal"}


def test_every_status_of_highs():
    for name, member in highspy.HighsModelStatus.__members__.items():
        expected = {"kOptimal": "optimal", "kInfeasible": "no"}.get(name, "unknown")
        spellings = name, member, highspy.Highs().modelStatusToString(member)
        assert set(map(status, spellings)) == {expected}, name


def test_a_status_as_a_number_is_ambiguous():
    with pytest.raises(BadInput, match="each solver has its own numbers"):
        status(2)


def test_extra_figures_are_kept():
    given = {"nodes": np.int64(7), "mip_gap": math.inf, "warm": True, "bounds": [1], "root": "0.5"}
    extra = {"nodes": 7, "mip_gap": "inf", "warm": True, "bounds": "[1]", "root": 0.5}
    answer = Answer.of(([1], given))
    assert answer.extra == extra
    assert Answer.of(answer) == answer
    assert Answer.of({"status": "nodelimit", "nodes": 7}).extra == {"nodes": 7}
