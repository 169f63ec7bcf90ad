"""A reference says no more than was shown, under any objective."""

import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner

import hardreg
from hardreg import grade
from hardreg.cli import app
from hardreg.grading import finding_references
from hardreg.grading.finding_references import find_reference, unproved
from hardreg.grading.reference import posed
from hardreg.problems import GaveUp, SparseRegression
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Result
from tests import oracles

AXES = SparseRegression(np.eye(3), [3, 4, 1], k=1)  # the three choices lose 17, 10 and 25
BEST, MIDDLING, WORST = [0, 4, 0], [3, 0, 0], [0, 0, 1]


def least_with_ridge(plain, k, root):
    width = plain.A.width
    rows = [[root * (i == j) for i in range(width)] for j in plain.items]
    A, b = plain.A.to_lists() + rows, [*plain.b, *[0] * len(rows)]
    return oracles.least_sparse_loss(A, b, k, plain.free)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("root", [0, Fraction(3, 2)])
def test_the_goal_is_the_optimum_of_the_objective(seed, root):
    table = np.random.default_rng(seed).integers(-5, 6, (4 + 2 * seed, 6))
    plain = SparseRegression(table[:, :-1], table[:, -1], 2, free=[0] * (seed % 2))
    certificate, zeros = hardreg.certify(plain), [0] * 5
    losses = [least_with_ridge(plain, k, root) for k in range(len(plain.items) + 1)]
    assert grade(certificate, zeros, ridge=root**2).goal == losses[2]
    for penalty in 0, Fraction(1, 3), 4, 1000:
        result = grade(certificate, zeros, ridge=root**2, penalty=penalty)
        assert result.goal == min(loss / 2 + penalty * k for k, loss in enumerate(losses))
        assert result.reference == "proved"


def test_the_ridge_that_is_asked_for_replaces_a_generated_one():
    plain, ridged = (hardreg.generate("correlated", 5, k=2, ridge=ridge) for ridge in (0, 0.1))
    for ridge, loss in (0.1, ridged.loss), (0, plain.loss):
        assert {grade(each, None, ridge=ridge).goal for each in (plain, ridged)} == {loss}


@pytest.mark.parametrize("noted", [{"weight": 2, "data_rows": 2}, {"weight": 1, "data_rows": 1}, 7])
def test_a_false_note_of_a_ridge_drops_no_row(noted):
    certificate = hardreg.certify(SparseRegression([[1], [1], [1]], [2, 4, 0], k=1))
    assert grade(replace(certificate, notes={"ridge": noted}), [2], ridge=0).goal == 8


@pytest.mark.parametrize("label", ["search finished", "best known"])
@pytest.mark.parametrize(
    ("x", "claims", "expected"),
    [
        (BEST, {"status": "optimal", "lower_bound": 10}, "solved"),
        (MIDDLING, {"status": "optimal", "lower_bound": 17}, "solved"),  # nothing in hand is better
        (WORST, {}, "missed"),
        (WORST, {"status": "optimal"}, "false-claim"),
        (None, {"lower_bound": 18}, "false-claim"),
        (None, {"status": "no"}, "missed"),
    ],
)
def test_only_an_x_in_hand_contradicts_a_claim(label, x, claims, expected):
    result = grade(unproved(AXES, MIDDLING, label), {"x": x, **claims})
    assert (result.verdict, result.reference, result.goal) == (expected, label, 17)
    assert ("beats the reference" in result.reason) == (x is BEST)


def test_neither_a_label_nor_a_threshold_is_believed():
    honest = unproved(AXES, MIDDLING, "search finished")
    findings = hardreg.check(honest)
    assert (findings.evidence, findings.loss_floor, honest.loss) == ("witness", None, None)
    assert grade(replace(honest, target=AXES.replace(threshold=99)), WORST).goal == 17
    boastful = replace(honest, notes={"reference": "proved"})  # so it is a plain YES
    assert "threshold" in grade(boastful, WORST).reason


def test_a_reference_s_loss_is_no_threshold_to_meet():
    reference = unproved(AXES, MIDDLING, "best known")
    assert (reference.target.threshold, posed(reference)) == (17, AXES)
    assert grade(reference, {"x": BEST, "status": "yes"}).verdict == "false-claim"


def test_check_says_that_a_reference_proves_no_least_loss(tmp_path):
    hardreg.save(unproved(AXES, MIDDLING, "best known"), tmp_path / "a.json")
    hardreg.save(hardreg.certify(AXES.replace(threshold=17)), tmp_path / "b.json")
    lines = CliRunner().invoke(app, ["check", str(tmp_path)]).stdout.splitlines()
    assert ["no least loss is proved" in line for line in lines] == [True, False]


def give_up(*_):
    raise GaveUp("too large")


@pytest.mark.parametrize("penalty", [None, 5])
def test_a_search_without_a_proof_is_labelled(penalty, monkeypatch):
    monkeypatch.setattr(finding_references, "certify_result", give_up)
    monkeypatch.setattr(finding_references, "prove_floor", give_up)
    result = grade(hardreg.certify(AXES), BEST, ridge=0, penalty=penalty)
    assert (result.verdict, result.reference) == ("solved", "search finished")


@pytest.mark.parametrize("penalty", [None, 5])
def test_a_search_that_misses_the_optimum_proves_no_optimum(penalty):
    def first_columns(instance, _):
        return Result.refit(instance, [0, 2, 1][: instance.k], "")

    found = find_reference(AXES, Budget(), penalty, first_columns)
    assert (found.notes, found.loss) == ({"reference": "best known"}, None)
    assert all(floor.loss <= oracles.least_loss(AXES, floor.k) for floor in found.floors)


@pytest.fixture(scope="module")
def beyond_proof():
    return hardreg.generate("correlated", 90, rows=40, k=12, snr=1, ridge=0, effort=1)


@pytest.mark.parametrize("format", ["npz", "csv", "mtx", "lp", "smt2"])
@pytest.mark.parametrize("with_answer", [False, True])
def test_the_label_follows_into_every_export(beyond_proof, format, with_answer, tmp_path):
    files = hardreg.export(beyond_proof, tmp_path / f"a.{format}", with_answer=with_answer)
    if format == "npz":
        text = json.dumps({key: value.tolist() for key, value in np.load(files[0]).items()})
    else:
        text = files[-1].read_text()
    assert '"best known"' in text
    assert '"minimise"' in text
    assert not any(word in text for word in ("proved", "least_loss", "answer_is"))
    assert ("best_loss" in text) == ("lower_bound" in text) == with_answer
    assert ("true_x" in text) == with_answer
    assert with_answer or str(beyond_proof.target.threshold.numerator)[:12] not in text


def test_an_export_holds_the_ridge_and_the_truth(tmp_path):
    certificate = hardreg.generate("correlated", 4, k=2, beta=3, ridge=5)
    hardreg.export(certificate, tmp_path / "a.npz", with_answer=True)
    facts = {key: value.tolist() for key, value in np.load(tmp_path / "a.npz").items()}
    expected = {"reference": "proved", "ridge": 5, "data_rows": 20, "true_x": [10, 0.5, 0, 0]}
    assert facts | expected | {"true_items": [0, 1]} == facts
    with pytest.raises(hardreg.Rejected):
        hardreg.export(replace(certificate, loss=certificate.loss + 1), tmp_path / "b.npz")
