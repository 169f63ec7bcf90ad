"""The design of Zhang, Wainwright and Jordan (2014), built for a given restricted eigenvalue.

The top half of X is that of `Design`, and the bottom half is xi times a matrix R of normal draws.
X has 4k columns, the fewest that the paper allows. Every vector is then in one of its cones, so the
restricted eigenvalue g(xi) is the least eigenvalue of X'X / n.

X'X is T + xi^2 R'R with T semidefinite. So g rises with xi, and g(c xi) <= c^2 g(xi) for c >= 1.
We take the first xi on a fixed grid at which g exceeds gamma. Exact tests say which that is, so it
is the same on every machine, and gamma < g(xi) <= gamma (xi / the xi before it)^2.
"""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import comb, isqrt

import numpy as np

from hardreg.generators.design.eigenvalue import eigenvalues_exceed, require_width
from hardreg.generators.design.matrix import RULE, Design
from hardreg.generators.design.reference import reference_from
from hardreg.generators.family import Draft, Request, need
from hardreg.generators.gaussian import UNIT, normals
from hardreg.generators.random_x3c import random_x3c
from hardreg.problems import X3C, Exact, Matrix, SparseRegression
from hardreg.problems.column import Column
from hardreg.problems.exact import for_people, to_text
from hardreg.runtime.deadline import checkpoint
from hardreg.solvers import doubles
from hardreg.solvers.arrays import Integers

_LEAST_GAMMA = Fraction(1, 10**18)  # below it, doubles lose the noise beside the signal
_STEPS = 256  # of the grid, from one power of 2 to the next
_LOWEST_POWER = -40
_GRID = range(38 * _STEPS + _STEPS // 3 + 1)  # which ends just under the paper's limit of 1/3
_DEGREE = 5


def zwj(request: Request, *, gamma: Exact = Fraction(1, 10**6), blocks: int = 1) -> Draft | None:
    """A good estimate solves `blocks` planted instances of X3C, each on `size` elements.

    b is X theta plus noise of deviation 1. Each block of theta is a witness of `x3c-to-sparse`,
    times the whole number just above 1 / (xi sqrt(n)).
    """
    m, stream = request.size, request.stream
    need(m % 3 == 0, "a size that divides by 3")
    need(blocks >= 1 and isqrt(blocks) ** 2 == blocks, "a square number of blocks, such as 1 or 4")
    need(gamma >= _LEAST_GAMMA, "a gamma of at least 1e-18")
    need(not request.scramble, "no scramble, which would change the eigenvalue")
    require_width(d := 4 * blocks * RULE.budget(m // 3, comb(m, 3)))
    design = Design(m, 0, t=blocks, d=d)
    request.limit_optimum("sparse", design.n, design.d)
    sources, witnesses = [], list[Exact]()
    for _ in range(blocks):
        planted = random_x3c(replace(request, to="sparse"), degree=min(_DEGREE, comb(m - 1, 2)))
        if planted is None:
            return None
        assert planted.evidence is not None
        sources.append(X3C.admit(planted.instance))
        witnesses += RULE.embed(sources[-1], planted.evidence.witness or ())
    top = np.array([[int(2 * row.get(j, 0)) for j in range(d)] for row in design.top_half])
    R = normals(top.size, stream).reshape(top.shape)
    step = _first_step_above(Fraction(gamma), top, R)
    X, xi = _matrix(top, R, step), _xi(step)
    signal = 1 + isqrt(1 // (xi * xi * design.n))
    theta = [signal * value for value in witnesses] + [0] * (d - len(witnesses))
    image, denominator = X.integer_product(theta)
    noise = normals(design.n, stream).tolist()
    b = [UNIT * value // denominator + each for value, each in zip(image, noise, strict=True)]
    bounds = {"above": to_text(gamma), "at_most": to_text(gamma * (xi / _xi(step - 1)) ** 2)}
    notes = {
        "true_x": [to_text(value) for value in theta],
        "true_items": [j for j, value in enumerate(theta) if value],
        "xi": to_text(xi),
        "restricted_eigenvalue": bounds,
    }
    instance, find = (
        SparseRegression(X, Column.of(b, UNIT), design.k),
        partial(reference_from, sources),
    )
    return Draft(instance, notes=notes, must_prove=False, find_reference=find)


def _xi(step: int) -> Fraction:
    power, rest = divmod(step, _STEPS)
    return Fraction(_STEPS + rest, _STEPS) * Fraction(2) ** (_LOWEST_POWER + power)


def _matrix(top: Integers, R: Integers, step: int) -> Matrix:
    """`top` is in halves, and R in units of 1 / UNIT."""
    numerator, denominator = (_xi(step) / UNIT).as_integer_ratio()
    numerators = np.vstack([top * (denominator // 2), R * numerator])
    columns = (Column.of(column, denominator) for column in numerators.T.tolist())
    return Matrix.from_columns(columns, len(numerators))


def _first_step_above(gamma: Fraction, top: Integers, R: Integers) -> int:
    """Floats only say where the exact tests begin."""

    def estimate(step: int) -> float:
        checkpoint()
        X = np.vstack([top / 2, R * float(_xi(step) / UNIT)])
        return float(np.linalg.svd(X, compute_uv=False)[-1] ** 2 / len(X))

    def is_above(step: int) -> bool:
        checkpoint()
        return eigenvalues_exceed(_matrix(top, R, step), gamma)

    step = bisect_left(_GRID, doubles.below(gamma), hi=len(_GRID) - 1, key=estimate)
    while not is_above(step):
        need(
            step < _GRID[-1],
            f"a gamma below about {estimate(step):.3g}, which this draw has at the largest xi, "
            f"1/3; not {for_people(gamma)}",
        )
        step += 1
    while is_above(step - 1):
        step -= 1
    return step
