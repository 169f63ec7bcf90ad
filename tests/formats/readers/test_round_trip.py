"""What NumPy, pandas and networkx write comes back as it was, or raises a question.

The right answer to each question must then give it back as it was.
"""

import io
import random
import re
from collections import Counter
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from hardreg import BadInput
from hardreg.formats.readers.source import Hints, Source
from hardreg.formats.readers.table import read_table

ROUNDS = 300
WORDS = ["small", "trial", "data", "of", "my", "second", "puzzle"]


def titled(draw, text):
    title = " ".join(draw.sample(WORDS, draw.randint(1, 6)))
    return draw.choice(["", "", f"# {title}\n", f"# {title}\n\n", f"% {title}\n"]) + text


def by_pandas(draw, rows, names):
    """The text, and the true answer to each question."""
    frame = pd.DataFrame(rows, columns=draw.choice([names, names, None]))
    header, index, separator = draw.random() < 0.8, draw.random() < 0.5, draw.choice(",,;\t|")
    if header and draw.random() < 0.2:
        frame.index = [f"r{i}" for i in range(len(frame))]
    decimal = "," if separator == ";" and draw.random() < 0.5 else "."
    text = frame.to_csv(sep=separator, header=header, index=index, decimal=decimal)
    return titled(draw, text), {"header": header, "row_names": index, "decimal": decimal}


def by_numpy(draw, rows, names, form):
    file, separator = io.StringIO(), draw.choice(" ,\t")
    np.savetxt(file, rows, form, separator, header=draw.choice(["", separator.join(names)]))
    return titled(draw, file.getvalue()), {"header": False, "row_names": False, "decimal": "."}


def answered(reading, truth, tally):
    hints = {}
    while True:
        try:
            found = reading(**hints)
        except BadInput as error:
            asked = re.search(r"give `(\w+)=.* or `\1=", str(error))
            if not asked or asked[1] in hints:
                raise
            hints[asked[1]] = truth[asked[1]]
        else:
            tally["asked" if hints else "read"] += 1
            return found


@pytest.fixture
def tally():
    """A reader that always asked would pass every other assertion here."""
    counts = Counter()
    yield counts
    assert counts["read"] > 3 * counts["asked"] > 0


def test_tables(tally):
    for seed in range(ROUNDS):
        draw = random.Random(seed)
        height, width = draw.randint(2, 7), draw.randint(2, 5)
        scale, top = draw.choice([1, 1, 8]), draw.choice([3, 30, 3000])
        exact = [
            [Fraction(draw.randint(-1, top), scale) for _ in range(width)] for _ in range(height)
        ]
        rows = np.array(exact, float if scale > 1 else int)
        names = draw.choice([list("abcde"), [f"x{j}" for j in range(5)], WORDS])[:width]
        form = draw.choice(["%.18e", "%.3f", "%s"])
        numpy_writes = draw.random() < 0.4
        text, truth = (
            by_numpy(draw, rows, names, form) if numpy_writes else by_pandas(draw, rows, names)
        )

        def reading(text=text, **hints):
            table = read_table(Source(text.encode(), hints=Hints(**hints)))
            columns = map(table.numbers, range(len(table.names)))
            return list(map(list, columns))

        assert answered(reading, truth, tally) == np.array(exact).T.tolist(), text


def test_matrices(read, tally):
    for seed in range(ROUNDS):
        draw = random.Random(seed)
        height, width = draw.randint(1, 6), draw.randint(2, 5)
        bits = np.array([[draw.random() < 0.5 for _ in range(width)] for _ in range(height)])
        names = draw.choice([list("abcde"), WORDS])[:width]
        if draw.random() < 0.4:
            text, truth = by_numpy(draw, bits, names, draw.choice(["%d", "%.18e"]))
        else:
            text, truth = by_pandas(draw, bits.astype(draw.choice([int, int, float, bool])), names)
        cover = answered(lambda text=text, **hints: read("csv", text, **hints), truth, tally)
        assert len(cover.universe) == width, text
        assert cover.members == tuple(tuple(np.flatnonzero(row)) for row in bits), text


def graph_file(draw, graph, weighted):
    file, truth = io.BytesIO(), {"header": False, "row_names": False, "decimal": "."}
    writer = draw.choice(["pandas", "pandas", "edgelist", "edgelist", "gml", "graphml", "mtx"])
    if writer == "pandas":
        rows = [(u, v, w)[: 2 + weighted] for u, v, w in graph.edges(data="weight")]
        ends = draw.choice([["source", "target"], ["u", "v"], ["person", "friend"]])
        return "edgelist", *by_pandas(
            draw, rows, [*ends, draw.choice(["weight", "km"])][: 2 + weighted]
        )
    if writer == "edgelist":
        data = draw.choice([True, ["weight"] if weighted else False])
        nx.write_edgelist(graph, file, delimiter=draw.choice("  ,\t"), data=data)
        return writer, titled(draw, file.getvalue().decode()), truth
    if writer == "mtx":
        matrix = nx.to_scipy_sparse_array(graph)
        scipy.io.mmwrite(file, draw.choice([matrix, matrix.toarray()]), comment="my graph")
    else:
        getattr(nx, f"write_{writer}")(graph, file)
    return writer, file.getvalue(), truth


def test_graphs(read, tally):
    for seed in range(ROUNDS):
        draw = random.Random(seed)
        size, weighted, scale = draw.randint(3, 7), draw.random() < 0.5, draw.choice([1, 4])
        labels = draw.choice([range(7), range(1, 8), "abcdefg", ["ana", "bo", "cy", *"wxyz"]])
        graph = nx.gnm_random_graph(size, draw.randint(2, 9), seed)
        graph = nx.relabel_nodes(graph, dict(enumerate(labels)))
        if weighted:
            for _, _, data in graph.edges(data=True):
                data["weight"] = draw.randint(1, 9) / scale if scale > 1 else draw.randint(1, 9)
        extension, content, truth = graph_file(draw, graph, weighted)
        if extension == "mtx":
            graph = nx.convert_node_labels_to_integers(graph, 1)

        def reading(extension=extension, content=content, **hints):
            return read(extension, content, k=3, max_weight=5, **hints).named_edges

        found = {(frozenset((str(u), str(v))), w) for u, v, w in answered(reading, truth, tally)}
        edges = graph.edges(data="weight", default=1)
        assert found == {(frozenset((str(u), str(v))), w) for u, v, w in edges}, content
