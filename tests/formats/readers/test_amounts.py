"""Numbers with a currency or a unit never pass for a factor."""

import pytest

import hardreg
from hardreg import BadInput
from tests.formats.readers.sites import HEADER, LOSS, ROWS

WITH_A_UNIT = [
    *("R$ {}.00", "US${}", "USD {}", "EUR{}", "kr {}", "Rs. {}", "₹{}", "{} €", "{} zł", "{}%"),
    *("{} kg", "{}kg", "{} m2", "{}.0 km/h", "{}°C", "approx. {}.0"),
]


@pytest.fixture
def rates(file):
    def written(form):
        rows = (row.split(",", 1) for row in ROWS)
        return file("csv", "\n".join([HEADER, *(f"{form.format(a)},{b}" for a, b in rows)]))

    return written


@pytest.mark.parametrize("form", WITH_A_UNIT)
def test_an_amount_is_asked_about(rates, form):
    with pytest.raises(BadInput, match=r"line 2 .*`units=True`.*`units=False`"):
        hardreg.solve(rates(form), k=1)
    assert hardreg.solve(rates(form), k=1, units=True).loss == LOSS
    assert "factor of 6 levels" in hardreg.solve(rates(form), k=1, units=False).notes[1]


@pytest.mark.parametrize("units", [None, True])
@pytest.mark.parametrize("form", ["{}.00-114", "{}.0D+03", "({}.00)", "<{}", "{}.00-"])
def test_what_changes_the_value_is_never_dropped_as_a_unit(rates, form, units):
    with pytest.raises(BadInput, match="is not a number"):
        hardreg.solve(rates(form), k=1, units=units)


def solved(file, levels, **options):
    rows = (f"{level},{i * i}" for i, level in enumerate(levels * 2))
    return hardreg.solve(file("csv", "\n".join(["g,y", *rows])), k=1, **options)


@pytest.mark.parametrize("units", [None, True])
@pytest.mark.parametrize("levels", ["2 kg|500 g", "USD 1|EUR 2", "1.5-114|2.5-113"])
def test_mixed_units_are_refused(file, levels, units):
    with pytest.raises(BadInput, match="is not a number"):
        solved(file, levels.split("|"), units=units)


@pytest.mark.parametrize(
    "levels",
    ["Q1|Q2|Q4", "Group 5|Group 10", "Day 1|Day 2", "id01|id07", "1st|2nd", "18-24|25-34", "3A|3B"],
)
def test_a_numbered_name_is_a_level(file, levels):
    assert "g is a factor" in solved(file, levels.split("|")).notes[1]


def test_distinct_amounts_do_not_silently_name_the_rows(file):
    path = file("csv", "cost,x,y\nUSD 30,1,60\nUSD 12,5,24\nUSD 7,2,14\nUSD 9,2,18\n")
    with pytest.raises(BadInput, match="may name the rows or be data"):
        hardreg.solve(path, k=1)
    assert hardreg.solve(path, k=1, units=True).coefficients["cost"] == 2


@pytest.mark.parametrize("response", [None, "sick"])
def test_a_yes_or_no_response_gets_advice_that_works(file, response):
    text = "x,sick\n1,No\n2,No\n5,Yes\n7,Yes\n"
    with pytest.raises(BadInput, match="write 'No' as 0 and 'Yes' as 1") as caught:
        hardreg.solve(file("csv", text), k=1, response=response)
    assert "exclude" not in str(caught.value)
    recoded = file("csv", text.replace("No", "0").replace("Yes", "1"))
    assert hardreg.solve(recoded, k=1, response=response).result.instance.b == (0, 0, 1, 1)
