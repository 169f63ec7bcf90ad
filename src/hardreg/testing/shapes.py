"""The shapes that a domain's instances are drawn at, so that few draws have to be thrown away."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import comb

from hardreg.runtime.random_stream import Stream
from hardreg.testing.domain import MOST_COLUMNS, MOST_ROWS, Domain
from hardreg.testing.recipes import Recipe

Shape = tuple[int, int, int]  # rows, columns besides the intercept, and k

# Each instance is certified by trying every choice of items.
_MOST_CHOICES, _MOST_EASY_CHOICES = 252, 5_000
_ENOUGH_TIGHT_SHAPES = 6


@lru_cache(64)
def largest_shape(domain: Domain) -> tuple[int, int]:
    """The least frame that has room for the domain. It grows until `where` accepts enough."""
    rows, columns = (6, 6) if domain.problem == "sparse" else (8, 3)
    rows, columns = rows + max(0, domain.min_k - 2), max(columns, domain.min_columns + 1)
    if domain.min_columns > 1 and (domain.full_rank or domain.problem == "robust"):
        rows = max(rows, columns + domain.intercept + 3 + domain.min_k)
    rows = max(rows, domain.min_rows + 3)
    if domain.where is None:
        return rows, columns
    widest = max(columns, MOST_COLUMNS[domain.objective.penalty is not None])
    frames = [(rows, columns), (rows + 6, columns), (rows + 6, widest), (MOST_ROWS + 3, widest)]

    def tight(frame: tuple[int, int]) -> int:
        kinds = [_budget_kind(domain, *shape) for shape in _within(domain, *frame)]
        return min(kinds.count("tight"), _ENOUGH_TIGHT_SHAPES)

    return next((f for f in frames if tight(f) == _ENOUGH_TIGHT_SHAPES), None) or max(
        frames, key=tight
    )


@lru_cache(256)
def shapes(domain: Domain, budget: str) -> list[Shape]:
    """If the domain has none with such a budget, any will do. If `where` accepts no trial at any
    shape, it is about the numbers, and can only filter."""
    frame = largest_shape(domain)
    found = _within(domain, *frame) or _within(replace(domain, where=None), *frame)
    return [shape for shape in found if _budget_kind(domain, *shape) == budget] or found


@lru_cache(64)
def easy_shapes(domain: Domain) -> list[Shape]:
    """For each small k, the few smallest shapes with room for an easy instance."""
    usual = 3 if domain.problem == "sparse" else 2
    most = min(usual, domain.max_k) if isinstance(domain.max_k, int) else usual
    budgets = sorted({max(domain.min_k, k) for k in range(min(1, most), most + 1)})
    found = [shape for k in budgets for shape in _smallest_easy(domain, k)]
    return easy_shapes(replace(domain, where=None)) if domain.where and not found else found


def _smallest_easy(domain: Domain, k: int) -> list[Shape]:
    sparse = domain.problem == "sparse"

    def at(width: int) -> list[Shape]:
        least = (
            width * (1 + domain.intercept) if sparse else (width + domain.intercept) * (2 * k + 2)
        )
        heights = range(max(least, domain.min_rows), 2 * MOST_ROWS)
        fitting = _fitting(domain, ((h, width, k) for h in heights), _MOST_EASY_CHOICES)
        return list(islice(fitting, 2 if sparse else 1))

    narrowest = max(domain.min_columns, k + 1 if sparse else 1)
    widest = MOST_COLUMNS[domain.objective.penalty is not None] + 1
    widths = 2 if sparse or (k <= 2 and not domain.intercept) else 1
    found = islice(filter(None, map(at, range(narrowest, widest + 1))), widths)
    return [shape for at_a_width in found for shape in at_a_width]


@lru_cache(64)
def _within(domain: Domain, rows: int, columns: int) -> list[Shape]:
    candidates = (
        (height, width, k)
        for height in range(domain.min_rows, rows + 1)
        for width in range(domain.min_columns, columns + 1)
        for k in range(domain.min_k, domain.largest_k(height, width) + 1)
        if not (domain.full_rank and width + domain.intercept > height)
    )
    return list(_fitting(domain, candidates, _MOST_CHOICES))


def _fitting(domain: Domain, candidates: Iterable[Shape], most_choices: int) -> Iterable[Shape]:
    for height, width, k in candidates:
        is_cheap = comb(width if domain.problem == "sparse" else height, k) <= most_choices
        if is_cheap and (domain.where is None or _may_suit(domain, height, width, k)):
            yield height, width, k


def _may_suit(domain: Domain, height: int, width: int, k: int) -> bool:
    """Whether `where` accepts an unremarkable instance of this shape."""
    stream = Stream(0, "a trial of where")
    *columns, b = ([stream.between(-99, 99) for _ in range(height)] for _ in range(width + 1))
    instance = domain.built(Recipe.of(columns, b, k))
    return instance is not None and domain.suits(instance)


def _budget_kind(domain: Domain, height: int, width: int, k: int) -> str:
    """With a tight budget the choice of items matters. An ample one fits all that can be fitted."""
    rows = height - domain.intercept
    enough = min(rows, width) if domain.problem == "sparse" else rows - width
    return "zero" if k == 0 else "tight" if k < enough else "ample"
