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
from hardreg import textbook
from hardreg.explorer import explore
from hardreg.explorer.gallery import Request
from hardreg.explorer.live import Server, Session
from hardreg.explorer.live.forms import form_of, read_form
from hardreg.explorer.live.history import History
from hardreg.explorer.live.workbench import MOST_BYTES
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
def editor(visit, server, monkeypatch):
    """Each test starts with no edits, but they share the worker."""
    (history,) = server.session._histories
    monkeypatch.setattr(server.session, "_histories", [History(history._states[0])])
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
    tab.fill("textarea", text)
    for label, value in ("k", k), ("weight limit", limit):
        if (field := tab.locator(f".paste [aria-label='{label}, as pasted']")).is_visible():
            field.fill(value)
    return use_pasted(tab)


def use_pasted(tab):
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
        settled(tab)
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
    settled(tab)
    assert (
        tab.input_value(".lines li:nth-child(2) input:nth-child(2)"),
        tab.locator(".blamed").count(),
    ) == ("b e", 0)


def test_redo_brings_back_all_that_was_typed_during_a_refusal(editor):
    tab = editor
    change(tab, 2, 1, "a c d")
    change(tab, 1, 1, "b e")
    change(tab, 0, 0, "Renamed")
    for button in "Undo", "Undo", "Redo", "Redo":
        tab.click(f"text={button}")
        status = settled(tab)
    assert "line 2: 'e' is not an element" in status
    typed = [field.input_value() for field in tab.locator(".lines input").all()]
    assert (typed[0], typed[3], typed[5]) == ("Renamed", "b e", "a c d")


def sets_shown(tab):
    return tab.locator("#source tbody tr").count()


def test_edits_and_their_history_survive_a_reload(editor):
    tab = editor
    tab.click("text=+ set")
    change(tab, 4, 1, "c")
    assert "line 2" in change(tab, 1, 1, "b e")
    for _ in range(2):
        tab.reload()
        assert "last good instance" in settled(tab)
        assert sets_shown(tab) == 5
    with tab.expect_download() as download:
        tab.click(".saves >> text=instance")
    assert len(json.loads(download.value.path().read_text())["sets"]) == 5
    assert "without the changes that were refused" in tab.inner_text(".status")
    for button, sets in ("Undo", 5), ("Undo", 4), ("Redo", 5):
        tab.click(f"text={button}")
        settled(tab)
        tab.reload()
        assert (tab.locator(".lines li").count(), sets_shown(tab)) == (sets, sets)
        assert tab.locator(".blamed").count() == 0


def test_what_was_typed_or_on_its_way_survives_a_reload(editor):
    tab = editor
    tab.evaluate("void (window.fetch = () => new Promise(() => {}))")
    tab.locator(".lines input").nth(5).fill("a c d")
    tab.keyboard.press("Enter")
    tab.locator(".lines input").nth(0).fill("Half typed")
    tab.reload()
    assert "YES → NO" in settled(tab)
    assert "Half typed" in tab.inner_text("#source")


def test_a_second_tab_shows_the_edits_and_follows_them(editor, server, browser):
    change(editor, 2, 1, "a c d")
    with closing(browser.new_context()) as elsewhere:
        first, second = elsewhere.new_page(), elsewhere.new_page()
        for tab in first, second:
            tab.goto(server.url)
            assert tab.inner_text("#source .answer") == "NO proved"
        first.click("text=Undo")
        second.wait_for_selector("#source .answer.yes")
        assert second.locator(".lines input").nth(5).input_value() == "c d"
    editor.evaluate("dispatchEvent(new Event('focus'))")
    editor.wait_for_selector("#source .answer.yes")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("a b 0.5\nb c O.5\na c 9", "'O.5' is not a number"),
        ("a b 7 1\nb c 8 2\na c 9 3", "say with “weights are in” which"),
    ],
)
def test_weights_that_were_not_read_are_never_taken_for_ones(editor, text, doubt):
    tab = editor
    assert "weights were not read" in paste(tab, "edgelist", text, "3")
    assert doubt in tab.inner_text(".report")
    tab.fill(".form [aria-label='weight limit']", "3")
    tab.keyboard.press("Enter")
    assert "each edge needs a weight" in settled(tab)
    assert "not used" in paste(tab, "edgelist", text, "3", "3")
    assert "`" not in tab.inner_text(".editor")


def test_a_doubt_is_settled_with_the_control_that_it_names(editor):
    tab = editor
    paste(tab, "edgelist", "a;b;1,250\nb;c;1,250\na;c;1,250", "3", "4")
    assert "“decimal mark: comma”" in tab.inner_text(".report")
    tab.select_option("[aria-label='decimal mark']", "comma")
    assert "Still YES" in use_pasted(tab)
    assert tab.locator(".lines input").nth(2).input_value() == "1.25"
    assert "weights are the edges'" in tab.inner_text(".report")


def test_a_homework_session_offers_only_what_works(visit, tmp_path):
    graph = textbook.VertexCover(2, [], 0)
    rule = str(EXAMPLES / "homework/vertex_cover_to_set_cover/solution.py")
    with served(graph, via=rule) as server:
        tab = visit(server)
        assert tab.locator(".saves button:visible").all_inner_texts() == ["instance", "page"]
        assert tab.locator(".paste [aria-label=Format] option").count() == 1
        tab.click("text=+ edge")
        assert "line 1: (0, 2) is not a pair" in change(tab, 0, 0, "0 2")
        assert "YES → NO" in change(tab, 0, 0, "1 0")
        paste(tab, "json", '{"problem": "independent-set", "n": 1, "edges": [], "k": 0}')
        assert "not independent-set" in tab.inner_text(".report")
        for what in "page", "instance":
            with tab.expect_download() as download:
                tab.click(f".saves >> text={what}")
        assert tab.inner_text(".status").startswith("Saved")
        download.value.save_as(tmp_path / "saved.json")
    assert hardreg.read(tmp_path / "saved.json") == replace(graph, edges=[(0, 1)])


def test_each_problem_can_be_pasted_and_edited(editor):
    tab = editor
    towns = (EXAMPLES / "inputs/towns.edgelist").read_text()
    assert "not used" in paste(tab, "edgelist", towns)
    assert "ive “k”" in tab.inner_text(".report")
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
        settled(tab)
        tab.fill(".form [aria-label=k]", "3")
        tab.keyboard.press("Enter")
        assert "NO → YES" in settled(tab)
        assert tab.inner_text("#navigation [aria-current=true]") == "Edited example"
        tab.click("text=Undo")
        settled(tab)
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
    assert "vertices for a page" in ask(server.url, edit_of(Clique(range(151), [], 1)))[1]


def test_a_request_that_never_arrives_is_dropped(server, monkeypatch):
    monkeypatch.setattr(server, "seconds_to_arrive", 0.05)
    with socket.create_connection(server.server_address, timeout=60) as connection:
        assert connection.recv(1) == b""


def test_a_users_rule_is_rebuilt_and_a_hang_in_it_is_killed(tmp_path, monkeypatch):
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
        monkeypatch.setattr(server.session, "_seconds", 0.1)
        assert "took more than 0.1 s" in ask(server.url, edit_of(ExactCover("a", ["a"])))[1]


@pytest.mark.parametrize("edits", [[], [NO]])
def test_the_command_prints_its_link_and_keeps_edits_at_ctrl_c(edits, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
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
            assert "ana mon tue" in ask(url := json.loads(process.stdout.readline())["url"])[1]
            assert all(ask(url, edit_of(edit))[0] == 200 for edit in edits)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()
    kept = [hardreg.load(file) for file in tmp_path.rglob("*") if file.is_file()]
    assert list(map(form_of, kept)) == list(map(form_of, edits))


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
