"""On awkward data, a clearly worse choice is never solved, and a sound solver is never accused."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import scipy.linalg

from hardreg import Answer, certify, check, grade
from hardreg.deciding.optimum import certify_optimum
from hardreg.grading.judge import Judge
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.solvers.budget import Budget
from tests import oracles

OFFSET = [[1, x, z] for x, z in zip((1, 2, 3, 4, 5), (5, 3, 9, 1, 4), strict=True)]
STEPS = (10, 21, 30, 39, 50)
LINE = [[1, x] for x in range(1, 9)]


def optimum(instance):
    return certify_optimum(instance, Budget())


def verdict(certificate, x=None, **claims):
    return grade(certificate, {"x": x, **claims}).verdict


@pytest.mark.parametrize("outlier", [999_999_999, 10**18])
def test_an_ignored_outlier_widens_nothing(outlier):
    certificate = optimum(RobustRegression(LINE, [2, 4, 6, 8, outlier, 12, 24, 16], k=2))
    assert verdict(certificate, [0, 2], status="optimal", loss=-1e-13) == "solved"
    assert verdict(certificate, [3, 3]) == "missed"
    assert verdict(certificate, [3, 3], status="optimal") == "false-claim"
    assert verdict(certificate, [3, 3], loss=45) == "false-claim"
    for claim in {"lower_bound": 100_000}, {"lower_bound": 1e-6}, {"loss": -1e-6}:
        assert verdict(certificate, [0, 2], **claim) == "false-claim"
    assert not grade(certificate, [0.001, 2]).accurate


@pytest.mark.parametrize(("k", "free"), [(1, [0]), (2, [])])
def test_an_offset_hides_nothing(k, free):
    instance = SparseRegression(OFFSET, [10**10 + y for y in STEPS], k, free=free)
    certificate, right = optimum(instance), [10**10 + 0.6, 9.8, 0]
    assert verdict(certificate, [10**10 + 30, 0, 0], status="optimal") == "false-claim"
    assert verdict(certificate, right, loss=1.59999, lower_bound=1.60001) == "solved"
    assert verdict(certificate, right, loss=1.58) == "false-claim"
    assert verdict(certificate, right, lower_bound=1.62) == "false-claim"
    assert verdict(certificate, [*right[:2], 1e-7]) == "solved"
    assert verdict(certificate, [*right[:2], 0.01]) == "over-budget"
    assert grade(certificate, right).accurate
    assert not grade(certificate, [10**10 + 1, 9.8, 0]).accurate
    assert grade(certificate, right).reason == "the exact refit reaches 8/5 (1.6)"
    assert verdict(certify(instance), lower_bound=1.5) == "correct-no"


def test_columns_that_are_dependent_in_doubles_excuse_only_what_they_gain():
    twin = [[1, 1, 0, 0], [1, 1 + Fraction(1, 2**52), 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    certificate = optimum(SparseRegression(twin, [10, 14, 1, 0], k=2))
    assert certificate.loss == 1
    assert verdict(certificate, [12, 0, 1, 0], status="optimal", lower_bound=8) == "solved"
    assert verdict(certificate, [0, 0, 1, 1]) == "missed"
    assert verdict(certificate, [12, 0, 1, 0], lower_bound=8.1) == "false-claim"

    certificate = optimum(SparseRegression(twin, [1, 2, 30, 40], k=2))
    assert verdict(certificate, [1, 1, 0, 0]) == "missed"
    assert verdict(certificate, [1, 1, 0, 0], loss=2400) == "false-claim"


def test_a_huge_row_that_fits_does_not_excuse_a_choice_that_ignores_it():
    A, b = [*LINE, [1, 10**20]], [2, 4, 6, 8, 90, 12, 14, 16, 2 * 10**20]
    certificate = optimum(RobustRegression(A, b, k=2))
    assert verdict(certificate, [0, 2.001]) == "solved"
    assert verdict(certificate, [88, 1]) == "missed"


def by_lstsq(A, b):
    x = np.linalg.lstsq(A, b)[0]
    return x, np.sum((A @ x - b) ** 2)


def by_qr(A, b):
    """The loss comes from the factorisation, and not from the residuals."""
    Q, R, order = scipy.linalg.qr(A, pivoting=True)
    rank = np.sum(abs(R.diagonal()) > len(b) * 2.0**-52)
    x, c = np.zeros(A.shape[1]), Q.T @ b
    x[order[:rank]] = scipy.linalg.solve_triangular(R[:rank, :rank], c[:rank])
    return x, c[rank:] @ c[rank:]


def by_normal_equations(A, b):
    x = np.linalg.lstsq(A.T @ A, A.T @ b)[0]
    return x, b @ b - x @ (A.T @ b)


def awkward(kind, trouble, power, seed):
    """Column 0 is an intercept. The two best choices are often close, and every third fits."""
    random, big = np.random.default_rng([seed, power]), 10.0**power
    rows, columns = (9, 5) if kind == "sparse" else (7, 3)
    A = np.column_stack([np.ones(rows), random.normal(size=(rows, columns - 1))])
    if trouble == "dependent":
        A[:, 2] = A[:, 1] + A[:, 2] / big
    if trouble == "leverage":
        A[0, 1] *= big
    b = A[:, 1] + (random.normal(size=rows) if seed % 3 else 0)
    if trouble == "offset":
        b += big
    if trouble == "signal":
        b += big * A[:, 1]
    if trouble == "outlier":
        b[3] = big**2
    if trouble == "scaled":
        A, b = A * big ** random.integers(-2, 3, columns), b / big
    return SparseRegression(A, b, 2, free=[0]) if kind == "sparse" else RobustRegression(A, b, 2)


def float_fits(instance, method):
    """Each choice's x and loss, by a method that is given unit columns."""
    A, b, fits = instance.A.to_numpy(), np.array(instance.b, float), {}
    for used in combinations(instance.items, instance.k):
        rows, columns = map(list, instance.fitted(used))
        part, x = A[np.ix_(rows, columns)], np.zeros(A.shape[1])
        lengths = np.linalg.norm(part, axis=0)
        scaled, loss = method(part / lengths, b[rows])
        x[columns] = scaled / lengths
        fits[used] = x, loss
    return fits


def exact_losses(instance):
    A, losses = instance.A.to_lists(), {}
    for used in combinations(instance.items, instance.k):
        rows, columns = instance.fitted(used)
        part = [[A[i][j] for i in rows] for j in columns]
        losses[used] = oracles.projection_loss(part, [instance.b[i] for i in rows])
    return losses


def judged(instance, trouble, power):
    """Who is wrongly accused, how many choices are clearly worse, and which of those pass."""
    certificate, losses = optimum(instance), exact_losses(instance)
    judge, least = Judge(certificate, check(certificate)), min(losses.values())
    accused, methods = [], [by_lstsq, by_qr]
    if power <= 4 or trouble == "scaled":  # beyond that, the normal equations are not sound
        methods.append(by_normal_equations)
    for method in methods:
        x, loss = min(float_fits(instance, method).values(), key=lambda fit: fit[1])
        claims = {"status": "optimal", "loss": loss, "lower_bound": loss}
        if not ((result := judge.grade(Answer.of((x, claims)))) and result.accurate):
            accused.append((method.__name__, result.reason))

    fits, best = float_fits(instance, by_lstsq), min(losses, key=losses.get)
    errors = {used: abs(Fraction(fits[used][1]) - loss) for used, loss in losses.items()}
    worse = [
        used
        for used, loss in sorted(losses.items(), key=lambda pair: pair[1])
        if loss - least > max(least / 100, 1000 * (errors[used] + errors[best]))
    ]
    results = (judge.grade(Answer.of(fits[used][0])) for used in worse[:4])
    passed = [r.reason for r in results if r and r.used in worse and r.value == losses[r.used]]
    return accused, len(worse), passed


TROUBLES = ["offset", "signal", "outlier", "leverage", "scaled", "dependent"]


@pytest.mark.parametrize("trouble", TROUBLES)
@pytest.mark.parametrize("kind", ["sparse", "robust"])
def test_both_directions(kind, trouble):
    clearly_worse = 0
    for seed, power in enumerate([2, 4, 7, 10, 12, 14, 16], TROUBLES.index(trouble)):
        accused, count, passed = judged(awkward(kind, trouble, power, seed), trouble, power)
        assert (accused, passed) == ([], []), power
        clearly_worse += count
    assert clearly_worse
