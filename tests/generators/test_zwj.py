from fractions import Fraction

import numpy as np
import pytest

import hardreg
from hardreg.generators import zwj
from hardreg.generators.design import is_normalised, restricted_eigenvalue
from hardreg.generators.generate import drawn
from hardreg.grading.reference import interval_of, true_x
from tests import oracles


@pytest.mark.parametrize(
    ("size", "blocks", "gamma"), [(3, 1, "1e-18"), (3, 4, "1/3000"), (6, 1, "1e-6")]
)
def test_the_eigenvalue_is_within_the_noted_bounds(size, blocks, gamma):
    draft = drawn("zwj", size, 1, gamma=gamma, blocks=blocks)
    instance, noted = draft.instance, draft.notes["restricted_eigenvalue"]
    above, at_most = Fraction(noted["above"]), Fraction(noted["at_most"])
    assert Fraction(gamma) == above < at_most < 1.008 * above
    X = instance.A.to_numpy()
    assert X.shape[1] == 4 * instance.k
    assert above < np.linalg.svd(X, compute_uv=False)[-1] ** 2 / len(X) <= at_most
    lower, upper, _ = restricted_eigenvalue(instance.A, instance.k)
    assert lower <= at_most
    assert above < upper
    assert is_normalised(instance.A)
    assert X.tolist() == instance.A.to_lists()
    assert all(float(value) == value for value in instance.b)
    noise = instance.loss([Fraction(value) for value in draft.notes["true_x"]])
    assert 0.4 < noise / len(X) < 2


@pytest.mark.parametrize("error", [-9, 9])
def test_the_floats_do_not_decide_the_matrix(error, monkeypatch):
    expected, guess = drawn("zwj", 3, 0), zwj.bisect_left
    monkeypatch.setattr(zwj, "bisect_left", lambda *given, **more: guess(*given, **more) + error)
    found = drawn("zwj", 3, 0)
    assert (found.instance, found.notes) == (expected.instance, expected.notes)


def test_the_optimum_is_proved_whether_or_not_the_noise_hides_the_cover():
    on_the_cover = set()
    for seed, gamma in enumerate(["1e-12", "4e-3", "4e-3"]):
        certificate = hardreg.generate("zwj", 3, gamma=gamma, seed=seed)
        assert certificate.loss == oracles.least_loss(certificate.target)
        used = certificate.target.used(certificate.solution)
        on_the_cover.add(list(used) == certificate.notes["true_items"])
    assert on_the_cover == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(("size", "label"), [(6, None), (9, "best known")])
def test_the_reference_is_at_least_as_good_as_the_truth(size, label):
    certificate = hardreg.generate("zwj", size, effort=10)
    assert certificate.notes.get("reference") == label
    lower, upper = interval_of(certificate)
    assert 0 < lower <= upper <= certificate.target.loss(true_x(certificate))
