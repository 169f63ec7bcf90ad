"""An unproved reference has a checked lower bound, which is shown wherever the reference is."""

import csv
import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner

import hardreg
from hardreg import grade
from hardreg.bench import bench
from hardreg.cli import app
from hardreg.deciding.lower_bounds import floors_below
from hardreg.deciding.optimum import find_optimum
from hardreg.deciding.portfolio import prove_floor
from hardreg.generators.generate import drawn
from hardreg.grading.finding_references import find_reference, unproved
from hardreg.grading.reference import Interval, interval_of
from hardreg.kernel import Floor, Parts
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.problems.ridge import with_ridge
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.parts import by_parts
from hardreg.solvers.result import Result
from tests import oracles

AXES = SparseRegression(np.eye(3), [3, 4, 1], k=1)  # the three choices lose 17, 10 and 25
BEST, MIDDLING = [0, 4, 0], [3, 0, 0]


def bounded(loss, x=MIDDLING):
    floor = Floor(1, loss, prove_floor(find_optimum(AXES, Budget()), loss, Budget()))
    return replace(unproved(AXES, x, "best known"), floors=(floor,))


def random_instance(kind, seed):
    shape = {"tall": (8, 6), "wide": (4, 7), "ridge": (3, 6), "robust": (9, 2 + seed % 2)}[kind]
    table = np.random.default_rng(seed).integers(-5, 6, shape)
    if kind == "robust":
        return RobustRegression(table[:, :-1], table[:, -1], 1 + seed % 3)
    plain = SparseRegression(table[:, :-1], table[:, -1], 2, free=[0] * (seed % 2))
    return with_ridge(plain, 4) if kind == "ridge" else plain


def last_items(instance, _):
    return Result.refit(instance, instance.items[::-1][: instance.k], "")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["tall", "wide", "ridge", "robust"])
def test_after_a_poor_search_the_bound_is_not_above_the_optimum(kind, seed):
    instance = random_instance(kind, seed)
    found = find_reference(instance, Budget(), by=last_items)
    hardreg.check(found)
    lower, upper = interval_of(found)
    least = oracles.least_loss(instance)
    assert lower <= least <= upper
    assert lower > 0 or least < upper / 1000


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["tall", "wide", "ridge", "robust"])
def test_below_the_optimum_every_floor_checks_and_the_highest_is_near(kind, seed):
    best = find_optimum(instance := random_instance(kind, seed), Budget())
    floors = floors_below(best, Budget())
    hardreg.check(replace(unproved(instance, best.x, "best known"), floors=tuple(floors)))
    highest = floors[0].loss if floors else 0
    assert Fraction(99, 100) * best.loss <= highest <= oracles.least_loss(instance)


@pytest.mark.parametrize("penalty", [0, 1, 7, 200])
@pytest.mark.parametrize("kind", ["tall", "wide"])
def test_the_bound_under_a_penalty_is_not_above_the_optimum(kind, penalty):
    instance = random_instance(kind, 0)
    found = find_reference(instance, Budget(), penalty, last_items)
    sizes = range(len(instance.items) + 1)
    least = min(oracles.least_loss(instance, k) / 2 + penalty * k for k in sizes)
    lower, upper = interval_of(found, penalty)
    assert lower <= least <= upper
    assert lower > 0 or least == 0


@pytest.mark.parametrize("seed", range(6))
def test_parts_are_not_above_the_optimum_even_with_rows_of_zeros(seed):
    table = np.random.default_rng(seed).integers(-9, 10, (12, 2))
    table[: 2 * seed, 0] = 0
    instance = RobustRegression(table[:, :1], table[:, 1], seed % 3)
    best = find_optimum(instance, Budget())
    floor = by_parts(instance, best.x, Budget(work=1e7))
    hardreg.check(replace(unproved(instance, best.x, "best known"), floors=(floor,)))
    assert 0 < floor.loss <= oracles.least_loss(instance)


def test_parts_prove_much_on_many_rows_and_depend_only_on_the_work():
    instance = drawn("contaminated", 120, 0, columns=2).instance
    best = Result.refit(instance, drawn("contaminated", 120, 0, columns=2).notes["true_items"], "")
    first, again = (by_parts(instance, best.x, Budget(work=500_000)) for _ in range(2))
    assert first == again
    assert isinstance(first.refutation, Parts)
    assert best.loss / 2 < first.loss < best.loss
    assert floors_below(best, Budget(work=10)) == floors_below(best, Budget(deadline=0)) == []


def test_a_floor_at_a_smaller_budget_bounds_nothing():
    empty = Floor(0, 26, prove_floor(find_optimum(AXES.replace(k=0), Budget()), 26, Budget()))
    assert grade(replace(bounded(8), floors=(empty,)), BEST).lower_bound == 0


def test_a_false_bound_is_rejected_before_any_grade():
    with pytest.raises(hardreg.Rejected):
        grade(bounded(11), BEST)


@pytest.mark.parametrize(
    ("claims", "with_bound"),
    [({"loss": 7}, "false-claim"), ({"status": "yes"}, "false-claim"), ({"loss": 8}, "missed")],
)
def test_a_claim_that_the_bound_contradicts_is_false(claims, with_bound):
    assert grade(unproved(AXES, MIDDLING, "best known"), {"x": None, **claims}).verdict == "missed"
    assert grade(bounded(8), {"x": None, **claims}).verdict == with_bound


def test_only_what_meets_the_bound_is_called_optimal():
    assert "no optimum is proved" in grade(bounded(8), BEST).reason
    assert "no optimum is proved" in grade(bounded(10), MIDDLING).reason
    assert "so is optimal" in grade(bounded(10), BEST).reason
    assert [grade(bounded(n, BEST), BEST).reference for n in (8, 10)] == ["best known", "proved"]


def test_the_ends_are_rounded_outwards():
    ends = Interval(Fraction(2, 3), Fraction(7, 3))
    assert str(ends) == "between 0.6666666 and 2.333334, a gap of 71.5%"


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def test_check_grade_and_exports_show_both_ends(tmp_path):
    hardreg.save(bounded(8), path := tmp_path / "a.json")
    (x := tmp_path / "x.txt").write_text("3 0 0")
    for words in ("check", path), ("grade", path, x):
        assert "between 8 and 17, a gap of 53.0%" in run(*words).stdout
        assert json.loads(run(*words, "--json").stdout)["lower_bound"] == "8"
    _, written = hardreg.export(bounded(8), tmp_path / "a.csv", with_answer=True)
    facts = json.loads(written.read_text())
    assert (facts["lower_bound"], facts["best_loss"]) == ("8", "17")


def test_generate_shows_both_ends_of_new_and_skipped_files(tmp_path, monkeypatch):
    def poorly(instance, budget):
        return find_reference(instance, budget, by=last_items)

    monkeypatch.setattr("hardreg.generators.generate.find_reference", poorly)
    words = "generate", "correlated", "--size", 6, "--param", "k=2", "-o", tmp_path
    ((path, ends),) = json.loads(run(*words, "--json").stdout)["unproved"].items()
    lower, upper = optimum = interval_of(hardreg.load(path))
    assert (Fraction(ends["lower_bound"]), Fraction(ends["best_loss"])) == (lower, upper)
    assert lower > 0
    assert str(optimum) in run(*words).stderr


def test_bench_shows_both_ends_and_keeps_the_bound_when_the_reference_is_beaten(tmp_path):
    hardreg.save(bounded(8), path := tmp_path / "a.json")
    words = "bench", path, "--solver", "omp", "-o", (out := tmp_path / "out")
    assert "a.json best known 8 10 20%" in " ".join(run(*words).stdout.split())
    assert "lower bound 8, gap 20%" in (out / "report.html").read_text()
    (row,) = csv.DictReader((out / "results.csv").read_text("utf-8-sig").splitlines())
    assert (row["reference_bound"], row["reference_loss"]) == ("8.0", "10.0")
    assert json.loads(run(*words, "--json").stdout)["unproved"]["a.json"]["reference_bound"] == 8


def test_a_solver_that_meets_the_bound_proves_the_reference(tmp_path):
    hardreg.save(bounded(10), tmp_path / "a.json")
    (record,) = bench(tmp_path / "a.json", ["omp"], tmp_path / "out")
    assert (record.reference, record.reference_loss, record.reference_bound) == ("proved", 10, 10)
