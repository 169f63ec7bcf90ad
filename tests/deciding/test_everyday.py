"""Every size at once, columns that are forced in, and the default number of rows to keep."""

import json
import math
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import hardreg
from hardreg.cli import app
from hardreg.solvers.tables import table
from tests.oracles import least_sparse_loss

RANDOM = np.random.default_rng(3)
X = RANDOM.integers(-9, 10, size=(14, 5))
Y = 30 * X[:, 0] - 4 * X[:, 3] + RANDOM.integers(-4, 5, size=14)
A = [[1, *row] for row in X.tolist()]
FRAME = pd.DataFrame(X, columns=list("abcde")).assign(y=Y)


@pytest.fixture(params=["packed", "plain"])
def either_table(request):
    if request.param == "packed":
        request.getfixturevalue("all_is_packed")


def test_every_size_is_optimal_from_one_gram_matrix(either_table, monkeypatch):
    calls, gram_matrix = [], table.gram_matrix
    monkeypatch.setattr(table, "_MOST_BYTES_TO_SLICE", 0)
    monkeypatch.setattr(table, "gram_matrix", lambda *a: calls.append(1) or gram_matrix(*a))
    solution = hardreg.solve(FRAME, k=range(10**9))
    assert [size.k for size in solution.path] == [0, 1, 2, 3, 4, 5]
    for size in solution.path:
        assert size.result.loss == least_sparse_loss(A, Y.tolist(), size.k, [0])
        assert size.bic == pytest.approx(
            14 * math.log(size.loss / 14) + (size.k + 1) * math.log(14)
        )
    assert (solution.result, len(calls)) == (solution.path[-1].result, 1)
    assert hardreg.solve(FRAME, k=2).path is None


@pytest.mark.skipif(not shutil.which("Rscript"), reason="it needs R")
def test_the_bic_is_that_of_leaps_up_to_a_constant():
    program = """if (!require(leaps)) quit(); d <- read.csv(file("stdin")) + 0
        cat(summary(regsubsets(d[1:5], d$y, force.in = 2))$bic)"""
    printed = subprocess.check_output(
        ["Rscript", "-e", program], input=FRAME.to_csv(index=False), text=True
    )
    if not printed:
        pytest.skip("it needs leaps")
    ours = [size.bic for size in hardreg.solve(FRAME, k=range(1, 5), include="b").path]
    assert np.ptp(np.array(printed.split(), float) - ours) < 1e-4


def test_there_is_no_bic_under_a_ridge_or_for_an_exact_fit():
    ridged = hardreg.solve(FRAME, k=1, ridge=2)
    assert ridged.bic is hardreg.solve(ridged.result.instance).bic is None
    assert hardreg.solve(X, X[:, 1], k=1).bic is None
    assert hardreg.solve(FRAME, k=1, ridge="0").bic == hardreg.solve(FRAME, k=1).bic


def test_sizes_that_are_cut_off_keep_the_best_fit_so_far():
    seen = []

    def interrupt_the_second_search(message):
        seen.append(message)
        if sum("searching" in message for message in set(seen)) > 1:
            raise KeyboardInterrupt

    path = hardreg.solve(FRAME, k=range(1, 5), progress=interrupt_the_second_search).path
    assert [size.optimal for size in path] == [True, False, False, False]
    assert path[0].loss > path[1].loss == path[3].loss
    assert (path[3].result.stopped, path[3].bound) == ("interrupt", 0)


@pytest.mark.parametrize("root", [0, 3])
def test_included_columns_are_outside_the_budget_but_under_the_ridge(either_table, root):
    solution = hardreg.solve(FRAME, k=1, include=["E", "b"], ridge=root**2, certificate=True)
    below = [[root * (i == j) for i in range(6)] for j in range(1, 6)]
    assert solution.result.loss == least_sparse_loss(A + below, Y.tolist() + [0] * 5, 1, [0, 2, 5])
    assert (solution.support, solution.proved) == (["a", "b", "e"], True)


def test_a_factor_is_included_whole_or_by_level_and_an_instance_by_its_names():
    frame = FRAME.assign(f=list("uvw" * 5)[:14])
    assert hardreg.solve(frame, response="y", k=0, include="f").support == ["fv", "fw"]
    assert hardreg.solve(frame, response="y", k=0, include="fw").support == ["fw"]
    instance = hardreg.solve(FRAME, k=0).result.instance
    assert hardreg.solve(instance, include=["c", "(intercept)"]).support == ["c"]


@pytest.mark.parametrize(
    ("rows", "intercept", "kept"), [(14, True, 10), (13, True, 10), (13, False, 9), (4, True, 4)]
)
def test_a_robust_fit_keeps_about_half_by_default(either_table, rows, intercept, kept):
    assert hardreg.solve(FRAME[:rows], problem="robust", intercept=intercept).k == rows - kept


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FRAME.to_csv("t.csv", index=False)
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False)


def test_the_command_lists_every_size_and_proves_the_largest(command):
    solved = command("solve t.csv -k 1..2 --include c --certificate c.json --json")
    first, last = json.loads(solved.stdout)["path"]
    assert (first["k"], first["support"], first["proved"]) == (1, ["a", "c"], False)
    assert (last["k"], last["support"], last["proved"]) == (2, ["a", "c", "d"], True)
    assert last["bic"] < first["bic"]
    assert float(hardreg.check("c.json").loss_floor) == last["loss"]
    assert command("solve t.csv -k 1..2").stdout.split()[-3:] == ["yes", "a,", "d"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-k 3..1", "a range for -k must"),
        ("-k -1..2", "a range for -k must"),
        ("-k 1..", "-k takes a whole number, or a range"),
        ("-k 1..2 --problem robust", "only to a sparse fit"),
        ("-k 1 --problem pca --include a", "--include does not apply"),
        ("-k 1 --include y", "--include names 'y', but the predictors are"),
        ("-k 1 --include a --exclude a", "--include names 'a'"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(command, options, message):
    refused = command(f"solve t.csv {options}")
    assert (refused.exit_code, message in refused.stderr) == (2, True), refused.stderr
