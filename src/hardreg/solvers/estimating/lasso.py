"""The Lasso, and the thresholded Lasso of Zhang, Wainwright and Jordan 2014."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls

from hardreg.external.worker import killably
from hardreg.problems import BadInput, Exact, SparseRegression, Vector
from hardreg.problems.exact import Number, as_integers, exact, ratio
from hardreg.solvers.arrays import Floats
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.columns import Columns, completed
from hardreg.solvers.result import Result

_LEAST_PENALTY = 1e-9  # as a share of the penalty that gives 0: it stands in for a penalty of 0
_ROUNDS_A_COLUMN, _PRODUCTS_IN_A_SLICE = 30, 200_000_000
_EXACT_COLUMNS = 150  # an exact solve on more columns than this takes too long


class LassoFit(NamedTuple):
    x: Vector
    confirmed: bool  # x meets the optimality conditions in exact arithmetic


def thresholded_lasso(instance: SparseRegression, budget: Budget, *, sigma: float = 0.0) -> Result:
    """The Lasso at the penalty 4 sigma sqrt(ln d / n), cut down to its k largest entries.

    As in the paper there is no refit, except of the free columns.

    Guarantee. None on a given instance. Under Gaussian noise and the paper's normalisation, the
    prediction error is O(sigma^2 k ln d / (gamma^2 n)) with high probability (Proposition 2).

    Parameters
    ----------
    instance : SparseRegression
        The instance to solve.
    budget : Budget
        A limit on the time or work.
    sigma : float
        The noise level. At 0 this is basis pursuit: the fit of least 1-norm.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    GaveUp
        If the budget runs out.

    Examples
    --------
    >>> from hardreg.solvers.budget import Budget
    >>> from hardreg.solvers.estimating.lasso import thresholded_lasso
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> thresholded_lasso(instance, Budget()).used
    (0,)
    """
    if exact(sigma) < 0:
        raise BadInput(f"sigma must not be negative, but is {sigma}")
    n, d = instance.A.shape
    penalty = 4 * exact(sigma) * Fraction(math.sqrt(math.log(max(1, d)) / max(1, n)))
    fit = lasso(instance, penalty, budget)
    largest = sorted(instance.items, key=lambda j: -abs(Fraction(fit.x[j])))[: instance.k]
    x = completed(instance, {j: fit.x[j] for j in largest})
    how = "confirmed exactly" if fit.confirmed else "found in floating point"
    guarantee = f"It has no guarantee on the loss. The Lasso's own optimum was {how}."
    loss = instance.loss(x)
    return Result(instance, x, loss, guarantee, optimal=loss == 0)


def lasso(instance: SparseRegression, penalty: Number, budget: Budget) -> LassoFit:
    """Minimise |Ax - b|^2 / 2n + penalty |x|_1, with no penalty on the free columns.

    The designs of interest are so ill-conditioned that no stopping rule can be trusted. So floats
    only propose the signs, and x is solved from them and tested in exact arithmetic.
    """
    if exact(penalty) < 0:
        raise BadInput(f"the penalty must not be negative, but is {penalty}")
    columns = Columns.of(instance)
    if not columns.items or not any(columns.b):
        return LassoFit(completed(instance, {}), True)
    # In the integers of `columns`, the objective is |Vz - b|^2 / 2 + the sum of weight_j |z_j|.
    pull = len(columns.b) * exact(penalty) / columns.b_scale
    weights = [pull / scale for scale in columns.scales]
    budget.spend()
    A, b = columns.unit()
    lengths = columns.lengths()
    pull_on_unit = float(min(Fraction(10**100), len(b) * exact(penalty) / columns.b_squared()))
    costs = max(pull_on_unit, _LEAST_PENALTY * np.abs(lengths * (A.T @ b)).max()) / lengths
    proposal = _weighted_lasso(A, b, costs, budget)
    budget.spend()
    z = _exact_optimum(columns, weights, np.sign(proposal).astype(int).tolist())
    if z is None:
        values = [exact(value) for value in proposal / lengths]
    else:
        values = [exact(v * columns.b_scale / s) for v, s in zip(z, columns.scales, strict=True)]
    return LassoFit(completed(instance, dict(zip(columns.items, values, strict=True))), bool(z))


def _weighted_lasso(A: Floats, b: Floats, costs: Floats, budget: Budget) -> Floats:
    """Minimise |Ax - b|^2 / 2 + the sum of cost_j |x_j|.

    The residual is the point of {r : |A'r| <= costs} nearest to b. Lawson and Hanson turn such a
    problem into non-negative least squares, whose active-set method never forms A'A.
    """
    signed = np.hstack([A, -A])
    overshoot = signed.T @ b - np.tile(costs, 2)
    E, f = np.vstack([signed, -overshoot]), np.append(np.zeros(len(b)), -1)
    budget.spend()
    fit = partial(nnls, E, f, maxiter=_ROUNDS_A_COLUMN * len(overshoot))
    try:
        u, _ = killably(fit, is_long=E.size * min(E.shape) > _PRODUCTS_IN_A_SLICE)
    except RuntimeError:
        raise GaveUp("the active-set method did not settle") from None
    positive, negative = np.split(u / (1 - overshoot @ u), 2)
    return np.asarray(positive - negative)


def _exact_optimum(
    columns: Columns, weights: Sequence[Fraction], signs: Sequence[int]
) -> list[Exact] | None:
    """The optimum, if it has these signs and few, independent columns."""
    from flint import fmpz_mat

    active = [j for j, sign in enumerate(signs) if sign]
    if len(active) > _EXACT_COLUMNS:
        return None
    pulls, scale = as_integers([signs[j] * weights[j] for j in active])
    V = fmpz_mat(len(active), len(columns.b), [v for j in active for v in columns.vectors[j]])
    b = fmpz_mat(len(columns.b), 1, columns.b)
    try:
        right = V * b * scale - fmpz_mat(len(active), 1, pulls)
        numerators, denominator = (V * V.transpose()).solve(right).numer_denom()
    except ZeroDivisionError:
        return None
    scale *= int(denominator)
    slopes = (fmpz_mat(columns.vectors) * (b * scale - V.transpose() * numerators)).entries()
    z: list[Exact] = [0] * len(signs)
    for j, numerator in zip(active, numerators.entries(), strict=True):
        z[j] = ratio(int(numerator), scale)
    level = all(abs(int(s)) <= scale * weight for s, weight in zip(slopes, weights, strict=True))
    return z if level and all(signs[j] * weights[j] * z[j] >= 0 for j in active) else None
