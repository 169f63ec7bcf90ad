"""`bench` accuses only what a solver itself got wrong, and shows what it returned."""

import csv
import subprocess
import sys

import numpy as np
import pytest

import hardreg
from hardreg.bench import bench
from hardreg.bench.plots import profile, styles_of
from hardreg.bench.report import by_objective
from hardreg.grading.finding_references import find_reference
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.solvers.budget import Budget
from tests.bench.test_tables import record

AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def test_our_big_m_brings_highs_no_false_claim(tmp_path):
    beyond = SparseRegression([[1, 1, 0], [1, "1.01", 1], [0, 0, 1]], [0, 1, 0], k=2)
    leaking = SparseRegression([[1, 0], [0, 10**6]], [10**4, 1], k=1)
    for name, instance in ("beyond", beyond), ("leaking", leaking):
        hardreg.save(hardreg.certify(instance), tmp_path / f"{name}.json")
    found = bench(tmp_path, ["highs"], tmp_path / "out")
    assert [(each.outcome, each.status) for each in found] == [("missed", "unknown")] * 2
    assert found[0].extra["model_status"] == "Infeasible"


def test_the_results_show_the_solver_s_own_loss_figures_and_cpu_time(tmp_path):
    def shrunken(A, b, k):
        subprocess.run([sys.executable, "-c", "sum(range(10**7))"], check=True)
        return np.r_[2, 2, np.zeros(A.shape[1] - 2)], {"status": "nodelimit", "nodes": 200}

    hardreg.save(SparseRegression(AXES, [3, 4, 1], k=2), tmp_path / "axes.json")
    (found,) = bench(tmp_path / "axes.json", [shrunken], tmp_path / "out")
    assert (found.outcome, found.loss, found.own_loss) == ("solved", 1, 6)
    assert 0.02 < found.cpu_seconds <= found.seconds + 0.05  # its child's time counts
    with (tmp_path / "out/results.csv").open(encoding="utf-8-sig") as table:
        (row,) = csv.DictReader(table)
    assert (float(row["own_loss"]), row["extra_nodes"]) == (6, "200")
    assert "refit 1, own x 6" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("problem", "rows", "columns"), [(RobustRegression, 230, 220), (SparseRegression, 6, 2100)]
)
def test_an_instance_too_wide_to_search_still_gets_a_reference(problem, rows, columns):
    random = np.random.default_rng(0)
    A = random.integers(-9, 10, (rows, columns)) * (random.random((rows, columns)) < 0.9)
    instance = problem(A, random.integers(-99, 100, rows), 2)
    reference = find_reference(instance, Budget(work=1e6))
    assert reference.notes["reference"] == "best known"
    assert len(instance.used(reference.solution)) == 2
    assert hardreg.check(reference).answer == "yes"


def test_a_profile_is_of_the_runs_that_took_place_under_one_objective(monkeypatch):
    runs = [record("a", "wide", seconds=1), record("b", "wide", "missed", 1)]
    runs += [record("a", "narrow", seconds=2), record("b", "narrow", "not-applicable", None)]
    runs += [record("a", "wide", "missed", 1, ridge=0.5), record("c", "late", seconds=1)]
    groups = by_objective(runs)
    assert {name: len(own) for name, own in groups.items()} == {
        "no ridge or penalty": 4,
        "a ridge": 1,
    }
    monkeypatch.setattr("hardreg.bench.plots._address", lambda *drawn: drawn)
    figure, legend = profile(groups["no ridge or penalty"], styles_of(runs))
    ends = [line.get_ydata()[-1] for line in figure.axes[0].lines]
    assert dict(zip(legend, ends, strict=True)) == {
        "late, on 1": 1,
        "narrow, on 1": 1,
        "wide, on 2": 0.5,
    }
