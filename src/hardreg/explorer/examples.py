"""The instances of a rule's tour."""

from contextlib import suppress
from itertools import islice, product
from typing import Any

from hardreg import textbook
from hardreg.explorer.verdicts import decide_alone
from hardreg.generators import samples
from hardreg.problems import BadInput, Problem
from hardreg.reductions.rule import AnyRule

_EXAMPLE_SIZE, _EXAMPLES_LISTED = 4, 2_000

_FORMULAS = [[1, 2, 3], [-1, -2, 3], [-1, 2, -3]], product((1, -1), (2, -2), (3, -3))
_KITE = ((0, 1), (1, 2), (2, 3), (0, 3), (0, 2), (3, 4))
# A YES and a NO, where the last small instances would be dull or hold no NO.
_TEXTBOOK: dict[type, list[Problem[Any]]] = {
    textbook.ThreeSat: [textbook.ThreeSat(clauses) for clauses in _FORMULAS],
    textbook.IndependentSet: [textbook.IndependentSet(5, _KITE, k) for k in (2, 3)],
    textbook.KClique: [textbook.KClique(5, _KITE, k) for k in (3, 4)],
    textbook.VertexCover: [textbook.VertexCover(5, _KITE, k) for k in (3, 2)],
    textbook.DominatingSet: [textbook.DominatingSet(5, _KITE, k) for k in (2, 1)],
    textbook.MaxCut: [textbook.MaxCut(4, _KITE[:5], k) for k in (4, 5)],
    textbook.SubsetSum: [textbook.SubsetSum((3, 5, 8, 14), target) for target in (11, 12)],
    textbook.Partition: [textbook.Partition((3, 5, 8, last)) for last in (10, 12)],
}


def examples_of(rule: AnyRule, problem: type[Problem[Any]]) -> dict[str, Problem[Any]]:
    """By answer: the rule's own, or a textbook's, or the last of the problem's small instances."""
    with suppress(NotImplementedError):
        return dict(zip(("yes", "no"), rule.examples(), strict=True))
    if problem in _TEXTBOOK:
        return dict(zip(("yes", "no"), _TEXTBOOK[problem], strict=True))
    found: dict[str, Problem[Any]] = {}
    with suppress(NotImplementedError):
        small = islice(samples.small_instances(problem, _EXAMPLE_SIZE), _EXAMPLES_LISTED)
        for instance in reversed(list(small)):
            found.setdefault(decide_alone(instance, None, None).answer, instance)
            if {"yes", "no"} <= found.keys():
                break
    found.pop("unknown", None)
    if found:
        return dict(sorted(found.items(), reverse=True))
    raise BadInput(f"{rule.name} has no examples; give it `examples()`, or give an input")
