"""The refuter: it decides a regression instance from its matrix alone, with proof either way.

It is an implicit hitting set loop. SAT proposes at most k items that meet every clause so far.
Either least squares on that choice fits, which is YES, or linear algebra answers with clauses
that the choice misses. When no proposal is left, the clauses are a refutation. It is complete,
and exponential in the worst case.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, starmap

from hardreg.algebra.least_squares import best_fit
from hardreg.kernel import ClausalRefutation, DualVector, Side
from hardreg.kernel.duals import usage_formula
from hardreg.kernel.formula import variables
from hardreg.problems import Exact, Regression, TooLarge, limits
from hardreg.runtime.garbage_collection import collector_paused
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.refuting.counting import exhausting_weights
from hardreg.solvers.refuting.dual_vectors import Clause, Explainer
from hardreg.solvers.refuting.patterns import Patterns
from hardreg.solvers.result import Result
from hardreg.solvers.sat.cadical import SatSolver
from hardreg.solvers.sat.proving import lean_proof


@collector_paused()
def refute(instance: Regression, budget: Budget, *, below: bool = False) -> Side:
    """A refutation at the budget k, or else a witness. With `below`, of a loss under the threshold.

    `below` needs a positive threshold. Raises GaveUp when the budget runs out.
    """
    search = _Search(instance, budget, below)
    try:
        for used in search.fitting_choices():
            return Side(witness=best_fit(instance, used))
        return Side(refutation=search.refutation())
    except TooLarge as error:
        raise GaveUp(str(error)) from None


def solve(instance: Regression, budget: Budget) -> Result:
    """The refuter as a method: an x that meets the threshold, which need not be the best x."""
    x = refute(instance, budget).witness
    if x is None:
        reason = "No x that meets the threshold was found. `hardreg certify` proves that none does."
        return Result(instance, None, None, reason, refuted=True)
    return Result.refit(instance, instance.used(x), "It meets the threshold.")


def fitting_choices(instance: Regression, budget: Budget) -> Iterator[Sequence[int]]:
    """Every choice of at most k items on which least squares meets the threshold."""
    return _Search(instance, budget, below=False).fitting_choices()


class _Search:
    def __init__(self, instance: Regression, budget: Budget, below: bool) -> None:
        self.instance, self.budget = instance, budget
        self.explain = Explainer(instance, budget, below=below)
        self.vectors: dict[Clause, DualVector] = {}
        self.weights: list[Exact] | None = None
        self.patterns: Patterns | None = None
        self.stored_bits = 0

    def fitting_choices(self) -> Iterator[Sequence[int]]:
        """SAT cannot count, so until weights use up the budget, it stops to let us look for some
        each time that the clauses have doubled."""
        items = self.instance.items
        seen: list[list[int]] = []
        if first := self.learn(()):
            self.pack(first)
        else:
            yield ()
            seen.append(variables(items))
        while True:
            self.weights = exhausting_weights(list(self.vectors), self.instance.k, self.budget)
            recount_at = math.inf if self.weights is not None else 2 * len(self.vectors) + 1
            if self.weights is not None and sum(self.weights) == self.instance.k:
                self.patterns = Patterns(self.instance, self.vectors, self.weights)
                self.store(self.siblings(self.vectors))
            with SatSolver(self.clauses() + seen + self.merged(self.vectors)) as solver:
                while len(self.vectors) < recount_at:
                    if (model := solver.solve(self.budget)) is None:
                        return
                    used = [item for item in items if item + 1 in model]
                    missed = self.learn(used)
                    for clause in [*map(variables, missed), *self.merged(missed)]:
                        solver.add(clause)
                    if not missed:
                        yield used
                        seen.append([-v if v in model else v for v in variables(items)])
                        solver.add(seen[-1])

    def pack(self, clauses: list[Clause]) -> None:
        """Look for disjoint clauses, which the counting rule can add up, by using all items of
        those found so far."""
        used: set[int] = set()
        packed = 0
        while clauses and packed <= self.instance.k:
            for clause in sorted(clauses, key=len):
                if used.isdisjoint(clause):
                    used.update(clause)
                    packed += 1
            clauses = self.learn(sorted(used))

    def learn(self, used: Sequence[int]) -> list[Clause]:
        found = self.explain(used)
        return self.store(found | self.siblings(found))

    def siblings(self, found: dict[Clause, DualVector]) -> dict[Clause, DualVector]:
        if self.patterns is None:
            return {}
        families = starmap(self.patterns.siblings, found.items())
        return self.explain.proved(chain.from_iterable(families))

    def store(self, found: dict[Clause, DualVector]) -> list[Clause]:
        found = {clause: y for clause, y in found.items() if clause not in self.vectors}
        self.vectors |= found
        # A value takes about 0.3 characters a bit, and some ten more with its row and punctuation.
        self.stored_bits += sum(32 + v.bit_length() for y in found.values() for v in y.values)
        limits.limit("bytes in the certificate", self.stored_bits // 3, limits.FILE_BYTES)
        self.budget.report(f"refuting: {len(self.vectors):,} clauses")
        return list(found)

    def merged(self, clauses: Iterable[Clause]) -> list[Sequence[int]]:
        return self.patterns.merge(clauses) if self.patterns else []

    def all_weights(self) -> list[Exact]:
        known = self.weights or []
        return known + [0] * (len(self.vectors) - len(known))

    def clauses(self) -> list[Sequence[int]]:
        clauses = usage_formula(self.instance, list(self.vectors), self.all_weights()).clauses
        self.budget.spend(2 * len(clauses))
        return list(clauses)

    def refutation(self) -> ClausalRefutation:
        vectors, weights = list(self.vectors.values()), self.all_weights()
        weighted = [index for index, weight in enumerate(weights) if weight]
        self.budget = self.budget.with_work(math.inf)
        lemmas = self.patterns.lemmas() if self.patterns else ()
        staying, proof = lean_proof(
            self.clauses(), len(vectors), self.budget, keep=weighted, lemmas=lemmas
        )
        return ClausalRefutation(
            vectors=tuple(replace(vectors[index], weight=weights[index]) for index in staying),
            proof=tuple(proof),
        )
