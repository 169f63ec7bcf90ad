"""An elimination counts the length of its numbers, so a small input is never slow."""

import json
import random
from fractions import Fraction

import pytest

import hardreg
from hardreg.algebra import null_space
from hardreg.algebra.elimination import Echelon, bits_in
from hardreg.formats.saving import to_json
from hardreg.problems import Matrix, RobustRegression, TooLarge, limits
from hardreg.reductions import RobustToSparse
from hardreg.runtime.deadline import held_signals


def equations(height, width, digits=1, terms=3, **fields):
    draw = random.Random(0)
    rows = [
        {
            j: draw.choice((-1, 1)) * draw.randrange(1, 10**digits)
            for j in draw.sample(range(width), terms)
        }
        for _ in range(height)
    ]
    return RobustRegression(Matrix.from_rows(rows, width), [0] * height, 0, **fields)


def rows_of(source):
    return list(enumerate(map(source.A.integer_row, range(source.A.height))))


def work(source):
    slices = []
    list(Echelon(slices.append).dependencies(rows_of(source)))
    return sum(slices)


def claiming_a_target_of(rows, source, folder):
    empty = {"columns": source.A.height, "starts": [0] * (rows + 1), "indices": [], "values": []}
    document = {
        "format": "hardreg-certificate",
        "version": 1,
        "answer": "yes",
        "evidence": "witness",
        "source": to_json(source),
        "rules": [{"name": "robust-to-sparse", "version": 1, "parameters": {}}],
        "target": {"problem": "sparse", "k": 0, "A": empty, "b": [0] * rows},
        "on_source": {"witness": []},
        "on_target": {"witness": []},
    }
    (folder / "link.json").write_text(json.dumps(document))
    return folder / "link.json"


def test_cancelling_long_numbers_on_the_way_leaves_the_basis_as_flint_finds_it(monkeypatch):
    A = equations(60, 30, digits=30).A
    sparse = null_space.dependencies(A)
    monkeypatch.setattr(null_space, "SPARSE", 0)
    assert sparse == null_space.dependencies(A)
    assert max(bits_in(y.values()) for y in sparse.values()) > 2000


def test_the_limit_is_on_the_whole_count_and_long_numbers_count_for_more(monkeypatch):
    short, long = equations(40, 20), equations(40, 20, digits=100)
    assert work(long) > 20 * work(short)
    monkeypatch.setattr(limits, "ELIMINATION_WORK", work(long))
    RobustToSparse().forward(long)
    monkeypatch.setattr(limits, "ELIMINATION_WORK", work(long) - 1)
    with pytest.raises(TooLarge, match="operations in an elimination"):
        RobustToSparse().forward(long)


def test_a_chain_of_differences_cannot_fill_the_memory(monkeypatch):
    chain = Matrix.from_rows([{0: 1}, *({i: 1, i + 1: -1} for i in range(199))], 200)
    monkeypatch.setattr(limits, "ELIMINATION_HELD", 200 * 200 // 2)
    with pytest.raises(TooLarge, match="entries that an elimination holds"):
        null_space.dependencies(chain)


def test_ctrl_c_acts_within_a_single_row():
    def interrupt():
        raise KeyboardInterrupt

    echelon, rows = Echelon(), rows_of(equations(41, 20, digits=100))
    list(echelon.dependencies(rows[:-1]))
    token = held_signals.set([interrupt])
    try:
        with pytest.raises(KeyboardInterrupt):
            echelon.add(*rows[-1])
    finally:
        held_signals.reset(token)


@pytest.mark.parametrize(("height", "threshold"), [(200, 0), (60, 1)])
def test_a_dense_source_with_long_numbers_is_refused_before_flint_begins(height, threshold):
    with pytest.raises(TooLarge, match="operations in an elimination"):
        RobustToSparse().forward(equations(height, 50, 600, terms=50, threshold=threshold))


def test_independent_rows_cost_nothing_however_long():
    assert RobustToSparse().forward(equations(60, 60, 600, terms=60)).A.height == 0


def test_a_long_right_side_counts_too(monkeypatch):
    source = equations(40, 20)
    monkeypatch.setattr(limits, "ELIMINATION_WORK", work(source))
    RobustToSparse().forward(source)
    with pytest.raises(TooLarge, match="operations in an elimination"):
        RobustToSparse().forward(source.replace(b=[Fraction(1, 10**3000)] * 40))


def test_a_target_with_too_few_rows_is_rejected_before_any_elimination(tmp_path):
    with pytest.raises(hardreg.Rejected) as rejection:
        hardreg.check(claiming_a_target_of(0, equations(400, 380, digits=30), tmp_path))
    assert rejection.value.condition == "target-size"


@pytest.mark.slow
def test_a_small_certificate_with_long_numbers_is_refused(tmp_path):
    with pytest.raises(TooLarge, match="operations in an elimination"):
        hardreg.check(claiming_a_target_of(20, equations(400, 380, digits=30), tmp_path))


@pytest.mark.slow
def test_a_thousand_random_equations_are_reduced_and_three_thousand_refused():
    assert RobustToSparse().forward(equations(1000, 500)).A.height >= 500
    with pytest.raises(TooLarge, match="operations in an elimination"):
        RobustToSparse().forward(equations(3000, 1500))
