import random

import numpy as np
import pytest

from hardreg import Answer, BadInput
from hardreg.grading.answer_file import parse_answer, read_answer


@pytest.mark.parametrize(
    "text",
    [
        "0.5 0 -2",
        "0.5\n0\n\n-2\n",
        "[0.5, 0, -2]",
        "# x\n5e-1,0,-2",
        "1/2; 0; -2",
        '{"x": [0.5, 0, "-2"]}',
    ],
)
def test_x_is_read_however_it_is_laid_out(text):
    assert parse_answer(text) == Answer((0.5, 0, -2))


def test_claims_are_read():
    assert parse_answer("UNSAT\n") == Answer(status="no")
    text = '{"x": [1], "status": "optimal", "lower_bound": 0.25, "gap": 1e-4}'
    assert parse_answer(text) == Answer((1,), "optimal", lower_bound=0.25, gap=1e-4)


@pytest.mark.parametrize("text", ["", "0,5;1,5", "0,5 1,5", "1 nan", '{"y": [1]}', "maybe"])
def test_an_unclear_answer_is_refused(text):
    with pytest.raises(BadInput):
        parse_answer(text)


def test_an_array_file_is_read_but_never_unpickled(tmp_path):
    np.save(tmp_path / "x.npy", [[0.5], [2]])
    assert read_answer(tmp_path / "x.npy") == Answer((0.5, 2))
    np.save(tmp_path / "x.npy", np.array([{}]), allow_pickle=True)
    with pytest.raises(BadInput, match="not a NumPy array of numbers"):
        read_answer(tmp_path / "x.npy")


@pytest.mark.parametrize(
    "text", ["sat\n0.5, -2e3\n1/3\n", '{"x": [1, 0.5], "status": "yes", "gap": 0}']
)
def test_a_damaged_answer_is_read_or_refused_but_never_crashes(text):
    draw, refused = random.Random(0), 0
    for _ in range(1000):
        at = draw.randrange(len(text))
        damaged = text[:at] + draw.choice([*text, "", "null", "[]", "e999"]) + text[at + 1 :]
        try:
            parse_answer(damaged)
        except BadInput:
            refused += 1
    assert 0 < refused < 1000
