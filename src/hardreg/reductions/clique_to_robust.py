"""Minimum-weight k-clique -> robust regression."""

from collections.abc import Sequence

from hardreg.problems import Clique, Exact, RobustRegression, Role
from hardreg.reductions.clique_blocks import Blocks
from hardreg.reductions.clique_rule import CliqueRule, least_root, meets
from hardreg.reductions.gadgets import Rows
from hardreg.reductions.lemmas import Claim, Integer, Real, lemma
from hardreg.reductions.size_bounds import bounded_by

ONE_EACH = Role("block sum", "block", "The block's x sum to 1. Ignoring one copy does not help.")
PIN = Role("pin to 0", "vertex", "It holds x near 0. Ignoring it chooses the vertex.")


class CliqueToRobust(CliqueRule[RobustRegression]):
    """A light enough k-clique exists exactly when ignoring k rows leaves a small enough loss.

    Source: Price, Silwal and Zhou 2022, Theorem 3.3, which gives no value for C. The rule keeps
    the answer for every k >= 1. The theorem's time bound assumes the min-weight k-clique
    conjecture, which a 2026 preprint reports false for polynomial weights. The rule does not
    depend on it.

    Construction. To the pair rows of `CliqueRule`, add for each block r = k + 1 copies of "beta
    times the sum of its x is beta", and for each column the pin C x = 0. With D the greatest
    total cost of a vertex in a block, Q sums G^2 over the blocks and R sums (n - 1)(G + D)^2.
    Then beta^2 >= max(2Q / r, 2U / (r - 1)) and C^2 >= 2 max(R, nU).

    Completeness. The indicator of a light clique fits the block rows and all pins but its own.

    Soundness. A block that keeps its pins and all but one of its block rows costs U. So each block
    spends its one ignored row on a pin, and these pick K. x is now neither 0/1 nor sparse, but
    moving it gains at most 4Q / (r beta^2) + 4R / C^2 <= 4. So cost(K) <= W.

    Running time. Fix k >= 2, and take n vertices with whole weights of O(log n) bits. The target
    has the budget k and kn columns. Any two blocks have n^2 pairs of O(log n) rows each, so there
    are N = n^(2 + o(1)) rows. The entries are about as many, of O(log n) bits, and building them
    takes that long. Solving the target in time N^c = n^(2c + o(1)) thus decides the source in time
    n^(max(2c, 2) + o(1)). Bisection on W finds the least weight in O(log n) such rounds, which
    keeps the exponent.
    """

    name = "clique-to-robust"
    target_problem = RobustRegression
    size_bounds = bounded_by(
        rows="binomial(k, 2)*(vertices**2 + bits*edges) + k*(vertices + k + 1)",
        columns="k*vertices",
        entries="2*binomial(k, 2)*(vertices**2 + bits*edges) + k*(k + 2)*vertices",
        k="k",
    )
    shows = (
        "For fixed k, time N^c on N rows would give time "
        "n^(max(2c, 2) + o(1)) for min-weight k-clique on n vertices with polynomial weights. "
        "The conjecture on unweighted k-clique rules out c < omega k/6 for k >= 4, where omega is "
        "the exponent of matrix multiplication. "
        "The exponential time hypothesis rules out time f(k) N^(o(k))."
    )

    def add_forcing_rows(self, rows: Rows, blocks: Blocks, U: int) -> None:
        n, r = blocks.n, self.copies(blocks.k)
        Q = R = 0
        for block in blocks.loads():
            G, D = max(self.reach(*load) for load in block), max(degree for degree, _ in block)
            Q += G**2
            R += (n - 1) * self.spread(G, D) ** 2
        beta, C = least_root(self.beta_needs(Q, U, r)), least_root(self.pin_needs(R, U, n))
        for index in range(blocks.k):
            for _ in range(r):
                rows.add(ONE_EACH.of(index), [(j, beta) for j in blocks.columns(index)], beta)
        for column in range(blocks.k * n):
            rows.add(PIN.of(column % n), [(column, C)], 0)

    def forcing_size(self, n: int, k: int) -> tuple[int, int]:
        return k * (self.copies(k) + n), k * n * (self.copies(k) + 1)

    def copies(self, k: Integer) -> Integer:
        """r."""
        return k + 1

    def spread(self, G: Real, D: Real) -> Real:
        """How much the pull on two vertices of a block can differ."""
        return G + D

    def beta_needs(self, Q: Real, U: Real, r: Real) -> Sequence[tuple[Real, Real]]:
        """Pairs (amount, share) for which share * beta^2 >= amount."""
        return (2 * Q, r), (2 * U, r - 1)

    def pin_needs(self, R: Real, U: Real, n: Real) -> Sequence[tuple[Real, Real]]:
        """Pairs (amount, share) for which share * C^2 >= amount."""
        return (2 * R, 1), (2 * n * U, 1)

    def read_off(
        self, source: Clique, target: RobustRegression, solution: Sequence[Exact]
    ) -> tuple[int, ...]:
        first_pin = target.A.height - target.A.width
        return tuple((row - first_pin) % len(source.vertices) for row in target.used(solution))

    @lemma
    def a_block_row_survives(self, k: Integer) -> Claim:
        """Each block row has a second copy."""
        return Claim([k >= 1], self.copies(k) >= 2)

    @lemma
    def beta_is_stiff_enough(self, Q: Real, U: Real, r: Real, beta_squared: Real) -> Claim:
        """All copies but one have stiffness 2U, and moving a block's sum gains at most 2 in all."""
        return Claim(
            [Q >= 0, U > 0, r >= 2, *meets(beta_squared, self.beta_needs(Q, U, r))],
            ((r - 1) * beta_squared >= 2 * U) & (2 * r * beta_squared >= 4 * Q),
        )

    @lemma
    def pins_are_stiff_enough(self, R: Real, U: Real, n: Real, C_squared: Real) -> Claim:
        """A pin has stiffness 2nU, and moving the pinned values gains at most 2 in all."""
        return Claim(
            [R >= 0, U > 0, n >= 1, *meets(C_squared, self.pin_needs(R, U, n))],
            (C_squared >= 2 * n * U) & (2 * C_squared >= 4 * R),
        )

    @lemma
    def pulls_differ_little(
        self, degree: Real, d: Real, other_degree: Real, other_d: Real, G: Real, D: Real
    ) -> Claim:
        """The slopes at a chosen vertex and at another in its block are within the spread."""
        difference = (2 * other_d - other_degree) - (degree + 2 * d)
        chosen = [d >= 0, degree >= 0, self.reach(degree, d) <= G]
        other = [other_d >= 0, other_d <= other_degree, other_degree <= D]
        return Claim(
            [*chosen, *other],
            (difference <= self.spread(G, D)) & (-difference <= self.spread(G, D)),
        )
