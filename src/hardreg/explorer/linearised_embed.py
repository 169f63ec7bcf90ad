"""What each choice on the source adds to the target's vector, found by calling `embed`.

This is how the page plays any rule without holding its logic. A lift has one of four forms:

- `sum`: a base, plus each control's value times its own change;
- `ranked`: the same, but a switch's change depends on how many earlier switches are on;
- `excused`: the residuals of the rows that a robust x ignores;
- `table`: the image of every setting on which `embed` does not fail.

Any form but a table is kept only if it agrees with `embed` on every setting, where they are
few, and otherwise on a seeded sample and the known solution.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

from hardreg.explorer.controls import Controls, Setting, written
from hardreg.problems import Exact
from hardreg.runtime.random_stream import Stream

_MOST_CELLS = 10_000_000  # calls of embed, times the length of what it returns
_MOST_TYPED = 200
_MOST_TABLED = 1_024
_SAMPLES = 24

Image = Callable[[Setting], Setting]
Lift = dict[str, Any]


def find_lift(
    embed: Callable[[Any], Any], source: Controls, target: Controls, solution: Setting | None
) -> Lift | None:
    """None if no form fits. One then plays on the target."""

    def image(setting: Setting) -> Setting:
        return target.setting(embed(source.candidate(setting)))

    if not source.count or source.count * target.count > _MOST_CELLS:
        return None
    every = _every_setting(source)
    with suppress(Exception):  # a rule need only embed solutions, and may fail on the rest
        if source.style == "listed":
            return _as_lift("sum", {}, [[image({j: 1}) for j in range(source.count)]])
        if source.style == "values" and source.count <= _MOST_TYPED:
            trials = _sample(source, solution)
            return _sum(image, source, trials) or _excused(image, source, trials)
        if source.style == "switches":
            trials = every or _sample(source, solution)
            if lift := _sum(image, source, trials) or _ranked(image, source, trials, target.count):
                return lift
    return _table(image, every) if every else None


def _excused(image: Image, source: Controls, trials: Sequence[Setting]) -> Lift | None:
    excused = source.excused
    fits = excused and all(excused(setting) == image(setting) for setting in trials)
    return {"form": "excused"} if fits else None


def _sum(image: Image, source: Controls, trials: Sequence[Setting]) -> Lift | None:
    base = image({})
    changes = [_difference(image({j: 1}), base) for j in range(source.count)]
    for setting in trials:
        if _total(base, ((value, changes[j]) for j, value in setting.items())) != image(setting):
            return None
    return _as_lift("sum", base, [changes])


def _ranked(image: Image, source: Controls, trials: Sequence[Setting], width: int) -> Lift | None:
    if source.most == source.count > 16 or source.most * source.count * width > _MOST_CELLS:
        return None
    base = image({})
    changes: list[list[Setting]] = []
    for rank in range(source.most):
        earlier = dict.fromkeys(range(rank), 1)
        before = image(earlier)
        later = range(rank, source.count)
        changes.append([{}] * rank + [_difference(image(earlier | {j: 1}), before) for j in later])
    for setting in trials:
        terms = ((1, changes[rank][j]) for rank, j in enumerate(sorted(setting)))
        if _total(base, terms) != image(setting):
            return None
    return _as_lift("ranked", base, changes)


def _table(image: Image, settings: Sequence[Setting]) -> Lift | None:
    images = {}
    for setting in settings:
        with suppress(Exception):
            key = ",".join(f"{j}={value}" for j, value in sorted(setting.items()))
            images[key] = written(image(setting))
    return {"form": "table", "images": images} if images else None


def _as_lift(form: str, base: Setting, changes: Sequence[Sequence[Setting]]) -> Lift:
    by_rank = [[written(change) for change in rank] for rank in changes]
    return {"form": form, "base": written(base), "changes": by_rank}


def _every_setting(source: Controls) -> list[Setting] | None:
    if source.style == "values":
        return None
    subsets = (s for n in range(source.most + 1) for s in combinations(range(source.count), n))
    every = source.every() if source.every else (dict.fromkeys(s, 1) for s in subsets)
    settings: list[Setting] = list(islice(every, _MOST_TABLED + 1))
    return settings if len(settings) <= _MOST_TABLED else None


def _sample(source: Controls, solution: Setting | None) -> list[Setting]:
    stream = Stream(0, "explorer lift")

    def value() -> Exact:
        if source.style == "switches":
            return 1
        return Fraction(stream.sign() * stream.between(1, 99), stream.between(1, 3))

    sizes = [source.most, *(stream.between(1, source.most) for _ in range(_SAMPLES))]
    sample: list[Setting] = [{j: value() for j in stream.sample(source.count, n)} for n in sizes]
    return sample if solution is None else [solution, *sample]


def _difference(after: Setting, before: Setting) -> Setting:
    return _total(after, [(-1, before)])


def _total(base: Setting, terms: Iterable[tuple[Exact, Setting]]) -> Setting:
    total: dict[int, Exact] = defaultdict(int, base)
    for weight, change in terms:
        for j, value in change.items():
            total[j] += weight * value
    return {j: value for j, value in total.items() if value}
