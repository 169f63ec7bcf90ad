"""Exact Cover -> robust regression."""

from collections.abc import Sequence
from fractions import Fraction

from hardreg.problems import Exact, ExactCover, RobustRegression, Role, Vector
from hardreg.problems.limits import limit_shape
from hardreg.reductions.gadgets import Rows, indicator
from hardreg.reductions.lemmas import Claim, Integer, lemma
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.size_bounds import bounded_by

CHOICE = Role("choice", "set", "Each set gets an unknown: 1 if it is in the cover, and 0 if not.")
OUT = Role("pin to 0", "set", "Each set gets the row x = 0. Keeping it leaves the set out.")
IN = Role("pin to 1", "set", "Each set gets x = 1 too. Its two pins clash, so one is ignored.")
ONCE = Role(
    "cover once",
    "element",
    "Each element gets a row: the x of the sets that hold that element sum to 1. The pins have "
    "used up the budget, so this row must fit, and exactly one chosen set holds the element.",
)


class ExactCoverToRobust(ProvedRule[ExactCover, RobustRegression]):
    """A cover exists exactly when ignoring one row for each set leaves an exact fit.

    Source: Price, Silwal and Zhou 2022, Lemma A.1.

    Construction. There is a column for each of the s sets. Each set j has two pins, x_j = 0 and
    x_j = 1. Each element has the row "the x_j of the sets that hold it sum to 1". The budget is
    k = s ignored rows (the paper counts the kept ones), and the threshold is 0.

    Completeness. The indicator of a cover fits all rows but one pin of each set.

    Soundness. No x_j fits both of its pins, so the s pairs use up the budget. Hence one pin of
    each pair and every element row is kept: x is 0/1 and covers each element once.
    """

    name = "exact-cover-to-robust"
    source_problem = ExactCover
    target_problem = RobustRegression
    size_bounds = bounded_by(
        rows="2*sets + elements", columns="sets", entries="2*sets + entries", k="sets"
    )
    shows = "Robust regression is NP-hard, even deciding whether the least loss is 0."
    does_not_show = "Anything about a relaxed budget: ignoring a few more rows may fit a NO."

    def forward(self, source: ExactCover) -> RobustRegression:
        m, s = len(source.universe), len(source.members)
        limit_shape(2 * s + m, s, 2 * s + sum(map(len, source.members)), of="the target")
        rows = Rows([CHOICE.of(j) for j in range(s)])
        for role, value in (OUT, 0), (IN, 1):
            for j in range(s):
                rows.add(role.of(j), [(j, 1)], value)
        for element, holders in enumerate(source.holders):
            rows.add(ONCE.of(element), [(j, 1) for j in holders], 1)
        return rows.instance(RobustRegression, k=self.budget(s))

    def budget(self, sets: Integer) -> Integer:
        return sets

    def embed(self, source: ExactCover, candidate: Sequence[int]) -> Vector:
        return indicator(candidate, len(source.members))

    def read_off(
        self, source: ExactCover, target: RobustRegression, solution: Sequence[Exact]
    ) -> tuple[int, ...]:
        return tuple(j for j, value in enumerate(solution) if value == 1)

    def no_loss(self, source: ExactCover) -> Exact:
        # Two kept pins of a set cost 1/2. Otherwise some element row is off by a whole number,
        # and shares that error with the pins of its sets at best evenly.
        return Fraction(1, max(2, 1 + max(map(len, source.holders), default=0)))

    def refutation_clauses(self, source: ExactCover) -> int:
        # A clause rules out one pattern of pins on the sets that hold an element.
        return sum(1 << min(len(holders), 64) for holders in source.holders)

    def examples(self) -> tuple[ExactCover, ExactCover]:
        return (
            ExactCover("abcd", {"P": "ab", "Q": "bc", "R": "cd", "S": "d"}),
            ExactCover("abcd", {"P": "ab", "Q": "bc", "R": "acd", "S": "d"}),
        )

    @lemma
    def pins_use_up_the_budget(
        self, sets: Integer, here: Integer, other_pins: Integer, element_rows: Integer
    ) -> Claim:
        """With a pin ignored for every set, no set loses both pins and no element row goes."""
        ignored = here + other_pins + element_rows
        return Claim(
            [here >= 1, other_pins >= sets - 1, element_rows >= 0, ignored <= self.budget(sets)],
            (here == 1) & (element_rows == 0),
        )
