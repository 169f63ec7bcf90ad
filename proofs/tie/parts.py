"""Small instances in parts, with exact floors, so that each claim is the strongest that holds."""

import random
from fractions import Fraction

from hardreg.checker.instances import from_json
from hardreg.deciding.optimum import certify_optimum
from hardreg.solvers.budget import Budget
from proofs.tie.honest import claims, document
from tests.oracles import least_robust_loss, least_sparse_loss

INSTANCES = 16
HAIR = Fraction(1, 10**30)
_ENTRIES = [-2, -1, 1, 1, 3, Fraction(1, 3), Fraction(-5, 7)]


def documents(overstated=0):
    """They are valid unless `overstated` is `HAIR` or more."""
    draw = random.Random(0)
    for number in range(INSTANCES):
        sparse, linked = number % 2 == 0, number % 4 > 1
        instance, tiles = _instance(draw, sparse, linked)
        price = draw.choice([0, Fraction(1, 7), 1, Fraction(5, 2), 9])
        parts, value, k = [], 0, 0
        for rows in tiles:
            trees, items = _trees(instance, rows)
            kept = draw.randint(1, items + 1) if linked else items + 1
            floors = [Fraction(tree["floor"]) for tree in trees[:kept]] + [0] * (kept <= items)
            least, used = min((floor + price * j, j) for j, floor in enumerate(floors))
            parts.append({"rows": rows, "trees": trees[:kept]})
            value, k = value + least, k + used
        proof = {"kind": "parts", "price": str(price), "parts": parts}
        floor = value - price * k
        instance |= {"A": [[*map(str, row)] for row in instance["A"]], "k": k}
        if floor > 0:
            refuted = instance | {"threshold": str(floor + overstated - HAIR)}
            yield from claims(draw, refuted, proof)
            floors = [{"k": 0, "loss": str(value + overstated), "refutation": proof}]
            yield document(instance, {"refutation": proof}, floors=floors)
        if not linked:
            x = certify_optimum(from_json(instance), Budget()).on_target.witness
            side = {"witness": [*map(str, x)], "refutation": proof}
            claim = {"answer": "no" if floor else "yes", "evidence": "optimum"}
            yield document(instance, side, loss=str(floor + overstated), **claim)


def _instance(draw, sparse, linked):
    """Shuffled tiles. A linked instance has a column that they share, and a row in none."""
    count = draw.randint(2, 3)
    width, height = 2 * count + 2, 4 * count + linked
    shared, _empty, *columns = draw.sample(range(width), width)
    rows = draw.sample(range(height), height)
    A = [draw.choices(_ENTRIES, k=width) for _ in rows]
    tiles = [sorted(rows[4 * number : 4 * number + 4]) for number in range(count)]
    for number, tile in enumerate(tiles):
        own = columns[2 * number : 2 * number + 2] + [shared] * linked
        for i in tile:
            A[i] = [a * (j in own and draw.random() < 0.8) for j, a in enumerate(A[i])]
    instance = {"problem": "robust", "A": A, "b": [draw.randint(-4, 4) for _ in rows]}
    if sparse:
        instance |= {"problem": "sparse", "free": [shared, *columns[: draw.randint(0, 1)]]}
    return instance, tiles


def _trees(instance, rows):
    """A tree for every budget, and the number of items."""
    columns = sorted({j for i in rows for j, a in enumerate(instance["A"][i]) if a})
    A, b = [[instance["A"][i][j] for j in columns] for i in rows], [instance["b"][i] for i in rows]
    if instance["problem"] == "sparse":
        free = [place for place, j in enumerate(columns) if j in instance["free"]]
        items = [place for place in range(len(columns)) if place not in free]
        floors = [least_sparse_loss(A, b, k, free) for k in range(len(items) + 1)]
    else:
        items = [*range(len(rows))]
        floors = [least_robust_loss(A, b, k) for k in range(len(items) + 1)]
    trees = [
        {"kind": "cases", "floor": str(floor), "steps": _every_case(items, k)}
        for k, floor in enumerate(floors)
    ]
    return trees, len(items)


def _every_case(items, spare):
    if not items or not spare:
        return [-1 if spare else -2]
    first, *rest = items
    return [first, *_every_case(rest, spare - 1), *_every_case(rest, spare)]
