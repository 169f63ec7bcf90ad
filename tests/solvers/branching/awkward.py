"""Small regression instances with the faults that real data has."""

import random
from fractions import Fraction

from hardreg.problems import RobustRegression, SparseRegression

FAULTS = [
    "none",
    "collinear",
    "nearly collinear",
    "duplicated",
    "constant",
    "scaled",
    "offset",
    "ties",
    "dummies",
    "exact fit",
    "nearly exact fit",
    "gross outliers",
    "wide",
]


def awkward_instance(problem, fault, seed):
    draw = random.Random(f"{problem} {fault} {seed}")
    n, d = (draw.randint(7, 10), 6) if problem == "sparse" else (draw.randint(6, 9), 3)
    if fault == "wide":
        n, d = (5, 7) if problem == "sparse" else (5, 5)
    most = 1 if fault == "ties" else 30

    def column():
        return [Fraction(draw.randint(-most, most)) for _ in range(n)]

    def mixed(first, second, weight):
        return [u + weight * v for u, v in zip(first, second, strict=True)]

    columns, b = [column() for _ in range(d)], column()
    tiny = Fraction(1, 10 ** draw.choice([4, 7, 9, 15, 30]))
    if "collinear" in fault:
        noise = column()
        columns[2] = mixed(mixed(columns[0], columns[1], 2), noise, tiny * ("nearly" in fault))
        b = mixed(b, noise, draw.choice([0, 5]))
    elif fault == "duplicated":
        columns[2] = [3 * value for value in columns[0]]
    elif fault == "constant":
        columns[0], columns[1] = [0] * n, [5] * n
    elif fault == "scaled":
        scales = [Fraction(10) ** draw.randint(-9, 9) for _ in range(d + 1)]
        *columns, b = ([s * v for v in c] for s, c in zip(scales, [*columns, b], strict=True))
    elif fault == "offset":
        *columns, b = ([value + 10**12 for value in c] for c in [*columns, b])
    elif fault == "dummies":
        levels = [draw.randrange(3) for _ in range(n)]
        columns[:3] = ([int(level == j) for level in levels] for j in range(3))
    elif "exact fit" in fault:
        b = mixed(mixed(columns[0], columns[1], -3), b, tiny * ("nearly" in fault))
        b[0] += 100 * (problem == "robust")
    elif fault == "gross outliers":
        b[1] += 1 / tiny
        draw.choice([b, *columns])[draw.randrange(n)] -= 1 / tiny
    A = [[1, *row] for row in zip(*columns, strict=True)]
    if problem == "sparse":
        return SparseRegression(A, b, draw.randint(0, 6), free=draw.choice([[0], [0], [], [0, 1]]))
    return RobustRegression(A, b, draw.randint(0, 4))
