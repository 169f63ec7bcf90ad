"""The figures of a result, under each objective and each kind of reference."""

import csv
import json
import shlex
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

import hardreg
from hardreg.bench import Record, bench
from hardreg.bench.entries import TableQuestion, read_sources
from hardreg.bench.grid import duration, verdict
from hardreg.bench.plots import time_ratios
from hardreg.bench.results import Limits
from hardreg.bench.sweeps import sweeps
from hardreg.cli import app
from hardreg.formats.readers.source import Hints
from hardreg.grading.finding_references import unproved
from hardreg.grading.objective import Objective
from hardreg.problems import SparseRegression
from tests.testing.objective_faults import best_penalised, best_ridge


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


def test_the_figures_under_an_instance_s_own_ridge(folder, tmp_path):
    certificate = hardreg.generate("correlated", 6, k=2, snr=9, beta=2, ridge=4, seed=3)
    hardreg.save(certificate, folder / "a.json")

    def one_column(A, b, k):
        assert len(b) == 36
        return np.eye(6)[0], {"seconds": 7}

    def takes_the_ridge(A, b, k, ridge):
        assert (len(b), ridge) == (30, 4)
        return best_ridge(A, b, k, ridge)

    half, whole = bench(folder, {"half": one_column, "whole": takes_the_ridge}, tmp_path / "out")
    A, b = certificate.target.A.to_numpy(), np.array(certificate.target.b, float)
    (loss,), least = np.linalg.lstsq(A[:, :1], b)[1], float(certificate.loss)
    assert (whole.outcome, whole.gap, whole.recovered, whole.loss) == ("solved", 0, 1, least)
    with (tmp_path / "out/results.csv").open() as table:
        row = next(csv.DictReader(table))
    figures = {"loss": loss, "gap": loss / least - 1, "recovered": 0.5, "solver_seconds": 7}
    figures |= {"rows": 30, "columns": 6, "k": 2, "seed": 3, "ridge": 4}
    figures |= {"parameter_snr": 9, "parameter_rho": 0.35}
    assert {key: float(row[key]) for key in figures} == pytest.approx(figures)
    assert (half.outcome, row["solver"], row["reference"]) == ("missed", "half", "proved")
    report = (tmp_path / "out/report.html").read_text()
    for part in "a.json<small>30 x 6, k 2, ridge 4", verdict(half), 'href="results.csv"':
        assert part in report


@pytest.mark.slow
def test_instances_and_tables_under_a_ridge_and_a_penalty(folder, tmp_path):
    instance = hardreg.generate("correlated", 4, k=2).target
    hardreg.save(instance, folder / "bare.json")
    hardreg.save(hardreg.generate("greedy-trap", 4), folder / "robust.json")
    hardreg.export(instance, folder / "table.csv")
    script = "import sys; ok = (len([*open(sys.argv[1])]), *sys.argv[2:]) == (21, '0.5', '2.0')"
    words = ["-c", f"{script}; print('0 0 0 0' * ok)", "{csv}", "{ridge}", "{penalty}"]
    program = "cmd:" + shlex.join([sys.executable, *words])
    solvers = {"brute": best_penalised, "scip": "scip", "ours": "hardreg"}
    options = {"ridge": 0.5, "penalty": 2}
    records = bench(folder, solvers, tmp_path / "out", **options)
    assert {(r.outcome, r.reference, r.k) for r in records} == {("solved", "proved", None)}
    assert [r.columns for r in records] == [4, 5] * 3
    assert bench(folder, solvers, tmp_path / "out", k=1, **options) == records
    (zeros,) = bench(folder / "bare.json", [f"zeros={program}"], tmp_path / "out", **options)
    assert (zeros.outcome, zeros.solver, zeros.runs) == ("missed", "zeros", program)
    assert "not told" not in zeros.detail


def test_a_solver_that_fails_an_objective_that_it_cannot_know_is_said_to(folder, tmp_path):
    hardreg.save(hardreg.generate("correlated", 4, k=2), folder / "a.json")
    (solver := tmp_path / "zeros.py").write_text("def solve(A, b, k, ridge): return 0 * A[0]")
    line = f"bench {folder} --solver zeros={solver}:solve --ridge 1 --penalty 2 -o {tmp_path}/out"
    first, again = (CliRunner().invoke(app, line.split()).stdout for _ in range(2))
    assert "zeros takes no penalty, so it was not told of that." in first
    assert "Reused" not in first
    assert "Reused from an earlier run: 1." in again


def test_a_better_x_from_one_solver_is_held_against_the_others(folder, tmp_path):
    instance = SparseRegression(np.eye(3), [3, 4, 1], k=1)
    hardreg.save(unproved(instance, (3, 0, 0), "search finished"), folder / "a.json")
    boaster = {
        "boaster": lambda A, b, k, threshold: ([3, 0, 0], {"status": threshold or "optimal"})
    }
    (first,) = bench(folder, boaster, tmp_path / "out")
    assert (first.outcome, first.reference, first.gap) == ("solved", "search finished", 0)
    (better,) = bench(folder, ["omp"], tmp_path / "out")
    assert (better.outcome, better.reference, better.reference_loss) == ("solved", "best known", 10)
    (again,) = bench(folder, boaster, tmp_path / "out")
    assert (again.outcome, again.gap, again.seconds) == ("false-claim", 0.7, first.seconds)
    assert "no optimum is proved" in (tmp_path / "out/report.html").read_text()


def test_a_short_name_that_now_means_another_solver_is_run_again(folder, tmp_path):
    (folder / "t.csv").write_text("u,v,y\n1,0,11\n0,1,10\n2,2,12\n3,1,13\n")

    def run(*words):
        words = ["bench", folder, "-o", tmp_path / "out", "--json", *words]
        return json.loads(CliRunner().invoke(app, list(map(str, words))).stdout)

    assert "it is a table, and no k" in run("--solver", "omp")["error"]
    assert run("--solver", "mine=omp", "-k", 1)["solvers"] == {"mine": {"solved": 1}}
    assert run("--solver", "mine=z3", "-k", 1)["solvers"] == {"mine": {"not-applicable": 1}}


def test_a_robust_table_keeps_the_rows_that_solve_would(folder):
    (folder / "t.csv").write_text("u,y\n" + "".join(f"{i},{i * i % 7}\n" for i in range(9)))
    question = TableQuestion(None, "robust", None, (), True, Hints())
    (instance,) = read_sources(folder, question, Objective())[0].values()
    assert instance.k == hardreg.solve(folder / "t.csv", problem="robust").k == 3


def record(instance, solver, outcome="solved", seconds=1, **more):
    same = {
        "digest": "",
        "family": "f",
        "size": 9,
        "answer": "optimum",
        "detail": "",
        "versions": {},
    }
    own = {"instance": instance, "solver": solver, "outcome": outcome, "seconds": seconds}
    return Record(**same, **own, **more, limits=Limits(10, 1000, 1))


def test_a_time_out_is_no_figure_and_a_miss_sets_no_pace():
    late = record("a", "slow", "timeout", 10.2, gap=0.25)
    assert (verdict(late), duration(late)) == ("over 10 s, +25%", "")
    runs = [late, record("a", "fast", seconds=2), record("a", "hasty", "missed", 0.1)]
    runs += [record("b", "slow", seconds=6), record("b", "fast", seconds=2)]
    assert time_ratios(runs) == {"slow": [3], "fast": [1, 1], "hasty": []}


def test_a_sweep_holds_the_other_parameters():
    pairs = [(1, 0), (2, 0), (3, 0), (3, 0.5)]
    runs = [record(f"{s}{r}", "x", parameters={"snr": s, "rho": r}) for s, r in pairs]
    found = {sweep.parameter: sweep.records for sweep in sweeps(runs)}
    assert found == {"snr": runs[:3], "rho": runs[2:]}
    assert [sweep.parameter for sweep in sweeps([runs[0], replace(runs[3], size=5)])] == ["size"]
