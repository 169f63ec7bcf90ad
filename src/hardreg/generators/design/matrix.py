"""The design matrix of section 4.3, its observations, and the decoding of section 4.4."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from statistics import NormalDist

from hardreg.deciding.portfolio import decide
from hardreg.problems import X3C, BadInput, Exact, ExactCover, Matrix, SparseRegression, Vector
from hardreg.problems.exact import Number, exact, whole_number
from hardreg.problems.limits import limit_shape
from hardreg.reductions.x3c_to_sparse import X3CToSparse
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget

RULE = X3CToSparse()


class Design:
    """An n x d matrix X on which k-sparse estimation means solving t instances of X3C.

    M is the matrix of `x3c-to-sparse` for m elements, and s is its budget, so k = ts. B has t
    copies of sqrt(t) M / 2 along its diagonal, and is padded with zero columns. The top half of X
    is copies of B, and the bottom half is xi times a Gaussian matrix.

    Parameters
    ----------
    m : int
        The number of elements in each X3C instance.
    xi : number
        The scale of the bottom half. The restricted eigenvalue is of order xi^2.
    t : int
        The number of blocks. It must be a square, which keeps the top half exact.
    d : int, optional
        The number of columns. By default it is the least that holds B.
    copies : int, optional
        The number of copies of B. By default it is the least that gives the bottom half d rows.
    bits : int
        Gaussian draws are rounded down to multiples of 2^-bits.
    seed : int
        The seed of the bottom half.

    Attributes
    ----------
    X : Matrix
        The design matrix.
    n, k : int
        The number of rows, and the sparsity.

    Examples
    --------
    >>> from hardreg.generators.design import Design
    >>> design = Design(m=3, xi="1e-3")
    >>> design.X.shape, design.k
    ((12, 4), 2)
    """

    def __init__(
        self,
        m: int,
        xi: Number,
        *,
        t: int = 1,
        d: int | None = None,
        copies: int | None = None,
        bits: int = 40,
        seed: int = 0,
    ) -> None:
        self.m, self.t, self.xi = whole_number("m", m, least=3), whole_number("t", t), exact(xi)
        if not 0 <= self.xi <= Fraction(1, 3):
            raise BadInput(f"xi must be from 0 to 1/3, not {xi}")
        if t == 0 or math.isqrt(t) ** 2 != t:
            raise BadInput(f"t must be a positive square, not {t}")
        block = RULE.target(X3C(range(m), []))
        self.M, self.k = block.A, t * block.k
        width, height = t * self.M.width, t * self.M.height
        self.d = width if d is None else whole_number("d", d, least=width)
        least_copies = -(-self.d // height)
        self.copies = least_copies if copies is None else whole_number("copies", copies, least=1)
        self.n = 2 * self.copies * height
        limit_shape(self.n, self.d, self.n * self.d // 2, of="the design")
        self._grid, self._seed = 1 << whole_number("bits", bits, least=1), seed

    @cached_property
    def top_half(self) -> list[dict[int, Exact]]:
        scale = Fraction(math.isqrt(self.t), 2)
        B: list[dict[int, Exact]] = [
            {start + j: scale * value for j, value in row.items()}
            for start in self._block_starts()
            for row in self.M.rows()
        ]
        return B * self.copies

    @cached_property
    def X(self) -> Matrix:
        draws = self._gaussians(self.xi, Stream(self._seed, "design"))
        bottom = [dict(enumerate(islice(draws, self.d))) for _ in range(self.n // 2)]
        return Matrix.from_rows([*self.top_half, *bottom], self.d)

    def sample(
        self, sources: Sequence[ExactCover], *, rho: Number, sigma: Number = 1, seed: int = 0
    ) -> "Sample":
        """Observe y = X theta + noise, where block i of theta is rho times a witness for source i.

        `sources` are t instances of X3C that each have a cover. The noise is Gaussian with
        deviation `sigma`, drawn from `seed` and rounded as X is.
        """
        rho, sigma = exact(rho), exact(sigma)
        if rho <= 0 or sigma < 0:
            raise BadInput("rho must be positive, and sigma must not be negative")
        if len(sources) != self.t or any(len(source.universe) != self.m for source in sources):
            raise BadInput(f"the design takes {self.t} collections, each on {self.m} elements")
        theta: list[Exact] = []
        for index, source in enumerate(sources):
            X3C.admit(source)
            cover = decide(source, Budget()).witness
            if cover is None:
                raise BadInput(f"collection {index} has no exact cover, so it gives no theta")
            theta += [rho * value for value in RULE.embed(source, cover)]
        theta += [0] * (self.d - len(theta))
        signal, denominator = self.X.integer_product(theta)
        noise = self._gaussians(sigma, Stream(seed, "noise"))
        y = [Fraction(value, denominator) + next(noise) for value in signal]
        return Sample(self, tuple(sources), tuple(theta), rho, SparseRegression(self.X, y, self.k))

    def blocks(self, theta: Sequence[Exact]) -> list[Sequence[Exact]]:
        if len(theta) != self.d:
            raise BadInput(f"the estimate has length {len(theta)}, but d is {self.d}")
        return [theta[start : start + self.M.width] for start in self._block_starts()]

    def _block_starts(self) -> range:
        return range(0, self.t * self.M.width, self.M.width)

    def _gaussians(self, deviation: Exact, stream: Stream) -> Iterator[Fraction]:
        while True:
            draw = NormalDist().inv_cdf((2 * stream.below(2**52) + 1) / 2**53)
            yield Fraction(math.floor(deviation * self._grid * Fraction(draw)), self._grid)


@dataclass(frozen=True)
class Sample:
    """The regression instance that an estimator sees, with the truth behind it.

    Attributes
    ----------
    instance : SparseRegression
        The observed data.
    theta : tuple
        The true coefficients.
    rho : int or Fraction
        The strength of the signal.
    design : Design
        The design that was sampled.
    sources : tuple of X3C
        The instance behind each block.

    Examples
    --------
    >>> from hardreg.generators.design import Design
    >>> from hardreg.problems import X3C
    >>> design = Design(m=3, xi="1e-3")
    >>> sample = design.sample([X3C("abc", ["abc"])], rho=100)
    >>> sample.prediction_error(sample.theta), sample.covers(sample.theta)
    (0, [(0,)])
    """

    design: Design
    sources: tuple[ExactCover, ...]
    theta: Vector
    rho: Exact
    instance: SparseRegression

    def prediction_error(self, estimate: Sequence[Number]) -> Exact:
        """The mean squared error of an estimate's predictions: |X (estimate - theta)|^2 / n."""
        self.design.blocks(values := [exact(value) for value in estimate])
        error = [value - true for value, true in zip(values, self.theta, strict=True)]
        image, denominator = self.design.X.integer_product(error)
        return exact(Fraction(sum(v * v for v in image), denominator**2 * self.design.n))

    def covers(self, estimate: Sequence[Number]) -> list[tuple[int, ...] | None]:
        """For each block of an estimate, the exact cover that it decodes to, or None.

        A block decodes when, divided by rho, it solves its source's target. So a block within its
        budget s that does not decode adds at least rho^2 t / (96 k) to the prediction error.
        """
        blocks = self.design.blocks([Fraction(exact(value), self.rho) for value in estimate])
        return [
            RULE.decode(source, block) if RULE.target(source).is_solution(block) else None
            for source, block in zip(self.sources, blocks, strict=True)
        ]
