"""The search that all three problems share: a pool of branches, explored in slices on every core.

Threads run only compiled slices. Whatever floating point cannot decide comes back as a *doubtful*
branch, and the main thread settles it. So that thread alone sees the clock, Ctrl-C and exact
numbers.
"""

from abc import ABC, abstractmethod
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Generic, NamedTuple, TypeVar

from hardreg.runtime.deadline import enforced
from hardreg.solvers.arrays import Integers
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.solvers.result import Stop

View = TypeVar("View")

OPERATIONS_IN_A_SLICE = 50_000_000
_OPERATIONS_IN_A_UNIT_OF_WORK = 2_000


class Branch(NamedTuple, Generic[View]):
    """The choices that hold all of `used`, some of `undecided` and nothing else.

    Both count places in `view`, which holds the floats. No choice has a loss below `bound`.
    """

    view: View
    used: Integers
    undecided: Integers
    bound: float


class Slice(NamedTuple, Generic[View]):
    """What is left of a branch after some work on it."""

    unexplored: list[Branch[View]]
    doubtful: Branch[View] | None
    operations: int


class Tree(ABC, Generic[View]):
    """The choices of one instance, and the best among those seen so far."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.unbeatable = False  # the best is known to be optimal, whatever branches are left

    @abstractmethod
    def start(self) -> list[Branch[View]]:
        """Find a good choice by a heuristic, and return branches that hold every better one."""

    @abstractmethod
    def explore(self, branch: Branch[View]) -> Slice[View]:
        """Search a branch for a fraction of a second. Threads call this, so it changes nothing."""

    @abstractmethod
    def settle(self, branch: Branch[View]) -> list[Branch[View]]:
        """Weigh a doubtful branch's own choice, and return what remains of the branch."""

    def improve(self, operations: int) -> None:
        """The search has done this much more. Guess again, if that is due."""

    @abstractmethod
    def standing(self, left: list[Branch[View]]) -> str:
        """The best value so far and the bound, for the status line."""


def search(tree: Tree[View], threads: int) -> tuple[Stop | None, list[Branch[View]]]:
    """Explore the tree, depth first. Return why that ended early, if it did, and what is left."""
    pool: list[Branch[View]] = []
    running: dict[Future[Slice[View]], Branch[View]] = {}
    # `settle` may be stopped, so a branch counts as running until all that remains of it is pooled.
    try:
        with ThreadPoolExecutor(threads) as workers, enforced(tree.budget.deadline):
            pool += tree.start()
            while (pool or running) and not tree.unbeatable:
                tree.budget.spend()
                while pool and len(running) < threads:
                    branch = pool.pop()
                    running[workers.submit(tree.explore, branch)] = branch
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    unexplored, doubtful, operations = future.result()
                    pool += unexplored + (tree.settle(doubtful) if doubtful else [])
                    del running[future]
                    tree.budget.work -= operations / _OPERATIONS_IN_A_UNIT_OF_WORK
                    tree.improve(operations)
                tree.budget.report(f"searching: {tree.standing([*pool, *running.values()])}")
    except (GaveUp, KeyboardInterrupt) as stop:
        return "limit" if isinstance(stop, GaveUp) else "interrupt", [*pool, *running.values()]
    return None, []
