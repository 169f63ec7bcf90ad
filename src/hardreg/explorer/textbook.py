"""The textbook problems as data for the page: graphs, sets and numbers. 3SAT is a formula."""

from collections.abc import Mapping, Sequence
from typing import Any

from hardreg import textbook
from hardreg.problems.base import counted
from hardreg.problems.exact import to_text

COLOURS = ("green", "red", "blue")

_GRAPH_QUESTIONS: dict[type, str] = {
    textbook.IndependentSet: "Are there at least {vertices} with no edge among them?",
    textbook.KClique: "Are there at least {vertices} that are all joined by edges?",
    textbook.VertexCover: "Can at most {vertices} touch every edge?",
    textbook.DominatingSet: "Can at most {vertices} include, or be next to, every vertex?",
    textbook.MaxCut: "Can the vertices be split in two, with at least {edges} between the sides?",
    textbook.ThreeColouring: "Can the vertices take three colours, with no edge between two alike?",
    textbook.HamiltonianCycle: "Does a cycle visit every vertex once?",
    textbook.DirectedHamiltonianCycle: "Does a cycle along the arrows visit every vertex once?",
}
_NUMBERS = (textbook.SubsetSum, textbook.Partition)


def is_drawn(problem: Any) -> bool:
    """Not a subclass, which may mean something else by a solution."""
    return type(problem) in (*_GRAPH_QUESTIONS, *_NUMBERS, textbook.SetCover)


def is_graph(problem: Any) -> bool:
    return type(problem) in _GRAPH_QUESTIONS


def is_directed(graph: Any) -> bool:
    return isinstance(graph, textbook.DirectedHamiltonianCycle)


def edges_of(graph: Any) -> Sequence[tuple[int, int]]:
    edges: Sequence[tuple[int, int]] = graph.arcs if is_directed(graph) else graph.edges
    return edges


def part_counts(problem: Any) -> dict[str, int]:
    if isinstance(problem, _NUMBERS):
        return {"number": len(problem.numbers)}
    if isinstance(problem, textbook.SetCover):
        return {"element": problem.n, "set": len(problem.sets)}
    return {"vertex": problem.n, "edge": len(edges_of(problem))}


def drawing_of(problem: Any, given: Mapping[tuple[str, int], str]) -> dict[str, Any]:
    """Parts go by the names that are given, or else by their numbers from 0, as in the code."""

    def names(about: str) -> list[str]:
        count = part_counts(problem)[about]
        return [given.get((about, i), problem.part_name(about, i)) for i in range(count)]

    if isinstance(problem, _NUMBERS):
        target = to_text(problem.target) if isinstance(problem, textbook.SubsetSum) else None
        goal = "half of their total" if target is None else "the target"
        digits = {place: name for (about, place), name in given.items() if about == "digit"}
        digits = {1: ""} | digits if digits else {}
        return {
            "shape": "numbers",
            "question": f"Do some of these numbers add up to {goal}?",
            "numbers": [*map(to_text, problem.numbers)],
            "names": [given.get(("number", j), "") for j in range(len(problem.numbers))],
            "digits": [(to_text(place), digits[place]) for place in sorted(digits, reverse=True)],
            "target": target,
        }
    if isinstance(problem, textbook.SetCover):
        return {
            "shape": "cover",
            "question": f"Can at most {counted(problem.k, 'set')} hold every element?",
            "elements": names("element"),
            "sets": names("set"),
            "members": [*map(sorted, problem.sets)],
            "slack": 0,
            "mostSets": problem.k,
        }
    k = getattr(problem, "k", 0)
    sizes = {"vertices": counted(k, "vertex", "vertices"), "edges": counted(k, "edge")}
    return {
        "shape": "graph",
        "question": _GRAPH_QUESTIONS[type(problem)].format(**sizes),
        "goal": problem.kind,
        "vertices": names("vertex"),
        "edges": edges_of(problem),
        "isDirected": is_directed(problem),
        "k": k,
        "maxWeight": None,
    }


def described_in_words(problem: Any, candidate: Any) -> list[str]:
    if isinstance(problem, _NUMBERS):
        return [to_text(problem.numbers[index]) for index in candidate]
    if isinstance(problem, textbook.SetCover):
        return [f"S{j}" for j in candidate]
    if isinstance(problem, textbook.ThreeColouring):
        return [f"{v} {COLOURS[int(candidate[v])]}" for v in range(problem.n)]
    return [*map(str, candidate)]
