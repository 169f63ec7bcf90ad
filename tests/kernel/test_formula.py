from itertools import product

import pytest
from pysat.solvers import Glucose4

from hardreg.kernel.formula import Formula
from hardreg.problems import TooLarge


@pytest.mark.parametrize("n", [0, 1, 2, 5, 9])
def test_at_most_admits_exactly_the_assignments_with_few_true_literals(n):
    literals = [v if v % 3 else -v for v in range(1, n + 1)]
    for k in range(n + 2):
        formula = Formula(n)
        formula.at_most(k, literals)
        with Glucose4(bootstrap_with=formula.clauses) as solver:
            for signs in product((1, -1), repeat=n):
                assumed = [sign * literal for sign, literal in zip(signs, literals, strict=True)]
                assert solver.solve(assumed) == (signs.count(1) <= k)


def test_the_counter_is_numbered_as_the_specification_says():
    formula = Formula(4)
    formula.at_most(2, [1, 2, 3, 4])
    assert formula.clauses == [
        *[(-5, 6), (-7, 8)],
        *[(-1, 5), (-2, 6)],
        *[(-2, -5, 7), (-3, -6, 8)],
        *[(-3, -7), (-4, -8)],
    ]


def test_a_huge_counter_is_refused_before_it_is_built():
    with pytest.raises(TooLarge, match="counter"):
        Formula(10**6).at_most(500_000, range(1, 10**6 + 1))
