"""The exponents that the clique rules state are those of the targets that they build."""

import random
from itertools import combinations
from math import comb, log2
from pathlib import Path

import pytest

from hardreg.problems import Clique
from hardreg.reductions import CliqueToRobust, CliqueToSparse
from hardreg.reductions.size_bounds import evaluator
from hardreg.verifiers.sizes import sizes_of

PAPERS = Path(__file__).parents[2] / "docs/reference/papers.md"
TIMED_IN = {CliqueToSparse: "columns", CliqueToRobust: "rows"}
RULES = pytest.mark.parametrize("rule", [rule() for rule in TIMED_IN], ids=lambda rule: rule.name)
DEGREES = {"rows": 2, "columns": 1, "entries": 2, "k": 0}


def graph(n, k, is_weighted):
    draw = random.Random(n)
    edges = [(u, v, draw.randint(-(n**3), n**3)) for u, v in combinations(range(n), 2)]
    return Clique(range(n), edges, k, n**3) if is_weighted else Clique(range(n), edges[::2], k)


def degrees(sizes, doubled):
    return {size: round(log2(doubled[size] / sizes[size])) for size in sizes}


@RULES
@pytest.mark.parametrize("k", [2, 4])
@pytest.mark.parametrize("is_weighted", [False, True])
def test_targets_grow_as_stated_and_keep_their_numbers_short(rule, k, is_weighted):
    n = 20
    small, large = (rule.forward(graph(size, k, is_weighted)) for size in (n, 2 * n))
    assert degrees(sizes_of(small), sizes_of(large)) == DEGREES
    numbers = [*large.b, *(a for i in range(large.A.height) for a in large.A.row(i).values())]
    # T sums fewer than d^2 costs, each below d^3.
    assert max(*numbers, large.threshold) <= large.A.width**5


@RULES
def test_the_size_formulas_have_the_same_degrees(rule):
    def bounds(n):
        source = {"vertices": n, "edges": comb(n, 2), "k": 5, "bits": 3 * n.bit_length()}
        return {size: evaluator(formula)(source) for size, formula in rule.size_bounds.items()}

    assert degrees(bounds(2**100), bounds(2**101)) == DEGREES


@RULES
def test_the_stated_exponents_follow_from_the_degrees(rule):
    timed_in = TIMED_IN[type(rule)]
    degree = DEGREES[timed_in]
    time = f"n^(max({degree if degree > 1 else ''}c, {DEGREES['entries']}) + o(1))"
    page = PAPERS.read_text(encoding="utf-8").replace("\N{GREEK SMALL LETTER OMEGA}", "omega ")
    assert timed_in in rule.shows
    assert all(time in text for text in (rule.shows, rule.__doc__, page))
    assert all(f"c < omega k/{3 * degree}" in text for text in (rule.shows, page))
