"""Rows of totals are found by their arithmetic, and rows of data are not taken for them."""

import io
import re

import numpy as np
import pandas as pd
import pytest

import hardreg
from hardreg import BadInput
from hardreg.formats.readers.source import Source
from hardreg.formats.readers.table import read_table
from tests.formats.readers.sites import HEADER, LOSS, ROWS

FRAME = pd.read_csv(io.StringIO("\n".join([HEADER, *ROWS]))).rename(index="s{}".format)


def with_rows(*rows, label="Gesamt"):
    extra = pd.DataFrame(rows, index=[label + "'" * i for i in range(len(rows))])
    return pd.concat([FRAME, extra])


def with_subtotals():
    parts = [FRAME[:7], FRAME[7:8], FRAME[8:22], FRAME[22:]]
    blocks = [pd.concat([p, p.sum().to_frame(f"part {i}").T]) for i, p in enumerate(parts)]
    return pd.concat([*blocks, FRAME.sum().to_frame("whole").T])


@pytest.mark.parametrize(
    ("text", "skip"),
    [
        (with_rows(FRAME.sum(), label="All").to_csv(), "26"),
        (with_rows(FRAME.sum(), label="").to_csv(), "26"),
        (with_rows(FRAME.sum()).to_csv(index=False), "26"),
        (with_rows(FRAME.sum().round()).to_csv(float_format="%g"), "26"),
        (with_rows(FRAME.sum() + np.array([0, 0, 0, 0.02])).to_csv(), "26"),
        (with_rows(FRAME.sum()).to_csv(sep=";", decimal=","), "26"),
        (with_rows(FRAME.mean()).to_csv(), "26"),
        (with_rows(FRAME.sum() + 40, label="Total").to_csv(), "26"),
        (with_rows(FRAME.mean().round(1)).to_csv(), "26"),
        (with_rows({**FRAME.sum(), "rate": 17, "age": 22.5}).to_csv(), "26"),
        (with_rows(FRAME.mean(), FRAME.std()).to_csv(), "'26..27'"),
        (with_rows(FRAME.sum(), FRAME.mean()).to_csv(), "'26..27'"),
        (with_rows(FRAME.sum())[::-1].to_csv(), "2"),
        (with_subtotals().to_csv(), "'9,11,26,29..30'"),
        (with_subtotals()[:-1].to_csv(), "'9,11,26,29'"),
        (with_rows(FRAME.median(), label="Median").to_csv(), "26"),
        (with_rows(FRAME[:9].mean(), label="weighted average").to_csv(), "26"),
    ],
    ids=lambda value: value[-24:],
)
def test_totals_are_asked_about_whatever_their_label(file, text, skip):
    path = file("csv", text)
    with pytest.raises(BadInput, match=f"holds totals.*{re.escape(f'`skip={skip}`')}"):
        hardreg.solve(path, k=1)
    assert hardreg.solve(path, k=1, skip=skip.strip("'")).loss == LOSS
    kept = hardreg.solve(path, k=1, keep_totals=True, row_names=not text.startswith("rate"))
    assert kept.result.instance.A.height == text.count("\n") - 1


def test_the_rows_between_two_subtotals_near_the_end_are_not_offered_for_skipping():
    text = "g,x,y a,11,23 b,17,31 c,23,49 North,51,103 d,31,60 e,47,97 f,13,29 South,91,186"
    with pytest.raises(BadInput, match="`skip='5,9'`, or"):
        read_table(Source(text.replace(" ", "\n").encode()))


@pytest.mark.parametrize(
    "text",
    [
        "x,y / 1,2 / 2,4 / 3,6",
        "x,y / 1,2 / 2,4 / 3,6 / 4,8 / 5,20",
        "x,z,y / 100,10,1.5 / 200,20,3.0 / 300,30,4.5",
        "a,b,c / 1,0,0 / 0,1,0 / 0,0,1 / 1,1,1",
        "a,b,y / -1,-1,3 / 1,-1,7 / -1,1,5 / 1,1,9 / 0,0,6",
        "firm,x,y / Shell,12,7 / Eni,31,4 / Total,20,9",
        "skill,x,y / average,12,7 / good,31,4 / average,20,9",
    ],
)
def test_an_accident_or_a_name_is_no_total(text):
    assert read_table(Source(text.replace(" / ", "\n").encode())).height == text.count(" / ")


@pytest.mark.parametrize("values", [[0, 1], [0] * 9 + [1], range(1, 6), range(-3, 30)])
def test_random_tables_raise_no_alarm(values):
    draw = np.random.default_rng(0)
    for _ in range(150):
        rows = draw.choice(values, (draw.integers(2, 12), draw.integers(2, 14)))
        text = pd.DataFrame(rows).add_prefix("x").to_csv(index=False)
        assert read_table(Source(text.encode())).height == len(rows)
