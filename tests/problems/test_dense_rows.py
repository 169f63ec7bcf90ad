"""A matrix with packed rows behaves as the same numbers in sparse rows do, in files too."""

import base64
import json
import pickle
import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import hardreg
from hardreg.formats.saving import require_savable
from hardreg.grading.objective import Objective
from hardreg.grading.reference import assignment
from hardreg.kernel.lanes import Lanes
from hardreg.problems import Matrix, SparseRegression, TooLarge
from hardreg.problems.column import Column
from hardreg.problems.data_rows import ridge_rows
from hardreg.problems.ridge import first_rows, ridge_of, with_ridge

pytestmark = pytest.mark.usefixtures("all_is_packed")
EXAMPLE = {"rows": 2, "widths": [1, 2], "denominators": ["1", "10"], "cells": "Af8sAQAA"}


def drawn(seed):
    """Rows, as a matrix with dense rows on top, and as one without."""
    draw = random.Random(seed)
    width, top, below = draw.randint(1, 4), draw.randint(1, 6), draw.randint(0, 3)

    def cell():
        size = draw.choice([0, 0, 2, 2**7, 2**23, 2**70])
        return Fraction(draw.randint(-size, size), draw.choice([1, 1, 3, 10]))

    rows = [[cell() for _ in range(width)] for _ in range(top + below)]
    rows[0][0] = Fraction(1)
    columns = [Column.of([int(row[j] * 30) for row in rows[:top]], 30) for j in range(width)]
    lower = Matrix.from_rows(map(dict, map(enumerate, rows[top:])), width)
    sparse = Matrix.from_rows(map(dict, map(enumerate, rows)), width)
    return rows, Matrix.from_columns(columns, top).above(lower), sparse


@pytest.mark.parametrize("seed", range(60))
def test_both_forms_hold_the_same_numbers(seed):
    rows, packed, sparse = drawn(seed)
    assert packed.dense
    assert packed.to_lists() == rows
    assert packed == sparse == packed.as_sparse() == pickle.loads(pickle.dumps(packed))
    assert hash(packed) == hash(sparse)
    assert packed != Matrix.of([*rows[:-1], [*rows[-1][:-1], rows[-1][-1] + 1]])
    assert packed.to_numpy().tolist() == [[*map(float, row)] for row in rows]
    x = [Fraction(j, 7) for j in range(packed.width)]
    product, scale = packed.integer_product(x)
    assert [Fraction(v, scale) for v in product] == [np.dot(row, x) for row in rows]
    b = [i % 3 // 2 for i in range(len(rows))]
    lone = [i for i, row in enumerate(rows) if sum(map(bool, row)) == 1 and not b[i]]
    assert ridge_rows(SparseRegression(packed, b, 1)) == lone
    assert ridge_rows(SparseRegression(sparse, b, 1)) == lone


@pytest.mark.parametrize("seed", range(60))
def test_a_packed_proof_is_saved_read_and_checked(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("hardreg.formats.saving._MOST_ENTRIES_AS_TEXT", 0)
    rows, packed, sparse = drawn(seed)
    b, ridge = [i * i % 5 for i in range(len(rows))], Fraction(seed % 3, 4)
    found = hardreg.solve(SparseRegression(packed, b, 2), ridge=ridge, certificate=True)
    assert (
        found.result.loss == hardreg.solve(SparseRegression(sparse, b, 2), ridge=ridge).result.loss
    )
    for name, item in ("proof.json", found.certificate), ("instance.json", found.result.instance):
        hardreg.save(item, tmp_path / name)
        assert json.loads((tmp_path / name).read_text())["version"] == 3
    assert hardreg.load(tmp_path / "instance.json") == found.result.instance
    assert hardreg.check(tmp_path / "proof.json").loss_floor == found.result.loss


@pytest.mark.parametrize("height", [1, 3, 255, 256, 1023, 1024])
def test_no_lane_carries_into_the_next(height):
    draw, ends = random.Random(height), [(-128, 127), (-(2**15), 2**15 - 1), (-(2**79), 2**79 - 1)]
    lines = [[end] * height for pair in ends for end in pair]
    lines += [[draw.randint(*pair) for _ in range(height)] for pair in ends]
    lanes = Lanes([Column.of(line) for line in lines])
    vectors = [[value] * height for value in (0, 2**30 - 1, 1 - 2**30, 2**30, 1 - 2**90)]
    for y in (*vectors, [draw.randint(-(2**70), 2**70) for _ in range(height)]):
        assert lanes.products(y) == [sum(a * b for a, b in zip(v, y, strict=True)) for v in lines]


def instance_file(tmp_path, version=3, **changes):
    A = {
        "columns": 2,
        "dense": EXAMPLE | changes,
        "starts": [0, 1],
        "indices": [1],
        "values": ["1/3"],
    }
    fields = {"format": "hardreg-instance", "version": version, "problem": "sparse", "k": 1}
    (tmp_path / "a.json").write_text(json.dumps(fields | {"A": A, "b": [1, 2, 3]}))
    return tmp_path / "a.json"


def test_the_example_in_the_manual(tmp_path):
    assert hardreg.load(instance_file(tmp_path)).A.to_lists() == [
        [1, 30],
        [-1, 0],
        [0, Fraction(1, 3)],
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 1}, "cannot hold dense rows"),
        ({"version": 2}, "only versions 1 and 3"),
        ({"rows": 0, "cells": ""}, "at least 1"),
        ({"rows": 10**12}, "6 bytes"),
        ({"widths": [3]}, "for each column"),
        ({"widths": [0, 3]}, "from 1 to 512"),
        ({"widths": [-1, 4]}, "from 1 to 512"),
        ({"widths": [1, 513], "cells": base64.b64encode(bytes(1028)).decode()}, "from 1 to 512"),
        ({"denominators": ["1", "0"]}, "at least 1"),
        ({"denominators": ["1", "-2"]}, "at least 1"),
        ({"denominators": ["1", "1/2"]}, "whole number"),
        ({"cells": "Af8sAQAAAA=="}, "7 bytes"),
        ({"cells": "Af8s AQAA"}, "base64"),
    ],
)
def test_bad_dense_rows_are_refused(tmp_path, changes, message):
    with pytest.raises(hardreg.BadInput, match=message):
        hardreg.load(instance_file(tmp_path, **changes))


@pytest.mark.parametrize("wrap", [np.asarray, np.asfortranarray, pd.DataFrame, np.ndarray.tolist])
def test_the_constructor_packs_arrays(wrap):
    X = np.random.default_rng(0).normal(size=(9, 4))
    instance = SparseRegression(wrap(X), pd.Series(X[:, 0]), 1)
    assert instance.A.dense
    assert np.array_equal(instance.A.to_numpy(), X)
    assert instance.b == tuple(map(Fraction, X[:, 0]))
    X[3, 2] = np.nan
    with pytest.raises(hardreg.BadInput, match=r"A\[3\]\[2\]"):
        SparseRegression(wrap(X), X[:, 0], 1)


@pytest.mark.parametrize("weight", [1, 7, Fraction(1, 10)])
def test_a_ridge_is_read_off_the_instance(weight):
    # The last data row happens to have the form of a ridge row.
    plain = SparseRegression([[1, 2, 3], [1, 5, 4], [0, 9, 0]], [1, 1, 0], 1, free=[0])
    ridged = with_ridge(plain, weight)
    assert ridge_of(plain) is None
    assert ridge_of(ridged) == (weight, 3)
    assert ridge_of(with_ridge(ridged, 2)) == (weight + 2, 3)
    assert first_rows(ridged, 3) == plain
    assert ridge_of(ridged.replace(free=[0, 2])) is None
    assert ridge_of(ridged.replace(free=[])) is None
    assert ridge_of(ridged.replace(b=[*ridged.b[:-1], 1])) is None


def test_what_cannot_be_saved_is_refused_before_the_search(monkeypatch):
    monkeypatch.setattr("hardreg.problems.limits.FILE_BYTES", 2_000)
    monkeypatch.setattr("hardreg.generators.generate.find_reference", pytest.fail)
    require_savable(SparseRegression([[1, 2]] * 50, [1] * 50, 1))
    with pytest.raises(TooLarge, match="could not be saved"):
        hardreg.generate("correlated", 20)


def test_one_long_number_cannot_widen_a_column_past_the_limit(monkeypatch):
    monkeypatch.setattr("hardreg.problems.limits.EXACT_BYTES", 10_000)
    with pytest.raises(TooLarge, match="bytes in a dense matrix"):
        Matrix.of([[10**100] * 9, *[[1] * 9] * 99])


@pytest.mark.parametrize(("include", "data_rows"), [((), 20), (["2"], 22)])
def test_a_solver_is_told_the_ridge_of_a_solved_table(include, data_rows):
    table = np.random.default_rng(0).normal(size=(20, 6))
    certificate = hardreg.solve(table, k=2, ridge=5, include=include, certificate=True).certificate
    task = assignment(certificate, Objective())
    assert task.weights == {"ridge": 5}
    assert task.given_to(takes_ridge=True).A.height == data_rows
