"""A small file that unpacks to a vast one is refused, and a long one can be stopped."""

import gzip
import subprocess
import sys

import pytest

from hardreg import BadInput, TooLarge
from hardreg.formats.readers import long_text
from hardreg.formats.readers.source import Source
from hardreg.formats.readers.table import read_table
from hardreg.runtime.deadline import held_signals

GRAPH = "certify -k 2"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("extension", "command", "head", "repeated"),
    [
        ("cnf", "certify", "p cnf 1 1\n", "1 0\n"),
        ("cnf", "certify", "p cnf 11 1\n", "11 0 "),
        ("dlx", "certify", "", "a\n"),
        ("csv", "solve -k 1", "", "1 2\r"),
        ("csv", "solve -k 1", "", "1|" * 499 + "1\n"),
        ("csv", "solve -k 1", "", "11 " * 499 + "1\n"),
        ("edges", GRAPH, "", "1 2\n"),
        ("clq", GRAPH, "p edge 2 1\n", "e 1 2\n"),
        ("mtx", GRAPH, "%%MatrixMarket matrix array real general\n2 2\n", "1\n"),
        ("3lin", GRAPH, "", "x+"),
        ("gml", GRAPH, "graph [", "a[]"),
        ("graphml", GRAPH, "<graphml><graph>", '<node id="a"/>'),
        ("json", "certify", "[", "[],"),
    ],
    ids=lambda value: value[:8],
)
def test_250_megabytes_are_refused_within_3_gigabytes(file, extension, command, head, repeated):
    resource = pytest.importorskip("resource")
    megabyte = gzip.compress(repeated.encode() * (10**6 // len(repeated)))
    path = file(f"{extension}.gz", gzip.compress(head.encode()) + megabyte * 250)
    done = subprocess.run(
        [sys.executable, "-m", "hardreg", *command.split(), path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9, 3 * 10**9)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "too many" in done.stderr) == (2, True)


def test_defaults_count_once_for_each_edge(read):
    keys = "".join(f'<key id="k{i}"><default>1</default></key>' for i in range(8000))
    edges = '<edge source="a" target="b"/>' * 8000
    with pytest.raises(TooLarge, match="64,000,000"):
        read("graphml", f"<graphml>{keys}<graph>{edges}</graph></graphml>", k=2)


def test_an_entity_could_stand_for_any_amount_of_xml(read):
    text = '<!DOCTYPE graphml %s><graphml><graph><node id="a"/></graph></graphml>'
    assert read("graphml", text % 'SYSTEM "graphml.dtd"', k=1).vertices == ("a",)
    with pytest.raises(BadInput, match="has definitions"):
        read("graphml", text % '[<!ENTITY e "<a/>">]', k=1)


@pytest.mark.parametrize(
    ("extension", "head", "line", "tail"),
    [
        ("cnf", "p cnf 1 3000\n", "1 0\n", ""),
        ("clq", "p edge 2 1\n", "e 1 2\n", ""),
        ("mtx", "%%MatrixMarket matrix coordinate pattern general\n2 2 3000\n", "1 2\n", ""),
        ("edges", "", "1 2\n", ""),
        ("3lin", "", "x = 1\n", ""),
        ("gml", "graph [ node [ id 1 ]\n", "edge [ source 1 target 1 ]\n", "]"),
        ("graphml", "<graphml><graph>", '<edge source="a" target="b"/>', "</graph></graphml>"),
    ],
    ids=lambda value: value[:7],
)
def test_a_reader_keeps_looking_for_a_reason_to_stop(read, extension, head, line, tail):
    def stop():
        raise KeyboardInterrupt

    token = held_signals.set([stop, *[lambda: None] * 40])  # a checkpoint takes the last
    try:
        with pytest.raises(KeyboardInterrupt):
            read(extension, head + line * 3000 + tail, **({} if extension == "cnf" else {"k": 1}))
    finally:
        held_signals.reset(token)


def test_signals_are_held_while_compiled_code_scans(monkeypatch):
    held = []
    monkeypatch.setattr(long_text, "find_cells", lambda *_: held.append(held_signals.get()))
    read_table(Source(b"x,y\n" + (b"1" * 400 + b",2\n") * 1000))
    assert held == [[]]
