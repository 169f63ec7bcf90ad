"""X3C -> sparse regression, with a matrix that depends only on the number of elements."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any

from hardreg.problems import X3C, Exact, ExactCover, Role, SparseRegression, Vector
from hardreg.problems.limits import limit_shape
from hardreg.reductions.gadgets import Rows, indicator
from hardreg.reductions.lemmas import Claim, Integer, Real, lemma
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.size_bounds import bounded_by

CHOSEN = Role("chosen", "element", "Every possible triple has a column u: 1 if it is in the cover.")
ECHO = Role("echo", "element", "Its column v repeats u, so a chosen triple costs two non-zeros.")
PASSED = Role("passed over", "element", "g is 1 if the triple is on offer but not chosen.")
ABSENT = Role("absent", "element", "w is 1 if the triple is not on offer.")
ONCE = Role(
    "cover once", "element", "For each element, the u of the triples that hold it sum to 1."
)
COPY = Role("u - v = 0", "element", "Choosing a triple costs a second non-zero, v.")
OFFERED = Role("u + g", "element", "It is 1 for a triple on offer, which is chosen or passed over.")
MISSING = Role("w", "element", "It is 1 for a triple not on offer, which uses up its one non-zero.")


class X3CToSparse(ProvedRule[ExactCover, SparseRegression]):
    """A cover exists exactly when a fixed matrix A fits the right sides b with m/3 + p non-zeros.

    Source: Zhang, Wainwright and Jordan 2014, Lemma 1, rebuilt from its prose.

    Construction. Number all p = C(m, 3) triples. Each has columns u, v, g and w, and the rows
    u - v = 0, u + g = [on offer] and w = [not on offer]. Each element has the row "the u's of its
    triples sum to 1". Only b depends on the collection. The threshold is 1/4.

    Completeness. Take (u, v, g, w) = (1, 1, 0, 0) for a triple of the cover, (0, 0, 1, 0) for
    another on offer, and (0, 0, 0, 1) for the rest.

    Soundness. With loss below 1/2, each triple needs one of v, g and w, and each element needs a
    u. That uses up the budget, so the m/3 triples with u != 0 partition the elements, and each has
    exactly one of v, g and w. A triple not on offer cannot be among them. A NO has loss >= 1/2.
    """

    name = "x3c-to-sparse"
    source_problem = X3C
    target_problem = SparseRegression
    size_bounds = bounded_by(
        rows="elements + 3*binomial(elements, 3)",
        columns="4*binomial(elements, 3)",
        entries="8*binomial(elements, 3)",
        k="elements/3 + binomial(elements, 3)",
    )
    shows = "Sparse regression is NP-hard for one fixed matrix of each size, with only b as input."
    does_not_show = "The paper's statistical lower bound, which also assumes NP is not in P/poly."

    threshold: Exact = Fraction(1, 4)

    def forward(self, source: ExactCover) -> SparseRegression:
        X3C.admit(source)
        m = len(source.universe)
        p = comb(m, 3)
        limit_shape(m + 3 * p, 4 * p, 8 * p, of="the target")
        triples, on_offer = _triples(source), set(source.members)
        rows = Rows([role.of(*t) for role in (CHOSEN, ECHO, PASSED, ABSENT) for t in triples])
        holders: list[list[int]] = [[] for _ in range(m)]
        for j, triple in enumerate(triples):
            for element in triple:
                holders[element].append(j)
        for element in range(m):
            rows.add(ONCE.of(element), [(j, 1) for j in holders[element]], 1)
        for place, role in enumerate((COPY, OFFERED, MISSING)):
            for j, triple in enumerate(triples):
                coefficients, value = self.gadget(triple in on_offer)[place]
                rows.add(
                    role.of(*triple), [(j + n * p, c) for n, c in enumerate(coefficients)], value
                )
        return rows.instance(SparseRegression, k=self.budget(m // 3, p), threshold=self.threshold)

    def gadget(self, on_offer: bool) -> Sequence[tuple[tuple[int, int, int, int], int]]:
        """A triple's three rows: the coefficients of (u, v, g, w), and the right side."""
        return ((1, -1, 0, 0), 0), ((1, 0, 1, 0), int(on_offer)), ((0, 0, 0, 1), int(not on_offer))

    def budget(self, third: Integer, p: Integer) -> Integer:
        return third + p

    def embed(self, source: ExactCover, candidate: Sequence[int]) -> Vector:
        chosen, on_offer = {source.members[j] for j in candidate}, set(source.members)
        triples = _triples(source)
        ones = []
        for j, triple in enumerate(triples):
            blocks = (0, 1) if triple in chosen else (2,) if triple in on_offer else (3,)
            ones += [j + block * len(triples) for block in blocks]
        return indicator(ones, 4 * len(triples))

    def read_off(
        self, source: ExactCover, target: SparseRegression, solution: Sequence[Exact]
    ) -> tuple[int, ...]:
        index = {triple: j for j, triple in reversed(list(enumerate(source.members)))}
        return tuple(
            sorted(index[t] for t, u in zip(_triples(source), solution, strict=False) if u)
        )

    def least_rows(self, source: ExactCover) -> int:
        return 3 * comb(len(source.universe), 3)

    def no_loss(self, source: ExactCover) -> Exact:
        return Fraction(1, 2)

    def examples(self) -> tuple[ExactCover, ExactCover]:
        return (
            X3C("123456", {"P": "123", "Q": "234", "R": "456"}),
            X3C("123456", {"P": "123", "Q": "246", "R": "345"}),
        )

    def _cost(self, on_offer: bool, *unknowns: Any) -> Any:
        residuals = [
            sum(c * unknown for c, unknown in zip(coefficients, unknowns, strict=True)) - value
            for coefficients, value in self.gadget(on_offer)
        ]
        return sum(residual * residual for residual in residuals)

    @lemma
    def witnesses_are_free(self, u: Real) -> Claim:
        """The three patterns of a witness cost nothing."""
        costs = self._cost(True, u, u, 1 - u, 0) + self._cost(False, 0, 0, 0, 1)
        return Claim([(u == 0) | (u == 1)], costs == 0)

    @lemma
    def each_triple_needs_a_non_zero(self, u: Real) -> Claim:
        """With v = g = w = 0 a triple costs at least 1/2, which is above the threshold."""
        offered, absent = self._cost(True, u, 0, 0, 0), self._cost(False, u, 0, 0, 0)
        return Claim([], (2 * offered >= 1) & (2 * absent >= 1) & (2 * self.threshold < 1))

    @lemma
    def the_budget_is_used_up(self, third: Integer, p: Integer, u: Integer, rest: Integer) -> Claim:
        """Covering the elements and serving each triple leaves no non-zero to spare."""
        return Claim(
            [u >= third, rest >= p, u + rest <= self.budget(third, p)], (u == third) & (rest == p)
        )

    @lemma
    def a_chosen_triple_is_on_offer(self, u: Real, v: Real, g: Real, w: Real) -> Claim:
        """A triple not on offer costs 1/2 if it covers its elements with one of v, g, w."""
        only_one = ((g == 0) & (w == 0)) | ((v == 0) & (w == 0)) | ((v == 0) & (g == 0))
        return Claim([only_one], 2 * (self._cost(False, u, v, g, w) + 3 * (u - 1) * (u - 1)) >= 1)


def _triples(source: ExactCover) -> list[tuple[int, ...]]:
    return list(combinations(range(len(source.universe)), 3))
