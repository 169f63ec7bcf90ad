"""The awkward cases by name, as recipes: the columns, b and k. Every run includes them."""

from dataclasses import replace

from hardreg.testing.domain import Domain
from hardreg.testing.recipes import B_POWER, COLUMN_POWER, Recipe

_AXES = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
_PAIR = [[9, 1, 0, 0], [9, 0, 0, 0]]  # together they fit the second axis, and alone hardly at all
_LINE = [[1, 1, 1, 1, 1], [0, 1, 2, 3, 4]]


def _badly_scaled(recipe: Recipe, b_power: int) -> Recipe:
    powers = tuple(COLUMN_POWER * (-1) ** j for j in range(len(recipe.columns)))
    return replace(recipe, powers=powers, b_power=b_power)


_CASES = {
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
    },
}


def awkward_recipes(domain: Domain) -> dict[str, Recipe]:
    """Those that lie in the domain."""
    return {
        name: recipe
        for name, recipe in _CASES[domain.problem].items()
        if domain.admits(recipe) and (recipe == recipe.unscaled() or not domain.well_scaled)
    }
