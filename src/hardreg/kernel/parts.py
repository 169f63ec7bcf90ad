"""The check of parts: lower bounds on disjoint pieces of an instance add up.

Charge a price for each item that x uses. A part's loss and charges come to at least its value, so
the whole loss is at least the sum of the values, less the price of the items.
"""

from collections.abc import Sequence
from itertools import chain, pairwise

from hardreg.kernel.cases import check_tree
from hardreg.kernel.conditions import excludes, require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import Part, Parts
from hardreg.problems import Exact, Matrix, Regression, RobustRegression, SparseRegression
from hardreg.problems.exact import common_denominator, exact
from hardreg.runtime.deadline import paced

_UNITS_AN_ENTRY = 100  # of work, to copy it into its part


def check_parts(instance: Regression, proof: Parts, effort: Effort, *, below: bool) -> Exact:
    """Return the floor at the instance's budget."""
    require(proof.price >= 0, "parts-price", "the price is negative")
    rows = [i for part in proof.parts for i in part.rows]
    require(
        len(set(rows)) == len(rows)
        and all(0 <= i < instance.A.height for i in rows)
        and all(i < later for part in proof.parts for i, later in pairwise(part.rows)),
        "parts-rows",
        "each part's rows must exist, rise, and be in no other part",
    )
    effort.entries = max(effort.entries, instance.A.entries + instance.A.height)
    effort.charge(_UNITS_AN_ENTRY * (instance.A.entries + len(proof.parts)))
    pieces = [own_instance(instance, part.rows) for part in paced(proof.parts, 1)]
    items = [columns[j] for own, columns in pieces if own.kind == "sparse" for j in own.items]
    require(len(set(items)) == len(items), "parts-items", "two parts share a column")
    pairs = [(own, part) for (own, _), part in zip(pieces, proof.parts, strict=True)]
    require(
        all(len(part.trees) <= len(own.items) + 1 for own, part in pairs),
        "parts-trees",
        "a part has more trees than budgets",
    )
    floors = (tree.floor for part in proof.parts for tree in part.trees)
    common_denominator(number.denominator for number in chain(floors, [proof.price]))  # a limit
    values = (value_of(part, len(own.items), proof.price) for own, part in pairs)
    floor = exact(sum(values) - proof.price * instance.k)
    require(
        excludes(floor, instance.threshold, below=below),
        "parts-floor",
        "the parts do not force enough loss",
    )
    report, effort.report = effort.report, None
    for number, (own, part) in enumerate(pairs, 1):
        if report:
            report(f"checking: part {number:,} of {len(pairs):,}")
        for k, tree in enumerate(part.trees):
            check_tree(own.replace(k=k), tree, effort)
    effort.report = report
    return floor


def own_instance(instance: Regression, rows: Sequence[int]) -> tuple[Regression, list[int]]:
    """The instance on these rows and the columns that they touch, and which columns those are."""
    entries = [instance.A.row(i) for i in rows]
    columns = sorted({j for row in entries for j in row})
    place = {j: number for number, j in enumerate(columns)}
    A = Matrix.from_rows(({place[j]: a for j, a in row.items()} for row in entries), len(columns))
    b = [instance.b[i] for i in rows]
    if not isinstance(instance, SparseRegression):
        return RobustRegression(A, b, 0), columns
    free = [place[j] for j in columns if j in instance.free_columns]
    return SparseRegression(A, b, 0, free=free), columns


def value_of(part: Part, items: int, price: Exact) -> Exact:
    """Past the last tree, the price alone must do."""
    values = [tree.floor + price * k for k, tree in enumerate(part.trees)]
    return min(values + [price * len(values)] * (len(values) <= items))
