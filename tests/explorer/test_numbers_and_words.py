"""No number is cut or rounded into a falsehood, and no word is left unexplained or misexplained."""

import re
from fractions import Fraction
from itertools import combinations

import pytest

from hardreg import textbook
from hardreg.explorer import explore
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.problems import X3C, Clique, Max3Lin, RobustRegression, SparseRegression
from hardreg.reductions import RULES, X3CToSparseCompact
from tests.explorer.driving import CLIPPED, WALK, control, meter

LONG = ["-1.98765", "-123456789012345678901", "-1/3000", "-1.234e-200", "88888", "-888888"]


@pytest.mark.parametrize("width", [1280, 390])
def test_no_number_is_ever_clipped(visit, tour, width):
    for name in "clique-to-sparse", "clique-to-robust":
        tab = visit(tour, f"{name}/yes/play", width)
        tab.click("text=Show the solution")
        tab.click("text=Least squares")
        tab.click("#target h2")
        assert tab.evaluate(CLIPPED) == []
    matrix = SparseRegression([LONG, [1] * 6, LONG[::-1]], LONG[1:4], 6, "1e30")
    for instance in matrix, Max3Lin(6, [(0, 1, 2, LONG[1])], 0):
        tab = visit(explore(instance), "instance/play", width)
        side = "target" if instance is matrix else "source"
        for j, text in enumerate(LONG):
            control(tab, side, j).fill(text)
            assert tab.evaluate(CLIPPED) == []
        tab.click(".story h1")
        assert tab.evaluate(CLIPPED) == []


@pytest.mark.parametrize("digits", [20, 60])
def test_a_sum_that_misses_does_not_look_like_its_target(visit, digits):
    tab = visit(explore(textbook.SubsetSum((10 ** (digits - 1), 5), 10 ** (digits - 1) + 1)))
    control(tab, "target", 0).click()
    value, limit = tab.inner_text(".meter strong"), tab.inner_text(".meter-limit")
    assert limit.endswith("1")
    assert value != limit.removeprefix("✗ must be ")
    assert tab.evaluate(CLIPPED) == []


def test_a_contradiction_between_close_numbers_says_how_far_apart_they_are():
    graph = Clique("ab", [("a", "b", 1 + Fraction(1, 10**20))], 2, 1)
    end = exhibit_instance(graph, None, None, hurried=True).data["instances"][0]["reasons"][-1]
    assert end["clash"][1].endswith("too much by 1e\N{MINUS SIGN}20.")


def test_least_squares_says_what_it_did_and_why_it_cannot(visit):
    tab = visit(explore(RobustRegression([[1]] * 4, [0, 10, 11, 12], 1)))
    tab.click("text=Least squares")
    assert "now ignores row 1, and no longer ignores row 4" in tab.inner_text(".story")
    tab = visit(explore(SparseRegression([[1]], [1], 1)))
    assert tab.is_disabled("button:text('Least squares')")
    assert "entries of x that are not 0" in tab.inner_text(".story")


@pytest.mark.parametrize("name", ["clique-to-sparse", "clique-to-robust"])
def test_play_works_out_the_loss_from_the_weights(visit, name):
    edges = [("a", "b", "0.5"), ("a", "c", "-0.25"), ("b", "c", 1), ("c", "d", 90)]
    graph = Clique("abcd", edges, 3, 2)
    tab = visit(explore(graph, via=RULES[name]()), "instance/play")
    assert "its weight \N{MULTIPLICATION SIGN} 4 + 1" in tab.inner_text(".story")
    told = ""
    for chosen in combinations(range(4), 3):
        tab.click("text=Start again")
        for v in chosen:
            control(tab, "source", v).dispatch_event("click")
        told += (story := tab.inner_text(".story"))
        assert int(re.findall(r"= (\d+)\.", story)[-1]) == meter(tab, "Loss")
    assert all(said in told for said in ("b costs 3", "16 (missing)", "16 (too heavy)"))
    control(tab, "target", 0).fill("1/2")
    assert tab.locator(".account").count() == 0


def test_an_element_in_no_set_ends_the_second_proof_with_no_count():
    cover = X3C("abcdef", ["abc", "cde"])
    exhibit = exhibit_instance(cover, X3CToSparseCompact(), None)
    *_, second, demand, end = exhibit.data["instances"][1]["reasons"]
    assert (second["title"], demand["lit"], end["lit"]) == ("A second proof", ["row:5"], ["row:5"])
    assert "however many columns" in end["clash"][1]


def defined(tab):
    steps = tab.evaluate(WALK.replace("story.textContent", "story.innerHTML"), "Your move")
    return [re.findall("<dt>(.*?)</dt>", text) for _, text, _ in steps]


def test_a_name_is_not_taken_for_a_term(visit):
    def terms(names):
        graph = Clique(names, [(*pair, 1) for pair in combinations(names, 2)], 3, 2)
        return defined(visit(explore(graph), "instance/answer"))

    assert terms(["C", "T", "indicator"]) == terms(["p", "q", "r"])


@pytest.mark.parametrize("name", ["clique-to-sparse", "clique-to-robust"])
def test_definitions_come_a_few_at_a_time(visit, tour, name):
    assert 0 < max(map(len, defined(visit(tour, f"{name}/yes")))) <= 4


def test_the_map_defines_the_regressions_and_prints_no_code(visit, tour):
    text = visit(tour).inner_text(".map")
    assert all(f"{kind} regression. Given" in text for kind in ("Sparse", "Robust"))
    assert not re.search(r"\*|binomial|<=", text)
