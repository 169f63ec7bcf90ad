"""Files that try the readers: odd spellings, broken JSON, and small files that ask for too much."""

import json
import random
from codecs import BOM_UTF8

from proofs.tie.honest import document

_PLAIN = (
    '{"format": "hardreg-certificate", "version": 1, "answer": "yes", "evidence": "witness", '
    '"rules": [], "source": null, "notes": {"a": "b"}, "on_source": {}, '
    '"target": {"problem": "sparse", "A": [[2, 0]], "b": [3], "k": 1}, '
    '"on_target": {"witness": ["3/2", 0]}}'
)
_NUMBERS = [
    *("1.5", "15e-1", "0.15E+1", "1.50000000000000000001", "01.5", "1.", "+1.5", "-", "true"),
    *('"+6/4"', '".15e1"', '"15.e-1"', '"3/0"', '"3/-2"', '"1.5/1"', '"1_5e-1"', '""', '"."'),
    *('"--1.5"', '"1.5e"', '"0x1"', '"nan"', '"\\u0031.5"', '"\u0661.5"', "Infinity"),
    *("1e999999999999", '"1e-999999999999"', '"1e4000"', '"1e3999"', "9" * 5000),
]
_STRANGE = [None, True, 3.0, "3", 10**30, {}, [], [[]], [0, "1"], [0, 10**30], [[0, 1.0]]]
_CSR = '{"columns": %s, "starts": %s, "indices": %s, "values": %s}'
_EDITS = [
    *(('"3/2"', number) for number in _NUMBERS),
    ('"k": 1', '"k": 1, "k": 1'),
    ('"k": 1', '"k": 1, "\\u006b": 1'),
    ('"k": 1', '"k": 1, "K": 1'),
    ('"k": 1', '"k": 1,'),
    ('"k": 1', '"k": 1.0'),
    ('"k": 1', '"k": "1"'),
    ('"k": 1', f'"k": {10**30}'),
    ('"k": 1', '"k": 1, "free": [1, 0]'),
    ('"k": 1', '"k": 1, "free": [0, 0]'),
    ('"k": 1', '"k": 1, "column_names": ["a"]'),
    ('"a": "b"', '"a": 1, "a": 1'),
    ('"b"}', '"\\ud83d\\ude00 \\n \\/ \u00e9"}'),
    ('"b"}', '"\\x"}'),
    ('"b"}', '"\n"}'),
    ('"b"}', "[" * 100_000 + "]" * 100_000 + "}"),
    ('"sparse"', '"SPARSE"'),
    ('"sparse"', '"' + "\u00e9" * 700_000 + '"'),
    ('"source": null, ', ""),
    ("0]}}", "0]}} x"),
    ("0]}}", "0]}"),
    ("[[2, 0]]", _CSR % (2, [0, 1], [0], [2])),
    ("[[2, 0]]", _CSR % (10**12, [0, 1], [0], [2])),
    ("[[2, 0]]", _CSR % (1_999_999, [0, 1], [0], [2])),
    ("[[2, 0]]", _CSR % (2, [0, 10**12], [0], [2])),
    ("[[2, 0]]", _CSR % (2, [0, 1], [10**12], [2])),
    ("[[2, 0]]", _CSR % (2, [0, 2], [1, 0], [1, 2])),
    ("[[2, 0]]", _CSR % (2, [0, 2], [0, 1], [2, 0])),
]


def files():
    yield from (b"", b"[]", b"\xff", _PLAIN.encode())
    for old, new in _EDITS:
        assert _PLAIN.count(old) == 1, old
        yield _PLAIN.replace(old, new).encode()
    for changes in (*_hostile(), *_trees(), *_denominators()):
        yield json.dumps(json.loads(_PLAIN) | changes).encode()
    yield from (BOM_UTF8, BOM_UTF8 * 2 + _PLAIN.encode(), b" " + BOM_UTF8 + _PLAIN.encode())
    yield from _long_numbers()


def lenient():
    """Files that only Python reads."""
    for new in '" 3/2"', '"\N{MINUS SIGN}3/2"':
        yield _PLAIN.replace('"3/2"', new).encode()
    for new in "NaN}", "-Infinity}", '"\\ud83d"}':
        yield _PLAIN.replace('"b"}', new).encode()


def too_costly():
    """Small files that Lean refuses at once, where Python would first build a large stage."""
    wide = {"columns": 100_000, "starts": [0], "indices": [], "values": []}
    target = {"target": {"problem": "sparse", "A": wide, "b": [], "k": 0}}
    cover = {"problem": "exact-cover", "universe": [*range(20)], "sets": [[*range(20)]] * 20}
    graph = {"problem": "clique", "vertices": [*range(300)], "edges": [], "k": 2}
    table = {"problem": "robust", "A": wide | {"starts": [0] * 1501}, "b": [0] * 1500, "k": 0}
    for changes in (
        _reduced(cover, *["exact-cover-to-x3c"] * 8),
        _reduced(graph, "clique-to-robust", *["scramble"] * 7),
        _reduced(table | {"threshold": 1}, "robust-to-sparse"),
    ):
        yield json.dumps(json.loads(_PLAIN) | changes | target).encode()


def codes_and_parts():
    """Each field misspelt, each kind where it may not stand, and small files that ask for much."""
    table = {"problem": "sparse", "A": [[1], [1]], "b": [0, 1], "k": 0}
    tree = {"kind": "cases", "floor": "1/2", "steps": [-1]}
    part = {"rows": [0, 1], "trees": [tree]}
    parts = {"kind": "parts", "price": "1", "parts": [part]}
    code = {"kind": "code", "modulus": 3, "points": [0, 1], "scales": [1, 1], "weights": [[0, 1]]}
    equations = {"problem": "max3lin", "variables": ["x"], "equations": [], "k": 0}

    def refuted(proof, target=table, **changes):
        return document(target, {"refutation": proof}, **changes)

    for proof in parts, code:
        yield from (refuted(proof, version=version) for version in (1, 2, 3))
        yield from (refuted(proof, equations), refuted(proof, table | {"k": 10**30}))
        yield from (refuted(proof, uniqueness=proof), refuted(proof | {"floor": "1"}))
        for version in 2, 3:
            floors = [{"k": 0, "loss": "1/2", "refutation": proof}]
            yield refuted(tree, floors=floors, version=version)
        for key in [*proof][1:]:
            yield refuted({other: value for other, value in proof.items() if other != key})
            yield from (refuted(proof | {key: value}) for value in _STRANGE)
    for modulus in -3, 4, 9, 46_337**2, 46_327 * 46_337, 2**31 - 1, 2**31 + 11:
        yield refuted(code | {"modulus": modulus})
    for change in (
        *({key: value} for key in part for value in _STRANGE),
        *({"trees": [other]} for other in (parts, code, tree | {"kind": "clausal"})),
        {"trees": [tree | {"floor": "-1"}]},
        {"k": 0},
    ):
        yield refuted(parts | {"parts": [part | change]})
    yield refuted(parts | {"parts": [part, {"rows": [], "trees": [tree | {"floor": "0"}]}]})
    for digits in 2000, 2001:
        trees = [tree | {"floor": f"1/{10 ** (digits - 1) + step}"} for step in (1, 3)]
        yield refuted(parts | {"parts": [part | {"trees": trees}]})

    yield refuted(parts, table | {"A": [[1] * 900] * 2})
    many = 200_000
    tall = {"problem": "robust", "A": [[]] * many, "b": [0] * many, "k": many}
    numbers = {"points": [*range(many)], "scales": [1] * many, "weights": [[0] * many]}
    yield refuted(code | numbers | {"modulus": 2**31 - 1}, tall)


def _reduced(source, *names):
    return {"source": source, "rules": [{"name": n, "version": 1, "parameters": {}} for n in names]}


def _long_numbers():
    """Each limit on digits from both sides, in files that spaces make long enough to pay."""

    def padded(number, size):
        return _PLAIN.replace('"3/2"', number).ljust(size).encode()

    def crowded(number, size):
        commas = "," * (values - 1 - _PLAIN.count(","))
        return _PLAIN.replace('"3/2"', number).replace('"b"}', f'"{commas}"}}').ljust(size).encode()

    values = 50_000
    for more in 0, 1:
        ones = "1" * (100_000 + more)
        for number in ones, f"-{ones}", f"1/{ones}", f"{ones}/{ones}", f".{ones[1:]}":
            yield padded(f'"{number}"', 200_000)
        for number in "1" * (4300 + more), "-" + "1" * (4300 + more), f"{ones[: 4000 + more]}e0":
            yield padded(number, 200_000)
        for digit in "1", "\\u0031":
            yield crowded(f'"{digit * (4000 + more)}"', 0)
        yield crowded(f'"{ones[:8000]}"', 8 * values - more)


def _denominators():
    """Each limit on a common denominator from both sides."""

    def coprime(digits, count):
        return [f"1/{10 ** (digits - 1) + step}" for step in (0, 1, 3)[:count]]

    for digits in 2000, 2001:
        column = [[value] for value in coprime(digits, 2)]
        yield {"target": {"problem": "sparse", "A": column, "b": [0, 0], "k": 1}}
    for digits in 2001, 2002:
        values = coprime(digits, 3)
        table = {"problem": "sparse", "A": [[1, 1]] * 3, "b": values, "k": 1}
        yield {"target": table}
        table |= {"A": [[1, 1, 1]], "b": [0], "k": 3}
        yield {"target": table, "on_target": {"witness": values}}


def _hostile():
    def refuted(target):
        side = {"refutation": {"kind": "clausal", "proof": [[[2**31 - 1], [1]]]}}
        return {"answer": "no", "evidence": "refutation", "target": target, "on_target": side}

    many = list(range(1800))
    graph = {"problem": "clique", "vertices": many, "edges": []}
    yield _reduced({"problem": "exact-cover", "universe": many, "sets": []}, "x3c-to-sparse")
    yield _reduced({"problem": "cnf", "clauses": [[10**12]]}, "sat-to-exact-cover")
    for name in "clique-to-sparse", "clique-to-robust":
        for k in 1, 2, 10**30:
            yield _reduced(graph | {"k": k}, name)
    yield {"target": {"problem": "cnf", "clauses": [[v << 64 for v in range(1, 60_000)]]}}
    yield from _eliminations()
    yield refuted(graph | {"k": 900})
    yield {"target": graph | {"k": 1800}, "on_target": {"witness": many}}
    wide = {"columns": 100_000, "starts": [0], "indices": [], "values": []}
    yield refuted({"problem": "sparse", "A": wide, "b": [], "k": 50_000})


def _eliminations():
    """A target with too few rows, and numbers that are too long in A, or in b."""

    def reduced(A, b, rows, **more):
        empty = {"columns": len(b), "starts": [0] * (rows + 1), "indices": [], "values": []}
        target = {"problem": "sparse", "A": empty, "b": [0] * rows, "k": 0}
        source = {"problem": "robust", "A": A, "b": b, "k": 0, **more}
        return _reduced(source, "robust-to-sparse") | {"target": target}

    for rows in 1, 2:
        yield reduced([[1]] * 3, [0] * 3, rows)
    draw = random.Random(0)
    dense = [[str(draw.getrandbits(13_000)) for _ in range(24)] for _ in range(48)]
    yield from (reduced(dense, [0] * 48, 48, threshold=threshold) for threshold in (0, 1))
    chain = [[int(j in (i, i + 1)) for j in range(300)] for i in range(300)]
    yield reduced(chain + [[1] + [0] * 299] * 600, ["1e-3999"] * 900, 600)


def _trees():
    def refuted(A, b, problem="sparse", **more):
        tree = {"kind": "cases", "floor": "1/2", "steps": [-1], **more}
        target = {"problem": problem, "A": A, "b": b, "k": 0}
        claim = {"version": 2, "answer": "no", "evidence": "refutation"}
        return claim | {"target": target, "on_target": {"refutation": tree}}

    def with_floors(changes, count):
        floor = {"k": 0, "loss": "1/2", **changes["on_target"]}
        return changes | {"floors": [floor] * count}

    plain = refuted([[1], [1]], [0, 1])
    yield from (plain, plain | {"version": 1}, plain | {"version": 3}, plain | {"version": 4})
    yield with_floors(plain, 1) | {"version": 1, "on_target": {}}
    for more in {"vectors": [["1/2"]]}, {"steps": [10**30]}, {"steps": ["-1"]}, {"proof": []}:
        yield refuted([[1], [1]], [0, 1], **more)
    yield refuted([[1] * 900], [1])
    yield refuted([[1] * 900], [1], "robust")
    yield refuted([[3**2000 + j for j in range(40)] * 2] * 2, [0, 1])
    yield with_floors(refuted([[1] + [0] * 329, [0] * 330], [1, 1]), 100)
    steps = [step for row in range(800) for step in (row, -2)] + [-2]
    costly = refuted([[]] * 3000, ["1e-3999"] + [1] * 2999, "robust", floor="1e-3999", steps=steps)
    yield costly | {"target": costly["target"] | {"k": 2}}
    deep = 100_000
    wide = {"columns": deep, "starts": [0, 0], "indices": [], "values": []}
    comb = [step for column in range(deep) for step in (column, -1)]
    for steps in [*range(deep)], [*range(deep)] + [-1] * (deep + 1), [*comb, -1]:
        nested = refuted(wide, [1], steps=steps)
        yield nested | {"target": nested["target"] | {"k": deep}}

    robust = refuted([[1], [1]], [0, 1], "robust", steps=[-2])
    yield robust | _reduced(robust["target"], "not-ours") | {"on_source": robust["on_target"]}
