"""Each export is read back by the tool that it is meant for."""

import csv
import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
import pyscipopt
import pytest
import scipy.io
import z3

import hardreg
from hardreg.deciding.optimum import certify_optimum
from hardreg.problems import BadInput, ExactCover, RobustRegression, SparseRegression
from hardreg.reductions import RULES
from hardreg.solvers.budget import Budget
from tests import oracles
from tests.instances import langford, random_problem

SMALL = ["exact-cover-to-robust", "x3c-to-sparse-compact", "max3lin-to-robust", "robust-to-sparse"]
CASES = [(name, example) for name in SMALL for example in (0, 1)]


def certificate_of(name, example):
    return RULES[name]().certify(RULES[name]().examples()[example])


def answer_by_brute_force(facts, A, b):
    least = oracles.least_sparse_loss if facts["problem"] == "sparse" else oracles.least_robust_loss
    fits = least(A.tolist(), b.tolist(), int(facts["k"])) <= Fraction(str(facts["threshold"]))
    return "yes" if fits else "no"


def solved_by_scip(path):
    model = pyscipopt.Model()
    model.hideOutput()
    model.readProblem(str(path))
    model.setParams({"limits/gap": 1e-4, "limits/time": 10})
    model.optimize()
    return model


def solved_by_z3(path):
    solver = z3.Solver()
    solver.from_file(str(path))
    return {"sat": "yes", "unsat": "no"}[str(solver.check())]


@pytest.mark.parametrize(("name", "example"), CASES)
def test_each_format_gives_the_certified_answer(name, example, tmp_path):
    certificate = certificate_of(name, example)
    for extension in "npz", "csv", "mtx", "lp", "smt2":
        hardreg.export(certificate, tmp_path / f"out.{extension}", with_answer=True)

    archive = np.load(tmp_path / "out.npz", allow_pickle=False)
    assert answer_by_brute_force(archive, archive["A"], archive["b"]) == certificate.answer
    assert archive["answer"] == certificate.answer
    both = np.column_stack([archive["A"], archive["b"]])
    assert (scipy.io.mmread(tmp_path / "out.mtx", spmatrix=False).toarray() == both).all()
    assert (np.loadtxt(tmp_path / "out.csv", delimiter=",", skiprows=1) == both).all()
    assert json.loads((tmp_path / "out.csv.json").read_text())["k"] == archive["k"]
    status = solved_by_scip(tmp_path / "out.lp").getStatus()
    assert {"optimal": "yes", "infeasible": "no"}[status] == certificate.answer
    assert solved_by_z3(tmp_path / "out.smt2") == certificate.answer
    if certificate.answer == "no":
        assert 0 < Fraction(str(archive["loss_at_least"])) <= oracles.least_loss(certificate.target)
    else:
        assert certificate.target.is_solution(archive["x"])


@pytest.mark.parametrize("kind", ["sparse", "robust"])
def test_an_optimum_s_formula_minimises_the_loss(kind, tmp_path):
    for seed in range(8):
        instance, optimiser = random_problem(kind, seed), z3.Optimize()
        hardreg.export(certify_optimum(instance, Budget()), tmp_path / f"{seed}.smt2")
        optimiser.from_file(str(tmp_path / f"{seed}.smt2"))
        assert optimiser.check() == z3.sat
        least = optimiser.model().eval(optimiser.objectives()[0])
        assert Fraction(str(least)) == oracles.least_loss(instance)


@pytest.mark.parametrize("kind", ["sparse", "robust"])
def test_models_hold_at_positive_thresholds_and_with_free_columns(kind, tmp_path):
    for seed in range(12):
        instance = random_problem(kind, seed)
        least, lp = oracles.least_loss(instance), tmp_path / f"{seed}.lp"
        hardreg.export(instance, tmp_path / f"{seed}.smt2")
        assert (solved_by_z3(tmp_path / f"{seed}.smt2") == "yes") == (least <= instance.threshold)
        if 1000 not in instance.A.values() and abs(least - instance.threshold) > 0.01:
            hardreg.export(instance, lp, rounding=True)
            assert (solved_by_scip(lp).getStatus() == "optimal") == (least <= instance.threshold)


def test_an_optimum_is_exported_as_a_minimisation(tmp_path):
    certificate = hardreg.generate("noisy-robust", 8, k=2)
    hardreg.export(certificate, tmp_path / "out.lp")
    assert solved_by_scip(tmp_path / "out.lp").getObjVal() == pytest.approx(certificate.loss, 1e-3)


def test_the_answer_is_left_out_unless_asked_for_and_checked(tmp_path):
    certificate = certificate_of(*CASES[0])
    hardreg.export(certificate, tmp_path / "out.npz")
    assert not {"answer", "x", "used"} & set(np.load(tmp_path / "out.npz"))
    with pytest.raises(hardreg.Rejected):
        hardreg.export(replace(certificate, answer="no"), tmp_path / "lie.mtx", with_answer=True)


def test_no_gap_is_stated_where_none_is_proved(tmp_path):
    certificate = hardreg.generate("modular-x3c", 12, to="sparse", scramble=True)
    hardreg.export(certificate, tmp_path / "out.npz", with_answer=True)
    assert "loss_at_least" not in np.load(tmp_path / "out.npz")


@pytest.mark.parametrize(
    ("value", "extension"),
    [
        ("1/3", "csv"),
        ("1/3", "lp"),
        ("1e-300", "lp"),
        ("0." + "3" * 300, "lp"),
        ("0.1", "npz"),
        (2**53 + 1, "npz"),
    ],
)
def test_nothing_is_rounded_silently(value, extension, tmp_path):
    instance, path = RobustRegression([[value]], [1], 0), tmp_path / f"out.{extension}"
    with pytest.raises(BadInput, match="rounding=True"):
        hardreg.export(instance, path)
    assert not list(tmp_path.iterdir())
    written = hardreg.export(instance, path, rounding=True)
    assert np.load(path)["rounded"] if extension == "npz" else "true" in written[-1].read_text()


@pytest.mark.parametrize("value", ["1e-300", "-1e-9", "0." + "3" * 300])
def test_lp_rounds_what_a_reader_would_drop_or_refuse(value, tmp_path):
    instance = SparseRegression([[value, 1]], [1], 1)
    (path,) = hardreg.export(instance, tmp_path / "out.lp", rounding=True)
    assert max(map(len, path.read_text().split())) < 30
    assert "rounded = true" in path.read_text()
    assert solved_by_scip(path).getStatus() == "optimal"


@pytest.mark.parametrize(("a", "b", "threshold"), [(10**20, 1, 0), (1, "-1e20", 0), (1, 1, "1e30")])
def test_lp_refuses_what_readers_take_for_infinity(a, b, threshold, tmp_path):
    with pytest.raises(BadInput, match="as infinity"):
        hardreg.export(SparseRegression([[a]], [b], 1, threshold), tmp_path / "a.lp", rounding=True)


def test_lp_names_its_readers_and_puts_every_variable_in_a_row(tmp_path):
    (path,) = hardreg.export(SparseRegression([[1, 0], [2, 0]], [1, 2], 1), tmp_path / "out.lp")
    header, _, rest = path.read_text().partition("Subject To")
    assert all(reader in header for reader in ("SCIP", "Gurobi", "CPLEX", "CBC ignores"))
    assert "x1" in rest.partition("Bounds")[0].split()
    assert solved_by_scip(path).getStatus() == "optimal"


def test_names_stay_text(tmp_path):
    names = ["=SUM(A1)", 'a,"b"\n(check-sat)\nEnd']
    instance = SparseRegression([[1, 0], [0, 1]], [1, 1], 1, column_names=names)
    for extension in "csv", "lp", "smt2":
        hardreg.export(instance, tmp_path / f"out.{extension}")
    with (tmp_path / "out.csv").open(newline="") as table:
        assert next(csv.reader(table)) == ["'=SUM(A1)", names[1], "b"]
    assert solved_by_z3(tmp_path / "out.smt2") == "no"
    assert solved_by_scip(tmp_path / "out.lp").getStatus() == "infeasible"


@pytest.mark.parametrize(
    "make",
    [
        lambda: hardreg.certify(langford(5)),
        lambda: hardreg.generate("clique", 8, answer="no"),
        lambda: hardreg.load(
            Path(__file__).parents[1] / "stored/v1/certificates/no.optimum.table.json"
        ),
    ],
)
def test_the_proof_is_valid_lrat_for_the_clauses_beside_it(make, tmp_path):
    proof, formula = hardreg.export(make(), tmp_path / "proof.lrat")
    header, *lines = (line.split() for line in formula.read_text().splitlines() if line[0] != "c")
    clauses = {number: list(map(int, line[:-1])) for number, line in enumerate(lines, 1)}
    assert int(header[3]) == len(clauses)
    for line in proof.read_text().splitlines():
        number, *rest = map(int, line.split())
        clause, hints = rest[: rest.index(0)], rest[rest.index(0) + 1 : -1]
        true = {-literal for literal in clause}
        for hint in hints:
            open_literals = [literal for literal in clauses[hint] if -literal not in true]
            assert len(open_literals) == (hint != hints[-1])
            true.update(open_literals)
        clauses[number] = clause
    assert clause == []


def test_a_witness_and_a_tree_have_no_proof_to_export(tmp_path):
    for certificate in (
        hardreg.certify(ExactCover("a", ["a"])),
        hardreg.generate("noisy-robust", 10),
    ):
        with pytest.raises(BadInput, match="no clausal proof"):
            hardreg.export(certificate, tmp_path / "proof.lrat")
