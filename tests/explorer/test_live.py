"""The live page, against a server that the tests start on the loopback address."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from http.client import HTTPConnection
from itertools import islice
from threading import Thread
from urllib.parse import urlsplit

import msgspec
import pytest

import hardreg
from hardreg.explorer import explore
from hardreg.explorer.gallery import Request
from hardreg.explorer.live import Server, Session
from hardreg.explorer.live.forms import form_of, read_form
from hardreg.explorer.live.session import MOST_BYTES
from hardreg.generators import samples
from hardreg.problems import (
    CNF,
    BadInput,
    Clique,
    ExactCover,
    Max3Lin,
    Problem,
    RobustRegression,
    SparseRegression,
)
from hardreg.reductions import ExactCoverToRobust
from tests.explorer.driving import EXAMPLES
from tests.explorer.test_textbook import FORMULA, INSTANCES

YES, NO = ExactCoverToRobust().examples()


@contextmanager
def served(subject, **keywords):
    with Session(subject, Request(**keywords)) as session, Server(session) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def server():
    with served(YES, title="puzzle.dlx") as server:
        yield server


@pytest.fixture
def editor(visit, server):
    tab = visit(server)
    tab.set_default_timeout(60_000)  # the worker starts with the first edit
    yield tab
    tab.evaluate("sessionStorage.clear()")
    tab.goto("about:blank")
    tab.set_default_timeout(10_000)


def settled(tab):
    tab.wait_for_selector(".workbench:not([aria-busy])")
    return tab.inner_text(".status")


def change(tab, line, cell, text):
    tab.locator(".lines li").nth(line).locator("input").nth(cell).fill(text)
    tab.keyboard.press("Enter")
    return settled(tab)


def changed(tab, side):
    return set(
        tab.eval_on_selector_all(
            f"#{side} .changed[data-part]", "all => all.map(e => e.dataset.part)"
        )
    )


def paste(tab, format, text, k="", limit=""):
    tab.evaluate("document.querySelector('.paste').open = true")
    tab.select_option(".paste select", format)
    for field, value in zip(
        tab.locator(".paste :is(textarea, input)").all(), (text, k, limit), strict=True
    ):
        field.fill(value)
    tab.click("text=Use it")
    return settled(tab)


def test_an_edit_flips_the_answer_is_marked_and_can_be_undone(editor):
    tab = editor
    tab.click("text=Why YES")
    assert "YES → NO" in change(tab, 2, 1, "a c d")
    assert (changed(tab, "source"), changed(tab, "target")) == ({"set:2"}, {"row:8"})
    assert tab.inner_text(".story h1") == "The answer is NO"
    tab.click("text=+ set")
    assert tab.evaluate("document.activeElement.title") == "elements"
    assert "1 set added" in change(tab, 4, 1, "c")
    assert tab.inner_text("#target .answer") == "YES proved"
    tab.click(".lines li:nth-child(1) button")
    assert "1 set removed" in settled(tab)
    for button, sets, answer in [
        ("Undo", 5, "YES"),
        ("Undo", 4, "NO"),
        ("Undo", 4, "YES"),
        ("Redo", 4, "NO"),
    ]:
        tab.click(f"text={button}")
        assert tab.locator(".lines li").count() == tab.locator("#source tbody tr").count() == sets
        assert tab.inner_text("#source .answer") == f"{answer} proved"


def test_bad_input_shows_its_message_and_loses_no_edit(editor):
    tab = editor
    assert "line 2: 'e' is not an element" in change(tab, 1, 1, "b e")
    assert "line 2" in change(tab, 0, 0, "<b>First</b>")
    tab.reload()
    assert "line 2" in settled(tab)
    assert tab.input_value(".blamed input:nth-child(2)") == "b e"
    assert tab.inner_text("#source .answer") == "YES proved"
    tab.fill(".fields [aria-label=elements]", "a b c d e")
    tab.keyboard.press("Enter")
    assert "YES → NO" in settled(tab)
    assert "<b>First</b>" in tab.inner_text("#source")
    assert "not closed" in change(tab, 1, 1, '"b')
    tab.click("text=Undo")
    assert (
        tab.input_value(".lines li:nth-child(2) input:nth-child(2)"),
        tab.locator(".blamed").count(),
    ) == ("b e", 0)


def test_each_problem_can_be_pasted_and_edited(editor):
    tab = editor
    towns = (EXAMPLES / "inputs/towns.edgelist").read_text()
    assert "give `k`" in paste(tab, "edgelist", towns)
    assert tab.input_value("textarea") == towns
    assert "YES → NO" in paste(tab, "edgelist", towns, "3", "3.4")
    assert "NO → YES" in change(tab, 4, 2, "0.4")
    assert changed(tab, "source") == {"edge:2,3"}
    assert "YES → NO" in paste(tab, "cnf", "p cnf 1 2\n1 0\n-1 0")
    assert "NO → YES" in change(tab, 1, 0, "-x1 x2")
    assert "YES → NO" in paste(tab, "3lin", "x = 1\nx = 2", "0")
    assert "Still NO" in change(tab, 1, 0, "2x = 3")
    tab.fill(".form [aria-label=k]", "1")
    tab.keyboard.press("Enter")
    assert "NO → YES" in settled(tab)


def test_a_tours_example_is_edited_and_then_not_called_by_its_old_answer(visit):
    with served(None, via="robust-to-sparse") as server:
        tab = visit(server, "robust-to-sparse/no")
        is_cut = "(all) => all.some((e) => e.scrollWidth > e.clientWidth)"
        assert not tab.eval_on_selector_all(".line-head span", is_cut)
        assert "line 2: this row of A has 1 number," in change(tab, 1, 1, "1")
        tab.click("text=Undo")
        tab.fill(".form [aria-label=k]", "3")
        tab.keyboard.press("Enter")
        assert "NO → YES" in settled(tab)
        assert tab.inner_text("#navigation [aria-current=true]") == "Edited example"
        tab.click("text=Undo")
        assert tab.inner_text("#navigation [aria-current=true]") == "NO example"


def test_what_is_saved_is_what_the_page_shows(editor, tmp_path):
    change(editor, 2, 1, "a c d")
    for what in "instance", "certificate", "page":
        with editor.expect_download() as download:
            editor.click(f".saves >> text={what}")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert hardreg.load(tmp_path / "puzzle-instance.json") == NO
    certificate = hardreg.load(tmp_path / "puzzle-certificate.json")
    assert (certificate.source, hardreg.check(certificate).answer) == (NO, "no")
    page = (tmp_path / "puzzle-page.html").read_text(encoding="utf-8")
    assert page == explore(NO, title="puzzle.dlx").html
    assert "fetch(" not in page
    assert "connect-src" not in page


def ask(url, body=None, path=None, **headers):
    """The status, and the text."""
    link = urlsplit(url)
    with closing(HTTPConnection(link.hostname, link.port, timeout=60)) as connection:
        headers = {"Content-Type": "application/json"} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        connection.request("GET" if body is None else "POST", path or link.path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def edit_of(problem, **more):
    return msgspec.json.encode({"type": "edit", "exhibit": 0, "form": form_of(problem)} | more)


def test_only_the_link_opens_the_door(server):
    url, port = server.url, server.server_address[1]
    assert server.server_address[0] == "127.0.0.1"
    for body in None, edit_of(NO):
        assert ask(url, body)[0] == ask(url, body, Host=f"localhost:{port}")[0] == 200
        for path in "/", server.path[:-2] + "/", server.path + "../page.html":
            assert ask(url, body, path)[0] == 403
        for headers in (
            {"Host": f"example.invalid:{port}"},
            {"Host": "127.0.0.1"},
            {"Origin": "null"},
        ):
            status, text = ask(url, body, **headers)
            assert (status, server.path in text) == (403, False)
    assert ask(url, edit_of(NO), Content_Type="text/plain")[0] == 415
    assert ask(url, b"", Content_Length=str(MOST_BYTES + 1))[0] == 413
    assert ask(url, b"", Content_Length="-1")[0] == 411


def test_a_request_holds_data_and_nothing_else(server):
    def refusal(body):
        return json.loads(ask(server.url, body)[1])["error"]

    assert "cannot be read" in refusal(b"{")
    for body in b"{", b"[" * 200_000, b'{"form": ' + b"[" * 200_000:
        assert ask(server.url, body)[0] == 400
    assert "unknown field `via`" in refusal(edit_of(NO, via="rule.py"))
    assert "no exhibit -1" in refusal(edit_of(NO, exhibit=-1))
    pasted = {"kind": "paste", "fields": {"format": "../rule.py", "text": "a"}}
    assert "format" in refusal(edit_of(NO, type="paste", form=pasted))
    assert "vertices for a page" in refusal(edit_of(Clique(range(151), [], 1)))


def test_a_request_that_never_arrives_is_dropped(server, monkeypatch):
    monkeypatch.setattr(server, "seconds_to_arrive", 0.05)
    with socket.create_connection(server.server_address, timeout=60) as connection:
        assert connection.recv(1) == b""


def test_a_users_rule_is_rebuilt_and_a_hang_in_it_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr("hardreg.explorer.live.session._SECONDS_TO_EXPLAIN", 0)
    (tmp_path / "sleepy.py").write_text(
        "import time\nfrom hardreg.reductions import ExactCoverToRobust\n"
        "class Sleepy(ExactCoverToRobust):\n"
        "    def budget(self, sets):\n"
        "        time.sleep(999 * (sets == 1))\n"
        "        return sets + 1\n"
    )
    with served(YES, via=str(tmp_path / "sleepy.py")) as server:
        exhibit = json.loads(ask(server.url, edit_of(NO))[1])["exhibit"]
        assert exhibit["fault"] == "The source is NO, but the target is YES."
        benches = server.session._workbenches
        benches[0] = replace(benches[0], timeout=0.1)
        assert "took more than 0.1 s" in ask(server.url, edit_of(ExactCover("a", ["a"])))[1]


def test_the_command_prints_its_link_and_stops_at_ctrl_c(tmp_path):
    command = [
        sys.executable,
        "-m",
        "hardreg",
        "explore",
        EXAMPLES / "inputs/shifts.dlx",
        "--live",
        "--json",
    ]
    # A test run in the background ignores Ctrl-C, and would hand that on.
    heed = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=tmp_path) as process:
        signal.signal(signal.SIGINT, heed)
        try:
            assert "ana mon tue" in ask(json.loads(process.stdout.readline())["url"])[1]
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
    assert list(tmp_path.iterdir()) == []


ODD = [
    hardreg.read(EXAMPLES / "inputs/shifts.dlx"),
    ExactCover(["a b", '"', "{", 3], {"x y": ["a b", 3], "empty": [], "z": ['"', "{"]}),
    Clique(["New York", 1, "b"], [("New York", 1, Fraction(-1, 3))], 2, "4.6"),
    CNF([[], [1, -3]], 4),
    Max3Lin(["x", "e1"], [([(-1, 0), (2, 1)], Fraction(1, 7**30)), ([], 0)], 0, 1),
    SparseRegression([[1, 0.1], [1, -2]], [0, 5], 1, "0.5", free=[0], column_names=["a b", "c"]),
    RobustRegression([[1], [2]], [0, 5], 0, relaxed_k=1, row_names=["p", "q"]),
    FORMULA,
]


def test_a_form_that_is_not_edited_gives_back_its_instance():
    small = [
        p
        for kind in (ExactCover, Clique, CNF)
        for p in islice(samples.small_instances(kind, 3), 200)
    ]
    for problem in [*ODD, *INSTANCES, *small]:
        assert read_form(form_of(problem), problem) == problem


def test_a_users_problem_is_edited_as_plain_values_and_never_run():
    @dataclass(frozen=True)
    class Riddle(Problem):
        word: object

        def violation(self, candidate):
            return None

    form = form_of(Riddle("a"))
    form.fields["word"] = "(1, 'b')"
    assert read_form(form, Riddle("a")) == Riddle((1, "b"))
    form.fields["word"] = "len('abc')"
    with pytest.raises(BadInput, match=r"word: .* is not a plain value"):
        read_form(form, Riddle("a"))
    with pytest.raises(BadInput, match="cannot be edited"):
        form_of(Riddle(len))
