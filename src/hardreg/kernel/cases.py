"""The check of a tree of cases, which shows that every x within the budget has a certain loss.

In a *case* some items are used, some are barred, and the rest are undecided. A split on an
undecided item makes two cases: it is used, or it is barred. Each leaf names a bound, and
`bounds.py` works that bound out. Nothing in the tree is a number that has to be believed.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from hardreg.kernel.bounds import Leaf, RobustBounds, SparseBounds
from hardreg.kernel.conditions import Rejected, require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import Bound, CaseTree
from hardreg.problems import Regression, SparseRegression
from hardreg.runtime.deadline import checkpoint

_REPORTS = 10_000


def check_tree(instance: Regression, tree: CaseTree, effort: Effort) -> None:
    """Count the work, so that a costly tree is refused before any is done, and then do it."""
    effort.entries = max(effort.entries, instance.A.entries + instance.A.height)
    effort.steps += len(tree.steps)
    require(
        tree.steps.count(Bound.RIDGE) == len(tree.vectors),
        "tree-vectors",
        "the tree needs one vector for each ridge bound",
    )
    bounds, before = _bounds(instance, tree, effort), effort.work
    for leaf in leaves(instance, tree):
        effort.charge(bounds.work(leaf) + len(leaf.used) + len(leaf.barred))
    effort.run(partial(_check_leaves, instance, tree), effort.work - before)


def _bounds(instance: Any, tree: CaseTree, effort: Effort) -> SparseBounds | RobustBounds:
    kind = SparseBounds if isinstance(instance, SparseRegression) else RobustBounds
    return kind(instance, tree.floor, effort)


def _check_leaves(
    instance: Regression, tree: CaseTree, effort: Effort, part: int, parts: int
) -> None:
    bounds, count = _bounds(instance, tree, effort), tree.size
    for number, leaf in islice(enumerate(leaves(instance, tree), 1), part, None, parts):
        checkpoint()
        if effort.report and not number // parts % (1 + count // _REPORTS):
            effort.report(f"checking: case {number:,} of {count:,}")
        if not bounds.holds(leaf):
            raise Rejected("case-bound", f"the bound of case {number:,} does not reach the floor")


def leaves(instance: Regression, tree: CaseTree) -> Iterator[Leaf]:
    undecided, vectors = set(instance.items), iter(tree.vectors)
    used, barred, barred_before = list[int](), list[int](), list[int]()  # the last, by used item
    sparse, just_split, is_open = isinstance(instance, SparseRegression), False, True
    for step in tree.steps:
        require(is_open, "tree-surplus", "the tree goes on after its last case")
        spare = instance.k - len(used)
        if step >= 0:
            require(step in undecided, "split-item", "a split is not on an undecided item")
            require(spare > 0, "split-budget", "a split has no budget left")
            undecided.remove(step)
            used.append(step)
            barred_before.append(len(barred))
        else:
            require(
                step == Bound.ALL
                or (step == Bound.LEVERAGE and (not sparse or spare <= 1))
                or (step == Bound.SPANNED and sparse and just_split)
                or (step == Bound.RIDGE and sparse),
                "leaf-kind",
                "a leaf names a bound that does not apply to its case",
            )
            yield Leaf(step, (*used,), (*barred,), next(vectors) if step == Bound.RIDGE else ())
            if is_open := bool(used):  # next is the case that bars the item that was used last
                undecided.update(barred[barred_before[-1] :])
                barred[barred_before.pop() :] = [used.pop()]
        just_split = step >= 0
    require(not is_open, "tree-end", "the tree leaves a case open")
