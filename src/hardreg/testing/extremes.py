"""Plain instances, each with one thing far larger, smaller or closer than the rest.

They expose a tolerance that is absolute, or relative to the wrong thing, and a loss that comes from
cancellation. None troubles a stable method: NumPy's `lstsq` solves them with digits to spare.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from hardreg.runtime.random_stream import Stream
from hardreg.testing.domain import Domain
from hardreg.testing.recipes import Recipe
from hardreg.testing.shapes import shapes

_UNIT, _B_UNIT, _GROSS = 36, 28, 28  # powers of 2
_CLUSTER_DEPTH = 17  # the columns of a cluster differ by 2^-17 of their length
_OF_EACH_KIND, _DRAWS = 3, 20

# From a plain instance and the items that are planted in it.
Change = Callable[[Recipe, list[int]], Recipe]


def extreme_recipes(domain: Domain) -> dict[str, Recipe]:
    named = {}
    for kind, change in (_IN_OTHER_UNITS | _GROSS_PARTS[domain.problem]).items():
        changed = (change(*plain) for plain in islice(_plain(domain, Stream(0, kind)), _DRAWS))
        for number, recipe in enumerate(islice(filter(domain.admits, changed), _OF_EACH_KIND), 1):
            named[f"{kind}-{number}"] = recipe
    return named


def _plain(domain: Domain, stream: Stream) -> Iterator[tuple[Recipe, list[int]]]:
    """Noisy fits, at the shapes that leave the most to choose."""
    roomy = sorted(shapes(domain, "tight"), key=lambda s: (min(s[1], 2), min(s[2], 2), s[0] + s[1]))
    while roomy:
        height, width, k = stream.choice(roomy[-4:])
        columns = [[stream.between(-9, 9) for _ in range(height)] for _ in range(width)]
        items = width if domain.problem == "sparse" else height
        planted = stream.sample(items, min(k, items))
        fitted = planted if domain.problem == "sparse" else range(width)
        x = {j: stream.sign() * stream.between(2, 5) for j in fitted}
        b = [sum(columns[j][i] * value for j, value in x.items()) for i in range(height)]
        b = [value + stream.between(-2, 2) * (not domain.noiseless) for value in b]
        for i in planted if domain.problem == "robust" else ():
            b[i] += stream.sign() * stream.between(30, 60)
        yield Recipe.of(columns, b, k), planted


def _in_units(even: int, odd: int, b_power: int = 0) -> Change:
    def change(recipe: Recipe, _: list[int]) -> Recipe:
        powers = tuple(odd if j % 2 else even for j in range(len(recipe.columns)))
        return replace(recipe, powers=powers, b_power=b_power)

    return change


def _plus(line: tuple[int, ...], gross: dict[int, int]) -> tuple[int, ...]:
    return tuple(value + (gross.get(i, 0) << _GROSS) for i, value in enumerate(line))


def _strong_column(recipe: Recipe, planted: list[int]) -> Recipe:
    column = recipe.columns[min(planted, default=0)]
    return replace(recipe, b=_plus(recipe.b, dict(enumerate(column))))


def _cluster(recipe: Recipe, members: Sequence[int]) -> Recipe:
    """Each member becomes the first one plus a minute part of itself, which keeps their span."""
    columns, followers = recipe.columns, members[1:]
    shared = tuple(columns[members[0] if j in followers else j] for j in range(len(columns)))
    fine = {j: columns[j] for j in followers}
    return replace(recipe, columns=shared).with_fine_parts(fine, _CLUSTER_DEPTH)


def _one_cluster(recipe: Recipe, _: list[int]) -> Recipe:
    return _cluster(recipe, range(len(recipe.columns)))


def _steep_fit(recipe: Recipe, _: list[int]) -> Recipe:
    return _strong_column(recipe, [])


def _gross_outlier(recipe: Recipe, planted: list[int]) -> Recipe:
    return replace(recipe, b=_plus(recipe.b, dict.fromkeys(planted[:1], 7)))


def _gross_leverage(recipe: Recipe, planted: list[int]) -> Recipe:
    first, *others = recipe.columns
    return replace(recipe, columns=(_plus(first, dict.fromkeys(planted[:1], 7)), *others))


_IN_OTHER_UNITS = {
    "minute-columns": _in_units(-_UNIT, -_UNIT),
    "vast-columns": _in_units(_UNIT, _UNIT),
    "unequal-columns": _in_units(-_UNIT // 2, _UNIT // 2),
    "minute-b": _in_units(0, 0, -_B_UNIT),
    "vast-b": _in_units(0, 0, _B_UNIT),
}
_GROSS_PARTS: dict[str, dict[str, Change]] = {
    "sparse": {"strong-column": _strong_column, "cluster": _cluster},
    "robust": {
        "steep-fit": _steep_fit,
        "cluster": _one_cluster,
        "gross-outlier": _gross_outlier,
        "gross-leverage": _gross_leverage,
    },
}
