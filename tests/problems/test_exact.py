from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from hardreg.problems import BadInput, TooLarge
from hardreg.problems.exact import as_integers, exact, for_people, to_text
from hardreg.runtime.random_stream import Stream


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ("0.1", Fraction(1, 10)),
        (Decimal("0.1"), Fraction(1, 10)),
        (0.1, Fraction(3602879701896397, 2**55)),
        ("-14/6", Fraction(-7, 3)),
        ("\N{MINUS SIGN}1.5E3", -1500),
        (np.int64(2**62), 2**62),
        (np.float32(0.5), Fraction(1, 2)),
        (Fraction(4, 2), 2),
    ],
)
def test_numbers_are_read_exactly(given, value):
    assert exact(given) == value
    assert type(exact(given)) is type(value)


@pytest.mark.parametrize(
    "given", ["", "1/0", "1_000", "nan", "0x10", "1,5", np.inf, np.nan, None, 1j]
)
def test_what_is_no_number_is_refused(given):
    with pytest.raises(BadInput):
        exact(given)


@pytest.mark.parametrize(
    "text", ["1e5000000", "9" * 400 + "e4000", "9" * 100_001, "1/" + "9" * 100_001], ids=len
)
def test_a_huge_number_is_refused(text):
    with pytest.raises(TooLarge):
        exact(text)


def test_a_number_that_could_not_be_read_back_is_not_written():
    longest = Fraction(-7, 9 * 10**99_999 + 1)
    assert exact(to_text(longest)) == longest
    with pytest.raises(TooLarge):
        to_text(Fraction(1, 10**100_000))


def test_a_common_denominator_is_little_longer_than_the_longest_one():
    long = 7**10_000
    assert as_integers([Fraction(1, long), Fraction(1, 3)]) == ([3, long], 3 * long)
    with pytest.raises(TooLarge, match="common denominator"):
        as_integers([Fraction(1, 10**3000 + odd) for odd in (1, 3, 7)])
    with pytest.raises(TooLarge, match="common denominator"):
        as_integers([Fraction(1, long)] + [1] * 50_000)


def test_a_rounded_number_says_so():
    assert for_people(Fraction(3, 10)) == "3/10"
    assert for_people(Fraction(10**30 + 1, 3 * 10**29)) == "about 3.333333333"


def test_a_sample_is_uniform_over_orders():
    stream = Stream(0, "test")
    samples = [tuple(stream.sample(4, 2)) for _ in range(2400)]
    counts = [samples.count(pair) for pair in set(samples)]
    assert len(counts) == 12
    assert 150 < min(counts) <= max(counts) < 250
