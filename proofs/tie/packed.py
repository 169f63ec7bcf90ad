"""Files with dense rows. They are packed here, in ways that hardreg's own writer never chooses."""

import json
import random
from base64 import b64decode, b64encode
from copy import deepcopy
from fractions import Fraction
from math import lcm

FITS, MUTANTS = 60, 10
_EXAMPLE = {"rows": 2, "widths": [1, 2], "denominators": ["1", "10"], "cells": "Af8sAQAA"}
_CELLS = [
    *("", "=", "====", "Af8sAQA", "Af8sAQAA=", "Af8sAQAA====", "Af8sAQAAAA==", "Af8sAQ=A"),
    *("Af8s AQAA", "Af8sAQAA\n", "Af8sAQA\n", "Af8sAQ-_", "Af8sAQ\u00e9", "Af8sAQA\0", 0, None, []),
]
_FOUR_BYTES = ["Af8eAA==", "Af8eAP==", "Af8eAA=", "Af8eAA", "Af8eA===", "AQ==/x4A", "Af8eAA==\n"]
_DENOMINATORS = [
    *(10, 10.0, "+10", "20/2", "1e1", "0", "-10", "1/2", "", True, None),
    *("1e3999", "9" * 3999, "1" + "0" * 4000),
]


def honest(paths):
    """Each stored certificate of regression, and exact fits that need every cell read rightly."""
    draw = random.Random(0)
    for path in paths:
        document = json.loads(path.read_bytes())
        matrices = [A for A in _matrices(document) if A["columns"] and len(A["starts"]) > 1]
        for A in matrices:
            if "dense" not in A:
                _pack_first_rows(A, draw)
        if matrices:
            yield document | {"version": 3}
    for _ in range(FITS):
        yield _exact_fit(draw)


def mutants(documents):
    draw = random.Random(0)
    for document in documents:
        for _ in range(MUTANTS):
            mutant = deepcopy(document)
            _mutate(draw.choice([A["dense"] for A in _matrices(mutant) if "dense" in A]), draw)
            yield mutant


def malformed():
    def file(dense=_EXAMPLE, b=(31, -1), **more):
        return _fit(dense, b, [1, 1], **more)

    for version in range(5):
        yield from (file(dense) | {"version": version} for dense in (_EXAMPLE, None))
        source = {"source": file()["target"], "on_source": {"witness": [1, 1]}}
        rules = {"rules": [{"name": "not-ours", "version": 1, "parameters": {}}]}
        yield _fit(None, [], [1, 1]) | source | rules | {"version": version}
    for change in (
        *({"rows": rows} for rows in (-2, 1, 10**30, "2", 2.0, None)),
        {"rows": 0, "cells": ""},
        *({"widths": widths} for widths in ([], [3], [1, 1, 1], [0, 3], [-1, 4], [1, "2"], [2, 1])),
        *({"denominators": listed} for listed in ([], ["1"], ["1", "10", "1"], "1")),
        *({"denominators": ["1", denominator]} for denominator in _DENOMINATORS),
        *({"cells": cells} for cells in _CELLS),
        *({"widths": [1, 1], "denominators": [1, 1], "cells": cells} for cells in _FOUR_BYTES),
        *(_dense([[1, -1], [300, 0]], [1, width], [1, 10]) for width in (512, 513)),
        {"columns": 2},
    ):
        yield file(_EXAMPLE | change)
    for key in _EXAMPLE:
        yield file({other: value for other, value in _EXAMPLE.items() if other != key})
    yield from (file([]), file(b=[31]), file(b=[31, -1, 0]), file(columns=1), file(columns=3))
    yield _fit(_dense([[]], [], []) | {"rows": 1}, [0], [])
    # The limit on digits holds for a dense column and for the entries below it, but not for both.
    long = _dense([[0, 0], [0, 0]], [1, 1], [1, 10**3000 + 1])
    yield file(long, [0, 0, "1e-3000"], starts=[0, 1], indices=[1], values=["1e-3000"])
    for width in 100_001, 100_002:  # a zero does not make its column less empty
        yield _fit(_dense([[1], *[[0]] * (width - 1)], [1] * width, [1] * width), [0], [0] * width)


def too_costly():
    """Each byte stands for a fraction with a long denominator."""
    rows = 610_000
    yield _fit(_dense([[2] * rows], [1], ["1e3999"]), [0] * rows, [0])


def _matrices(document):
    instances = filter(None, (document["source"], document["target"]))
    return [instance["A"] for instance in instances if "A" in instance]


def _dense(columns, widths, denominators):
    cells = b"".join(
        numerator.to_bytes(width, "little", signed=True)
        for column, width in zip(columns, widths, strict=False)
        for numerator in column
    )
    fields = {"rows": len(columns[0]), "widths": widths, "denominators": [*map(str, denominators)]}
    return fields | {"cells": b64encode(cells).decode()}


def _pack_first_rows(A, draw):
    starts = A["starts"]
    top = draw.choice([len(starts) - 1, draw.randrange(1, len(starts))])
    values = [[Fraction(0)] * top for _ in range(A["columns"])]
    for i in range(top):
        for at in range(starts[i], starts[i + 1]):
            values[A["indices"][at]][i] = Fraction(A["values"][at])
    scales = [lcm(*(v.denominator for v in column)) * draw.choice([1, 1, 6]) for column in values]
    columns = [[int(v * d) for v in column] for column, d in zip(values, scales, strict=True)]
    widths = [max(map(int.bit_length, column)) // 8 + draw.randint(1, 2) for column in columns]
    A["dense"] = _dense(columns, widths, scales)
    A["starts"] = [start - starts[top] for start in starts[top:]]
    A["indices"], A["values"] = A["indices"][starts[top] :], A["values"][starts[top] :]


def _fit(dense, b, x, **more):
    A = {"columns": len(x), "dense": dense, "starts": [0], "indices": [], "values": []} | more
    target = {"problem": "sparse", "A": A, "b": [*map(str, b)], "k": len(x)}
    claim = {"answer": "yes", "evidence": "witness", "source": None, "rules": []}
    sides = {"target": target, "on_source": {}, "on_target": {"witness": [*map(str, x)]}}
    return {"format": "hardreg-certificate", "version": 3, **claim, **sides}


def _exact_fit(draw):
    def cell(width):
        half = 2 ** (8 * width - 1)
        return draw.choice([-half, half - 1, draw.randrange(-half, half), draw.randint(-9, 9)])

    height = draw.choice([1, 2, 3, 40])
    widths = draw.choices([1, 1, 2, 3, 4, 5, 7, 8, 9, 17, 512], k=draw.randint(1, 6))
    scales = draw.choices(draw.sample([1, 6, 256, 2**70, 10**30 + 1], 2), k=len(widths))
    columns = [[cell(width) for _ in range(height)] for width in widths]
    x = [draw.randint(1, 10**9) for _ in widths]
    terms = list(zip(columns, scales, x, strict=True))
    b = [sum(Fraction(column[i] * v, d) for column, d, v in terms) for i in range(height)]
    return _fit(_dense(columns, widths, scales), b, x)


def _mutate(dense, draw):
    widths, denominators = dense["widths"], dense["denominators"]
    j, other = draw.choices(range(len(widths)), k=2)
    match draw.choice(["bit", "bit", "character", "width", "denominator", "rows"]):
        case "bit":
            cells = bytearray(b64decode(dense["cells"]))
            cells[draw.randrange(len(cells))] ^= draw.choice([1, 2, 128])
            dense["cells"] = b64encode(cells).decode()
        case "character":
            text = dense["cells"]
            at = draw.choice([draw.randrange(len(text)), len(text) - 1, len(text) - 2])
            dense["cells"] = text[:at] + draw.choice(["", *"AB/+=-"]) + text[at + 1 :]
        case "width":
            widths[j] += 1
            widths[other] -= draw.random() < 0.8
        case "denominator":
            d = int(denominators[j])
            denominators[j] = str(draw.choice([d + 1, d - 1, 2 * d, -d, Fraction(d, 2)]))
        case "rows":
            dense["rows"] += draw.choice([-1, 1])
