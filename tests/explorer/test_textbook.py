"""The textbook problems are drawn, and the page scores them as they score themselves."""

import random

import pytest

from hardreg import textbook
from hardreg.explorer import Page, explore
from hardreg.explorer.document import render
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.explorer.gallery import Gallery
from tests.explorer.driving import chosen, control, data, homework, is_solved, lit

FORMULA = textbook.ThreeSat([[1, 2, 3], [-1, -2, 3], [-1, 2, -3]])
HOUSE = [(0, 1), (1, 2), (2, 3), (3, 4), (0, 4), (1, 4)]
INSTANCES = [
    textbook.IndependentSet(5, HOUSE, 2),
    textbook.KClique(5, HOUSE, 2),
    textbook.VertexCover(5, HOUSE, 3),
    textbook.DominatingSet(5, HOUSE, 2),
    textbook.MaxCut(5, HOUSE, 4),
    textbook.ThreeColouring(4, [(0, 1), (1, 2), (0, 2), (2, 3)]),
    textbook.HamiltonianCycle(4, [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)]),
    textbook.DirectedHamiltonianCycle(3, [(0, 1), (1, 2), (2, 0), (1, 0)]),
    textbook.SetCover(4, [[0, 1], [1, 2], [2, 3], [0, 1, 2]], 2),
    textbook.SubsetSum((1, 2, 3, 4), 5),
    textbook.Partition((1, 2, 3, 4)),
]
CLICK = """(moves) => moves.map((j) => {
  const clicked = document.querySelector(`[data-control='${j}']`);
  clicked.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return document.querySelector(".verdict").dataset.state === "fits";
})"""

CUT = """(edges) => edges.filter((edge) => {
  const [box, frame] = [edge.getBBox(), edge.ownerSVGElement.viewBox.baseVal];
  return [["x", "width"], ["y", "height"]].some(([start, size]) =>
    box[start] < frame[start] || box[start] + box[size] > frame[start] + frame[size]);
}).length"""


def after_click(problem, candidate, v):
    if isinstance(problem, textbook.ThreeColouring):
        return [(colour + (u == v)) % 3 for u, colour in enumerate(candidate)]
    if v not in candidate:
        return [*candidate, v]
    return (
        candidate[: candidate.index(v)]
        if "cycle" in problem.kind
        else [u for u in candidate if u != v]
    )


def test_each_problem_is_scored_as_python_scores_it(visit):
    exhibits = [exhibit_instance(problem, None, None).as_example("yes") for problem in INSTANCES]
    for exhibit in exhibits:
        exhibit.data["name"] = exhibit.source.kind
    page = Page("", render("", Gallery("", exhibits, is_tour=True).data), None, ())
    tab = visit(page, "partition/yes")
    generator = random.Random(0)
    for problem, exhibit in zip(INSTANCES, exhibits, strict=True):
        tab.select_option("select", label=problem.kind)
        assert tab.locator("#target :is(.graph, table)").is_visible()
        count = exhibit.data["instances"][0]["controls"]["count"]
        moves, expected = [generator.randrange(count) for _ in range(120)], []
        candidate = [0] * count if isinstance(problem, textbook.ThreeColouring) else []
        for v in moves:
            candidate = after_click(problem, candidate, v)
            expected.append(problem.is_solution(candidate))
        assert (problem.kind, tab.evaluate(CLICK, moves)) == (problem.kind, expected)
        assert set(expected) == {True, False}


def test_3sat_becomes_triangles_of_literals(visit):
    rule = homework("3sat_to_independent_set")
    tab = visit(explore(FORMULA, via=rule), "instance/play")
    names = tab.locator("#target .vertex text:not(.number)").all_text_contents()
    assert names == ["x1", "x2", "x3", "¬x1", "¬x2", "x3", "¬x1", "x2", "¬x3"]
    drawn = ".ground", ".edge.hue-0", ".edge.hue-1"
    assert [tab.locator(f"#target {part}").count() for part in drawn] == [3, 9, 6]
    tab.hover("#source [data-part='clause:1']")
    assert lit(tab, "target") == {f"vertex:{v}" for v in (3, 4, 5)} | {
        f"edge:{ends}" for ends in ("3,4", "3,5", "4,5")
    }
    assert "does not carry" in tab.inner_text("#target .score")
    control(tab, "source", 1).click()
    assert chosen(tab, "target") == rule.embed(FORMULA, [-1, 2, -3])
    assert is_solved(tab, "target")


@pytest.mark.parametrize(
    "name", ["3sat_to_3_colouring", "3sat_to_hamiltonian_cycle", "3sat_to_subset_sum"]
)
def test_the_other_classics_follow_the_formula(visit, name):
    tab = visit(explore(FORMULA, via=homework(name)), "instance/play")
    for v, solves in (0, True), (1, False):
        control(tab, "source", v).click()
        assert is_solved(tab, "source") == is_solved(tab, "target") == solves
    assert tab.eval_on_selector_all("#target .edge", CUT) == 0


def test_a_subclass_is_judged_by_its_own_test():
    class Stricter(textbook.VertexCover):
        def violation(self, candidate):
            return "never"

    exhibit = exhibit_instance(Stricter(2, [(0, 1)], 1), None, None)
    assert exhibit.data["instances"][0]["shape"] == "listed"
    assert data(explore(FORMULA))["exhibits"][0]["instances"][0]["shape"] == "formula"
