"""Seeded sources of a given size, YES or NO by construction, and as awkward as each may be."""

from fractions import Fraction
from itertools import combinations

from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, RobustRegression, SparseRegression

NUMBERS = [[1], [-2, -1, 1, 3], [Fraction(-7, 3), Fraction(1, 2), 5, 10**20 + 1]]


def cover(draw, size, yes):
    """With empty and repeated sets. In a NO, nothing holds the last element."""
    order, sets = draw.sample(range(size), size), [[]]
    while order:
        sets.append([order.pop() for _ in range(min(len(order), draw.randint(1, 5)))])
    sets += [draw.sample(range(size), draw.randint(0, min(size, 7))) for _ in range(size // 2)]
    return _shuffled_cover(draw, size, sets, yes)


def triples(draw, size, yes, most_elements=200):
    elements = 3 * (min(size, most_elements) // 3)
    order = draw.sample(range(elements), elements)
    sets = [order[start : start + 3] for start in range(0, elements, 3)]
    sets += [draw.sample(range(elements), 3) for _ in range(size - len(sets) - 2)]
    return _shuffled_cover(draw, elements, sets, yes)


def _shuffled_cover(draw, elements, sets, yes):
    sets = [held for held in sets + draw.choices(sets, k=2) if yes or elements - 1 not in held]
    return ExactCover(range(elements), draw.sample(sets, len(sets)))


def formula(draw, size, yes):
    """With repeated and opposite literals, and a variable in no clause."""
    true = [draw.choice([v, -v]) for v in range(1, size)]
    literals = true + [-literal for literal in true]
    clauses = [
        [*draw.choices(literals, k=draw.randint(0, 5)), draw.choice(true)] for _ in range(size)
    ]
    return CNF(clauses + ([] if yes else draw.choice([[[]], [[1], [-1]]])), size)


def graph(draw, size, yes):
    """Dense or sparse, with negative and fractional weights, and sometimes no limit."""
    k = draw.randint(2, 5 if size <= 20 else 3 if size <= 50 else 2)
    weights, density = [*draw.choice(NUMBERS), 1, 0], draw.choice([0.1, 0.9])
    clique = sorted(draw.sample(range(size), k))
    edges = {
        pair: draw.choice(weights)
        for pair in combinations(range(size), 2)
        if draw.random() < density or set(pair) <= set(clique)
    }
    if yes:
        limit = draw.choice([None, *[sum(edges[pair] for pair in combinations(clique, 2))] * 3])
    else:
        lightest = sorted(edges.values())[: k * (k - 1) // 2]
        limit = sum(lightest) - Fraction(1, 6)
    return Clique(range(size), [(*pair, weight) for pair, weight in edges.items()], k, limit)


def equations(draw, size, yes):
    """With repeated variables, zero coefficients and short equations."""
    x = draw.choices(draw.choice(NUMBERS), k=size // 3 + 1)
    rows = []
    for _ in range(size):
        terms = [(draw.randint(-2, 2), draw.randrange(len(x))) for _ in range(draw.randint(0, 3))]
        rows.append((terms, sum(a * x[j] for a, j in terms)))
    k, relaxed_k = _budgets(draw)
    rows += [([(1, 0)], x[0] + miss + 1) for miss in range(k if yes else relaxed_k + 2)]
    return Max3Lin(len(x), rows, k, relaxed_k)


def robust(draw, size, yes):
    k, relaxed_k = _budgets(draw)
    A, b = _exact_fit(draw, size, draw.randint(1, min(size + 2, 12)), support=size)
    # Copies of one row with right sides far apart: all but one must be ignored.
    for miss in range(k if yes else relaxed_k + 1):
        A.append(A[0])
        b.append(b[0] + 10 * (miss + 1))
    return RobustRegression(A, b, k, _threshold(draw), relaxed_k=relaxed_k)


def growing(draw, size, yes):
    """Three entries a row, whose numbers grow long in an elimination."""
    width, most = 2 + size // 3, 10 ** draw.choice([1, 3, 2000 // size])
    A = [[0] * width for _ in range(size)]
    for row in A:
        for j in draw.sample(range(width), 3):
            row[j] = Fraction(draw.randint(-most, most), draw.choice([1, 1, 6]))
    return RobustRegression([*A, A[0]], [0] * size + [0 if yes else 1], 0)


def sparse(draw, size, yes):
    k, relaxed_k = _budgets(draw)
    A, b = _exact_fit(draw, draw.randint(1, size), size, support=k)
    if not yes:
        A.append(A[0])
        b.append(b[0] + 10)
    free = draw.sample(range(size), draw.randint(0, 3))
    return SparseRegression(A, b, k, _threshold(draw), relaxed_k=relaxed_k, free=free)


def _exact_fit(draw, height, width, support):
    """Dense or sparse, with a dependent row, and often a dependent column."""
    values = draw.choice(NUMBERS) + [0] * draw.choice([1, 20])
    A = [draw.choices(values, k=width) for _ in range(height)]
    A[-1] = [2 * first - other for first, other in zip(A[0], A[height // 2], strict=True)]
    if draw.random() < 0.5:
        A = [[*row[:-1], -3 * row[0]] for row in A]
    x = draw.choices(values, k=min(support, width))
    return A, [sum(a * value for a, value in zip(row, x, strict=False)) for row in A]


def _budgets(draw):
    k = draw.randint(0, 4)
    return k, k + draw.choice([0, 2])


def _threshold(draw):
    return draw.choice([0, 0, Fraction(2, 3), 5])
