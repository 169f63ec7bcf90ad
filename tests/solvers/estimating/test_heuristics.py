import pytest
from hypothesis import given, settings

from hardreg.problems import BadInput
from hardreg.solvers.budget import Budget
from hardreg.solvers.estimating.heuristics import alternating, greedy, trap
from tests.oracles import least_loss
from tests.solvers.instances import planted_robust, robust_instances


@settings(max_examples=50)
@given(robust_instances())
def test_iterating_never_raises_the_loss_and_never_beats_brute_force(instance):
    losses = [alternating(instance, Budget(), iterations=count).loss for count in (1, 2, 100)]
    assert least_loss(instance) <= losses[2] <= losses[1] <= losses[0]
    assert losses[0] <= greedy(instance, Budget()).loss


@pytest.mark.parametrize("copies", [1, 2, 3])
def test_both_fall_into_the_trap(copies):
    assert least_loss(trap(copies)) == 0
    assert greedy(trap(copies), Budget()).loss == 14 * copies
    assert alternating(trap(copies), Budget()).answer == "unknown"


def test_alternating_succeeds_where_outliers_have_no_leverage():
    instance, x = planted_robust(100, 3, 10, 0)
    assert alternating(instance, Budget()).x == x


@pytest.mark.parametrize("start", [(4,), (-1,), (0, 1), (0.5,)])
def test_a_bad_start_is_refused(start):
    with pytest.raises(BadInput, match="start"):
        alternating(trap(), Budget(), start=start)
