"""Minimum-weight k-clique -> sparse regression."""

from collections.abc import Sequence

from hardreg.problems import Clique, Exact, Role, SparseRegression
from hardreg.reductions.clique_blocks import Blocks
from hardreg.reductions.clique_rule import CliqueRule, least_root, meets
from hardreg.reductions.gadgets import Rows
from hardreg.reductions.lemmas import Claim, Real, lemma
from hardreg.reductions.size_bounds import bounded_by

ONE_EACH = Role("one from each block", "block", "A block with no non-zero costs beta^2, too much.")


class CliqueToSparse(CliqueRule[SparseRegression]):
    """A light enough k-clique exists exactly when some k-sparse x has a small enough loss.

    Source: Price, Silwal and Zhou 2022, Theorems 3.1 and 3.2, after Gupte and Vaikuntanathan 2021.
    The constants here are integers, and far smaller than the paper's. The rule keeps the answer
    for every k >= 1. Theorem 3.1's time bound assumes the min-weight k-clique conjecture, which a
    2026 preprint reports false for polynomial weights. The rule does not depend on it.

    Construction. To the pair rows of `CliqueRule`, add for each block the row "beta times the sum
    of its x is beta", where beta^2 >= max(Q, U) and Q is the sum over the blocks of G^2.

    Completeness. The indicator of a light clique fits the block rows exactly.

    Soundness. Below loss U every block has a non-zero, so the support is one vertex from each: K.
    The values need not be 1, but moving them gains at most 4Q / beta^2 <= 4 over the indicator's
    loss T + 8 cost(K). So cost(K) <= W.

    Running time. Fix k >= 2, and take n vertices with whole weights of O(log n) bits. The target
    has the budget k and d = kn columns. Any two blocks have n^2 pairs of O(log n) rows each, so
    there are n^(2 + o(1)) rows and entries, of O(log n) bits, and building them takes that long.
    Solving the target in time d^c = O(n^c) thus decides the source in time n^(max(c, 2) + o(1)).
    Bisection on W finds the least weight in O(log n) such rounds, which keeps the exponent.
    """

    name = "clique-to-sparse"
    target_problem = SparseRegression
    size_bounds = bounded_by(
        rows="binomial(k, 2)*(vertices**2 + bits*edges) + k",
        columns="k*vertices",
        entries="2*binomial(k, 2)*(vertices**2 + bits*edges) + k*vertices",
        k="k",
    )
    shows = (
        "For fixed k, time d^c on d columns and about d^2 rows would give time "
        "n^(max(c, 2) + o(1)) for min-weight k-clique on n vertices with polynomial weights. "
        "The conjecture on unweighted k-clique rules out c < omega k/3 for k >= 4, where omega is "
        "the exponent of matrix multiplication. "
        "The exponential time hypothesis rules out time f(k) d^(o(k))."
    )

    def add_forcing_rows(self, rows: Rows, blocks: Blocks, U: int) -> None:
        Q = sum(max(self.reach(*load) for load in block) ** 2 for block in blocks.loads())
        beta = least_root(self.beta_needs(Q, U))
        for block in range(blocks.k):
            rows.add(ONE_EACH.of(block), [(j, beta) for j in blocks.columns(block)], beta)

    def forcing_size(self, n: int, k: int) -> tuple[int, int]:
        return k, k * n

    def beta_needs(self, Q: Real, U: Real) -> Sequence[tuple[Real, Real]]:
        """Pairs (amount, share) for which share * beta^2 >= amount."""
        return (Q, 1), (U, 1)

    def read_off(
        self, source: Clique, target: SparseRegression, solution: Sequence[Exact]
    ) -> tuple[int, ...]:
        support = target.used(solution)
        return tuple(column % len(source.vertices) for column in support)

    @lemma
    def beta_is_stiff_enough(self, Q: Real, U: Real, beta_squared: Real) -> Claim:
        """An empty block costs at least U, and moving the chosen values gains at most 4."""
        return Claim(
            [Q >= 0, U > 0, *meets(beta_squared, self.beta_needs(Q, U))],
            (beta_squared >= U) & (4 * beta_squared >= 4 * Q),
        )
