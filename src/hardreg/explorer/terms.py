"""The words and symbols that a page uses. It defines each on the step where it first appears."""

from collections.abc import Mapping
from math import comb
from typing import Any

from hardreg import textbook
from hardreg.explorer.reasons.cliques import CliqueArgument
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, Problem, Regression
from hardreg.reductions import X3CToSparse, X3CToSparseCompact
from hardreg.reductions.clique_rule import CliqueRule
from hardreg.reductions.registry import is_ours
from hardreg.reductions.rule import Stage

# A key lists the forms of a word, and the first is the one that is shown.
_REGRESSION = {
    "row|rows": "an equation in the unknowns x, with its coefficients in A and its right side in b",
    "loss|fit|fits": "the squared errors of the rows, added up; an exact fit has loss 0",
    "residual|residuals": "the error of one row: its left side less its right side",
    "threshold": "the largest loss that a solution may have",
    "indicator": "the x that is 1 on what is chosen, and 0 elsewhere",
    "least squares": "the method that finds the x of least loss",
}
_ITEMS = {
    "row": {
        "ignore|ignores|ignored|ignoring": "leave a row out of the loss",
        "budget": "how many rows may be ignored; this problem's own k",
        "demand|demands": "a few rows, of which every solution must ignore one",
        "pin|pins": "a row that holds one unknown at one value",
    },
    "column": {
        "non-zero|non-zeros|sparse": "an entry of x that is not 0; it uses its column, and x is "
        "k-sparse if it has at most k",
        "budget": "how many non-zeros x may have; this problem's own k",
        "demand|demands": "a few columns, of which every solution must use one",
        "support": "the columns in which x is not 0",
    },
}
_GAP = {"relaxed": "a larger budget. YES means within the budget, and NO not even within this one"}
_CYCLE = {"Hamiltonian cycle|hamiltonian": "a round trip that visits every vertex exactly once"}
_SOURCES: dict[type, dict[str, str]] = {
    ExactCover: {"exact cover|cover": "some of the sets, which together hold each element once"},
    Clique: {"clique|cliques": "vertices that are all joined by edges; a k-clique has k of them"},
    CNF: {
        "clause|clauses": "literals joined by \N{LOGICAL OR}; it is true if one of them is",
        "literal|literals": "a variable, or its negation \N{NOT SIGN}",
        "satisfiable|satisfying": "some values of the variables make every clause true",
    },
    textbook.IndependentSet: {"independent set|independent": "vertices with no edge among them"},
    textbook.KClique: {"clique|cliques": "vertices that are all joined by edges"},
    textbook.VertexCover: {"vertex cover": "vertices that between them touch every edge"},
    textbook.DominatingSet: {
        "dominating set|dominates|dominate|dominated": "a vertex dominates itself and its "
        "neighbours, and such a set dominates every vertex"
    },
    textbook.MaxCut: {
        "cut|cuts": "a split of the vertices in two; it cuts the edges that cross it"
    },
    textbook.ThreeColouring: {
        "colouring": "one of three colours for each vertex, so that the ends of every edge differ"
    },
    textbook.HamiltonianCycle: _CYCLE,
    textbook.DirectedHamiltonianCycle: _CYCLE | {"arc|arcs": "an edge that runs one way"},
    Max3Lin: {
        "violate|violates|violated": "make an equation false",
        "budget": "how many equations may be violated; this problem's own k",
        "demand|demands": "a few equations, of which every solution must violate one",
    },
}


def terms_of(problem: Problem[Any]) -> Mapping[str, str]:
    gap = _GAP if problem.has_gap else {}
    if isinstance(problem, Regression):
        return _REGRESSION | _ITEMS[problem.item] | gap
    return next((terms for kind, terms in _SOURCES.items() if isinstance(problem, kind)), {}) | gap


def symbols_of(stage: Stage) -> Mapping[str, str]:
    """The letters in the proof of one of our rules, with their values for this instance."""
    rule, source, _ = stage
    if not is_ours(rule):
        return {}
    if isinstance(rule, CliqueRule):
        return CliqueArgument(stage).symbols()
    if not isinstance(rule, X3CToSparse | X3CToSparseCompact):
        return {}
    m = len(source.universe)
    symbols = {"m": f"the number of elements, here {m:,}"}
    if isinstance(rule, X3CToSparse):
        symbols |= {
            "p": f"the number of all triples of elements, here {comb(m, 3):,}",
            "chooser|choosers": "a triple's column u; the triple is chosen if x is not 0 there",
            "helper|helpers": "one of its other columns, which the rows' names call v, g and w",
            "on offer": "among the sets of the source",
        }
    return symbols
