"""Robust regression -> sparse regression."""

from collections.abc import Mapping, Sequence

from hardreg.algebra.elimination import bits_in, dot, products
from hardreg.algebra.least_squares import least_squares
from hardreg.algebra.null_space import dependencies, limit_work, residual_projector
from hardreg.problems import Exact, RobustRegression, Role, SparseRegression, Vector
from hardreg.problems.exact import exact, ratio
from hardreg.problems.limits import PROJECTED_ROWS, limit
from hardreg.reductions.gadgets import Rows
from hardreg.reductions.lemmas import Claim, Real, lemma
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.size_bounds import bounded_by

ERROR = Role("error", "row", "w is the residual of this row. A non-zero means ignoring the row.")
PARITY = Role("parity check", "row", "These rows cancel, so their errors must explain b's clash.")


class RobustToSparse(ProvedRule[RobustRegression, SparseRegression]):
    """Ignoring k rows is explaining b by an error vector with k non-zeros. Both budgets are kept.

    Source: Price, Silwal and Zhou 2022, Theorem 2.5 and Corollary 2.6.

    Construction. There is a column w_i for each row of A. The rows X span all of {y : y'A = 0},
    and the right side is c = -Xb. At threshold 0, X is the reduced-echelon basis. At a positive
    threshold, X is D times the projector P on that space, where D clears its denominators, and
    the threshold is multiplied by D^2. The paper allows any X with XA = 0, which is unsound.

    Completeness. Let w be Ax - b on the ignored rows. Then Xw - c = X(w + b - Ax), which is 0 for
    an exact fit. For the projector its length is at most D |w + b - Ax|, the kept residuals.

    Soundness. Let x be the least-squares solution of Ax = b + w. Its residual is P(b + w), which
    is (Xw - c) / D, and is 0 whenever Xw = c. Off the support of w, that residual is Ax - b.
    """

    name = "robust-to-sparse"
    source_problem = RobustRegression
    target_problem = SparseRegression
    size_bounds = bounded_by(rows="rows", columns="rows", entries="rows**2", k="k")
    shows = "Sparse regression is at least as hard as robust regression, with or without a gap."
    does_not_show = "That robust regression is strictly easier: at loss 0 they are equivalent."

    def forward(self, source: RobustRegression) -> SparseRegression:
        n = source.A.height
        checks, scale = self.parity_checks(source)
        b, common = source.integer_b
        b_bits, common_bits = bits_in([common, *b]), common.bit_length()
        limit_work(sum(products(len(y), bits_in(y.values()) + common_bits, b_bits) for y in checks))
        rows = Rows([ERROR.of(i) for i in range(n)])
        for y in checks:
            rows.add(PARITY.of(*sorted(y)), y.items(), ratio(-int(dot(y, b)), common))
        return rows.instance(
            SparseRegression,
            k=source.k,
            relaxed_k=source.relaxed_k,
            threshold=self.scaled_threshold(source.threshold, scale),
        )

    def parity_checks(self, source: RobustRegression) -> tuple[Sequence[Mapping[int, int]], int]:
        """The rows of X, and D."""
        if source.threshold == 0:
            return list(dependencies(source.A).values()), 1
        limit("rows to project at a positive threshold", source.A.height, PROJECTED_ROWS)
        projector, scale = residual_projector(source.A)
        return [{i: value for i, value in enumerate(y) if value} for y in projector], scale

    def least_rows(self, source: RobustRegression) -> int:
        return max(0, source.A.height - source.A.width)

    def scaled_threshold(self, threshold: Real, scale: Real) -> Real:
        return scale * scale * threshold

    def embed(self, source: RobustRegression, candidate: Sequence[Exact]) -> Vector:
        level = source if source.is_solution(candidate) else source.relaxed
        ignored = set(level.used(candidate))
        return tuple(r if i in ignored else 0 for i, r in enumerate(source.residuals(candidate)))

    def read_off(
        self, source: RobustRegression, target: SparseRegression, solution: Sequence[Exact]
    ) -> Vector:
        corrected = [b + exact(w) for b, w in zip(source.b, solution, strict=True)]
        return least_squares(source.A, corrected)

    def examples(self) -> tuple[RobustRegression, RobustRegression]:
        line = [[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]]
        names = "intercept", "slope"
        return (
            RobustRegression(line, [1, 3, 9, 7, 9], k=1, column_names=names),
            RobustRegression(line, [1, 3, 9, 7, 4], k=1, column_names=names),
        )

    @lemma
    def projecting_shortens(self, along: Real, across: Real, D: Real, threshold: Real) -> Claim:
        """Kept residuals within the threshold stay within the scaled one once projected."""
        return Claim(
            [D >= 1, along * along + across * across <= threshold],
            (D * across) * (D * across) <= self.scaled_threshold(threshold, D),
        )

    @lemma
    def refitting_leaves_the_projection(self, across: Real, D: Real, threshold: Real) -> Claim:
        """A projection within the scaled threshold leaves a fit within the original one."""
        return Claim(
            [D >= 1, (D * across) * (D * across) <= self.scaled_threshold(threshold, D)],
            across * across <= threshold,
        )
