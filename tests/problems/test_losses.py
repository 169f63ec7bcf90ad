import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from sympy import Rational, exp, log, sqrt

from hardreg.problems import BadInput, RobustRegression, SparseRegression
from hardreg.problems.losses import LOSSES, Loss, evaluate

C = Rational(3, 2)
TABLE = {
    "lp:1.5": lambda x: abs(x) ** C,
    "cauchy:1.5": lambda x: C**2 / 2 * log(1 + (x / C) ** 2),
    "fair:1.5": lambda x: C * abs(x) - C**2 * log(1 + abs(x) / C),
    "geman-mcclure": lambda x: x**2 / (2 + 2 * x**2),
    "huber:1.5": lambda x: x**2 / 2 if abs(x) <= C else C * abs(x) - C**2 / 2,
    "l1-l2": lambda x: 2 * (sqrt(1 + x**2 / 2) - 1),
    "tukey:1.5": lambda x: C**2 / 6 * (1 - (1 - x**2 / C**2) ** 3 if abs(x) <= C else 1),
    "welsch:1.5": lambda x: C**2 / 2 * (1 - exp(-((x / C) ** 2))),
}


@pytest.mark.parametrize("name", TABLE)
def test_values_match_the_table_and_are_exact_when_rational(name):
    for x in "1e-40", "-2e-25", "1e-13", "1e-9", "4/9", "-1", "3/2", "-2", "4", "1000":
        expected, value = TABLE[name](Rational(x)), Loss.named(name)(x)
        if expected.is_Rational:
            assert not isinstance(value, Decimal)
            assert value == Fraction(expected.p, expected.q)
        else:
            assert isinstance(value, Decimal)
            assert abs(sympy.Float(str(value), 40) / expected.evalf(200) - 1) < 1e-19


@pytest.mark.parametrize("name", [*LOSSES, "lp:0.3"])
def test_only_a_zero_residual_is_free_and_larger_ones_never_cost_less(name):
    values = [Loss.named(name)(x) for x in (0, "1e-900", 1e-9, 0.5, 1, 7, "1e900")]
    assert values[0] == 0 < values[1]
    assert values == sorted(values)


def test_a_solution_is_evaluated_on_the_rows_that_count():
    A, b = [[1]] * 4, [0, 1, -3, 50]
    assert evaluate(RobustRegression(A, b, 1), [0], "huber:2") == Fraction(9, 2)
    assert evaluate(SparseRegression(A, b, 1), [0], "lp:1") == 54
    for instance in RobustRegression(A, b, 2), SparseRegression(A, b, 1):
        assert evaluate(instance, [0.25], "lp") == instance.loss([Fraction(1, 4)])
    with pytest.raises(BadInput, match="length"):
        evaluate(RobustRegression(A, b, 1), [0, 0], "lp")


@pytest.mark.parametrize("text", ["hinge", "huber:0", "huber:-1", "huber:", "l1-l2:2", "lp:1e9"])
def test_a_bad_name_is_refused(text):
    with pytest.raises(BadInput):
        Loss.named(text)


def test_importing_it_loads_no_heavy_library():
    code = "import sys, hardreg.problems.losses; print({'numpy', 'sympy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
