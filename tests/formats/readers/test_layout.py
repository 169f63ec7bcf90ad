"""Titles, comments, headers and row names. In these inputs, " / " ends a line."""

import pytest

from hardreg import BadInput
from hardreg.formats.readers.layout import grid_of, lay_out
from hardreg.formats.readers.sniffing import EDGES, MATRIX, TABLE
from hardreg.formats.readers.source import Hints, Source


def laid_out(kind, text, **hints):
    source = Source(text.replace(" / ", "\n").encode(), hints=Hints(**hints))
    layout = lay_out(source, grid_of(source), kind)
    return " / ".join(map(" ".join, zip(*layout.columns, strict=True))), source.notes


@pytest.mark.parametrize("mark", ["# ", "#", "% ", ""])
@pytest.mark.parametrize("words", range(1, 7))
@pytest.mark.parametrize(
    ("kind", "data"), [(TABLE, "1 5 7 2 / 1 3 1 4 / 3 9 4 6"), (MATRIX, "1 1 0 0 / 1 0 1 1")]
)
def test_a_title_of_any_length_costs_no_data(kind, data, words, mark):
    title = mark + " ".join(["small", "puzzle", "from", "my", "old", "notes"][:words])
    found, notes = laid_out(kind, f"{title} / {data}")
    assert found == data
    assert notes[0].startswith("line 1 ")


@pytest.mark.parametrize(
    ("kind", "text", "data"),
    [
        (TABLE, '"a","y" / "1",2,3 / "4",5,7', "2 3 / 5 7"),
        (TABLE, '"a" "y" / "1" 2 3 / "2" 5 7', "2 3 / 5 7"),
        (TABLE, '"1",4,3 / "2",5,7', "4 3 / 5 7"),
        (TABLE, ",a,y / 7,2,3 / 4,5,7", "2 3 / 5 7"),
        (TABLE, "#,a,y / 1,4,3 / 2,5,7", "4 3 / 5 7"),
        (TABLE, "day,a,y / 2020-01-01,2,3 / 2020-01-02,5,7", "2 3 / 5 7"),
        (TABLE, "id,y / 1,3 / 2,7", "1 3 / 2 7"),
        (TABLE, 'n,a,y / "#1",2,3 / "#2",5,7', "2 3 / 5 7"),
        (TABLE, "By:,me,,, / a,b,c,d,y / 1,2,3,4,5", "1 2 3 4 5"),
        (TABLE, 'a,"y\nin kg" / 2,3 / # checked / 5,7', "2 3 / 5 7"),
        (TABLE, "1,5 2,5 / 3,5 4,25", "1,5 2,5 / 3,5 4,25"),
        (
            TABLE,
            '18.0  8 307.\t"a car" / 15.0  6 350.\t"a van"',
            "18.0 8 307. a car / 15.0 6 350. a van",
        ),
        (TABLE, "My data / a y / 5 3", "5 3"),
        (MATRIX, "#1,1,0 / #2,0,1", "1 0 / 0 1"),
        (MATRIX, "a,b,c / 0,1,1 / 1,0,1", "0 1 1 / 1 0 1"),
        (MATRIX, "id,a,b / 10,1,1 / 20,0,1", "1 1 / 0 1"),
        (EDGES, "My graph / 0 1 4 / 0 2 5", "0 1 4 / 0 2 5"),
        (EDGES, "0 1 / 0 2 / 1 2", "0 1 / 0 2 / 1 2"),
        (EDGES, "0 1 4 / 1 2 5 / 2 3 1", "0 1 4 / 1 2 5 / 2 3 1"),
        (EDGES, "# FromNodeId\tToNodeId / 0\t1 / 0\t2", "0 1 / 0 2"),
        (EDGES, "a,b,friend / c,d,friend", "a b friend / c d friend"),
        (EDGES, '"u" "v" / "1" "a" "b" / "2" "b" "c"', "a b / b c"),
        (EDGES, ",u,v / 0,a,b / 1,c,d", "a b / c d"),
    ],
)
def test_the_only_plausible_reading_is_taken(kind, text, data):
    assert laid_out(kind, text)[0] == data


@pytest.mark.parametrize(
    ("kind", "text", "option", "if_so", "if_not"),
    [
        (TABLE, "c,2019,2020 / A,1,2", "header", "1 2", "2019 2020 / 1 2"),
        (TABLE, "400,450,500 / 7,2,3", "header", "7 2 3", "400 450 500 / 7 2 3"),
        (TABLE, "71,19 / .1,.2 / .3,.4", "header", ".1 .2 / .3 .4", "71 19 / .1 .2 / .3 .4"),
        (TABLE, "4.5,9.5 / 1,1 / 1,2 / 1,1", "header", "1 1 / 1 2 / 1 1", None),
        (TABLE, '"7","3" / 5,6', "header", "5 6", "7 3 / 5 6"),
        (TABLE, ",2019,2020 / A,1,2 / B,3,4", "header", "1 2 / 3 4", None),
        (TABLE, "0,1 / 5,6", "header", "5 6", "0 1 / 5 6"),
        (TABLE, "Ayr,3o / Ely,4", "header", "4", "3o / 4"),
        (TABLE, "a,b / 1,2,3 / 2,5,7 / 4,4,9", "row_names", "2 3 / 5 7 / 4 9", None),
        (TABLE, ",b,y / 1.5,2,3 / 2.5,5,5", "row_names", "2 3 / 5 5", None),
        (TABLE, "0,5,3 / 1,2,4", "row_names", "5 3 / 2 4", "0 5 3 / 1 2 4"),
        (TABLE, "My data / 1 5 3 / 2 2 4", "row_names", "5 3 / 2 4", "1 5 3 / 2 2 4"),
        (TABLE, "n,y / a,1 / b,2 / c,3 / d,4 / a,5", "row_names", "1 / 2 / 3 / 4 / 5", None),
        (TABLE, "#1,1,2 / #2,2,4 / C,3,6.5", "comments", "3 6.5", "1 2 / 2 4 / 3 6.5"),
        (MATRIX, "#1,1,0 / C,1,1", "comments", "1 1", "1 0 / 1 1"),
        (MATRIX, "0,1 / 1,0 / 1,0", "header", "1 0 / 1 0", "0 1 / 1 0 / 1 0"),
        (MATRIX, "id,a,b / 0,1,1 / 1,0,1", "row_names", "1 1 / 0 1", "0 1 1 / 1 0 1"),
        (EDGES, "0,1 / 0,2 / 1,2", "header", "0 2 / 1 2", "0 1 / 0 2 / 1 2"),
        (EDGES, "0 1 2 / a b 5", "header", "a b 5", "0 1 2 / a b 5"),
        (EDGES, "0 5 6 / 1 6 7", "row_names", "5 6 / 6 7", "0 5 6 / 1 6 7"),
        (EDGES, "u,v / u,w", "header", "u w", "u v / u w"),
        (EDGES, "who,friend,as / a,b,friend / a,c,foe", "header", "a b friend / a c foe", None),
        (EDGES, "u,v / a,b", "header", "a b", "u v / a b"),
        (EDGES, "3 2 / 1 2 / 2 3", "header", "1 2 / 2 3", "3 2 / 1 2 / 2 3"),
        (EDGES, "source target / target x", "header", "target x", "source target / target x"),
        (EDGES, "id,u,v / 0,1,2 / 1,2,3", "row_names", "1 2 / 2 3", "0 1 2 / 1 2 3"),
        (EDGES, "e1,5,6 / e2,6,7", "row_names", "5 6 / 6 7", "e1 5 6 / e2 6 7"),
        (EDGES, "source,target / a,b / #news,a", "comments", "a b", "a b / #news a"),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(kind, text, option, if_so, if_not):
    with pytest.raises(BadInput, match=f"line .*`{option}=True` or `{option}=False`"):
        laid_out(kind, text)
    assert laid_out(kind, text, **{option: True})[0] == if_so
    assert if_not is None or laid_out(kind, text, **{option: False})[0] == if_not


@pytest.mark.parametrize("text", ["New York 1 2 / Ayr 3 4 / Ely 5 6", "Rye 1 / Ayr 3 4 / Ely 5 6"])
def test_a_damaged_first_row_is_no_title(text):
    with pytest.raises(BadInput, match="line"):
        laid_out(TABLE, text)


def test_the_row_under_a_title_may_still_be_the_header():
    with pytest.raises(BadInput, match="line 2 may be names or data"):
        laid_out(TABLE, "My data / 0 1 2 / 0 7 3")
    assert laid_out(TABLE, "My data / 0 1 2 / 0 7 3", header=True)[0] == "0 7 3"
    with pytest.raises(BadInput, match="line 2: 3 cells, but line 1 has 2"):
        laid_out(TABLE, "a y / 5 1 2 / 5 7 3", header=True)


def test_all_that_is_set_aside_is_noted():
    assert laid_out(TABLE, "Towns / # one / # two / n,a,,y / Ayr,1,,2 / # three / Ely,3,,4")[1] == [
        "line 1 is a title",
        "lines 2-3, 6 are comments",
        "line 4 names the columns",
        "columns that hold nothing were skipped",
        "the first column names the rows",
    ]
