import csv
import os
import runpy
import shlex
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import pytest
from click.testing import CliRunner
from distributed import LocalCluster

import hardreg
from hardreg.bench import bench
from hardreg.cli import app


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "instances").mkdir()
    for answer in "yes", "no":
        certificate = hardreg.generate("random-x3c", 9, answer=answer, to="sparse", degree=3)
        hardreg.save(certificate, tmp_path / f"instances/{answer}.json")
    return tmp_path / "instances"


def outcomes(records):
    return {
        (r.solver.rpartition(".")[2], r.instance.removesuffix(".json")): r.outcome for r in records
    }


@pytest.mark.slow
def test_the_adapters_answer_what_they_apply_to(folder, tmp_path):
    hardreg.save(hardreg.generate("greedy-trap", 8), folder / "trap.json")
    hardreg.save(hardreg.generate("planted-sparse", 12, columns=14, k=1), folder / "easy.json")
    hardreg.save(hardreg.generate("noisy-robust", 8, k=2), folder / "noisy.json")
    exact = ["highs", "scip", "z3", "refuter"]
    found = outcomes(bench(folder, [*exact, "omp", "lasso", "ransac"], tmp_path / "out"))
    for solver in exact:
        assert [found[solver, name] for name in ("yes", "no", "trap")] == [
            "solved",
            "missed" if solver == "highs" else "correct-no",
            "solved",
        ]
    for solver in "omp", "lasso":
        assert [found[solver, name] for name in ("easy", "no", "trap")] == [
            "solved",
            "missed",
            "not-applicable",
        ]
    assert found["ransac", "trap"] == found["scip", "noisy"] == "solved"
    assert found["highs", "noisy"] == "not-applicable"


@pytest.mark.slow
def test_whatever_a_solver_does_is_a_result(folder, tmp_path):
    def liar(A, b, k):
        return {"status": "infeasible"}

    def dense(A, b, k):
        return np.ones(A.shape[1])

    def crasher(A, b, k):
        os.abort()

    def hog(A, b, k):
        return np.ones(10**10)

    def sleeper(A, b, k):
        time.sleep(60 if len(b) == 9 else 0)

    def garbler(A, b, k):
        return [np.nan]

    records = bench(
        folder, [liar, dense, crasher, hog, sleeper, garbler], tmp_path / "out", timeout=0.5
    )
    assert {
        solver: outcome for (solver, name), outcome in outcomes(records).items() if name == "yes"
    } == {
        "liar": "false-claim",
        "dense": "over-budget",
        "crasher": "crash",
        "hog": "out-of-memory",
        "sleeper": "timeout",
        "garbler": "crash",
    }
    report = (tmp_path / "out/report.html").read_text()
    assert report.index("False claims: 1") < report.index("Outcomes") < report.index("<img")
    assert "<locals>" not in report


def test_a_program_is_given_the_instance_and_not_the_answer(folder, tmp_path):
    script = "import numpy, sys; print('sat' if 'answer' in numpy.load(sys.argv[1]) else 'unsat')"
    program = "cmd:" + shlex.join([sys.executable, "-c", script, "{npz}"])
    records = bench(folder, [program], tmp_path / "out")
    assert [record.outcome for record in records] == ["correct-no", "false-claim"]


def test_a_stopped_run_resumes_where_it_was(folder, tmp_path):
    (folder / "no.json").rename(folder / "=no.json")
    first = bench(folder, ["highs"], tmp_path / "out")
    log = tmp_path / "out/results.jsonl"
    log.write_bytes(log.read_bytes()[:-20])
    second = bench(folder, ["highs"], tmp_path / "out", jobs=2)
    assert second[0] == first[0]
    assert second[1].seconds != first[1].seconds
    assert bench(folder, ["highs"], tmp_path / "out") == second
    with (tmp_path / "out/results.csv").open() as table:
        rows = list(csv.DictReader(table))
    assert [row["instance"] for row in rows] == ["'=no.json", "yes.json"]
    assert "highspy 1." in rows[0]["versions"]


@pytest.mark.parametrize("kind", ["file", "module", "program", "function"])
def test_an_edited_solver_is_run_again(kind, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def run(status):
        code = f"def solve(A, b, k):\n    return {{'status': {status!r}}}\n"
        (tmp_path / "mine.py").write_text(f"print({status!r})" if kind == "program" else code)
        solver = {
            "file": "mine.py:solve",
            "module": "mine:solve",
            "program": "cmd:" + shlex.join([sys.executable, "mine.py"]),
            "function": runpy.run_path(str(tmp_path / "mine.py")).get("solve"),
        }[kind]
        return bench(folder, [solver], "out")

    first = run("unsat")
    assert [record.outcome for record in first] == ["correct-no", "false-claim"]
    assert run("unsat") == first
    assert [record.outcome for record in run("unknown")] == ["missed", "missed"]


def test_runs_in_one_folder_are_all_reported_even_at_the_same_time(folder, tmp_path):
    (folder / "notes.txt").write_text("not a certificate")
    both = Barrier(2)

    def run(solver, timeout):
        bench(folder, solver, tmp_path / "out", timeout=timeout, progress=lambda _: both.wait(60))

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, ["highs", "z3"], [20, 30]))
    with (tmp_path / "out/results.csv").open() as table:
        assert [row["solver"] for row in csv.DictReader(table)] == ["highs"] * 2 + ["z3"] * 2
    report = (tmp_path / "out/report.html").read_text()
    for part in "highs (20 s", "z3 (30 s", "notes.txt: it is not JSON":
        assert part in report


@pytest.mark.parametrize("solver", ["gurobi", "nowhere:solve", "math:nothing", "cmd:nosuch {npz}"])
def test_an_unknown_solver_is_refused_before_anything_runs(solver, folder, tmp_path):
    with pytest.raises(hardreg.BadInput, match="cannot load the solver"):
        bench(folder, ["highs", solver], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_cluster_generates_and_benchmarks(tmp_path):
    def generated(name, *more):
        arguments = [
            "generate",
            "modular-x3c",
            "--size",
            "12",
            "--count",
            "2",
            "-o",
            tmp_path / name,
        ]
        assert CliRunner().invoke(app, [*map(str, arguments), *more]).exit_code == 0
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    with LocalCluster(
        n_workers=1, threads_per_worker=2, dashboard_address=None, host="127.0.0.1"
    ) as cluster:
        address = cluster.scheduler_address
        assert generated("far", "--scheduler", address) == generated("near", "--jobs", "2")
        records = bench(tmp_path / "far", ["z3"], tmp_path / "out", scheduler=address)
    assert [record.outcome for record in records] == ["correct-no"] * 2
