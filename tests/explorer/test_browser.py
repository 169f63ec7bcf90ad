"""The page, driven in Chromium as a reader would, and held against Python."""

import random
from fractions import Fraction

import pytest
from click.testing import CliRunner

import hardreg
from hardreg.algebra.least_squares import best_fit
from hardreg.cli import app
from hardreg.explorer import explore
from hardreg.external.loading import load_file
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, RobustRegression, SparseRegression
from hardreg.reductions import RULES, ExactCoverToRobust, RobustToSparse, Rule, SatToExactCover
from hardreg.reductions.loading import load_rule
from tests.explorer.driving import (
    EXAMPLES,
    WALK,
    assert_scores_as_python,
    chosen,
    control,
    is_solved,
    lit,
    meter,
    play,
)

TO_REGRESSION = [
    "exact-cover-to-robust",
    "x3c-to-sparse",
    "x3c-to-sparse-compact",
    "clique-to-sparse",
    "clique-to-robust",
    "max3lin-to-robust",
]


@pytest.mark.parametrize("name", TO_REGRESSION)
def test_playing_to_a_solution_scores_as_python_does_after_every_move(visit, tour, name):
    rule = RULES[name]()
    source, _ = rule.examples()
    target, solution = rule.target(source), rule.certify(source).solution
    tab = visit(tour, f"{name}/yes/play")
    assert not is_solved(tab, "target")
    for made in range(1, len(solution) + 1):
        if isinstance(source, Max3Lin):
            control(tab, "source", made - 1).fill(str(solution[made - 1]))
            candidate = [*solution[:made], *[0] * (len(solution) - made)]
        else:
            control(tab, "source", solution[-made]).click()
            candidate = solution[-made:]
        assert_scores_as_python(tab, target, rule.embed(source, candidate))
        assert is_solved(tab, "source") == source.is_solution(candidate)
    assert is_solved(tab, "source")
    assert is_solved(tab, "target")


@pytest.mark.parametrize(
    ("name", "part", "rows", "columns"),
    [
        ("exact-cover-to-robust", "set:1", {1, 5}, {1}),
        ("x3c-to-sparse-compact", "set:1", {1, 2, 3}, {1}),
        ("clique-to-sparse", "edge:2,3", {11, 14, 27, 30, 43, 46}, {2, 3, 6, 7, 10, 11}),
        ("max3lin-to-robust", "equation:4", {4}, {0, 1}),
    ],
)
def test_pointing_goes_both_ways(visit, tour, name, part, rows, columns):
    tab = visit(tour, f"{name}/yes")
    box = tab.locator(f"#source [data-part='{part}']").first.bounding_box()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert lit(tab, "target") == {f"row:{i}" for i in rows} | {f"column:{j}" for j in columns}
    made = (
        "th[data-part='column:1']" if "compact" in name else f"[data-part='row:{min(rows)}'] .line"
    )
    tab.locator(f"#target {made}").first.hover()
    assert part in lit(tab, "source")
    tab.mouse.move(0, 0)
    assert not lit(tab, "source") | lit(tab, "target")


@pytest.mark.parametrize("name", RULES)
def test_every_rule_steps_from_its_gadgets_to_its_answer(visit, tour, name):
    rule, tab = RULES[name](), visit(tour, f"{name}/yes", 390)
    titles, texts, overflows = zip(*tab.evaluate(WALK), strict=True)
    origins = rule.target(rule.examples()[0]).origins
    roles = {role.name for role, _ in (*origins.columns, *origins.rows)}
    assert {title.rsplit(" ", 2)[0] for title in titles[1 : len(roles) + 1]} == roles
    assert any(title.startswith("Completeness") for title in titles)
    assert any("oundness" in title for title in titles)
    assert titles[-1] == "The answer is YES"
    assert not any(word in text for text in texts for word in ("undefined", "null", "[object"))
    assert set(overflows) == {0}


def test_a_gadget_step_lights_its_rows_and_hides_later_ones(visit, tour):
    tab = visit(tour, "exact-cover-to-robust/yes")
    for _ in range(3):
        tab.keyboard.press("ArrowRight")
    assert lit(tab, "target") == {f"row:{i}" for i in range(4, 8)}
    assert tab.locator("#target tbody.unbuilt tr").count() == 4


def test_the_marked_rows_of_a_demand_do_contradict_each_other(visit, tour):
    rule = ExactCoverToRobust()
    target = rule.target(rule.examples()[1])
    tab = visit(tour, "exact-cover-to-robust/no")
    tab.click("[data-chapter=answer]")
    tab.click("[aria-label^='target: Demand 5']")
    marks = tab.eval_on_selector_all(
        "#target [data-mark]", "all => all.map(e => [e.closest('tr').dataset.part, e.dataset.mark])"
    )
    y = {int(part[4:]): int(mark[2:].replace("\N{MINUS SIGN}", "-")) for part, mark in marks}
    A = target.A.to_lists()
    assert not any(sum(y[i] * A[i][j] for i in y) for j in range(target.A.width))
    assert f"0 = {sum(y[i] * target.b[i] for i in y)}," in tab.inner_text(".story")


@pytest.mark.parametrize("name", ["x3c-to-sparse", "robust-to-sparse", "exact-cover-to-x3c"])
def test_the_solution_is_shown_and_decoded(visit, tour, name):
    rule = RULES[name]()
    source, _ = rule.examples()
    tab = visit(tour, f"{name}/yes/play")
    tab.click("text=Show the solution")
    assert is_solved(tab, "source")
    assert is_solved(tab, "target")
    assert all(
        p in tab.inner_text(".story") for p in source.describe(rule.certify(source).solution)
    )


@pytest.mark.parametrize("problem", [RobustRegression, SparseRegression])
def test_typed_values_and_least_squares_are_exact(visit, problem):
    generator = random.Random(1)
    A = [[generator.randint(-9, 9) * 10**20 + 1, generator.random(), 1, 2] for _ in range(6)]
    instance = problem(A, [generator.random() for _ in A], k=2)
    tab = visit(explore(instance))
    for j, text in enumerate(["-1/3", "0", "2.5e-3"]):
        control(tab, "target", j).fill(text)
    x = [Fraction(-1, 3), 0, Fraction(1, 400), 0]
    assert_scores_as_python(tab, instance, x)
    tab.click("text=Least squares")
    assert meter(tab, "Loss") == instance.loss(best_fit(instance, instance.used(x)))


def test_it_can_be_solved_by_keyboard_alone(visit, tour):
    tab = visit(tour, "clique-to-sparse/yes")
    for _ in range(30):
        tab.keyboard.press("Tab")
        if lit(tab, "source"):
            break
    assert lit(tab, "source") == {"edge:0,1"}
    assert lit(tab, "target")
    for _ in range(3):
        tab.keyboard.press("ArrowUp")
        tab.keyboard.press("Space")
    assert is_solved(tab, "target")


def test_a_chain_shows_each_stage_and_slack_sets_follow(visit):
    cover = hardreg.read(EXAMPLES / "inputs/shifts.dlx")
    tab = visit(explore(cover, to="sparse"), "instance/play")
    for j in cover.plain(hardreg.certify(cover).solution):
        control(tab, "source", j).click()
    assert is_solved(tab, "target")
    tab.click(".chain >> text=robust-to-sparse")
    assert "Sparse regression" in tab.inner_text("#target h2")
    chain = ExactCoverToRobust() >> RobustToSparse()
    target = chain.target(cover)
    assert is_solved(tab, "source")
    assert_scores_as_python(tab, target, chain.embed(cover, hardreg.certify(cover).solution))
    assert "pin to 0 [ana mon tue]" in tab.inner_text("#target th[data-part='column:0'].name")
    tab.click("text=Start again")
    assert_scores_as_python(tab, target, chain.embed(cover, range(6, 9)))
    for j in chosen(tab, "target"):
        control(tab, "target", j).fill("0")
    control(tab, "target", 0).fill("1/2")
    assert_scores_as_python(tab, target, [Fraction(1, 2), *[0] * (target.A.width - 1)])
    assert "Not in play" in tab.inner_text("#source .score")


def test_a_rule_that_is_not_additive_is_played_from_its_table(visit):
    formula, rule = CNF([[1, 2, 3], [-1, 2], [-2, 3]]), SatToExactCover()
    page = explore(formula, via=rule)
    assert '"form":"table"' in page.html
    tab, values = play(visit(page)), [-1, -2, -3]
    for v in 1, 2, 0:
        control(tab, "source", v).click()
        values[v] *= -1
        on = tab.eval_on_selector_all("#target .on", "all => all.map(e => +e.dataset.control)")
        assert sorted(on) == list(rule.embed(formula, values))
        assert is_solved(tab, "target") == formula.is_solution(values)


def test_names_stay_text(visit):
    name = "</script><b>x"
    for source in (
        ExactCover([name, "<!--"], {name: [name], "x_1^2": ["<!--"]}),
        Clique([name, "b"], [(name, "b")], 2),
        Max3Lin([name], [(0, 0, 0, 1)], 0),
    ):
        tab = visit(explore(source, title=name), "instance/play")
        tab.click("text=Show the solution")
        assert tab.title().startswith(name)
        assert all(name in tab.text_content(part) for part in ("#source", "#target", ".story"))
        assert tab.locator("b:text-is('x'), .story sub").count() == 0


def test_pentominoes_open_as_an_overview_and_can_be_tiled(visit):
    cover = load_file(EXAMPLES / "puzzles/pentominoes.py").pentominoes()
    tab = visit(explore(cover), "instance/play")
    assert tab.locator("#target table").count() == 0
    tab.click(".surface")
    assert tab.locator("#target .entry").first.is_visible()
    tab.fill("[type=search]", cover.names[1000])
    control(tab, "source", 1000).click()
    rule = ExactCoverToRobust()
    assert_scores_as_python(tab, rule.target(cover), rule.embed(cover, [1000]))
    tab.click("text=Zoom out")
    tab.click("text=Show the solution")
    assert is_solved(tab, "target")


def test_a_students_problem_and_bare_rule_can_be_played(visit):
    VertexCover = load_file(EXAMPLES.parent / "tests/verifiers/class_of_0_1_0/task.py").VertexCover

    class OneOfTwo(Rule):
        """It is right only where every edge has exactly one chosen end."""

        source_problem, target_problem = VertexCover, SparseRegression

        def forward(self, graph):
            A = [[int(v in edge) for v in range(graph.n)] for edge in graph.edges]
            return SparseRegression(A, [1] * len(A), graph.k)

        def embed(self, graph, chosen):
            return [int(v in chosen) for v in range(graph.n)]

        def decode(self, graph, x):
            return tuple(v for v in range(graph.n) if x[v])

    tab = visit(explore(VertexCover(3, ((0, 1), (1, 2)), 1), via=OneOfTwo()), "instance/play")
    tab.click("#source >> text=(0,)")
    assert "misses the edge (1, 2)" in tab.inner_text("#source .verdict")
    assert (meter(tab, "Loss"), lit(tab, "target")) == (1, {"row:0", "column:0"})
    tab.click("#source >> text=(1,)")
    assert is_solved(tab, "target")


def test_a_broken_rule_shows_the_cheating_solution(visit):
    rule = load_rule(str(EXAMPLES / "broken_rules/budget_dropped.py"))
    tab = visit(explore(rule.examples()[1], via=rule))
    assert tab.inner_text("[data-chapter][aria-current=true]") == "What fails"
    assert "The source is NO, but the target is YES." in tab.inner_text(".story")
    assert is_solved(tab, "target")
    play(tab).click("text=Show the solution")
    assert "decodes" not in tab.inner_text(".story")


@pytest.mark.parametrize(
    "source",
    [
        ExactCover([], []),
        ExactCover(range(30), []),
        Clique("a", [], 2),
        Clique(range(12), [(0, 1)], 1),
        CNF([[]]),
        Max3Lin(1, [(0, 0, 0, 0), (0, 0, 0, 1)], k=0, relaxed_k=1),
        SparseRegression([[1, 0], [1, 1], [1, 2]], [0, 1, 5], 0, 1, free=[0]),
    ],
    ids=lambda source: source.summary()[:40],
)
def test_odd_instances_can_be_walked_through(visit, source):
    page = explore(source)
    assert page.answer == hardreg.certify(source).answer
    titles = [title for title, _, _ in visit(page).evaluate(WALK)]
    assert any(title.startswith("The answer") for title in titles)


def test_a_least_loss_is_shown_as_a_best_fit_and_not_as_a_solution(visit, tmp_path):
    instance = RobustRegression([[1, t] for t in range(5)], [0, 1, 3, 9, 4], k=1)
    hardreg.save(instance, tmp_path / "line.json")
    arguments = ["solve", str(tmp_path / "line.json"), "--certificate", str(tmp_path / "best.json")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    certificate = hardreg.load(tmp_path / "best.json")
    tab = visit(explore(certificate))
    tab.click("text=Show the best fit")
    assert meter(tab, "Loss") == certificate.loss > 0
    assert not is_solved(tab, "target")


def test_the_map_leads_to_every_rule_and_back(visit, tour):
    tab = visit(tour)
    assert tab.locator(".card code").all_inner_texts() == list(RULES)
    assert tab.locator(".arrow").count() == len(RULES)
    tab.locator(".card >> text=NO example").nth(3).click()
    assert tab.inner_text("#target .answer") == "NO proved"
    tab.go_back()
    tab.wait_for_selector(".atlas")
