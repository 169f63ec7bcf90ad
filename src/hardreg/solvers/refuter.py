"""The refuter: it decides a regression instance from its matrix alone, with proof either way.

It is an implicit hitting set loop. SAT proposes at most k items that meet every clause so far.
Either least squares on that choice fits, which is YES, or linear algebra answers with clauses
that the choice misses. When no proposal is left, the clauses are a refutation. It is complete,
and exponential in the worst case.
"""

from collections.abc import Sequence
from dataclasses import replace

from hardreg.algebra.least_squares import best_fit
from hardreg.kernel import ClausalRefutation, DualVector, Side
from hardreg.kernel.duals import usage_formula
from hardreg.kernel.formula import variables
from hardreg.problems import Exact, Regression, TooLarge, limits
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.counting import exhausting_weights
from hardreg.solvers.dual_vectors import Clause, Explainer
from hardreg.solvers.proving import lean_proof
from hardreg.solvers.sat import SatSolver


def refute(instance: Regression, budget: Budget, *, below: bool = False) -> Side:
    """A refutation at the budget k, or else a witness. With `below`, of a loss under the threshold.

    `below` needs a positive threshold. Raises GaveUp when the budget runs out.
    """
    search = _Search(instance, budget, below)
    try:
        return search.run()
    except TooLarge as error:
        raise GaveUp(str(error)) from None


class _Search:
    def __init__(self, instance: Regression, budget: Budget, below: bool) -> None:
        self.instance, self.budget = instance, budget
        self.explain = Explainer(instance, budget, below=below)
        self.vectors: dict[Clause, DualVector] = {}
        self.weights: list[Exact] | None = None
        self.stored_bits = 0

    def run(self) -> Side:
        used: Sequence[int] | None = ()
        while used is not None:
            if not self.learn(used):
                break
            self.weights = exhausting_weights(list(self.vectors), self.instance.k, self.budget)
            used, fits = self.propose_until_recount()
            if fits:
                break
        if used is None:
            return Side(refutation=self.refutation())
        return Side(witness=best_fit(self.instance, used))

    def propose_until_recount(self) -> tuple[Sequence[int] | None, bool]:
        """The last proposal, and whether it fits. None if the clauses are refuted.

        SAT cannot count, so while no weights use up the budget, the search stops to look for some
        each time the clauses have doubled.
        """
        items = set(self.instance.items)
        recount_at = 2 * len(self.vectors) if self.weights is None else None
        with SatSolver(self.clauses()) as solver:
            while (model := solver.solve(self.budget)) is not None:
                used = sorted(items.intersection(variable - 1 for variable in model))
                if recount_at and len(self.vectors) >= recount_at:
                    return used, False
                missed = self.learn(used)
                if not missed:
                    return used, True
                for clause in missed:
                    solver.add(variables(clause))
        return None, False

    def learn(self, used: Sequence[int]) -> list[Clause]:
        found = self.explain(used)
        self.vectors |= found
        # A value takes about 0.3 characters a bit, and some ten more with its row and punctuation.
        self.stored_bits += sum(32 + v.bit_length() for y in found.values() for v in y.values)
        limits.limit("bytes in the certificate", self.stored_bits // 3, limits.FILE_BYTES)
        self.budget.report(f"refuting: {len(self.vectors):,} clauses")
        return list(found)

    def all_weights(self) -> list[Exact]:
        known = self.weights or []
        return known + [0] * (len(self.vectors) - len(known))

    def clauses(self) -> list[tuple[int, ...]]:
        clauses = usage_formula(self.instance, list(self.vectors), self.all_weights()).clauses
        self.budget.spend(2 * len(clauses))
        return clauses

    def refutation(self) -> ClausalRefutation:
        vectors, weights = list(self.vectors.values()), self.all_weights()
        weighted = [index for index, weight in enumerate(weights) if weight]
        unlimited = self.budget.with_work(float("inf"))
        staying, proof = lean_proof(self.clauses(), len(vectors), unlimited, keep=weighted)
        return ClausalRefutation(
            vectors=tuple(replace(vectors[index], weight=weights[index]) for index in staying),
            proof=tuple(proof),
        )
