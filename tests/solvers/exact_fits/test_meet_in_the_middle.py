from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given

from hardreg.problems import BadInput, SparseRegression, TooLarge
from hardreg.solvers.budget import Budget
from hardreg.solvers.exact_fits.key_set import BYTES_PER_KEY, PRIME, KeySet
from hardreg.solvers.exact_fits.meet_in_the_middle import meet_in_the_middle
from tests.oracles import projection_loss
from tests.solvers.instances import planted_sparse, sparse_over

ALPHABET = (-1, Fraction(1, 2))


def fits_over(instance, alphabet):
    A = np.array(instance.A.to_lists(), object)
    free = [A[:, j] for j in instance.free]
    return any(
        projection_loss(free, instance.b - A[:, list(support)] @ np.array(values, object)) == 0
        for size in range(instance.k + 1)
        for support in combinations(instance.items, size)
        for values in product(alphabet, repeat=size)
    )


@given(sparse_over(ALPHABET))
def test_it_finds_a_fit_over_the_alphabet_exactly_when_there_is_one(instance):
    result = meet_in_the_middle(instance, Budget(), alphabet=ALPHABET)
    if fits_over(instance, ALPHABET):
        assert instance.is_solution(result.x)
        assert {result.x[j] for j in instance.items} <= {0, *ALPHABET}
    else:
        assert (result.x, result.answer) == (None, "unknown")


@pytest.mark.parametrize("k", [4, 5, 6])
def test_passes_lose_no_solution(k):
    for seed in range(5):
        instance, x = planted_sparse(8, 40, k, seed, values=[1])
        passes = []
        budget = Budget(report=passes.append)
        memory_mb = {4: 0.002, 5: 0.009, 6: 0.03}[k]
        assert meet_in_the_middle(instance, budget, alphabet=[1], memory_mb=memory_mb).x == x
    meet_in_the_middle(instance.replace(b=[999] * 8), budget, alphabet=[1], memory_mb=memory_mb)
    assert len(passes) >= 4


def test_equal_half_sums_do_not_swamp_it():
    instance = SparseRegression([[1] * 200], [7], 6)
    assert meet_in_the_middle(instance, Budget(), alphabet=[1]).x is None
    assert sum(meet_in_the_middle(instance.replace(b=[6]), Budget(), alphabet=[1]).x) == 6


def test_a_collision_of_hashes_is_not_taken_for_a_fit():
    assert meet_in_the_middle(SparseRegression([[1, 5]], [1 + PRIME], 1), Budget()).x is None


def test_it_refuses_with_the_memory_that_it_would_need():
    with pytest.raises(TooLarge, match=r"would take [\d,.]+ MB, and memory_mb is 200"):
        meet_in_the_middle(planted_sparse(5, 400, 10, 0)[0], Budget())


@pytest.mark.parametrize("alphabet", [(), (0,), ("one",)])
def test_a_bad_alphabet_is_refused(alphabet):
    with pytest.raises(BadInput):
        meet_in_the_middle(SparseRegression([[1]], [1], 1), Budget(), alphabet=alphabet)


@pytest.mark.parametrize("parts", [1, 3])
def test_the_key_set_agrees_with_a_python_set(parts):
    rng = np.random.default_rng(parts)
    keys, others = rng.integers(0, PRIME, (2, 900))
    keys[:3], others[::7] = (0, 0, PRIME - 1), (keys[::7] + 11) % PRIME
    expected = {(int(key) + PRIME - 4) % PRIME for key in keys}
    table, held = KeySet(900, BYTES_PER_KEY * 900 // parts), []
    assert table.parts == parts
    for _ in range(parts):
        table.add(keys, PRIME - 4)
        at = 0
        while (found := table.first_held(others[at:], PRIME - 15)) >= 0:
            held.append(at + found)
            at += found + 1
        table.next_part()
    assert len(held) > 100
    assert sorted(held) == [i for i, key in enumerate(others) if (key - 15) % PRIME in expected]
