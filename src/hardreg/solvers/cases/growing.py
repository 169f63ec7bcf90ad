"""Growing a tree from the way in which each case is split, unless it would be too large."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple, Protocol

from hardreg.kernel import Bound, CaseTree
from hardreg.problems import Exact, TooLarge, limits
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget

_MOST_STEPS = 20_000_000  # about 60 MB
_STEPS_BEFORE_ESTIMATING = 100_000
_PROBES = 200
_CASES_IN_A_SLICE = 64


class Split(NamedTuple):
    """Each of `cases` uses one of `items`, and bars the earlier ones. `bound` closes the rest.

    A case may be a `Bound` itself. `work` is what the kernel spends on the leaves among all this.
    """

    items: Sequence[int]
    cases: Sequence[Any]
    bound: int
    work: int
    vector: Sequence[int] = ()


class Splitter(Protocol):
    """A case is whatever its splitter likes, with `spare`, what is left of the budget k."""

    floor: Exact

    def root(self) -> Any: ...

    def split(self, case: Any) -> Split: ...


def grow_tree(splitter: Splitter, budget: Budget) -> CaseTree:
    """Raises GaveUp when the budget runs out, and TooLarge if the tree would be too costly."""
    steps: list[int] = []
    vectors: list[Sequence[int]] = []
    pending = [root := splitter.root()]
    work = cases = 0
    estimated = False
    while pending:
        entry = pending.pop()
        if isinstance(entry, int):
            steps.append(entry)
        elif isinstance(entry, list):
            steps.append(Bound.RIDGE)
            vectors.append(entry)
        else:
            split = splitter.split(entry)
            pending.append(list(split.vector) if split.bound == Bound.RIDGE else split.bound)
            for item, case in zip(reversed(split.items), reversed(split.cases), strict=True):
                pending += case, item
            work, cases = work + split.work, cases + 1
            budget.work -= split.work / 100
            if not cases % _CASES_IN_A_SLICE or split.work > 10**5:
                budget.spend()
                budget.report(f"proving: {len(steps) // 2:,} cases")
                _require_size(len(steps), work)
                if not estimated and (len(steps) > _STEPS_BEFORE_ESTIMATING or work > 10**8):
                    _require_size(*_expected_size(splitter, root, budget))
                    estimated = True
    return CaseTree(splitter.floor, tuple(steps), tuple(map(tuple, vectors)))


def _require_size(steps: float, work: float) -> None:
    if steps > _MOST_STEPS or work > limits.WORK:
        raise TooLarge(f"{steps / 2:.1g} cases and {work:.1g} operations to check, or more")


def _expected_size(splitter: Splitter, root: Any, budget: Budget) -> tuple[float, float]:
    """Knuth's estimate of the steps and the work, from random paths down the tree."""
    stream, steps, work = Stream(0, "tree of cases"), 0.0, 0.0
    for _ in range(_PROBES):
        case, alike = root, 1.0
        while alike < 1e100:
            budget.spend()
            split = splitter.split(case)
            steps, work = steps + alike * 2 * len(split.items), work + alike * split.work
            inner = [each for each in split.cases if not isinstance(each, int)]
            if not inner:
                break
            # Early cases are far larger, so they are drawn more often and count for less.
            depth = min(inner[0].spare, 3)
            sizes = [comb(depth + later, depth) for later in reversed(range(len(inner)))]
            chosen = bisect(list(accumulate(sizes)), stream.below(2**32) * sum(sizes) >> 32)
            case, alike = inner[chosen], alike * sum(sizes) / sizes[chosen]
        if max(steps / _MOST_STEPS, work / limits.WORK) > _PROBES:
            break
    return steps / _PROBES, work / _PROBES
