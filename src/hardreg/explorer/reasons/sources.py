"""Why a cover, a formula, a graph or a user's own problem has no solution."""

from collections.abc import Iterator, Sequence, Sized
from itertools import combinations
from math import comb
from typing import Any

from hardreg.explorer.controls import controls_of, listed_candidates
from hardreg.explorer.reasons.dead_ends import Cases, dead_ends
from hardreg.explorer.reasons.step import BY_CHECKER, WORKED_OUT, Reason, contradiction, parts
from hardreg.explorer.verdicts import MOST_TRIED
from hardreg.explorer.words import listing, margin, number, pieces
from hardreg.kernel import Obstruction
from hardreg.problems import CNF, Clique, ExactCover, Problem
from hardreg.problems.base import counted

_MOST_SUBSETS = 20_000
_MOST_TRIES_TOLD = 4


def against_cover(cover: ExactCover, obstruction: Obstruction | None) -> Iterator[Reason]:
    def fits(chosen: Sequence[int], j: int) -> bool:
        return all(cover.sets[j].isdisjoint(cover.sets[other]) for other in chosen)

    def element(e: int) -> str:
        return f"element {cover.part_name('element', e)}"

    def name(j: int) -> str:
        return f"set {cover.part_name('set', j)}"

    cases = dead_ends(cover.holders, fits)
    if cases.is_whole or obstruction is None:
        ending = "each set that holds it overlaps one already taken"
        for case, title, text in cases.told(element, name, ending):
            marks = dict.fromkeys(parts("set", cover.holders[case.demand]), "overlaps")
            marks |= dict.fromkeys(parts("set", case.chosen), "taken")
            lit = [*parts("set", case.chosen), f"element:{case.demand}"]
            yield Reason(title, text, lit, marks)
        first = _first_demand(cover.holders)
        holders = cover.holders[first]
        yield contradiction(
            f"An exact cover has a set that holds {element(first)}.",
            f"Covering {element(first)} takes {listing(map(name, holders), 'or')}, and "
            f"{_each(holders)} leaves an element that cannot be covered."
            if holders
            else f"No set holds {element(first)}.",
            [f"element:{first}", *parts("set", holders)],
            rests_on=_rests_on(cases),
        )
    else:
        yield from _labels(cover, obstruction)


def _labels(cover: ExactCover, obstruction: Obstruction) -> Iterator[Reason]:
    q = obstruction.modulus
    labels = [label % q for label in obstruction.labels]
    marks = {f"element:{e}": str(label) for e, label in enumerate(labels)}
    for j, members in enumerate(cover.members):
        marks[f"set:{j}"] = f"sum {sum(labels[e] for e in members)}"
    lit = parts("element", (e for e, label in enumerate(labels) if label))
    yield Reason(
        f"Labels mod {q}",
        f"Label the elements as marked. Each set's labels add up to a multiple of {q}, so those of "
        "any choice of sets do too. An exact cover would hold each label once.",
        lit,
        marks,
    )
    yield contradiction(
        f"The labels of an exact cover add up to a multiple of {q}.",
        f"All the labels add up to {sum(labels)}, which is no multiple of {q}.",
        lit,
        marks=marks,
    )


def against_formula(formula: CNF) -> Iterator[Reason]:
    def name(literal: int) -> str:
        return f"{formula.part_name('variable', abs(literal) - 1)} = {_truth(literal)}"

    cases = dead_ends(formula.clauses, lambda chosen, literal: -literal not in chosen)
    for case, title, text in cases.told(
        lambda i: f"clause {i + 1}", name, "all of its literals are false"
    ):
        marks = {f"variable:{abs(literal) - 1}": _truth(literal) for literal in case.chosen}
        yield Reason(title, text, [f"clause:{case.demand}", *marks], marks)
    first = _first_demand(formula.clauses)
    clause = formula.clauses[first]
    yield contradiction(
        f"A solution makes clause {first + 1} true.",
        f"Clause {first + 1} needs {listing(map(name, clause), 'or')}, and {_each(clause)} forces "
        "another clause to be false."
        if clause
        else f"Clause {first + 1} has no literal.",
        [f"clause:{first}"],
        rests_on=_rests_on(cases),
    )


def _each(options: Sized) -> str:
    return "that" if len(options) == 1 else "each"


def _truth(literal: int) -> str:
    return "true" if literal > 0 else "false"


def _first_demand(demands: Sequence[Sequence[int]]) -> int:
    """The one on which the cases split first: it has the fewest options."""
    return min(range(len(demands)), key=lambda index: len(demands[index]))


def _rests_on(cases: Cases) -> str:
    return WORKED_OUT if cases.is_whole else BY_CHECKER


def against_graph(graph: Clique) -> Iterator[Reason]:
    k, n = graph.k, len(graph.vertices)
    needed = f"A solution is {counted(k, 'vertex', 'vertices')} that are all joined by edges"
    if graph.max_weight is not None:
        needed += f", of total weight at most {number(graph.max_weight)}"
    if comb(n, k) > _MOST_SUBSETS:
        found = f"None of the {comb(n, k):,} ways to choose them is."
        yield contradiction(f"{needed}.", found, rests_on=BY_CHECKER)
        return
    weighed = ((graph.weight(chosen), chosen) for chosen in graph.candidates())
    cliques = sorted((weight, chosen) for weight, chosen in weighed if weight is not None)
    if not cliques:
        yield from _no_clique(graph, f"{needed}.")
        return
    for place, (weight, chosen) in enumerate(cliques[:_MOST_TRIES_TOLD], 1):
        weights = [number(graph.weights[pair]) for pair in combinations(chosen, 2)]
        total = f"{' + '.join(weights)} = " if 1 < len(weights) <= 10 else ""
        opening = f"The graph has {counted(len(cliques), 'clique')} of size {k}. The lightest is"
        yield Reason(
            f"Clique {place} of {len(cliques):,}",
            f"{'The next is' if place > 1 else opening} {_as_set(graph, chosen)}. "
            f"Its edges weigh {total}{number(weight)}.",
            _with_edges(graph, chosen),
            setting=dict.fromkeys(chosen, 1),
        )
    weight, chosen = cliques[0]
    assert graph.max_weight is not None
    found = f"The lightest {k}-clique weighs {number(weight)}{margin(weight, graph.max_weight)}."
    yield contradiction(f"{needed}.", found, _with_edges(graph, chosen))


def _no_clique(graph: Clique, needed: str) -> Iterator[Reason]:
    def missing(chosen: Sequence[int]) -> list[tuple[int, int]]:
        return [pair for pair in combinations(chosen, 2) if pair not in graph.weights]

    nearest = min(graph.candidates(), key=lambda chosen: len(missing(chosen)), default=None)
    if nearest is None:
        size = counted(len(graph.vertices), "vertex", "vertices")
        yield contradiction(needed, f"The graph has only {size}.")
        return
    gaps = listing("\N{EN DASH}".join(graph.describe(pair)) for pair in missing(nearest))
    ways = counted(comb(len(graph.vertices), graph.k), "way")
    yield contradiction(
        needed,
        f"Each choice lacks an edge. The nearest, {_as_set(graph, nearest)}, lacks {gaps}.",
        _with_edges(graph, nearest),
        f"The {graph.k} vertices can be chosen in {ways}, and each was tried.",
        setting=dict.fromkeys(nearest, 1),
    )


def _as_set(graph: Clique, chosen: Sequence[int]) -> str:
    return "{" + ", ".join(graph.describe(chosen)) + "}"


def _with_edges(graph: Clique, chosen: Sequence[int]) -> list[str]:
    edges = [f"edge:{u},{v}" for u, v in combinations(chosen, 2) if (u, v) in graph.weights]
    return [*edges, *parts("vertex", chosen)]


def against_candidates(problem: Problem[Any]) -> Iterator[Reason]:
    """For a problem that was decided by trying all that it lists."""
    candidates, controls = listed_candidates(problem, MOST_TRIED), controls_of(problem, None)
    rests_on = "the problem's own test and its own list of candidates"
    offered = candidates[: controls.count] if controls.style == "listed" else candidates
    # Those of another size than k fail for dull reasons, as do the first, which are smallest.
    sized = [pair for pair in enumerate(offered) if _has_size_k(problem, pair[1])]
    for place, candidate in (sized or list(enumerate(offered)))[-_MOST_TRIES_TOLD:]:
        name = listing(pieces(problem, candidate)) or "the empty choice"
        yield Reason(
            f"Candidate {place + 1:,} of {len(candidates):,}",
            f"Try {name}: {problem.violation(candidate)}.",
            setting=controls.setting(candidate),
            rests_on=rests_on,
        )
    yield contradiction(
        "A solution would be one of the candidates.",
        f"Each candidate was tried, {len(candidates):,} in all, and none is a solution.",
        rests_on=rests_on,
    )


def _has_size_k(problem: Problem[Any], candidate: Any) -> bool:
    return isinstance(candidate, Sized) and len(candidate) == getattr(problem, "k", None)
