from collections import Counter
from itertools import combinations

import pytest

import hardreg
from hardreg.deciding.portfolio import decide, second_opinion
from hardreg.kernel.clausal import check_uniqueness
from hardreg.kernel.refutation import check_refutation
from hardreg.problems import ExactCover, GaveUp
from hardreg.reductions import ExactCoverToRobust, RobustToSparse
from hardreg.solvers.budget import Budget, OutOfTime
from hardreg.solvers.enumeration import covers
from hardreg.solvers.refuting.counting import exhausting_weights
from hardreg.solvers.refuting.refuter import fitting_choices, refute
from hardreg.solvers.sat.obstruction import find_obstruction
from hardreg.solvers.sat.sources import by_sat
from hardreg.solvers.smt import exact_fits
from tests import oracles
from tests.instances import KINDS, langford, mutilated_board, pigeonhole, random_problem


@pytest.mark.parametrize("kind", KINDS)
def test_each_decision_is_right_and_comes_with_evidence(kind):
    seen = Counter()
    for seed in range(150):
        problem = random_problem(kind, seed)
        side, solvable = decide(problem, Budget()), oracles.has_solution(problem)
        assert (side.witness is not None) == solvable
        if solvable:
            assert problem.is_solution(side.witness)
        else:
            check_refutation(problem, side.refutation)
        seen[solvable] += 1
    assert min(seen[True], seen[False]) >= 20


@pytest.mark.parametrize("kind", ["sparse", "robust"])
def test_the_second_opinion_is_right(kind):
    for seed in range(80):
        instance = random_problem(kind, seed)
        _, witness = second_opinion(instance, Budget())
        assert (witness is not None) == oracles.has_solution(instance)


@pytest.mark.parametrize("kind", ["sparse", "robust"])
def test_the_refuter_finds_the_edge_of_the_least_loss(kind):
    for seed in range(60):
        instance = random_problem(kind, seed)
        if least := oracles.least_loss(instance):
            at_least = instance.replace(threshold=least)
            assert at_least.is_solution(refute(at_least, Budget()).witness)
            refutation = refute(at_least, Budget(), below=True).refutation
            assert check_refutation(at_least, refutation, below=True) == least


def test_the_refuter_lists_every_choice_that_fits():
    for seed in range(60):
        instance = random_problem("robust", seed)
        A, rows = instance.A.to_lists(), instance.items
        expected = [
            ignored
            for size in range(instance.k + 1)
            for ignored in combinations(rows, size)
            if instance.threshold
            >= oracles.least_robust_loss(
                [A[i] for i in rows if i not in ignored],
                [instance.b[i] for i in rows if i not in ignored],
                0,
            )
        ]
        assert sorted(map(tuple, fitting_choices(instance, Budget()))) == sorted(expected)


def test_uniqueness_is_proved_exactly_when_there_is_one_cover():
    seen = Counter()
    for seed in range(200):
        cover = random_problem("cover", seed)
        if count := oracles.count_covers(frozenset(cover.universe), cover.sets):
            witness = by_sat(cover, Budget()).witness
            others = by_sat(cover, Budget(), besides=witness).refutation
            assert (others is not None) == (count == 1)
            if others:
                check_uniqueness(cover, witness, others)
            seen[count == 1] += 1
    assert min(seen[True], seen[False]) >= 10


def test_algorithm_x_lists_every_cover():
    assert len(set(covers(langford(7), Budget()))) == 52
    for seed in range(100):
        cover = random_problem("cover", seed)
        found = {tuple(j for j in chosen if cover.members[j]) for chosen in covers(cover, Budget())}
        assert all(map(cover.is_solution, found))
        assert len(found) == oracles.count_covers(frozenset(cover.universe), cover.sets)


def test_fractional_weights_count_further_than_disjoint_clauses():
    triangle = [(0, 1), (1, 2), (0, 2)]
    assert sum(exhausting_weights(triangle, 1, Budget())) == 1.5
    assert exhausting_weights(triangle, 2, Budget()) is None


def test_an_obstruction_is_found_only_where_there_is_one():
    board = mutilated_board(20)
    check_refutation(board, find_obstruction(board, Budget()))
    assert find_obstruction(langford(7), Budget()) is None
    assert find_obstruction(ExactCover([], []), Budget()) is None


@pytest.mark.parametrize(
    "search",
    [
        lambda budget: decide(pigeonhole(13), budget),
        lambda budget: refute(ExactCoverToRobust().forward(langford(14)), budget),
        lambda budget: next(exact_fits(ExactCoverToRobust().forward(langford(10)), budget)),
    ],
    ids=["sat", "refuter", "smt"],
)
def test_a_search_stops_at_its_limits(search):
    with pytest.raises(OutOfTime):
        search(Budget.of(0.2))
    with pytest.raises(GaveUp) as stop:
        search(Budget(work=20_000))
    assert not isinstance(stop.value, OutOfTime)


@pytest.mark.parametrize("rule", [ExactCoverToRobust(), ExactCoverToRobust() >> RobustToSparse()])
def test_merging_patterns_keeps_the_answer_and_the_proof_small(rule):
    for seed in range(6):
        answer = "yes" if seed % 2 else "no"
        target = rule.forward(hardreg.generate("random-x3c", 18, answer=answer, seed=seed).source)
        side = refute(target, Budget())
        assert (
            target.is_solution(side.witness)
            if seed % 2
            else check_refutation(target, side.refutation)
        )
    target = rule.forward(hardreg.generate("random-x3c", 90, answer="no").source)
    assert len(refute(target, Budget()).refutation.proof) < 30_000
