"""A refit in doubles is kept only if it is as good as the exact one, and on the same side."""

import random
from fractions import Fraction

import numpy as np
import pytest
import scipy.sparse
import scipy.sparse.linalg

from hardreg import generate, grade
from hardreg.grading import refitting
from hardreg.problems import Matrix, SparseRegression
from tests import oracles

HEIGHT, WIDTH, COLUMNS = 24, 16, range(10)
TWELVE_DIGITS = 1 + Fraction(1, 10**12)


@pytest.fixture
def exact_solves(monkeypatch):
    """Treat any choice as large, and list the times that it is solved exactly after all."""
    calls, fit_on = [], refitting.fit_on
    monkeypatch.setattr(refitting, "_FEW_COLUMNS", 0)
    monkeypatch.setattr(refitting, "fit_on", lambda *given: calls.append(given) or fit_on(*given))
    return calls


def drawn(seed, kind="plain"):
    """An instance, and the least loss on COLUMNS by the oracle."""
    draw = random.Random(seed)
    A = np.zeros((HEIGHT, WIDTH), object)
    for row in A:
        for j in draw.sample(range(WIDTH), draw.randint(1, 3)):
            row[j] = Fraction(draw.randint(-99, 99), draw.choice([1, 3, 256]))
    if kind in ("twins", "near twins"):
        A[:, 1] = A[:, 0] * 3
        A[draw.randrange(HEIGHT), 1] += Fraction(kind == "near twins", 10 ** draw.randint(4, 30))
    A[:, 2] *= {"huge": 10**400, "tiny": Fraction(1, 10**400), "empty": 0}.get(kind, 1)
    b = [Fraction(draw.randint(-99, 99), 7) for _ in A]
    rows = ({j: value for j, value in enumerate(row) if value} for row in A)
    instance = SparseRegression(Matrix.from_rows(rows, WIDTH), b, len(COLUMNS))
    return instance, oracles.projection_loss(A.T[COLUMNS].tolist(), b)


def refit_loss(instance):
    x = refitting.refit_on(instance, range(HEIGHT), COLUMNS)
    assert set(instance.used(x)) <= set(COLUMNS)
    return instance.loss(x)


@pytest.mark.parametrize("kind", ["plain", "twins", "empty", "near twins", "huge", "tiny"])
def test_the_loss_is_the_least_to_twelve_digits(kind, exact_solves):
    for seed in range(15):
        instance, least = drawn(seed, kind)
        assert least <= refit_loss(instance) <= least * TWELVE_DIGITS
    assert bool(exact_solves) == (kind in ("near twins", "huge", "tiny"))


@pytest.mark.parametrize("room", [0, Fraction(1, 10**50), Fraction(-1, 10**50)])
def test_a_threshold_is_met_just_if_the_exact_refit_meets_it(room, exact_solves):
    for seed in range(10):
        instance, least = drawn(seed)
        assert (refit_loss(instance.replace(threshold=least + room)) <= least + room) == (room >= 0)


def test_a_poor_refit_in_doubles_is_not_believed(exact_solves, monkeypatch):
    correction = refitting._Choice._correction
    monkeypatch.setattr(refitting._Choice, "_correction", lambda *given: 0.98 * correction(*given))
    for seed in range(10):
        instance, least = drawn(seed)
        assert refit_loss(instance) == least


@pytest.mark.slow
def test_answers_on_ten_thousand_columns_are_graded():
    certificate = generate("tiled", 10_000, to="sparse")
    target, best = certificate.target, np.array(certificate.on_target.witness, float)
    shrunken = grade(certificate, 0.9 * best)
    assert (shrunken.verdict, shrunken.excess) == ("solved", 0)

    missed = grade(certificate, {"x": np.roll(best, 1), "status": "optimal"})
    A = scipy.sparse.csr_array(target.A.to_numpy()[:, missed.used])
    length = scipy.sparse.linalg.lsqr(A, np.array(target.b, float), atol=1e-13, btol=1e-13)[3]
    assert missed.verdict == "false-claim"
    assert float(missed.value) == pytest.approx(length**2, rel=1e-9)
