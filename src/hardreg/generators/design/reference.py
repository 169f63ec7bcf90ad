"""The least loss on a design, found and proved from the collections that it was built on.

A search that is not told them misses it from 6 elements on. Where the signal is large beside the
noise, the best x is on the support of a witness, and the soundness of `x3c-to-sparse` is its proof.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations

from hardreg.checker.check import check
from hardreg.generators.design.matrix import RULE
from hardreg.grading.finding_references import best_found, find_reference
from hardreg.kernel import Certificate, Rejected, Side
from hardreg.problems import ExactCover, GaveUp, Regression, SparseRegression, TooLarge
from hardreg.runtime.deadline import enforced
from hardreg.solvers.budget import Budget
from hardreg.solvers.cases.growing import grow_tree
from hardreg.solvers.cases.hitting import HittingSplitter
from hardreg.solvers.enumeration import covers
from hardreg.solvers.result import Result


def reference_from(
    sources: Sequence[ExactCover], instance: Regression, budget: Budget
) -> Certificate:
    """A checked certificate, as from `find_reference`. There is a source for each block."""
    best = _best_witness(sources, instance)

    def search(instance: Regression, budget: Budget) -> Result:
        return min(best_found(instance, budget), best, key=lambda found: found.loss or 0)

    proving = budget.sooner(budget.seconds_left / 2).with_work(budget.work)
    with suppress(GaveUp, TooLarge, Rejected), enforced(proving.deadline):
        sets = [*_sets_to_hit(sources)]
        splitter = HittingSplitter(SparseRegression.admit(instance), best.loss or 0, sets)
        side = Side(best.x, grow_tree(splitter, proving))
        proved = Certificate(None, (), instance, "no", "optimum", on_target=side, loss=best.loss)
        check(proved)
        return proved
    return find_reference(instance, budget, by=search)


def _best_witness(sources: Sequence[ExactCover], instance: Regression) -> Result:
    """Each block in turn takes the cover that fits best."""
    options = []
    for block, source in enumerate(sources):
        witnesses = [RULE.embed(source, cover) for cover in covers(source, Budget())]
        options.append([[block * len(w) + j for j, one in enumerate(w) if one] for w in witnesses])
    chosen = [first for first, *_ in options]
    best = Result.refit(instance, chain(*chosen), "")
    for block, (_, *others) in enumerate(options):
        for support in others:
            changed = [*chosen[:block], support, *chosen[block + 1 :]]
            found = Result.refit(instance, chain(*changed), "")
            if (found.loss or 0) < (best.loss or 0):
                best, chosen = found, changed
    return best


def _sets_to_hit(sources: Sequence[ExactCover]) -> Iterator[list[int]]:
    """Without one of these sets of columns, some row of the top half keeps much of the signal."""
    for block, source in enumerate(sources):
        triples = list(combinations(range(len(source.universe)), 3))
        p = len(triples)
        column_a = {triple: 4 * p * block + j for j, triple in enumerate(triples)}
        for triple, a in column_a.items():
            b, g, w = a + p, a + 2 * p, a + 3 * p
            yield from ([g, a], [g, b]) if triple in source.members else ([w],)
        for element in range(len(source.universe)):
            yield [a for triple, a in column_a.items() if element in triple]
