"""The statistical families draw what their papers describe, and the suites stay as they are."""

import json
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

import hardreg
from hardreg.cli import app
from hardreg.generators import batch
from hardreg.generators.gaussian import UNIT, normals
from hardreg.generators.generate import drawn
from hardreg.generators.suites import SUITES, Suite, pin_of
from hardreg.grading.calling import arrays
from hardreg.runtime.random_stream import Stream


def true_x(draft):
    return [float(Fraction(value)) for value in draft.notes["true_x"]]


def test_the_draws_are_normal():
    assert stats.kstest(np.array(normals(40_000, Stream(0, ""))) / UNIT, "norm").pvalue > 0.01


@pytest.mark.parametrize(
    ("beta", "expected"),
    [
        (1, [1, 0, 0, 1, 0, 0, 0, 1]),  # R's round(seq(1, 8, length = 3)) is 1, 4, 8
        (2, [1, 1, 1, 0, 0, 0, 0, 0]),
        (3, [10, 5.25, 0.5, 0, 0, 0, 0, 0]),
        (5, [1, 1, 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]),
    ],
)
def test_correlated_has_its_covariance_and_its_snr(beta, expected):
    draft = drawn("correlated", 8, 0, rows=5000, k=3, rho=0.7, snr=0.5, beta=beta)
    (A, b), x = arrays(draft.instance), np.array(true_x(draft))
    covariance = 0.7 ** abs(np.subtract.outer(range(8), range(8)))
    assert x.tolist() == expected
    assert abs(A.T @ A / 5000 - covariance).max() < 0.07
    assert x @ covariance @ x / np.var(b - A @ x) == pytest.approx(0.5, rel=0.06)


def test_contaminated_has_both_kinds_of_outlier():
    draft = drawn("contaminated", 2000, 0, leverage=0.25, vertical=0.1)
    A, b = arrays(draft.instance)
    residuals, moved = b - A @ true_x(draft), draft.notes["leverage_points"]
    raised = sorted({*draft.notes["true_items"]} - {*moved})
    clean = np.delete(range(2000), moved + raised)
    assert (len(moved), len(raised), draft.instance.k) == (500, 200, 700)
    assert [residuals[clean].std(), *A[clean].std(axis=0)] == pytest.approx([1, 0, 10, 10], 0.06)
    assert [A[moved, 1].mean(), -residuals[moved].mean()] == pytest.approx([100, 100], abs=2)
    assert [A[raised, 1].mean(), residuals[raised].mean()] == pytest.approx([0, 100], abs=2)


def test_the_suites_are_drawn_as_pinned():
    """`generate` holds every member to its pin. Here the largest are left out, for time."""
    members = [member for suite in SUITES.values() for member in suite.members.values()]
    assert len({member.pin for member in members}) == 61
    for family, size, parameters, pin, to, answer in members:
        if to and size <= 60:
            assert pin_of(hardreg.generate(family, size, to=to, answer=answer).target) == pin
        elif not to and size * parameters.get("rows", 10) <= 20_000:
            assert pin_of(drawn(family, size, 0, **parameters).instance) == pin


def generate(*words):
    result = CliRunner().invoke(app, ["generate", *map(str, words), "--json"])
    return result.exit_code, json.loads(result.stdout)


@pytest.fixture
def tiny_suite(monkeypatch):
    members = dict(list(SUITES["small"].members.items())[:2])
    monkeypatch.setitem(SUITES, "tiny", Suite(1, members))
    return members


@pytest.mark.usefixtures("tiny_suite")
@pytest.mark.parametrize(
    "words", [["--suite", "tiny"], ["correlated", "--size", 4, "--param", "rho=0.5", "--count", 2]]
)
def test_a_second_run_skips_only_what_is_there_and_sound(words, tmp_path, monkeypatch):
    _, first = generate(*words, "-o", tmp_path)
    kept, lost = sorted(tmp_path.iterdir())
    assert (first["skipped"], set(first["references"].values())) == ([], {"proved"})
    lost.unlink()
    assert generate(*words, "-o", tmp_path)[1] == first | {"skipped": [str(kept)]}
    with monkeypatch.context() as patch:
        patch.setattr(batch, "generate", lambda *_, **__: pytest.fail("it generated"))
        assert generate(*words, "-o", tmp_path)[1]["skipped"] == first["files"]
    kept.write_text(json.dumps(json.loads(kept.read_text()) | {"loss": "1"}))
    assert generate(*words, "-o", tmp_path)[0] == 2
    assert generate(*words, "-o", tmp_path, "--force")[1] == first
    assert hardreg.check(kept).evidence == "optimum"


def test_a_member_that_is_drawn_differently_is_not_written(tiny_suite, tmp_path):
    name = next(iter(tiny_suite))
    tiny_suite[name] = tiny_suite[name]._replace(pin="0" * 16)
    assert generate("--suite", "tiny", "-o", tmp_path)[0] == 1
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("words", [[], ["correlated"], ["--suite", "small", "--seed", 1]])
def test_it_takes_a_family_and_a_size_or_else_a_suite(words, tmp_path):
    assert generate(*words, "-o", tmp_path)[0] == 2
