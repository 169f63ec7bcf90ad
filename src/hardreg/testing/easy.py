"""Exact fits that the textbook heuristics provably find, so that any heuristic can be held to them.

Sparse: the coherence of the columns is below 1 / (2k - 1). Then the fit is unique, and at unit
columns both orthogonal matching pursuit and basis pursuit find it.

Robust: with errors e and largest leverage h, 2 k h max|e| < min|e|. No entry of the hat matrix
exceeds h, so least squares moves each residual by at most k h max|e|, and the largest residuals
are the outliers. Since k h < 1/2, least absolute deviations finds the fit as well.
"""

from collections.abc import Sequence
from itertools import combinations
from operator import mul

from hardreg.algebra.null_space import residual_projector
from hardreg.kernel import Certificate
from hardreg.problems import Exact, Matrix, Regression, SparseRegression


def is_easy(certificate: Certificate) -> bool:
    instance, x = Regression.admit(certificate.target), certificate.on_target.witness
    if x is None or not instance.replace(k=instance.k, threshold=0).is_solution(x):
        return False
    if instance.k == 0:
        return True
    if isinstance(instance, SparseRegression):
        return _is_incoherent(instance)
    return _outliers_stand_out(instance, x)


def _is_incoherent(instance: SparseRegression) -> bool:
    """The free columns are fitted whatever happens, so they are projected out first."""
    dense = instance.A.to_lists()
    columns = [[row[j] for row in dense] for j in instance.items]
    if instance.free:
        projector, _ = residual_projector(Matrix.of([[r[j] for j in instance.free] for r in dense]))
        columns = [[_dot(row, column) for row in projector] for column in columns]
    return all(map(any, columns)) and all(
        ((2 * instance.k - 1) * _dot(u, v)) ** 2 < _dot(u, u) * _dot(v, v)
        for u, v in combinations(columns, 2)
    )


def _outliers_stand_out(instance: Regression, x: Sequence[Exact]) -> bool:
    projector, scale = residual_projector(instance.A)
    scaled_leverage = max((scale - row[i] for i, row in enumerate(projector)), default=0)
    errors = [abs(error) for error in instance.integer_residuals(x)[0] if error] or [1]
    return 2 * instance.k * scaled_leverage * max(errors) < scale * min(errors)


def _dot(u: Sequence[Exact], v: Sequence[Exact]) -> Exact:
    total: Exact = sum(map(mul, u, v))
    return total
