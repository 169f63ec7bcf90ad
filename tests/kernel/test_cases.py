"""Trees that no prover of ours would write, held against brute force."""

import random
import tracemalloc
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import hardreg
from hardreg.checker import parallel_check
from hardreg.deciding.optimum import certify_optimum
from hardreg.kernel import Bound, CaseTree, Rejected
from hardreg.kernel.bounds import SparseBounds, ridge_rows
from hardreg.kernel.cases import check_tree
from hardreg.kernel.effort import Effort
from hardreg.problems import RobustRegression, SparseRegression
from hardreg.problems.ridge import with_ridge
from hardreg.solvers.budget import Budget
from tests import oracles
from tests.solvers.branching.awkward import FAULTS, awkward_instance

TINY = Fraction(1, 10**200)


def holds(instance, tree):
    try:
        check_tree(instance, tree, Effort())
    except Rejected:
        return False
    return True


def tiny_instance(draw):
    n, d = draw.randint(1, 5), draw.randint(1, 4)
    A = [[draw.choice([-1, 0, 1, 1, 2]) for _ in range(d)] for _ in range(n)]
    if draw.random() < 0.3:
        A = [[row[0], 2 * row[0], *row[2:]] for row in A]
    b, k = [draw.randint(-3, 3) for _ in range(n)], draw.randint(0, 3)
    if draw.random() < 0.4:
        return RobustRegression([row[:2] for row in A], b, k)
    return with_ridge(
        SparseRegression(A, b, k, free=[0] * draw.randint(0, 1)), draw.choice([0, 0, 4])
    )


def random_tree(instance, draw):
    data = [value for i, value in enumerate(instance.b) if i not in ridge_rows(instance)]
    sparse = instance.kind == "sparse"

    def steps(undecided, spare, just_split):
        if undecided and spare and draw.random() < 0.6:
            item, *rest = draw.sample(undecided, len(undecided))
            return [item, *steps(rest, spare - 1, True), *steps(rest, spare, False)]
        bounds = [Bound.ALL, *[Bound.LEVERAGE] * (spare <= 1 or not sparse)]
        return [draw.choice(bounds + [Bound.RIDGE, *[Bound.SPANNED] * 2 * just_split] * sparse)]

    listed = steps(list(instance.items), instance.k, False)
    vectors = [
        [9 * value + draw.randint(-9, 9) for value in data]
        for _ in range(listed.count(Bound.RIDGE))
    ]
    return CaseTree(0, listed, vectors)


def test_no_tree_proves_a_floor_above_the_optimum():
    draw, useful = random.Random(0), Counter()
    for _ in range(600):
        instance = tiny_instance(draw)
        least = oracles.least_loss(instance)
        for _ in range(8):
            tree = random_tree(instance, draw)
            assert not holds(instance, replace(tree, floor=least + TINY))
            if least and holds(instance, replace(tree, floor=Fraction(least, 2))):
                useful.update(step for step in tree.steps if step < 0)
    assert len(useful) == 4
    assert min(useful.values()) > 10


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("problem", ["sparse", "robust"])
def test_the_bound_for_one_item_is_exact(problem, fault):
    for seed, k in (0, 0), (1, 1), (2, 1):
        instance = awkward_instance(problem, fault, seed).replace(k=k)
        least = oracles.least_loss(instance)
        assert holds(instance, CaseTree(least, [Bound.LEVERAGE]))
        assert not holds(instance, CaseTree(least + TINY, [Bound.LEVERAGE]))


def test_a_small_file_that_asks_for_much_work_is_refused_before_any(monkeypatch):
    monkeypatch.setattr(SparseBounds, "holds", lambda *_: pytest.fail("a bound was worked out"))
    instance = SparseRegression([[1] * 900], [1], 1)
    with pytest.raises(hardreg.TooLarge, match="operations to check"):
        check_tree(instance, CaseTree(0, [Bound.ALL]), Effort())


def test_exact_steps_are_counted_by_the_length_of_their_numbers():
    draw = random.Random(0)
    A = [[draw.getrandbits(3000) for _ in range(40)] for _ in range(2)]
    with pytest.raises(hardreg.TooLarge, match="operations to check"):
        check_tree(
            SparseRegression([row * 2 for row in A], [0, 0], 1), CaseTree(0, [Bound.ALL]), Effort()
        )


@pytest.mark.parametrize("spoilt", [None, 0, 1])
def test_each_process_checks_its_part(spoilt, monkeypatch):
    monkeypatch.setattr(parallel_check, "_WORK_A_PROCESS", 1)
    instance = SparseRegression(np.eye(3, 2, dtype=int), [3, 3, 1], 1)
    certificate, reports = certify_optimum(instance, Budget()), []
    steps = [0, Bound.LEVERAGE, Bound.LEVERAGE]
    if spoilt is not None:
        steps[1 + spoilt] = (Bound.ALL, Bound.RIDGE)[spoilt]
    tree = CaseTree(10, steps, [[1, 1, 1]] * (spoilt == 1))
    certificate = replace(certificate, on_target=replace(certificate.on_target, refutation=tree))
    if spoilt is None:
        assert hardreg.check(certificate, jobs=2, progress=reports.append).loss_floor == 10
        assert reports == ["checking: case 1 of 2"]
    else:
        with pytest.raises(Rejected, match=f"case {spoilt + 1} does not"):
            hardreg.check(certificate, jobs=2)


def test_a_deep_tree_takes_no_memory_for_each_pair_of_its_splits():
    instance = SparseRegression([[0] * 5000], [1], 5000)
    tracemalloc.start()
    with pytest.raises(Rejected, match="tree-end"):
        check_tree(instance, CaseTree(1, range(5000)), Effort())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000


LONG = Fraction(1, 10**3999)


@pytest.mark.parametrize(
    ("instance", "floor", "leaves"),
    [
        (RobustRegression([[1]] * 3000, [LONG, *[1] * 2999], 2), LONG / 3**99, 800),
        (SparseRegression([[1] * 20_000], [1], 1, free=range(90)), 0, 1),
        (RobustRegression([[LONG] * 200, *[[1] * 200] * 20], [1] * 21, 1), 0, 1),
    ],
    ids=["long floor", "many borders", "long entries"],
)
def test_long_numbers_and_memory_are_counted_beforehand(instance, floor, leaves, monkeypatch):
    monkeypatch.setattr(Effort, "run", lambda *_: pytest.fail("the work was begun"))
    steps = [step for j in range(leaves - 1) for step in (j, Bound.LEVERAGE)]
    with pytest.raises(hardreg.TooLarge, match="operations to check"):
        check_tree(instance, CaseTree(floor, [*steps, Bound.LEVERAGE]), Effort())
