"""Noisy optima of any size, put together from small tiles that are each proved alone.

This carries the tile planting of spin glasses (Hamze and others, arXiv 1711.04083) over to
regression. Each tile's x is its best one when every item costs one fixed price. So together they
are the best for their total budget. A *link* is a further row that the whole x fits exactly: it
keeps the optimum, and joins the tiles. A solver that is told the tiles finds it easy.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hardreg.generators.family import Draft, Request, need
from hardreg.generators.gaussian import UNIT, normals
from hardreg.generators.tiled.tiles import PRICES, ROBUST_WIDTH, Tile, draw_tile
from hardreg.grading.proved_bounds import PenalisedForm
from hardreg.kernel import CaseTree, Part, Parts, Side
from hardreg.problems import Exact, Matrix, RobustRegression, SparseRegression
from hardreg.problems.exact import ratio
from hardreg.runtime.random_stream import Stream

_ITEMS = {"sparse": 12, "robust": 16}  # in a tile, by default
_FEWEST_ITEMS = {"sparse": 2, "robust": 6}
_MOST_ITEMS = 16
_KINDS = 100  # of tiles of one size; further ones are copies, signed and shuffled


class _Row(NamedTuple):
    """In units of 1 / UNIT."""

    entries: dict[int, int]
    residual: int = 0


def tiled(
    request: Request,
    *,
    tile: int | None = None,
    links: int | None = None,
    columns: int | None = None,
) -> Draft:
    """`size` columns, or rows if it is robust, in tiles of at most `tile`.

    By default a sparse instance has a link for each tile; more make it easier. A robust one has no
    links, and about a quarter of its rows are ignored. Each tile has three of its `columns`,
    which by default are as many as the tiles; fewer make it easier.
    """
    size, kind, stream = request.size, request.to or "sparse", request.stream
    request.only(None, "its task is the least loss, not a threshold")
    need(not request.scramble, "no scramble, which would mix the tiles' rows")
    need(columns is None or kind == "robust", "`to` robust for the parameter columns")
    tile = _ITEMS[kind] if tile is None else tile
    need(1 <= tile <= _MOST_ITEMS, f"a tile of at most {_MOST_ITEMS} items")
    count = -(-size // tile)
    need(size // count >= _FEWEST_ITEMS[kind], f"{_FEWEST_ITEMS[kind]} items in each tile, or more")
    links = count * (kind == "sparse") if links is None else links
    width = size if kind == "sparse" else columns or max(ROBUST_WIDTH, count)
    need(
        kind == "sparse" or ROBUST_WIDTH <= width <= count + 2, "from 3 columns to the tiles and 2"
    )
    request.limit_target(2 * size + links, width, (2 * size + 2 * links) * _MOST_ITEMS)

    kinds: dict[int, list[Tile]] = defaultdict(list)
    tiles: list[Tile] = []
    for start, stop in pairwise(size * number // count for number in range(count + 1)):
        if is_new := len(known := kinds[stop - start]) < _KINDS:
            request.budget.report(f"proving tile {len(tiles) + 1:,} of {count:,}")
            known.append(draw_tile(kind, stop - start, stream, request.budget))
        tiles.append(known[-1] if is_new else stream.choice(known))

    order, signs = stream.sample(width, width), [stream.sign() for _ in range(width)]
    x = [0] * width if kind == "sparse" else normals(width, stream).tolist()
    rows: list[_Row] = []
    spans, places = [], []
    for number, each in enumerate(tiles):
        if kind == "sparse":
            own = order[size * number // count : size * (number + 1) // count]
            for j, value in zip(own, each.x, strict=True):
                x[j] = signs[j] * value
        else:  # every column is in some tile
            own = order[number % width :][:ROBUST_WIDTH]
            own = own if number + 2 < width else stream.sample(width, ROBUST_WIDTH)
        spans.append(range(len(rows), len(rows) + len(each.rows)))
        places.append(own)
        for cells, residual in zip(each.rows, each.residuals, strict=True):
            sign = stream.sign()
            entries = {j: sign * signs[j] * a for j, a in zip(own, cells, strict=True)}
            rows.append(_Row(entries, sign * residual))
    rows += (_link(width, 2 * len(places[0]), stream) for _ in range(links))
    return _assembled(kind, rows, x, list(zip(tiles, spans, places, strict=True)), stream)


def _link(width: int, length: int, stream: Stream) -> _Row:
    """It is as long as a row of a sparse tile, and spread over twice the columns."""
    columns = stream.sample(width, min(width, length))
    return _Row(dict(zip(columns, (normals(len(columns), stream) * 7 // 10).tolist(), strict=True)))


def _assembled(
    kind: str,
    rows: Sequence[_Row],
    x: Sequence[int],
    placed: Sequence[tuple[Tile, range, Sequence[int]]],
    stream: Stream,
) -> Draft:
    """Shuffle the rows. Each tile comes with its rows and its columns."""
    order = stream.sample(len(rows), len(rows))
    place = {old: new for new, old in enumerate(order)}
    shuffled = [rows[old] for old in order]
    entries = ({j: ratio(a, UNIT) for j, a in row.entries.items()} for row in shuffled)
    b = [
        ratio(sum(a * x[j] for j, a in row.entries.items()) + UNIT * row.residual, UNIT**2)
        for row in shuffled
    ]
    parts = []
    for tile, span, columns in placed:
        own = [place[i] for i in span]
        trees = _renamed(tile.trees, columns if kind == "sparse" else own)
        parts.append(Part(tuple(sorted(own)), trees))
    problem = SparseRegression if kind == "sparse" else RobustRegression
    k, price = sum(tile.k for tile, _, _ in placed), PRICES[kind]
    instance = problem(Matrix.from_rows(entries, len(x)), b, k)
    best = tuple(ratio(value, UNIT) for value in x)
    notes = {}
    if kind == "sparse":
        penalty: Exact = Fraction(price, 2)
        form = PenalisedForm(
            penalty, penalty, ratio(max(map(abs, x)), UNIT), instance.loss(best), k, True
        )
        notes["penalised"] = form.as_json()
    return Draft(instance, Side(best, Parts(price, tuple(parts))), notes)


def _renamed(trees: Sequence[CaseTree], items: Sequence[int]) -> tuple[CaseTree, ...]:
    """A part counts its items in the order that they have in the whole instance."""
    ranks = list(map(sorted(items).index, items))
    return tuple(
        replace(tree, steps=tuple(step if step < 0 else ranks[step] for step in tree.steps))
        for tree in trees
    )
