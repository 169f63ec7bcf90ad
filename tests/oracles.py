"""Brute force on plain lists of fractions. It shares no code with what it judges."""

from fractions import Fraction
from itertools import combinations, product


def projection_loss(columns, b):
    """The squared distance from b to the span of the columns, by Gram-Schmidt."""
    basis = []

    def without_basis(vector):
        vector = [Fraction(value) for value in vector]
        for direction, length in basis:
            share = sum(u * v for u, v in zip(vector, direction, strict=True)) / length
            vector = [u - share * v for u, v in zip(vector, direction, strict=True)]
        return vector, sum(value * value for value in vector)

    for column in columns:
        direction, length = without_basis(column)
        if length:
            basis.append((direction, length))
    return without_basis(b)[1]


def least_sparse_loss(A, b, k, free=()):
    if not b:
        return 0
    columns = list(zip(*A, strict=True))
    others = [j for j in range(len(columns)) if j not in free]
    return min(
        projection_loss([columns[j] for j in (*free, *support)], b)
        for support in combinations(others, min(k, len(others)))
    )


def least_robust_loss(A, b, k):
    return min(
        projection_loss(list(zip(*(A[i] for i in kept), strict=True)), [b[i] for i in kept])
        for kept in combinations(range(len(A)), max(0, len(A) - k))
    )


def least_loss(instance, k=None):
    A, k = instance.A.to_lists(), instance.k if k is None else k
    if instance.kind == "sparse":
        return least_sparse_loss(A, instance.b, k, instance.free)
    return least_robust_loss(A, instance.b, k)


def count_covers(universe, sets):
    if not universe:
        return 1
    element = min(universe, key=str)
    return sum(count_covers(universe - s, sets) for s in sets if element in s and s <= universe)


def has_solution(problem, k=None):
    """Whether the instance has a solution at budget k, by default its own."""
    if problem.kind in ("exact-cover", "x3c"):
        return count_covers(frozenset(problem.universe), problem.sets) > 0
    if problem.kind == "cnf":
        return any(
            all(any(true[abs(v) - 1] == (v > 0) for v in clause) for clause in problem.clauses)
            for true in product((False, True), repeat=problem.variables)
        )
    if problem.kind == "clique":
        for chosen in combinations(range(len(problem.vertices)), problem.k):
            inside = [w for u, v, w in problem.edges if u in chosen and v in chosen]
            light = problem.max_weight is None or sum(inside) <= problem.max_weight
            if 2 * len(inside) == problem.k * (problem.k - 1) and light:
                return True
        return False
    if problem.kind == "max3lin":
        A = [
            [sum(c for c, v in terms if v == j) for j in range(len(problem.variables))]
            for terms, _ in problem.equations
        ]
        b = [value for _, value in problem.equations]
        return least_robust_loss(A, b, problem.k if k is None else k) == 0
    return least_loss(problem, k) <= problem.threshold


def true_answer(problem):
    if has_solution(problem):
        return "yes"
    relaxed_k = getattr(problem, "relaxed_k", None)
    return "between" if relaxed_k is not None and has_solution(problem, relaxed_k) else "no"
