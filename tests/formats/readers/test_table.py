import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from hardreg import BadInput, TooLarge
from hardreg.formats.readers import table as tables
from hardreg.formats.readers.arrays import as_table
from hardreg.formats.readers.source import Hints, Source
from hardreg.problems import limits

CLEAN = {"a": [Fraction(3, 2), -2], "y": [Fraction(4001, 4), Fraction(1, 10)]}


def read_table(text, **hints):
    return tables.read_table(Source(text.encode(), hints=Hints(**hints)))


def values(table):
    return {name: list(table.numbers(j)) for j, name in enumerate(table.names)}


@pytest.mark.parametrize(
    "text",
    [
        "a,y\n1.5,1000.25\n-2,0.1\n",
        '"a","y"\r\n15e-1,1000.25\r\n-2,.1',
        "a\ty\n 1.5\t1000.25\n-2\t  0.10\n",
        "a;y\n1,5;1.000,25\n\N{MINUS SIGN}2;0,1\n",
        'a,y\n"1,5","1 000,25"\n-2,"0,1"\n',
        'a,y\n3/2,"1,000.25"\n-2,+0.1\n',
        "a    y\n1.5  1000.25\n-2   0.1\n",
        "My data,\n\n# weighed twice\na,y\n1.5,1000.25\n,\n-2,0.1\n\n",
        "a,,y,\n1.5,,1000.25,\n-2,,0.1,\n",
        ",a,y\n1,1.5,1000.25\n2,-2,0.1\n",
        "a,y\n1,1.5,1000.25\n2,-2,0.1\n",
        "town,a,y\nAyr,1.5,1000.25\nEly,-2,0.1\n",
    ],
)
def test_every_way_of_saving_it_gives_the_same_numbers(text):
    assert values(read_table(text)) == CLEAN


def test_it_says_how_it_read_the_file():
    table = read_table("Towns\nAyr,1.5,1000.25\nEly,-2,0.1\n")
    assert values(table) == {"1": CLEAN["a"], "2": CLEAN["y"]}
    assert table.row_names == ("Ayr", "Ely")
    assert [note[:12] for note in table.notes] == ["line 1 is a ", "there is no ", "the first co"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,y\n1,2\n\n3,NA\n", r"line 4 \(row 2\), column 'y': the value is missing"),
        ("a,y\n1,2\n,4\n", r"line 3 \(row 2\), column 'a': the value is missing"),
        ("1,NA\n3,4\n", r"line 1 \(row 1\), column '2': the value is missing"),
        (",a,y\nAyr,1,2\nEly,3o,4\n", r"'Ely', column 'a': '3o' is not a number"),
        ("a,y\n1,inf\n3,4\n", "'inf' is not a number"),
        ("a,y\n$1,2\n$3,4\n", "use `exclude`"),
        ("a,a,y\n1,2,3\n", "two columns are named 'a'"),
        ("a,,y\n1,2,3\n", "line 1: a column has no name"),
        ("a,b,y\n1,2,3\n4,5\n", "line 3: 2 cells, but line 1 has 3"),
        ("a;y\n1,5;2\n3.5;4\n", "line 3 .* does not use this table's decimal mark"),
        (",a,y\nAyr,1,2\nTotal,1,2\n", "line 3: this row holds totals"),
        ("a,y\n", "no data"),
        ("", "no data"),
    ],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(BadInput, match=message):
        values(read_table(text))


@pytest.mark.parametrize("text", ["1,2o,3\n4,5,6\n", "x,2019,y\n4,5,6\n", "0,1,2\n4,5,6\n"])
def test_a_doubtful_first_row_is_never_dropped_by_a_guess(text):
    with pytest.raises(BadInput, match="line 1 may be names or data"):
        read_table(text)
    assert (read_table(text, header=True).height, read_table(text, header=False).height) == (1, 2)


@pytest.mark.parametrize(("cell", "decimal", "other"), [("1,250", ",", "."), ("1.250", ".", ",")])
def test_decimals_or_thousands_is_asked(cell, decimal, other):
    text = f"a;y\n{cell};2\n"
    with pytest.raises(BadInput, match=r"line 2: .* may hold decimals or thousands"):
        values(read_table(text))
    assert values(read_table(text, decimal=decimal))["a"] == [Fraction(5, 4)]
    assert values(read_table(text, decimal=other))["a"] == [1250]


def test_a_name_is_found_in_any_case_unless_two_would_match():
    table = read_table("ab,AB,y\n1,2,3\n")
    assert (table.find("AB"), table.find("Y")) == (1, 2)
    with pytest.raises(BadInput, match="no column 'Ab'; the columns are ab, AB, y"):
        table.find("Ab")


def test_too_long_a_table_is_refused_before_it_is_split():
    with pytest.raises(TooLarge, match="lines in a table"):
        read_table("1,2\n" * (limits.ROWS + 1))


def test_data_in_memory_is_not_rounded():
    frame = pd.DataFrame({"n": [2**60 + 1, 0], "x": [0.1, 1], "f": [True, False]}, index=["p", "q"])
    expected = [[2**60 + 1, 0], [Fraction(0.1), 1], [1, 0]]
    assert list(values(as_table(frame)).values()) == expected
    assert as_table(frame).row_names == ["p", "q"]
    assert list(values(as_table([[2**60 + 1, 0.1], [0, 1]], [1, 0])).values()) == expected


@pytest.mark.parametrize(
    ("data", "y", "message"),
    [
        (np.array([[1, 2], [np.nan, 4]]), None, r"row 2 .*column '1': the value is missing"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 3), None, "row 2 .*missing"),
        (
            pd.DataFrame({"a": pd.array([1, None])}),
            None,
            "row 2 .*column 'a': the value is missing",
        ),
        (pd.DataFrame({"a": [1, 2]}), pd.Series([1, 2], index=[1, 0]), "different row labels"),
        (pd.DataFrame({"a": [1, 2]}), pd.Series([1, 2], name="a"), "both y and a column"),
        ([[1, 2], [3]], None, "rows of one length"),
        ([[1], [2]], [1], "a value for each of 2 rows"),
    ],
)
def test_faulty_data_in_memory_is_refused(data, y, message):
    with pytest.raises(BadInput, match=message):
        values(as_table(data, y))


@pytest.mark.parametrize(
    "text", ["# a,b,y\n1,2.5,3\n4,5,-6e1\n", 'Title\n"";a;y\nP;1,5;2\nQ;3;4\n', "# a y\n1 2\n3 4\n"]
)
def test_a_damaged_table_is_read_or_refused_but_never_crashes(text):
    draw, refused = random.Random(0), 0
    for _ in range(3000):
        damaged = list(text)
        for _ in range(draw.randint(1, 3)):
            at, length = draw.randrange(len(damaged) + 1), draw.choice([0, 1, 1, 5])
            damaged[at : at + length] = draw.choice([*text, *'\0\n"-|/²', "", "1e999"])
        try:
            table = read_table("".join(damaged))
            assert all(len(table.numbers(j)) == table.height for j in range(len(table.names)))
        except BadInput:
            refused += 1
    assert 0 < refused < 3000
