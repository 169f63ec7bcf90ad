import math
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from hardreg import Answer, BadInput, Rejected, certify, check, generate, grade
from hardreg.deciding.optimum import certify_optimum
from hardreg.generators.floors import with_penalised_form
from hardreg.grading.proved_bounds import penalised_form
from hardreg.problems import X3C, RobustRegression, SparseRegression
from hardreg.reductions import ExactCoverToRobust, X3CToSparseCompact
from hardreg.solvers.budget import Budget
from hardreg.testing import noisy_instances
from tests import oracles

AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
LINE = [[1, t] for t in range(5)]


def optimum(instance):
    return certify_optimum(instance, Budget())


YES = certify(SparseRegression(AXES, [3, 4, 0], k=2))
NO = certify(SparseRegression(AXES, [3, 4, 1], k=2))
LEAST_IS_1 = optimum(SparseRegression(AXES, [3, 4, 1], k=2))
OUTLIER = certify(RobustRegression(LINE, [1, 3, 9, 7, 9], k=1))


def verdict(certificate, x=None, **claims):
    return grade(certificate, {"x": x, **claims}).verdict


@pytest.mark.parametrize(
    ("certificate", "x", "claims", "expected"),
    [
        (YES, [3, 4, 0], {}, "solved"),
        (YES, [3, 4, 0], {"status": "optimal", "loss": 0, "lower_bound": 0}, "solved"),
        (YES, [3, 0, 0], {}, "missed"),
        (YES, None, {}, "missed"),
        (YES, None, {"status": "yes"}, "missed"),
        (YES, [3, 4, 1], {}, "over-budget"),
        (YES, None, {"status": "no"}, "false-claim"),
        (YES, [3, 0, 0], {"status": "yes"}, "false-claim"),
        (YES, [3, 0, 0], {"status": "optimal"}, "false-claim"),
        (YES, [3, 0, 0], {"loss": 15}, "false-claim"),
        (YES, [3, 0, 0], {"loss": 17}, "missed"),
        (YES, [3, 4, 0], {"loss": -1}, "false-claim"),
        (YES, None, {"loss": -math.inf}, "false-claim"),
        (YES, [3, 4, 0], {"loss": -1e-13, "lower_bound": 1e-13}, "solved"),
        (YES, None, {"lower_bound": 0.01}, "false-claim"),
        (YES, None, {"lower_bound": math.inf, "gap": 1}, "false-claim"),
        (YES, [3, 4, 0], {"lower_bound": -math.inf}, "solved"),
        (NO, None, {"status": "no"}, "correct-no"),
        (NO, None, {"lower_bound": 0.5}, "correct-no"),
        (NO, None, {"lower_bound": math.inf}, "correct-no"),
        (NO, [3, 4, 0], {"status": "optimal"}, "correct-no"),
        (NO, [3, 4, 0], {"status": "optimal", "gap": 1}, "missed"),
        (NO, [3, 4, 0], {}, "missed"),
        (NO, None, {"status": "timeout"}, "missed"),
        (NO, None, {"status": "yes"}, "false-claim"),
        (NO, [3, 4, 0], {"lower_bound": 2}, "false-claim"),
        (LEAST_IS_1, [3, 4, 0], {"status": "optimal", "lower_bound": 1}, "solved"),
        (LEAST_IS_1, [0, 4, 1], {}, "missed"),
        (LEAST_IS_1, None, {"status": "no"}, "missed"),
        (LEAST_IS_1, [0, 4, 1], {"status": "optimal", "gap": 0.88}, "false-claim"),
        (LEAST_IS_1, [0, 4, 1], {"status": "optimal", "gap": 0.89}, "missed"),
        (LEAST_IS_1, [3, 4, 0], {"lower_bound": 1.05}, "false-claim"),
        (LEAST_IS_1, [3, 4, 0], {"lower_bound": 1.05, "gap": 0.05}, "solved"),
        (OUTLIER, [1, 2], {"status": "yes"}, "solved"),
        (OUTLIER, [0, 0], {}, "solved"),  # rows 2 and 4 tie, and the earlier one is ignored
        (OUTLIER, [9, 0], {}, "missed"),
    ],
)
def test_verdicts(certificate, x, claims, expected):
    assert verdict(certificate, x, **claims) == expected


def test_a_bound_that_is_forgiven_on_a_yes_earns_nothing_on_a_no():
    assert verdict(YES, lower_bound=1e-300) == verdict(NO, lower_bound=1e-300) == "missed"


def test_yes_claims_the_threshold_and_not_the_optimum():
    certificate = optimum(SparseRegression(AXES, [3, 4, 1], k=2, threshold=10))
    assert verdict(certificate, [0, 4, 1], status="yes") == "missed"
    assert verdict(certificate, [3, 0, 1], status="yes") == "false-claim"


def test_a_miss_says_how_far():
    result = grade(LEAST_IS_1, [0, 4, 1])
    assert (result.value, result.goal, result.excess, result.used) == (9, 1, 8, (1, 2))
    assert result.reason == "the exact refit gives 9, which is 8 above the optimum 1"
    assert not result.is_success


@pytest.mark.parametrize(("error", "accurate"), [(0, True), (9e-5, True), (11e-5, False)])
def test_the_verdict_is_on_the_choice_and_accurate_is_on_the_coefficients(error, accurate):
    result = grade(YES, [3 + error, 4, 0])  # |b| is 5
    assert (result.verdict, result.x, result.accurate) == ("solved", (3, 4, 0), accurate)


@pytest.mark.parametrize("unit", [Fraction(1, 2**40), Fraction(1, 100)])
@pytest.mark.parametrize(("extra", "expected"), [(4e-8, "solved"), (6e-8, "over-budget")])
def test_dust_is_measured_by_what_it_adds_to_the_fit(unit, extra, expected):
    certificate = certify(SparseRegression([[1, 0, 0], [0, 1, 0], [0, 0, unit]], [3, 4, 0], k=2))
    assert verdict(certificate, [3, 4, extra / unit]) == expected


def test_a_tiny_entry_within_the_budget_is_kept():
    certificate = certify(SparseRegression(AXES, [1, Fraction(1, 10**30), 0], k=2))
    assert grade(certificate, [1, 1e-30, 1e-31]).used == (0, 1)


def test_an_optimum_allows_for_rounding_and_a_threshold_does_not():
    b = [1, 1 + Fraction(1, 10**9), 0]
    assert verdict(optimum(SparseRegression(AXES, b, k=1)), [1, 0, 0]) == "solved"
    assert verdict(certify(SparseRegression(AXES, b, k=1, threshold=1)), [1, 0, 0]) == "missed"
    b[1] += Fraction(1, 10**7)
    assert verdict(optimum(SparseRegression(AXES, b, k=1)), [1, 0, 0]) == "missed"


def test_free_columns_cost_nothing():
    certificate = certify(SparseRegression(AXES, [3, 4, 0], k=1, free=[0]))
    assert grade(certificate, [3, 4, 0]).used == (1,)
    assert verdict(certificate, [0, 4, 1]) == "over-budget"


@pytest.mark.parametrize(
    ("instance", "x"),
    [
        (SparseRegression(AXES, [3, 4, 0], k=1, relaxed_k=2), [3, 4, 0]),
        (RobustRegression([[1]] * 5, [2, 2, 2, 7, 9], k=1, relaxed_k=2), [2]),
    ],
)
def test_between_is_solved_at_the_relaxed_budget_and_no_at_k(instance, x):
    certificate = certify(instance)
    assert certificate.answer == "between"
    assert grade(certificate, x).reason.endswith("within the relaxed budget")
    assert verdict(certificate, x, lower_bound=0.5) == "solved"  # a true bound at k
    assert verdict(certificate, status="no") == "correct-no"


def test_over_a_relaxed_budget():
    certificate = certify(SparseRegression(AXES, [3, 4, 0], k=1, relaxed_k=2))
    assert grade(certificate, [1, 1, 1]).reason == "x uses 3 columns, but k is 1, relaxed to 2"


@pytest.mark.parametrize("rule", [X3CToSparseCompact(), ExactCoverToRobust()])
@pytest.mark.parametrize("cover", [(0, 1), (2, 3)])
def test_any_solution_is_accepted_and_decoded(rule, cover):
    certificate = rule.certify(X3C("abcdef", ["abc", "def", "abd", "cef"]))
    x = [1 + 1e-12 if j in cover else 1e-13 for j in range(4)]
    assert grade(certificate, x).solution == cover


@pytest.mark.parametrize("problem", ["sparse", "robust"])
@settings(max_examples=40)
@given(data=st.data())
def test_solved_means_the_least_loss_by_brute_force(problem, data):
    certificate = data.draw(noisy_instances(problem, well_scaled=True))
    instance = certificate.target
    x = [data.draw(st.sampled_from([0, 0, 1, -2])) for _ in range(instance.A.width)]
    result, least = grade(certificate, x), oracles.least_loss(instance)
    assert result.goal == least
    assert verdict(certificate, list(map(float, certificate.solution))) == "solved"
    if result.verdict != "over-budget":
        assert least <= result.value <= instance.loss(x)
        assert (result.verdict == "solved") == (result.value == least)


def test_a_certificate_is_checked_first():
    forged = replace(YES, target=NO.target)
    with pytest.raises(Rejected):
        grade(forged, [3, 4, 0])


class TestPenalisedForm:
    """The least losses at 0 to 3 columns are 26, 10, 1 and 0: two are best from 1/2 to 9/2."""

    certificate = with_penalised_form(LEAST_IS_1, Budget())

    @pytest.mark.parametrize("penalty", [Fraction(1, 2), 2, "4.5"])
    def test_exactly_the_best_supports_are_solved(self, penalty):
        xs = list(product((0, 3), (0, 4), (0, 1)))
        values = [
            Fraction(self.certificate.target.loss(x), 2) + Fraction(penalty) * sum(map(bool, x))
            for x in xs
        ]
        for x, value in zip(xs, values, strict=True):
            result = grade(self.certificate, x, penalty=penalty)
            assert (result.value, result.goal) == (value, min(values))
            assert result.verdict == ("solved" if value == min(values) else "missed")

    @pytest.mark.parametrize(
        ("x", "claims", "expected"),
        [
            ([3, 4, 1e-12], {"status": "optimal", "loss": 4.5, "lower_bound": 4.5}, "solved"),
            ([3, 4, 0], {"loss": 0.5}, "false-claim"),
            ([3, 4, 0], {"lower_bound": 4.6}, "false-claim"),
            ([3, 4, 1], {"status": "optimal"}, "false-claim"),
            ([3, 4, 1], {"status": "yes"}, "missed"),
            (None, {"status": "no"}, "false-claim"),
        ],
    )
    def test_claims_include_the_penalty(self, x, claims, expected):
        assert grade(self.certificate, {"x": x, **claims}, penalty=2).verdict == expected

    @pytest.mark.parametrize(("penalty", "best"), [(0.4, [3, 4, 1]), (5, [0, 4, 0])])
    @pytest.mark.parametrize("given", [certificate, NO])
    def test_a_lambda_that_the_certificate_leaves_open_is_proved(self, given, penalty, best):
        assert grade(given, [3, 4, 0], penalty=penalty).verdict == "missed"
        result = grade(given, best, penalty=penalty)
        assert (result.verdict, result.reference) == ("solved", "proved")

    @pytest.mark.parametrize("keyword", ["penalty", "ridge"])
    def test_a_weight_is_for_sparse_regression_and_not_negative(self, keyword):
        with pytest.raises(BadInput, match="does not apply to robust"):
            grade(OUTLIER, [1, 2], **{keyword: 1})
        with pytest.raises(BadInput, match=f"`{keyword}` must be from 0"):
            grade(YES, [3, 4, 0], **{keyword: -1})

    def test_a_cover_costs_lambda_for_each_triple(self):
        rule = X3CToSparseCompact()
        certificate = with_penalised_form(rule.certify(rule.examples()[0]), Budget())
        penalty = penalised_form(certificate, check(certificate)).example()
        result = grade(certificate, [1, 0, 1, 0], penalty=penalty)
        assert (result.verdict, result.value, result.solution) == ("solved", 2 * penalty, (0, 2))


@pytest.mark.parametrize(
    "returned",
    [
        [3, 0.5, 0],
        (3, Fraction(1, 2), 0),
        ["3", "1/2", "0.0"],
        np.array([3, 0.5, 0], dtype=np.float32),
        np.array([[3], [0.5], [0]]),
        sparse.csr_matrix([[3, 0.5, 0]]),
        pd.Series([3, 0.5, 0], index=[2, 1, 0]),
        pd.DataFrame({"x": [3, 0.5, 0]}),
        {"x": [3, 0.5, 0], "status": None},
        ([3, 0.5, 0], {}),
        Answer((3.0, 0.5, 0.0)),
    ],
    ids=lambda returned: type(returned).__name__,
)
def test_forms_of_an_answer(returned):
    assert Answer.of(returned) == Answer((3, Fraction(1, 2), 0))


@pytest.mark.parametrize(
    ("returned", "message"),
    [
        ([3, 4], "x has length 2, but A has 3 columns"),
        ([3, 4, math.nan], "not a finite number"),
        ([3, 4, 1j], "not a finite number"),
        ({3, 4, 0}, "must be a vector"),
        ("340", "must be a vector"),
        (b"340", "must be a vector"),
        (np.eye(3), "must be a vector"),
        (np.float64(3), "must be a vector"),
        ({"coef": [3, 4, 0]}, "no key 'coef'"),
        ({"lowerbound": 1}, "did you mean lower_bound"),
        ({"status": "done"}, "no status 'done'"),
        ({"status": "optimum"}, "did you mean optimal"),
        ({"loss": math.nan}, "loss must be a number"),
        ({"lower_bound": "low"}, "lower_bound must be a number"),
        ({"gap": -0.1}, "must not be negative"),
    ],
)
def test_what_is_no_answer_is_refused(returned, message):
    with pytest.raises(BadInput, match=message):
        grade(YES, returned)


@pytest.mark.parametrize("to", ["sparse", "robust"])
def test_a_no_does_not_excuse_false_claims_about_the_least_loss(to):
    certificate = generate("hidden-code", 64, answer="no", to=to)
    zeros = [0] * certificate.target.A.width
    assert verdict(certificate, zeros, status="optimal") == "false-claim"
    assert verdict(certificate, lower_bound=1e60) == "false-claim"
    assert verdict(certificate, zeros, status="no") == "correct-no"


def test_a_true_claim_about_the_least_loss_of_a_no_is_not_called_confirmed():
    assert verdict(NO, [3, 0, 1], status="optimal") == "false-claim"
    assert verdict(NO, lower_bound=1.1) == "false-claim"
    for answer in {"x": [3, 4, 0], "status": "optimal"}, {"lower_bound": 1}:
        assert str(grade(NO, answer)).startswith("correct-no: ")
        assert "neither confirmed nor refuted" in grade(NO, answer).reason
