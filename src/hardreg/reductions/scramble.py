"""Regression -> the same problem, with its 0/1 structure hidden."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hardreg.problems import (
    Exact,
    Regression,
    RobustRegression,
    Role,
    SparseRegression,
    Vector,
)
from hardreg.problems.exact import exact, whole_number
from hardreg.problems.limits import limit_shape
from hardreg.reductions.gadgets import Rows
from hardreg.reductions.lemmas import Claim, Integer, lemma
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.size_bounds import bounded_by
from hardreg.runtime.deadline import paced
from hardreg.runtime.random_stream import Stream

ROW = Role("moved row", "row", "These source rows, moved and signed, or mixed invertibly.")
COLUMN = Role("moved column", "column", "These source columns, moved and scaled, or mixed.")

Line = dict[int, int]
_ROUNDS = 2


@dataclass(frozen=True)
class Scramble(ProvedRule[Regression, Regression]):
    """An invertible change of coordinates that keeps the answer, and which choices of items fit.

    Construction. The target is (L A U) z = L (b + A v), where x = U z - v. Items are only moved
    and scaled, and the other side of the matrix is mixed by a matrix of determinant 1 or -1.

    - Robust: L permutes and signs the rows, U mixes the columns, and v shifts the origin.
    - Sparse: U permutes and scales the columns, and v = 0. At threshold 0, L mixes the rows. At
      a positive one it only permutes and signs them, since mixing changes lengths.

    Completeness and soundness. The residuals of z are L times those of x, and z uses the same
    items as x, moved. The seed fixes L, U and v.
    """

    name = "scramble"
    source_problem = Regression
    target_problem = Regression
    size_bounds = bounded_by(rows="rows", columns="columns", entries="4*entries", k="k")
    shows = "Hardness does not come from the look of the matrix, and solvers cannot read it off."
    does_not_show = "Secrecy: the seed is in the certificate, and row reduction undoes the mixing."

    seed: int = 0

    def __post_init__(self) -> None:
        whole_number("the seed", self.seed)

    def forward(self, source: Regression) -> Regression:
        A = source.A
        limit_shape(A.height, A.width, 2**_ROUNDS * A.entries, of="the target")
        L, U, inverse, v = self._coordinates(source)
        shift, scale = A.integer_product(v)
        b = [
            value + Fraction(s, scale) if s else value
            for value, s in zip(source.b, shift, strict=True)
        ]
        rows = Rows([COLUMN.of(*sorted(line)) for line in inverse])
        old = list(A.rows())
        for line in paced(L, 8):
            terms = _combine(_combine(line.items(), old).items(), U)
            rows.add(ROW.of(*sorted(line)), terms.items(), _apply(line, b))
        fields: dict[str, Any] = {"k": source.k, "relaxed_k": source.relaxed_k}
        if isinstance(source, SparseRegression):
            fields["free"] = [column for j in source.free for column in U[j]]
        return rows.instance(type(source), threshold=source.threshold, **fields)

    def embed(self, source: Regression, candidate: Sequence[Exact]) -> Vector:
        _, _, inverse, v = self._coordinates(source)
        shifted = [exact(value) + shift for value, shift in zip(candidate, v, strict=True)]
        return tuple(_apply(line, shifted) for line in inverse)

    def read_off(self, source: Regression, target: Regression, solution: Sequence[Exact]) -> Vector:
        _, U, _, v = self._coordinates(source)
        z = [exact(value) for value in solution]
        return tuple(_apply(line, z) - shift for line, shift in zip(U, v, strict=True))

    def _coordinates(
        self, source: Regression
    ) -> tuple[list[Line], list[Line], Sequence[Mapping[int, Exact]], list[int]]:
        """The rows of L, of U and of U's inverse, and v."""
        (n, d), stream = source.A.shape, Stream(self.seed, "scramble")
        if isinstance(source, RobustRegression):
            L, _ = self._mixing(n, 0, stream)
            U, inverse = self._mixing(d, _ROUNDS, stream)
            return L, U, inverse, [stream.between(-3, 3) for _ in range(d)]
        L, _ = self._mixing(n, _ROUNDS if source.threshold == 0 else 0, stream)
        U = [{j: stream.sign() * stream.between(1, 5)} for j in stream.shuffled(range(d))]
        undone = {j: {i: Fraction(1, c)} for i, line in enumerate(U) for j, c in line.items()}
        return L, U, [undone[j] for j in range(d)], [0] * d

    def _mixing(self, size: int, rounds: int, stream: Stream) -> tuple[list[Line], list[Line]]:
        """A signed permutation, then rounds of 2 x 2 blocks on random pairs; and its inverse."""
        lines = [{j: stream.sign()} for j in stream.shuffled(range(size))]
        inverse_columns = [dict(line) for line in lines]
        for _ in range(rounds):
            order = stream.shuffled(range(size))
            for i, j in zip(order[::2], order[1::2], strict=False):
                (a, b), (c, d) = self.block(stream.sign(), stream.sign() * stream.between(1, 2))
                for side, top, bottom in (
                    (lines, (a, b), (c, d)),
                    (inverse_columns, (d, -c), (-b, a)),
                ):
                    side[i], side[j] = (
                        _combine(zip((i, j), weights, strict=True), side)
                        for weights in (top, bottom)
                    )
        inverse: list[Line] = [{} for _ in range(size)]
        for j, column in enumerate(inverse_columns):
            for i, value in column.items():
                inverse[i][j] = value
        return lines, inverse

    def block(self, p: Integer, q: Integer) -> tuple[tuple[Any, Any], tuple[Any, Any]]:
        return (1, p), (q, 1 + p * q)

    def examples(self) -> tuple[Regression, Regression]:
        A = [[1, 0], [1, 0], [0, 1], [0, 1], [1, 1]]
        return RobustRegression(A, [0, 1, 0, 1, 1], k=2), RobustRegression(A, [0, 1, 0, 1, 3], k=2)

    @lemma
    def mixing_is_invertible(self, p: Integer, q: Integer) -> Claim:
        """Every block has determinant 1."""
        (a, b), (c, d) = self.block(p, q)
        return Claim([], a * d - b * c == 1)


def _combine(
    weights: Iterable[tuple[int, Any]], lines: Sequence[Mapping[int, Any]]
) -> dict[int, Any]:
    total: dict[int, Any] = {}
    for index, weight in weights:
        for j, value in lines[index].items():
            total[j] = total.get(j, 0) + weight * value
    return {j: value for j, value in total.items() if value}


def _apply(line: Mapping[int, Exact], values: Sequence[Exact]) -> Exact:
    return exact(sum(weight * values[j] for j, weight in line.items()))
