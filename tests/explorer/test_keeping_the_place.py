"""The page does not lose what the reader chose, or where the reader was."""

from hardreg.explorer import explore
from hardreg.problems import ExactCover
from tests.explorer.driving import chosen, control, is_solved, play


def test_other_chapters_and_examples_leave_play_alone(visit, tour):
    tab = visit(tour, "exact-cover-to-robust/yes/play")
    control(tab, "source", 1).click()
    tab.click("text=Why YES")
    assert is_solved(tab, "source")
    tab.click("text=NO example")
    tab.click("text=YES example")
    assert chosen(play(tab), "source") == chosen(tab, "target") == [1]


def test_arrow_keys_step_after_the_menu_is_used(visit, tour):
    tab = visit(tour)
    for is_chosen in True, False:
        tab.focus("select")
        if is_chosen:
            tab.select_option("select", label="x3c-to-sparse")
            tab.keyboard.press("ArrowDown")
        before = tab.inner_text(".story h1")
        tab.keyboard.press("ArrowRight")
        assert tab.inner_text("option:checked") == "x3c-to-sparse"
        assert tab.inner_text(".story h1") != before


def test_back_keeps_the_step_and_a_reload_the_step_and_the_theme(visit, tour):
    background = "getComputedStyle(document.body).backgroundColor"
    tab = visit(tour, "clique-to-sparse/no")
    tab.click("text=Why NO")
    tab.keyboard.press("ArrowRight")
    story, light = tab.inner_text(".story"), tab.evaluate(background)
    tab.click("text=Map")
    tab.go_back()
    assert tab.inner_text(".story") == story
    tab.click("#theme")
    tab.reload()
    try:
        assert tab.inner_text(".story") == story
        assert tab.evaluate(background) != light
    finally:
        tab.evaluate("localStorage.clear()")


def test_a_tour_of_one_sound_rule_opens_on_its_first_example(visit):
    tab = visit(explore(via="max3lin-to-robust"))
    assert tab.inner_text("#navigation [aria-current=true]") == "YES example"


def test_a_mistyped_address_opens_the_nearest_step(visit, tour):
    tab = visit(tour, "scramble/no/answer/999/7")
    assert "The contradiction" in tab.inner_text(".story h1")
    tab = visit(tour, "scramble/no/nonsense/-3")
    assert tab.inner_text(".story h1") == "The theorem"


def test_a_large_list_stays_put_under_a_double_click(visit):
    cover = ExactCover(range(50), [[e, e + 1] for e in range(49)])
    tab = visit(explore(cover), "instance/play")
    places = "all => all.map(e => [e.dataset.control, e.offsetLeft, e.offsetTop])"
    before = tab.eval_on_selector_all("#source [data-control]", places)
    control(tab, "source", 7).click()
    assert tab.eval_on_selector_all("#source [data-control]", places) == before
    control(tab, "source", 12).dblclick()
    assert chosen(tab, "source") == [7]
    tab.click("text=Build it")
    control(tab, "source", 20).dblclick()
    assert set(chosen(tab, "source")) <= {20}
