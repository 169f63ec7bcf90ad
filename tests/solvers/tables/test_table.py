"""Packed data gives exactly what Python's own numbers give."""

import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import hardreg
from hardreg.formats.saving import write_instance
from hardreg.problems import Matrix, RobustRegression, SparseRegression
from hardreg.problems.column import Column
from hardreg.problems.data_rows import DataRows
from hardreg.problems.packing import pack, pack_decimals
from hardreg.problems.ridge import has_ridge
from hardreg.solvers.budget import Budget
from hardreg.solvers.tables.table import IntegerTable

pytestmark = pytest.mark.usefixtures("all_is_packed")

KINDS = {
    "doubles": lambda r, n: r.normal(size=n),
    "offset": lambda r, n: 1e9 + r.normal(size=n),
    "spread": lambda r, n: r.normal(size=n) * 2.0 ** r.integers(-150, 150, n),
    "powers of 2": lambda r, n: -(2.0 ** r.integers(-70, 9, n)),
    "huge": lambda r, n: r.normal(size=n) * 1e60,
    "tiny": lambda r, n: r.normal(size=n) * 1e-60,
    "one fine value": lambda r, n: np.append(r.integers(0, 9, n - 1), 2.0**-40),
    "singles": lambda r, n: r.normal(size=n).astype(np.float32),
    "halves": lambda r, n: r.normal(size=n).astype(np.float16),
    "bytes": lambda r, n: r.integers(-128, 128, n).astype(np.int8),
    "truth": lambda r, n: r.random(n) < 0.3,
    "zeros": lambda r, n: -np.zeros(n),
    "just past 2^53": lambda r, n: 2**53 + r.integers(0, 2, n),
    "signed": lambda r, n: np.append(r.integers(-(2**63), 2**63, n - 1), -(2**63)),
    "unsigned": lambda r, n: r.integers(0, 2**64, n, np.uint64),
}
EXTREME = {
    "subnormal": lambda r, n: r.integers(-9, 9, n) * 5e-324,
    "whole range": lambda r, n: np.append(r.normal(size=n - 2), [1e200, 1e-200]),
}


def table_of(columns):
    A = Matrix.from_columns(columns[:-1], len(columns[0]))
    table = IntegerTable.of(RobustRegression(A, columns[-1], 0))
    assert list(table.denominators) == [column.denominator for column in columns]
    return table


def fractions(values):
    return [Fraction(value) for value in values.tolist()]


def awkward_columns(height, kinds=KINDS):
    """Packed columns of every make, and the fractions that they should hold."""
    r = np.random.default_rng(height)
    arrays = [make(r, height) for make in kinds.values()]
    pairs = [(pack(values), fractions(values)) for values in arrays]
    long = [6 * int(value) ** 3 for value in r.integers(-(2**40), 2**40, height)]
    pairs.append((Column.of(long, 21), [Fraction(value, 21) for value in long]))
    for most, factor, least in [(10**19, 1, -30), (1000, 25, -2), (1, 1, -3), (99, 8, 2)]:
        signs, powers = r.choice([-1.0, 1.0], height), r.integers(least, 5, height)
        digits = r.integers(0, most, height, np.uint64) * np.uint64(factor)
        cells = zip(signs.tolist(), digits.tolist(), powers.tolist(), strict=True)
        exact = [int(sign) * whole * Fraction(10) ** power for sign, whole, power in cells]
        pairs.append((pack_decimals(signs, digits, powers), exact))
    return pairs


def numerators(pairs):
    return np.array(
        [[int(v * column.denominator) for v in exact] for column, exact in pairs], object
    )


def test_a_column_holds_its_numbers():
    for column, exact in awkward_columns(40, KINDS | EXTREME):
        assert [Fraction(value, column.denominator) for value in column.numerators()] == exact
        assert [column[i] for i in range(-40, 40)] == exact * 2
        assert column.entries == sum(map(bool, exact))
        assert column == tuple(exact) != Column.of([1] * 40)
        assert (
            Column.from_bytes(column.cells, column.width, column.denominator).entries
            == column.entries
        )
        assert column.without([0, 7, 8, 39]) == (*exact[1:7], *exact[9:39])


def test_doubles_are_packed_over_their_least_denominator():
    for make in (KINDS | EXTREME).values():
        values = make(np.random.default_rng(0), 40)
        assert pack(values).denominator == max(v.denominator for v in fractions(values))


@pytest.mark.parametrize("width", range(1, 14))
def test_the_ends_of_each_width(width):
    half = 2 ** (8 * width - 1)
    values = [-half, half - 1, -1, 0, 1] * 500
    assert Column.of([half]).width == Column.of([-half - 1]).width == width + 1
    column = Column.of(values)
    assert column.width == width
    table = table_of([column, column])
    assert table.gram(Budget())[0, 1] == sum(value * value for value in values)
    np.testing.assert_allclose(
        table.rounded_columns(range(1, 2))[0], [*map(float, values)], rtol=2.0**-51
    )


@pytest.mark.parametrize("height", [3, 50, 2100])
def test_the_gram_matrix_is_exact(height):
    pairs = awkward_columns(height)
    table, whole = table_of([column for column, _ in pairs]), numerators(pairs)
    assert table.gram(Budget()).tolist() == (whole @ whole.T).tolist()


@pytest.mark.parametrize("bits", [21, 22, 23, 42, 43, 53, 63])
def test_no_sum_is_rounded_when_every_slice_is_as_large_as_it_can_be(bits):
    r = np.random.default_rng(bits)
    values = [2**bits - 1 - r.integers(0, 3, 9000), r.integers(0, 3, 9000) + -(2**bits)]
    whole = np.array(values).astype(object)
    table = table_of([pack(column) for column in values])
    assert table.gram(Budget()).tolist() == (whole @ whole.T).tolist()


@pytest.mark.parametrize("denominator", [3**90, 7**600])
def test_products_keep_their_digits_through_cancellation(denominator):
    pairs = awkward_columns(30)
    pairs.append(pairs[2])
    right = np.random.default_rng(0).integers(-99, 99, (len(pairs), 3)).astype(object)
    right[:, 0] *= np.arange(len(pairs)) == 9
    right[2] += 5**150
    right[-1] -= 5**150
    table = table_of([column for column, _ in pairs])
    found = table.quotients(right, [denominator] * 3, Budget())
    exact = (numerators(pairs).T @ right / denominator).astype(float)
    np.testing.assert_allclose(found, exact, rtol=2.0**-50, atol=1e-290)


def frame_of(seed, height=24):
    r, makers = np.random.default_rng(seed), list(KINDS.values())
    chosen = [makers[(4 * seed + j) % len(makers)] for j in range(4)]
    return pd.DataFrame({name: make(r, height) for name, make in zip("abcy", chosen, strict=True)})


def by_the_constructor(frame, k, problem="sparse", below=()):
    *columns, b = (fractions(frame[name]) for name in frame)
    A = [*([1, *row] for row in zip(*columns, strict=True)), *below]
    A = Matrix.from_rows(map(dict, map(enumerate, A)), len(frame.columns))
    b, names = b + [0] * len(below), ["(intercept)", *frame.columns[:-1]]
    if problem == "robust":
        return RobustRegression(A, b, k, column_names=names)
    return SparseRegression(A, b, k, free=[0], column_names=names)


@pytest.mark.parametrize("problem", ["sparse", "robust"])
@pytest.mark.parametrize("seed", range(len(KINDS)))
def test_the_instance_and_its_optimum_are_the_ordinary_ones(seed, problem):
    frame = frame_of(seed)
    found = hardreg.solve(frame, problem=problem, k=2, threads=1).result
    used, instance, ordinary = found.used, found.instance, by_the_constructor(frame, 2, problem)
    assert instance.A.dense
    assert not ordinary.A.dense
    assert instance.replace(k=1).A is instance.A
    assert instance.loss(found.x) == found.loss
    assert np.array_equal(instance.A.to_numpy(), ordinary.A.to_numpy())
    assert (found.loss, used) == (ordinary.loss(found.x), ordinary.used(found.x))
    assert found.loss == hardreg.solve(ordinary, threads=1).result.loss
    assert pickle.loads(pickle.dumps(instance)) == ordinary
    assert (instance.summary(), hash(instance)) == (ordinary.summary(), hash(ordinary))
    assert write_instance(instance) == write_instance(ordinary)


@pytest.mark.parametrize("kind", EXTREME)
def test_extreme_numbers_are_as_exact(kind):
    frame = frame_of(0).assign(b=EXTREME[kind](np.random.default_rng(0), 24))
    assert hardreg.solve(frame, k=0).result.instance == by_the_constructor(frame, 0)


def test_the_worst_rows_are_told_apart_exactly_and_ties_go_to_the_earlier():
    y = np.array([0, 2**62, -(2**62) - 1, 0, 2**62 + 1, 2**62, 5] + [0] * 9)
    table = table_of([pack(np.ones(16)), pack(y)])
    worst = [table.worst_rows([0], k) for k in (0, 1, 3, 6, 99)]
    assert worst == [(), (2,), (1, 2, 4), (1, 2, 4, 5, 6), (1, 2, 4, 5, 6)]


@pytest.mark.parametrize(("ridge", "roots"), [(5, [2, 1]), ("1/9", [Fraction(1, 3)])])
@pytest.mark.parametrize("method", ["ridge-bound", "branch-and-bound"])
def test_a_ridge_is_the_same_rows(ridge, roots, method):
    r = np.random.default_rng(1)
    frame = pd.DataFrame(r.normal(size=(20, 5)), columns=list("abcdy"))
    frame.iloc[3] = 0  # which has the form of a ridge on the intercept
    below = [[root * (i == j) for i in range(5)] for root in roots for j in range(1, 5)]
    ordinary = by_the_constructor(frame, 2, below=below)
    solution = hardreg.solve(frame, k=2, ridge=ridge, method=method, certificate=True)
    instance, target = solution.result.instance, solution.certificate.target
    assert instance == target == ordinary
    assert has_ridge(instance)
    packed, plain = DataRows.of(instance), DataRows.of(ordinary)
    assert packed.rows == plain.rows == [i for i in range(20) if i != 3]
    assert packed[1:] == plain[1:]


@pytest.mark.parametrize("wrap", [np.asarray, pd.DataFrame, np.asfortranarray])
@pytest.mark.parametrize("width", [1, 3])
def test_changing_the_data_afterwards_changes_no_instance(wrap, width):
    r = np.random.default_rng(0)
    X, y = wrap(r.normal(size=(20, width))), r.normal(size=20)
    before = write_instance(hardreg.solve(X, y, k=1).result.instance)
    instance = hardreg.solve(X, y, k=1).result.instance
    getattr(X, "iloc", X)[:] = 7
    y[:] = 7
    assert write_instance(instance) == before


def test_gaps_in_arrays_are_found():
    X = np.random.default_rng(0).normal(size=(20, 3))
    whole = hardreg.solve(np.delete(X, 4, axis=0), k=1).result
    X[4, 1] = np.nan
    for data in (X, np.ma.masked_array(np.nan_to_num(X), np.isnan(X))):
        with pytest.raises(hardreg.BadInput, match=r"row 5 .* column '2'"):
            hardreg.solve(data, k=1)
        assert hardreg.solve(data, k=1, drop_missing=True).result == whole
    X[4, 1] = -np.inf
    with pytest.raises(hardreg.BadInput, match="-inf is not a finite number"):
        hardreg.solve(X, k=1)
