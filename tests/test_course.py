"""The lessons and the puzzles run, and the exercises can be solved but are not solved already."""

import re
import runpy
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
COURSE = EXAMPLES / "course"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(COURSE)

    def run(path):
        return runpy.run_path(str(path), run_name="__main__"), capsys.readouterr().out

    return run


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_lesson_writes_its_page_and_leaves_its_exercises_open(run, number):
    (lesson,) = COURSE.glob(f"lesson{number}_*.py")
    _, printed = run(lesson)
    assert Path(f"lesson{number}.html").is_file()
    assert "not yet" in printed
    assert "found!" not in printed


def test_lesson_2_has_each_bad_proof_rejected_for_its_own_fault(run):
    _, printed = run(COURSE / "lesson2_why_no.py")
    assert "The honest proof is accepted." in printed
    assert re.findall(r"^(.*) is rejected: .*\[(.*)\]$", printed, re.M) == [
        ("A false premise", "vector-orthogonal"),
        ("A leap to the end", "step-conflict"),
        ("A borrowed proof", "target-rebuilt"),
    ]


def test_lesson_3_shows_the_cap_that_it_describes(run):
    names, printed = run(COURSE / "lesson3_thresholds.py")
    T = names["target"].loss([0] * 12) - sum(value**2 for value in names["target"].b[-3:])
    assert names["target"].threshold == T + 8 * 3 + 2
    assert f"weighs 42 and has the loss {T + 8 * 6}" in printed
    assert "gives the same target: True" in printed
    sizes = re.findall(r"(\d+) vertices give (\d+) columns and (\d+) rows", printed)
    assert len(sizes) == 3
    assert all(int(d) == 4 * int(n) and 5 < int(N) / int(n) ** 2 < 6 for n, d, N in sizes)


def test_every_exercise_has_an_answer(run):
    lessons = "".join(path.read_text() for path in COURSE.glob("lesson*.py"))
    _, printed = run(COURSE / "answers.py")
    assert (
        printed.count("found!")
        == lessons.count('\ntry_instance("') + lessons.count('\ntry_solution("')
        == 7
    )


def board(printed, height):
    return [line.split() for line in printed.splitlines()[-height:]]


def test_the_sudoku_is_solved(run):
    names, printed = run(EXAMPLES / "puzzles/sudoku.py")
    rows = board(printed, 9)
    boxes = [[rows[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)] for b in range(9)]
    assert all(set(unit) == set("123456789") for unit in (*rows, *zip(*rows, strict=True), *boxes))
    given = "".join(names["PUZZLE"].split())
    assert all(clue in (".", rows[at // 9][at % 9]) for at, clue in enumerate(given))


def test_eight_queens_are_placed_and_three_cannot_be(run):
    _, printed = run(EXAMPLES / "puzzles/queens.py")
    assert printed.startswith("Certificate: NO")
    files = [rank.index("Q") for rank in board(printed, 8)]
    pairs = combinations(enumerate(files), 2)
    assert all(abs(f - g) not in (0, later - rank) for (rank, f), (later, g) in pairs)


def test_the_pentominoes_tile_the_board(run):
    names, printed = run(EXAMPLES / "puzzles/pentominoes.py")
    assert sum(len(names["orientations"](piece)) for piece in names["PIECES"].values()) == 63
    assert Counter(x for rank in board(printed, 6) for x in rank) == dict.fromkeys(
        "FILNPTUVWXYZ", 5
    )
