"""Certificates as JSON. docs/reference/certificate.md is the specification."""

from typing import Any

from hardreg.checker.instances import Strict, from_json
from hardreg.checker.json_text import Written, read_numbers, shaped
from hardreg.kernel import (
    CaseTree,
    Certificate,
    ClausalRefutation,
    DualVector,
    Floor,
    Obstruction,
    RuleRecord,
    Side,
    Step,
)
from hardreg.kernel.evidence import Decision, Evidence
from hardreg.problems import BadInput, Exact, limits
from hardreg.problems.exact import exact, for_people
from hardreg.runtime.errors import located

FORMAT, VERSION = "hardreg-certificate", 3


class StoredVector(Strict):
    rows: tuple[int, ...]
    values: list[Written]
    weight: Written = "0"


class StoredClausal(Strict, tag="clausal", tag_field="kind"):
    proof: list[tuple[tuple[int, ...], tuple[int, ...]]]
    vectors: tuple[StoredVector, ...] = ()
    forbidden: tuple[tuple[int, ...], ...] = ()


class StoredObstruction(Strict, tag="obstruction", tag_field="kind"):
    modulus: Written
    labels: list[Written]


class StoredCases(Strict, tag="cases", tag_field="kind"):
    floor: Written
    steps: tuple[int, ...]
    vectors: tuple[list[Written], ...] = ()


class StoredSide(Strict):
    witness: list[Written] | None = None
    refutation: StoredClausal | StoredObstruction | StoredCases | None = None


class StoredFloor(Strict):
    k: int
    loss: Written
    refutation: StoredClausal | StoredCases


class StoredRule(Strict):
    name: str
    version: int
    parameters: dict[str, int]


class StoredCertificate(Strict):
    format: str
    version: int
    answer: Decision
    evidence: Evidence | None
    rules: list[StoredRule]
    source: dict[str, Any] | None
    target: dict[str, Any]
    on_source: StoredSide
    on_target: StoredSide
    loss: Written | None = None
    uniqueness: StoredClausal | None = None
    floors: tuple[StoredFloor, ...] = ()
    notes: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default


def read_certificate(document: dict[str, Any]) -> Certificate:
    if document.get("version") not in (1, 2, VERSION):
        raise BadInput(f"this release reads only versions 1 to {VERSION} of certificates")
    stored = shaped(document, StoredCertificate)
    proofs = [stored.on_source.refutation, stored.on_target.refutation]
    proofs += [floor.refutation for floor in stored.floors]
    if stored.version == 1 and any(isinstance(proof, StoredCases) for proof in proofs):
        raise BadInput("a certificate of version 1 cannot hold a tree of cases")
    limits.limit("floors", len(stored.floors), limits.FLOORS)
    with located("source"):
        source = None if stored.source is None else from_json(stored.source, stored.version)
    with located("target"):
        target = from_json(stored.target, stored.version)
    return Certificate(
        source,
        tuple(RuleRecord(rule.name, rule.version, rule.parameters) for rule in stored.rules),
        target,
        stored.answer,
        stored.evidence,
        _read_side("on_source", stored.on_source),
        _read_side("on_target", stored.on_target),
        None if stored.loss is None else exact(stored.loss),
        None if stored.uniqueness is None else _read_clausal(stored.uniqueness),
        tuple(Floor(f.k, exact(f.loss), _read_proof(f.refutation)) for f in stored.floors),
        stored.notes,
    )


def _read_side(key: str, side: StoredSide) -> Side:
    with located(key):
        witness = None if side.witness is None else tuple(read_numbers(side.witness))
        if isinstance(side.refutation, StoredObstruction):
            modulus, *labels = _integers([side.refutation.modulus, *side.refutation.labels])
            return Side(witness, Obstruction(modulus, tuple(labels)))
        return Side(witness, None if side.refutation is None else _read_proof(side.refutation))


def _read_proof(stored: StoredClausal | StoredCases) -> ClausalRefutation | CaseTree:
    if isinstance(stored, StoredClausal):
        return _read_clausal(stored)
    return CaseTree(exact(stored.floor), stored.steps, tuple(map(_integers, stored.vectors)))


def _read_clausal(stored: StoredClausal) -> ClausalRefutation:
    vectors = (DualVector(y.rows, _integers(y.values), exact(y.weight)) for y in stored.vectors)
    return ClausalRefutation(tuple(vectors), stored.forbidden, tuple(map(Step._make, stored.proof)))


def _integers(written: list[Written]) -> tuple[int, ...]:
    return tuple(map(_integer, read_numbers(written)))


def _integer(value: Exact) -> int:
    if not isinstance(value, int):
        raise BadInput(f"{for_people(value)} is not a whole number")
    return value
