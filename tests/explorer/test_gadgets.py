"""A rule names its gadgets, and its page is drawn, linked and built from those."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from hardreg import textbook
from hardreg.explorer import explore
from hardreg.explorer.examples import examples_of
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.explorer.gadgets import naming_of
from hardreg.reductions import Gadget, Role
from tests.explorer.driving import HOMEWORK, WALK, data, homework, lit
from tests.explorer.test_legibility import CLEARANCE, INSPECT
from tests.explorer.test_textbook import FORMULA

SHOWN = """(all) => all.filter((e) => e.checkVisibility({ visibilityProperty: true }))
    .map((e) => e.dataset.part)"""
JOB = Role("job", "clause", "It does a job.")


def example(name, answer="yes"):
    rule = homework(name)
    return examples_of(rule, rule.source_problem)[answer], rule


def naming(name, *gadgets):
    rule = homework(name)
    rule.name_gadgets = lambda formula: gadgets
    return naming_of(rule.apply(FORMULA).stages[0])


@pytest.mark.parametrize("name", HOMEWORK)
def test_a_model_solution_names_every_part_of_any_target(name):
    rule = homework(name)
    problem = rule.source_problem
    for source in *list(problem.small_instances(3))[::7], problem.random_instance(9, Random(0)):
        named = naming_of(rule.apply(source).stages[0])
        assert named.complaint == ""
        assert "the rest" not in {gadget.origin.role.name for gadget in named.gadgets}
    assert named.gadgets


@pytest.mark.parametrize("name", HOMEWORK)
def test_a_model_solution_is_built_gadget_by_gadget_and_argued(visit, name):
    source, rule = example(name)
    tab = visit(explore(source, via=rule))
    if tab.locator("#target .edge").count():
        assert tab.eval_on_selector_all("#target .edge", CLEARANCE) > 0
    titles, texts, _ = zip(*tab.evaluate(WALK), strict=True)
    roles = dict.fromkeys(getattr(g.origin, "role", g.origin) for g in rule.name_gadgets(source))
    assert len(roles) > 1
    assert all(title.startswith(role.name) for title, role in zip(titles[1:], roles, strict=False))
    assert [title.split(":")[0] for title in titles[len(roles) + 1 :]] == [
        "The whole construction",
        "Completeness",
        "Soundness",
        "Your move",
        "The answer is YES",
    ]
    assert "exactly when" in texts[0]
    assert tab.reload()
    assert tab.evaluate(INSPECT)["faults"] == []


def test_a_step_shows_only_what_is_built_and_pointing_goes_both_ways(visit):
    tab = visit(explore(FORMULA, via=homework("3sat_to_3_colouring")), "instance/build/2")
    drawn = "#target :is(.vertex, .edge)"
    palette = {"vertex:0", "vertex:1", "vertex:2", "edge:0,1", "edge:0,2", "edge:1,2"}
    assert sorted(tab.eval_on_selector_all(drawn, SHOWN)) == sorted(palette)
    tab.keyboard.press("ArrowRight")
    assert len(tab.eval_on_selector_all(drawn, SHOWN)) == 6 + 3 * 5
    tab.click("[data-chapter=play]")
    tab.hover("#source [data-part='clause:1']")
    assert {part for part in lit(tab, "target") if "vertex" in part} == {
        f"vertex:{v}" for v in (1, 2, *range(15, 21))
    }
    tab.locator("#target [data-part='vertex:6']").last.hover()
    assert lit(tab, "source") == {"variable:1"}
    assert "Vertex 6 (¬x2)" in tab.inner_text(".caption")


def test_a_copy_of_a_vertex_ends_the_same_edges():
    rule = homework("3sat_to_hamiltonian_cycle")
    graph = exhibit_instance(FORMULA, rule, None).data["instances"][1]
    vertex = [*range(len(graph["vertices"])), *(v for _, v in graph["copies"])]
    assert len(graph["copies"]) == 8
    assert [(vertex[u], vertex[v]) for u, v in graph["ends"]] == list(rule.forward(FORMULA).arcs)


def test_added_vertices_cover_no_others():
    graph = textbook.VertexCover(14, [(v, (3 * v + 1) % 14) for v in range(14)], 14)
    exhibit = exhibit_instance(graph, homework("vertex_cover_to_dominating_set"), None)
    places = exhibit.data["instances"][1]["places"]
    assert min(dist(*two) for two in combinations(places, 2)) > 35


def test_digits_stand_under_their_names_in_any_base(visit):
    class Binary(type(homework("3sat_to_subset_sum"))):
        def forward(self, formula):
            return textbook.SubsetSum((2 * 64 + 3 * 4 + 1, 64), 11 * 64)

        def name_gadgets(self, formula):
            yield Gadget(JOB.of(0), digits={4: "low", 64: "high"}, numbers={0: "<b>"})

    tab = visit(explore(FORMULA, via=Binary()), "instance/play")
    rows = tab.eval_on_selector_all("#target tr", "all => all.map(r => r.innerText.split(/\\s+/))")
    assert [[*filter(None, row)] for row in rows[:4]] == [
        ["high", "low"],
        ["<b>", "2", "3", "1"],
        ["1", "0", "0"],
        ["target", "11", "0", "0"],
    ]


@pytest.mark.parametrize(
    ("gadgets", "complaint"),
    [
        ([Gadget(JOB.of(0), vertices={9: "a"})], "the target has no vertex 9"),
        ([Gadget(JOB.of(3), vertices={0: "a"})], "the source has no clause 3"),
        ([Gadget(JOB.of(0), numbers={0: "a"})], "the target has no number 0"),
        ([Gadget(JOB.of(0), vertices=[0, 1])], "not a dict"),
        ([Gadget(JOB, vertices={0: "a"})] * 2, "two gadgets hold vertex 0"),
        ([Gadget(JOB, places={0: (0, float("nan"))})], "not a point"),
        ([Gadget(JOB, places={0: 1})], "raised TypeError"),
        (["triangle"], "not a Gadget"),
    ],
)
def test_a_mistake_in_naming_costs_only_the_names(gadgets, complaint):
    named = naming("3sat_to_independent_set", *gadgets)
    assert (named.gadgets, complaint in named.complaint) == ((), True)


def test_a_partial_naming_is_drawn_and_an_edge_that_is_not_there_is_pointed_out(visit):
    rule = homework("3sat_to_independent_set")
    gadget = Gadget(JOB.of(0), vertices={0: "a"}, edges=[(8, 0)], places={0: (0, 0)})
    rule.name_gadgets = lambda formula: [gadget]
    page = explore(FORMULA, via=rule)
    tab = visit(page)
    assert (page.answer, page.faults) == ("yes", ())
    assert "the edge (0, 8), which the target lacks" in tab.inner_text(".story .complaint")
    assert tab.locator("#target .vertex").count() == 9


def test_nothing_is_guessed_about_a_rule_that_names_nothing():
    rule = homework("3sat_to_independent_set")
    rule.name_gadgets = lambda formula: ()
    graph = data(explore(FORMULA, via=rule))["exhibits"][0]["instances"][1]
    assert (graph["gadgets"], graph["vertices"]) == ([], [*map(str, range(9))])


def test_the_authors_argument_is_not_passed_off_as_checked():
    exhibit = exhibit_instance(*example("3sat_to_independent_set", "no"), None)
    source, target = exhibit.data["instances"]
    assert (exhibit.answer, source["restsOn"], target["restsOn"]) == ("no", "proved", "by solver")
    argument, clash, _, alone = target["reasons"]
    assert "one in each" in argument["text"]
    assert "not checked" in argument["restsOn"] == clash["restsOn"]
    assert "no proof" in alone["restsOn"]


def test_a_large_graph_is_a_list_that_can_be_played(visit):
    edges = [(v, v + 1) for v in range(199)] + list(combinations(range(3), 2))
    tab = visit(explore(textbook.IndependentSet(200, edges, 2)))
    assert "IndependentSet(" not in tab.inner_text("main")
    assert tab.inner_text("[data-part='vertex:2'] .statement") == "0, 1, 3"
    for v, verdict in (0, "Not solved"), (199, "✓ Solved"):
        tab.click(f"[data-control='{v}']")
        assert tab.inner_text(".verdict") == verdict
