"""What Python hands to the page."""

import json
import re
import subprocess
import sys
from copy import copy
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import hardreg
from hardreg.cli import app
from hardreg.explorer import explore
from hardreg.explorer.controls import controls_of
from hardreg.explorer.linearised_embed import find_lift
from hardreg.explorer.reasons.dead_ends import dead_ends
from hardreg.generators import samples
from hardreg.kernel import Side
from hardreg.problems import Clique, ExactCover, Problem, RobustRegression, SparseRegression
from hardreg.reductions import CliqueToSparse, ExactCoverToRobust, Rule
from tests.explorer.driving import EXAMPLES, data

SHIFTS = EXAMPLES / "inputs/shifts.dlx"
YES, NO = ExactCoverToRobust().examples()


def test_each_example_of_the_tour_has_its_answer_and_the_simplest_lift(tour):
    exhibits = data(tour)["exhibits"]
    assert all(exhibit["answer"] == exhibit["example"] for exhibit in exhibits)
    forms = {e["name"]: (e["stages"][0]["lift"] or {}).get("form") for e in exhibits}
    assert forms["exact-cover-to-robust"] == forms["scramble"] == "sum"
    assert forms["clique-to-robust"] == "ranked"
    assert forms["robust-to-sparse"] == "excused"
    assert (tour.answer, tour.faults) == (None, ())


def test_no_script_names_a_rule_or_a_gadget():
    scripts = Path(hardreg.__file__).parent / "explorer/scripts"
    text = "".join(path.read_text() for path in scripts.rglob("*.js"))
    assert "class Fraction" in text
    assert not [word for word in (*hardreg.reductions.RULES, "pin to", "barred") if word in text]


def test_an_embedding_that_only_looks_additive_gets_no_lift():
    cover = ExactCover(range(20), [[e] for e in range(20)])
    controls = controls_of(cover, None)
    assert find_lift(lambda chosen: chosen, controls, controls, None)["form"] == "sum"
    assert find_lift(lambda chosen: chosen[:2], controls, controls, None) is None


def test_cases_are_given_only_for_covers_that_have_no_solution():
    told = 0
    for cover in samples.small_instances(ExactCover, 3):

        def fits(chosen, j, sets=cover.sets):
            return not any(sets[j] & sets[other] for other in chosen)

        cases = dead_ends(cover.holders, fits)
        assert cases.is_whole != any(map(cover.is_solution, cover.candidates()))
        for case in cases.ends:
            told += 1
            assert not any(fits(case.chosen, j) for j in cover.holders[case.demand])
    assert told > 20


def test_a_page_is_the_same_each_time():
    assert explore(NO, to="sparse").html == explore(copy(NO), to="sparse").html


def test_a_transfer_is_not_called_a_proof_of_the_target():
    (exhibit,) = data(explore(hardreg.certify(NO, evidence="transfer")))["exhibits"]
    assert [i["restsOn"] for i in exhibit["instances"]] == ["proved", "by theorem"]
    assert "the rule's theorem. No refutation" in exhibit["instances"][1]["reasons"][-1]["restsOn"]


def test_running_out_of_time_is_unknown():
    page = explore(NO, timeout=1e-9)
    assert page.answer == "unknown"
    assert not any(i["reasons"] or i["solution"] for i in data(page)["exhibits"][0]["instances"])


def test_an_untrusted_rule_proves_nothing_about_a_source_that_cannot_be_searched():
    class Riddle(Problem):
        def violation(self, candidate):
            return "wrong"

    class Guess(Rule):
        source_problem, target_problem = Riddle, SparseRegression

        def embed(self, source, candidate):
            return candidate

        decode = embed

        def forward(self, source):
            return SparseRegression([[1]], [1], k=0)

    assert explore(Riddle(), via=Guess()).answer == "unknown"
    with pytest.raises(hardreg.BadInput, match="has no examples"):
        explore(via=Guess())


def test_a_students_mistakes_are_named():
    class BadDecoder(ExactCoverToRobust):
        def decode(self, source, solution):
            return solution[99]

    class BadBuilder(ExactCoverToRobust):
        def forward(self, source):
            return 1 / 0

    page = explore(YES, via=BadDecoder())
    assert page.answer == "unknown"
    assert "does not carry over: IndexError" in page.faults[0]
    assert "forward or decode of BadDecoder" in page.faults[0]
    assert "forward raised ZeroDivisionError" in explore(YES, via=BadBuilder()).faults[0]
    with pytest.raises(hardreg.BadInput, match="expected an instance of exact-cover"):
        explore(Clique("a", [], 1), via=BadBuilder())


def test_a_certificate_of_a_foreign_rule_is_shown_unlinked():
    class Mine(ExactCoverToRobust):
        pass

    (exhibit,) = data(explore(Mine().certify(YES)))["exhibits"]
    assert exhibit["stages"] == []
    assert "not shown" in exhibit["restsOn"][1]


def test_large_input_is_refused_before_its_target_is_built(monkeypatch):
    monkeypatch.setattr(CliqueToSparse, "forward", lambda *_: pytest.fail("it was built"))
    graph = Clique(range(100), combinations(range(100), 2), 10)
    with pytest.raises(hardreg.TooLarge, match="for a page: 1,000, and the limit is 450"):
        explore(graph, via=CliqueToSparse())
    with pytest.raises(hardreg.TooLarge, match="rows for a page"):
        explore(RobustRegression([[]] * 100_001, [0] * 100_001, 0))


def test_a_notebook_gets_the_page_in_a_frame():
    frame = explore(YES, title='"><b>')._repr_html_()
    assert re.fullmatch(r"<iframe [^<>]*srcdoc=[^<>]*></iframe>", frame)


def run(*arguments):
    return CliRunner().invoke(app, ["explore", *map(str, arguments)])


def test_the_command_names_the_page_after_its_input_and_guards_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.launch", lambda url: pytest.fail("this is not a terminal"))
    assert run(SHIFTS).exit_code == 0
    report = json.loads(run(SHIFTS, "--json").stdout)
    assert "DLX" in report.pop("notes")[0]
    assert report == {"output": "shifts.html", "answer": "yes", "faults": []}
    before = Path("shifts.html").read_bytes()
    assert run(EXAMPLES / "inputs/triples.json", "-o", "shifts.html").exit_code == 2
    assert Path("shifts.html").read_bytes() == before
    assert run(EXAMPLES / "inputs/triples.json", "-o", "shifts.html", "--force").exit_code == 0
    assert run(SHIFTS, "--timeout", "1e-9", "-o", "late.html").exit_code == 3
    broken = EXAMPLES / "broken_rules/budget_dropped.py"
    assert run(EXAMPLES / "inputs/triples.json", "--via", broken).exit_code == 1
    assert run("-k", 3, "-o", "tour.html").exit_code == 2


def test_a_page_is_not_written_under_the_name_of_another_kind_of_file(tmp_path):
    for name in "figure.svg", "handout.PDF", "matrix.tex":
        result = run(SHIFTS, "-o", tmp_path / name, "--force")
        assert (result.exit_code, "a page is HTML" in result.stderr) == (2, True)
    with pytest.raises(hardreg.BadInput, match="use SVG"):
        explore(YES).save(tmp_path / "figure.svg")
    assert list(tmp_path.iterdir()) == []


def test_our_own_page_of_an_edited_input_is_replaced_unless_it_was_touched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzle, page = Path("puzzle.dlx"), Path("puzzle.html")
    for text, answer in ("a b\na b\n", "yes"), ("a b\na\n", "no"):
        puzzle.write_text(text)
        assert json.loads(run(puzzle, "--json").stdout)["answer"] == answer
        assert f'"answer":"{answer}"' in page.read_text(encoding="utf-8")
    Path("other").mkdir()
    Path("other/puzzle.dlx").write_text("a\na\n")
    assert run("other/puzzle.dlx").exit_code == 2
    page.write_bytes(touched := page.read_bytes().replace(b"<body>", b"<body>My notes"))
    assert run(puzzle).exit_code == 2
    assert page.read_bytes() == touched


def test_a_subclass_does_not_show_its_parents_theorem():
    class Mine(CliqueToSparse):
        growth = "my own words"

    page = data(explore(Mine().examples()[1], via=Mine()))
    card = page["rules"][-1]
    claims = [card[key] for key in ("claim", "sections", "shows", "doesNotShow", "lean")]
    assert (card["name"], card["growth"], any(claims)) == (
        "custom:Mine",
        "my own words (unchecked)",
        False,
    )
    (exhibit,) = page["exhibits"]
    assert exhibit["stages"][0]["symbols"] == []
    assert "theorem" not in json.dumps(exhibit["instances"][1]["reasons"])


def test_a_terminal_gets_the_browser_and_a_script_does_not(tmp_path, monkeypatch):
    opened, page = [], tmp_path / "page.html"
    monkeypatch.setattr("click.launch", opened.append)
    terminal = SimpleNamespace(stdout=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("hardreg.cli.explore.sys", terminal)
    run(SHIFTS, "-o", page, "--json")
    run(SHIFTS, "-o", page)
    assert opened == [page.as_uri()]


def test_the_command_checks_a_certificate_first(tmp_path):
    good = hardreg.certify(YES)
    hardreg.save(good, tmp_path / "good.json")
    hardreg.save(replace(good, on_source=Side((0, 1))), tmp_path / "bad.json")
    for question in [], ["--to", "sparse"]:
        page = tmp_path / f"{len(question)}.html"
        assert run(tmp_path / "bad.json", *question, "-o", page).exit_code == 1
        assert not page.exists()
        assert run(tmp_path / "good.json", *question, "-o", page).exit_code == 0


def test_help_loads_no_template_engine():
    code = "import sys, hardreg.cli.explore; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
