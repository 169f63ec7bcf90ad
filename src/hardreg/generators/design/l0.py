"""The l0 estimator on a design: least squares over all vectors with k non-zeros."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations, product
from math import comb

from hardreg.algebra.least_squares import least_squares
from hardreg.generators.design.matrix import RULE, Design
from hardreg.problems import X3C, BadInput, SparseRegression, Vector
from hardreg.problems.exact import Number, exact
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import figure_below
from hardreg.solvers.result import Result


def l0_estimate(
    design: Design, instance: SparseRegression, rho: Number, budget: Budget | None = None
) -> Result:
    """The best fit on the support of a witness. `optimal` says that no k columns do better.

    Method. Read each block's collection off the top half of y, by rounding. Try every choice of
    one exact cover for each block. That takes exponential time, as the paper says it must.

    Why it is optimal. Let w be rho times a witness for each block. By the gap of `x3c-to-sparse`,
    a theta with k non-zeros that are not on the support of a witness has |X (theta - w)| >= G,
    where G^2 = rho^2 t copies / 8. With P the projector on the columns of X, if |Py - Xw| <= G / 2
    then theta is no nearer to y than w is. That condition is tested exactly. It fails when the
    noise is large beside rho, and then `branch-and-bound` is the way to the optimum.

    Parameters
    ----------
    design : Design
        The design that was sampled.
    instance : SparseRegression
        The sample's instance.
    rho : number
        The sample's strength of signal.
    budget : Budget, optional
        A limit on the time or work.

    Returns
    -------
    Result
        The exact `x` and its `loss`, or None for both if nothing was found; whether it is known to
        be `optimal`; and the `guarantee` in words.

    Raises
    ------
    BadInput
        If the instance is not a sample of the design, or rho is not positive.

    Examples
    --------
    >>> from hardreg.generators.design import Design, l0_estimate
    >>> from hardreg.problems import X3C
    >>> design = Design(m=3, xi="1e-3")
    >>> sample = design.sample([X3C("abc", ["abc"])], rho=100)
    >>> sample.covers(l0_estimate(design, sample.instance, sample.rho).x)
    [(0,)]
    """
    rho, budget = exact(rho), budget or Budget()
    if rho <= 0 or (instance.A, instance.k, instance.free) != (design.X, design.k, ()):
        raise BadInput("the instance must be a sample of this design, and rho must be positive")
    each_block = [list(_witnesses(design, tuple(instance.b), i, budget)) for i in range(design.t)]
    best, nearest = None, None
    for blocks in product(*each_block):
        budget.spend(design.n * design.k)
        w = [rho * value for value in chain(*blocks)] + [0] * (design.d - design.t * design.M.width)
        fit = Result.refit(instance, instance.used(w), "No witness's support fits better.")
        best = min(best or fit, fit, key=lambda result: result.loss or 0)
        nearest = instance.loss(w) if nearest is None else min(nearest, instance.loss(w))
    if best is None or nearest is None:
        return Result.nothing(instance, "A collection read from y has no exact cover.")
    floor = instance.loss(least_squares(instance.A, instance.b))
    if 4 * (nearest - floor) <= Fraction(rho**2 * design.t * design.copies, 8):
        guarantee = "No k columns fit better: the noise is too small to hide the witnesses."
        return replace(
            best, guarantee=guarantee, optimal=True, lower_bound=figure_below(best.loss or 0)
        )
    return best


def _witnesses(design: Design, y: Vector, block: int, budget: Budget) -> Iterator[Vector]:
    """The witnesses of the collection that one block's rows of y spell."""
    m, height = design.m, design.M.height
    offered = []
    for j, triple in enumerate(combinations(range(m), 3)):
        # The row a + g is 1 for a triple on offer, and the row w is 1 for any other.
        row = block * height + m + comb(m, 3) + j
        copies = range(row, design.n // 2, design.t * height)
        if sum(y[i] - y[i + comb(m, 3)] for i in copies) > 0:
            offered.append(triple)
    source = X3C(range(m), offered)
    for cover in combinations(range(len(offered)), m // 3):
        budget.spend(m)
        if source.is_solution(cover):
            yield RULE.embed(source, cover)
