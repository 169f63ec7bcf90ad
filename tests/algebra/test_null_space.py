from fractions import Fraction
from math import gcd

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from hardreg.algebra import null_space
from hardreg.algebra.least_squares import least_squares
from hardreg.problems import Matrix, RobustRegression
from tests import oracles

entries = st.sampled_from([0, 0, 0, 0, 1, -2, 3, Fraction(1, 2)])
matrices = st.integers(1, 5).flatmap(
    lambda d: st.lists(st.lists(entries, min_size=d, max_size=d), min_size=1, max_size=7)
)


@pytest.mark.parametrize("dense_from", [0, 2], ids=["dense", "sparse"])
@given(rows=matrices)
def test_both_eliminations_give_the_reduced_echelon_basis(rows, dense_from):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(null_space, "SPARSE", dense_from)
        found = null_space.dependencies(Matrix.of(rows))
    scaled = [[Fraction(y.get(i, 0), y[own]) for i in range(len(rows))] for own, y in found.items()]
    assert scaled == [list(vector) for vector in sympy.Matrix(rows).T.nullspace()]
    assert all(y[own] > 0 and gcd(*y.values()) == 1 for own, y in found.items())


@given(matrices, st.data())
def test_least_squares_and_the_projector_agree_with_gram_schmidt(rows, data):
    b = data.draw(st.lists(entries, min_size=len(rows), max_size=len(rows)))
    least = oracles.projection_loss(list(zip(*rows, strict=True)), b)
    assert RobustRegression(rows, b, 0).loss(least_squares(Matrix.of(rows), b)) == least
    projector, scale = null_space.residual_projector(Matrix.of(rows))
    projected = [sum(p * value for p, value in zip(row, b, strict=True)) for row in projector]
    assert sum(value * value for value in projected) == scale**2 * least
