"""The awkward cases by name, which every run includes. Each gives the columns, b and k."""

from collections.abc import Callable
from dataclasses import replace

from hardreg.testing.domain import Domain
from hardreg.testing.extremes import extreme_recipes
from hardreg.testing.recipes import B_POWER, COLUMN_POWER, Recipe

_AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
_PAIR = [[9, 1, 0, 0], [9, 0, 0, 0]]  # together they fit the second axis, and alone hardly at all
_LINE = [[1, 1, 1, 1, 1], [0, 1, 2, 3, 4]]


def _badly_scaled(recipe: Recipe, b_power: int) -> Recipe:
    powers = tuple(COLUMN_POWER * (-1) ** j for j in range(len(recipe.columns)))
    return replace(recipe, powers=powers, b_power=b_power)


def awkward_recipes(domain: Domain) -> dict[str, Recipe]:
    named = _AWKWARD[domain.problem] | (_AWKWARD["penalised"] if domain.objective.penalty else {})
    named = {name: recipe for name, recipe in named.items() if domain.admits(recipe)}
    if domain.well_scaled:
        return {name: recipe for name, recipe in named.items() if recipe == recipe.unscaled()}
    return named | extreme_recipes(domain)


def _fine_ties(tie: Callable[[int], Recipe]) -> dict[str, Recipe]:
    """Single precision cannot break them, and a grade does not forgive them."""
    sizes = enumerate(range(45_000_000, 65_000_000, 5_000_000), 1)
    return {f"fine-tie-{n}": replace(tie(size), b_power=-size.bit_length()) for n, size in sizes}


def _fine_tie_of_columns(size: int) -> Recipe:
    """The second column is nearer to b, by digits that single precision drops."""
    recipe = Recipe.of([[size, size + 1, 0], [size, 0, size]], [1, 0, 0], 1)
    return replace(recipe, powers=(-size.bit_length(),) * 2)


def _polynomial(start: int, degree: int, k: int) -> Recipe:
    """The powers of some numbers that are close together, and a b that zigzags."""
    points = range(start, start + 8)
    columns = [[t**power for t in points] for power in range(degree + 1)]
    return Recipe.of(columns, [3, -1, 4, 1, -5, 9, 2, -6], k)


def _twins(depth: int) -> Recipe:
    """Only the difference of the first two columns fits b."""
    recipe = Recipe.of([[1, 1, 0], [1, 1, 0], [0, 1, 1]], [0, 1, 0], 2)
    return recipe.with_fine_parts({1: [0, 1, 0]}, depth)


def _sum_of_two(depth: int) -> Recipe:
    """No two columns are alike, but the third is nearly the sum of the first two."""
    columns = [[2, 0, 1, 1, 0], [0, 1, -1, 2, 0], [2, 1, 0, 3, 0], [1, -1, 2, 0, 1]]
    return Recipe.of(columns, [3, -4, 9, 1, 1], 3).with_fine_parts({2: [1, -2, 3, 0, 0]}, depth)


def _cluster(depth: int) -> Recipe:
    """Every two columns are alike, so their determinant is far below any singular value."""
    fine = [[1, 0, 2, -1, 0, 1], [0, 2, -1, 1, 1, 0], [-2, 1, 0, 0, 1, 2], [1, 1, 1, -2, 2, 0]]
    recipe = Recipe.of([[1, 2, 1, 1, 2, 1]] * 5, [1, -5, 6, -1, -1, 6], 4)
    return recipe.with_fine_parts(dict(enumerate(fine)), depth)


def _far_line(depth: int) -> Recipe:
    """A line through points that are far from 0 and close together, with one outlier."""
    recipe = Recipe.of([[1] * 6, [1] * 6], [1, 3, 9, 7, 10, 11], 1)
    return recipe.with_fine_parts({1: range(6)}, depth)


_AWKWARD = {
    "sparse": {
        "zero-k": Recipe.of(_AXES, [1, 2, 3], 0),
        "k-above-columns": Recipe.of(_AXES[:2], [1, 2, 3], 3),
        "k-above-rows": Recipe.of([[1, 0], [0, 1], [1, 1], [1, -1]], [2, 3], 3),
        "one-cell": Recipe.of([[2]], [3], 1),
        "zero-b": Recipe.of(_AXES, [0, 0, 0], 2),
        "tie": Recipe.of(_AXES, [1, 1, 1], 2),
        "near-tie": Recipe.of(_AXES, [2000, 2001, 2000], 1),
        "zero-column": Recipe.of([[0, 0, 0], *_AXES[:2]], [1, 2, 3], 2),
        "repeated-column": Recipe.of([_AXES[0], *_AXES], [3, 1, 2], 2),
        "dependent-columns": Recipe.of([[1, 1, 0], *_AXES], [1, 2, 3], 3),
        "greedy-trap": Recipe.of([*_PAIR, [0, 2, 1, 0]], [0, 1, 0, 0], 2),
        "swap-trap": Recipe.of([[0, 2, 1, 0], [0, 2, 0, 1], *_PAIR], [0, 1, 0, 0], 2),
        "tiny-b": _badly_scaled(Recipe.of(_AXES, [3, 1, 2], 2), -B_POWER),
        "huge-b": _badly_scaled(Recipe.of(_AXES, [1, 3, 2], 2), B_POWER),
        **_fine_ties(lambda size: Recipe.of(_AXES, [size, size + 1, size], 1)),
        "fine-tie-of-columns": _fine_tie_of_columns(45_000_000),
        "quartic": _polynomial(14, 4, 5),
        "quintic": _polynomial(5, 5, 6),
        "cluster": _cluster(12),
        "tight-cluster": _cluster(16),
        "twins": _twins(16),
        "closest-twins": _twins(18),
        "nearly-a-sum": _sum_of_two(18),
    },
    "penalised": {
        "pair-or-nothing": Recipe.of(_PAIR, [0, 6, 0, 0], 2),
        "every-scale": Recipe.of(_AXES, [1, 3, 9], 3),
    },
    "robust": {
        "zero-k": Recipe.of(_LINE, [1, 3, 9, 7, 9], 0),
        "one-row-kept": Recipe.of([[1, 1, 1]], [1, 2, 4], 2),
        "fewer-rows-than-columns": Recipe.of(_AXES, [1, 2, 3], 1),
        "one-cell": Recipe.of([[2]], [3], 0),
        "zero-b": Recipe.of(_LINE, [0, 0, 0, 0, 0], 1),
        "no-outlier": Recipe.of(_LINE, [1, 3, 5, 7, 9], 2),
        "tie": Recipe.of([[1, 1, 1, 1]], [0, 0, 1, 1], 2),
        "near-tie": Recipe.of([[1, 1, 1, 1]], [0, 2000, 4000, 5999], 2),
        "zero-column": Recipe.of([[0] * 5, _LINE[1]], [0, 2, 9, 6, 7], 1),
        "repeated-column": Recipe.of([*_LINE, _LINE[1]], [1, 3, 9, 7, 8], 1),
        "elemental-trap": Recipe.of([[1, 0, 1]], [4, 3, 0], 1),
        "leverage": Recipe.of([_LINE[0], [0, 1, 2, 3, 20]], [0, 1, 2, 3, -9], 1),
        "tiny-b": _badly_scaled(Recipe.of(_LINE, [1, 3, 9, 7, 8], 1), -B_POWER),
        "huge-b": _badly_scaled(Recipe.of(_LINE, [1, 3, 9, 7, 8], 1), B_POWER),
        **_fine_ties(lambda size: Recipe.of([[1, 1, 1]], [0, 2 * size, 4 * size - 1], 1)),
        # The value with which a file might mark a gap.
        "fill-value": replace(Recipe.of(_LINE, [1, 3, 2**70, 7, 10], 1), b_power=-1),
        "cubic": _polynomial(40, 3, 1),
        "far-line": _far_line(16),
        "farthest-line": _far_line(19),
    },
}
