"""Both engines of unit propagation, on the same cases."""

import random

import pytest

from hardreg.kernel.proof import check_proof
from hardreg.problems import Disagreement
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat import compiled_propagation, hints, propagation
from hardreg.solvers.sat.cadical import SatSolver
from hardreg.solvers.sat.hints import hinted_proof
from hardreg.solvers.sat.proving import model_or_proof
from tests.instances import pigeonhole


def by_both_engines(given, log, lemmas=()):
    """The checked proof on which they agree, or None if both find that a step does not follow."""
    proofs = []
    for engine in propagation, compiled_propagation:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(hints, "_engine", lambda *_, engine=engine: engine)
            try:
                proofs.append(hinted_proof(given, log, Budget(), lemmas))
                check_proof(given, proofs[-1])
            except Disagreement:
                proofs.append(None)
    assert proofs[0] == proofs[1]
    return proofs[0]


def log_of(clauses):
    with SatSolver(clauses, logging=True) as solver:
        return solver.log() if solver.solve(Budget()) is None else None


def test_hints_are_found_for_long_proofs_with_deletions():
    draw = random.Random(0)
    formulas = [pigeonhole(6).clauses] + [
        [[draw.choice([-1, 1]) * draw.randint(1, 60) for _ in range(3)] for _ in range(300)]
        for _ in range(20)
    ]
    refuted = [(clauses, log) for clauses in formulas if (log := log_of(clauses))]
    assert len(refuted) > 10
    assert any(line.startswith("d") for _, log in refuted for line in log)
    assert all(by_both_engines(clauses, log) for clauses, log in refuted)


def test_a_proof_of_many_slices_gets_its_hints():
    clauses = pigeonhole(7).clauses
    check_proof(clauses, model_or_proof(clauses, Budget()))


def test_a_lemma_may_be_a_tautology():
    given = [[1, 2], [1, -2], [-1, 2], [-1, -2]]
    assert by_both_engines(given, ["1 0", "0"], [([-2, -1, 1, 2], False)])


def test_a_clause_may_repeat_a_literal():
    assert by_both_engines([[1, 1], [-1, 2, 2], [-2, -2, -1]], [])


def test_a_log_that_needs_a_rat_step_gets_no_hints():
    assert by_both_engines([[1], [-1, 2]], ["d -1 2 0", "-2 0", "0"]) is None


def test_any_clauses_and_any_log_give_a_proof_or_are_refused():
    draw, proved = random.Random(0), 0

    def clauses(most):
        literals = [-3, -2, -1, 1, 2, 3]
        sizes = draw.choices([0, 1, 2, 3, 8], [1, 10, 60, 20, 20], k=draw.randint(0, most))
        return [draw.choices(literals, k=size) for size in sizes]

    for _ in range(600):
        log = [" ".join([*draw.choice(["", "", "d"]), *map(str, c), "0"]) for c in clauses(4)]
        lemmas = [(clause, draw.random() < 0.3) for clause in clauses(3)]
        proved += bool(by_both_engines(clauses(25), log, lemmas))
    assert 100 < proved < 500


def test_the_engine_depends_on_the_proof_alone(monkeypatch):
    choose, chosen = hints._engine, []

    def spy(*arguments):
        chosen.append(choose(*arguments))
        return chosen[-1]

    monkeypatch.setattr(hints, "_engine", spy)
    for holes in 3, 6, 3:
        model_or_proof(pigeonhole(holes).clauses, Budget())
    assert chosen == [propagation, compiled_propagation, propagation]
