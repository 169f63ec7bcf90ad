"""Valid certificates that are easily misread or overstated."""

import json
from codecs import BOM_UTF8
from decimal import Decimal

import hardreg
from hardreg.formats.saving import write_certificate


def files():
    for changes in (*_one_sided(), _long_fit()):
        claim = {"version": 2, "answer": "yes", "evidence": "witness"}
        content = json.dumps(document(**claim | changes)).encode()
        yield from (content, BOM_UTF8 + content)


def generated():
    """The families that are built on their proofs."""
    for to in "sparse", "robust":
        yield write_certificate(hardreg.generate("tiled", 18, to=to, tile=6))
        yield write_certificate(hardreg.generate("hidden-code", 64, to=to, answer="no"))


def document(target, on_target, **changes):
    """A NO of version 3, unless it is changed."""
    claim = {"answer": "no", "evidence": "refutation", "source": None, "rules": []}
    sides = {"target": target, "on_source": {}, "on_target": on_target}
    return {"format": "hardreg-certificate", "version": 3, **claim, **sides, **changes}


def claims(draw, instance, refutation):
    """The ways to use a refutation of this instance: with either gap, and as a source."""
    side, k = {"refutation": refutation}, instance["k"]
    yield document(instance | {"k": draw.randint(0, k), "relaxed_k": k}, side)
    if instance["problem"] == "robust":
        witness = {"witness": [0] * len(instance["A"][0])}
        yield document(
            instance | {"relaxed_k": len(instance["b"])}, side | witness, answer="between"
        )
    rules = [{"name": "not-ours", "version": 1, "parameters": {}}]
    target = {"problem": "cnf", "clauses": [[]]}
    conflict = {"refutation": {"kind": "clausal", "proof": [[[], [1]]]}}
    yield document(target, conflict, source=instance, rules=rules, on_source=side)


def _one_sided():
    """A uniqueness that is false of the target, and a floor that is false of the source."""
    yield {
        "source": {"problem": "cnf", "clauses": [[1]]},
        "rules": [{"name": "not-ours", "version": 1, "parameters": {}}],
        "target": {"problem": "exact-cover", "universe": [0], "sets": [[0], [0]]},
        "on_source": {"witness": [1]},
        "on_target": {"witness": [0]},
        "uniqueness": {"kind": "clausal", "proof": [[[], [1, 2]]]},
    }
    tree = {"kind": "cases", "floor": 8, "steps": [-2]}
    yield {
        "answer": "no",
        "evidence": "refutation",
        "source": {"problem": "robust", "A": [[1], [1]], "b": [0, 2], "k": 0, "threshold": 1},
        "rules": [{"name": "robust-to-sparse", "version": 1, "parameters": {}}],
        "target": {"problem": "sparse", "A": [[1, -1], [-1, 1]], "b": [2, -2], "k": 0}
        | {"threshold": 4},
        "on_target": {"refutation": tree},
        "floors": [{"k": 0, "loss": 8, "refutation": tree}],
    }


def _long_fit():
    """Its entries, and its least loss, have more digits than any exponent may stand for."""
    a = 7**6000
    length = Decimal(a * a + 1)
    target = {"problem": "sparse", "A": [[str(Decimal(a))], [1]], "b": [0, 1], "k": 1}
    loss = f"{Decimal(a * a)}/{length}"
    tree = {"kind": "cases", "floor": loss, "steps": [-1]}
    side = {"witness": [f"1/{length}"], "refutation": tree}
    claim = {"answer": "no", "evidence": "optimum", "loss": loss}
    return claim | {"target": target, "on_target": side}
