from hypothesis import given
from hypothesis import strategies as st

from hardreg.problems import Matrix
from hardreg.problems.column import Column

CELLS = st.integers(-2, 2) | st.floats(allow_nan=False, allow_infinity=False)


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=4))
def test_building_by_columns_gives_the_canonical_form(rows):
    assert Matrix.of(rows) == Matrix.from_rows(map(dict, map(enumerate, rows)), 3)


def test_columns_are_put_in_lowest_terms():
    assert Matrix.from_columns([Column.of([10, 0], 100), Column.of([0, 0], 7)], 2) == Matrix.of(
        [["0.1", 0], [0, 0]]
    )
    assert Matrix.from_columns([], 2).shape == (2, 0)
