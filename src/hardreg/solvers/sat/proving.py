"""Proofs that clauses conflict, in the kernel's form."""

from collections.abc import Collection, Sequence
from itertools import chain

from hardreg.kernel import Step
from hardreg.problems import Disagreement
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.cadical import SatSolver

Clauses = Sequence[Sequence[int]]
# Clauses that follow in turn by unit propagation, and whether each is only a step to a later one.
Lemmas = Sequence[tuple[Sequence[int], bool]]


def model_or_proof(clauses: Clauses, budget: Budget, lemmas: Lemmas = ()) -> set[int] | list[Step]:
    """The true variables of a model, or a proof that there is none."""
    for number, clause in enumerate(clauses, 1):
        if not clause:
            return [Step((), (number,))]
    helpful = (lemma for lemma, is_step in lemmas if not is_step)
    with SatSolver(chain(clauses, helpful), logging=True) as solver:
        model = solver.solve(budget)
        if model is not None:
            return model
        log = solver.log()
    from hardreg.solvers.sat.hints import hinted_proof

    return hinted_proof(clauses, log, budget, lemmas)


def lean_proof(
    clauses: Clauses,
    premises: int,
    budget: Budget,
    *,
    keep: Collection[int] = (),
    lemmas: Lemmas = (),
) -> tuple[list[int], list[Step]]:
    """Prove a known conflict, and drop those of the first `premises` clauses that are not used.

    Return the indices of the premises that stay, and the proof numbered without the others. The
    solve is a fresh one: a search's own log is many times longer.
    """
    proof = model_or_proof(clauses, budget, lemmas)
    if isinstance(proof, set):
        raise Disagreement("the SAT solver found a model of clauses that it had just refuted")
    used = {hint - 1 for step in proof for hint in step.hints if hint <= premises}
    staying = sorted(used.union(keep))
    number = [0] * (premises + 1)
    for place, premise in enumerate(staying, 1):
        number[premise + 1] = place
    number += range(len(staying) + 1, len(staying) + 1 + len(clauses) - premises + len(proof))
    return staying, [Step(clause, tuple(map(number.__getitem__, hints))) for clause, hints in proof]
