"""Certificates as JSON. docs/certificate.md is the specification."""

from typing import Any

from hardreg.formats.files import located
from hardreg.formats.instance_json import Strict, from_json, to_json
from hardreg.formats.json_text import Written, dumps, read_numbers, shaped, write_numbers
from hardreg.kernel import (
    Certificate,
    ClausalRefutation,
    DualVector,
    Floor,
    Obstruction,
    Refutation,
    RuleRecord,
    Side,
    Step,
)
from hardreg.kernel.evidence import Answer, Evidence
from hardreg.problems import BadInput, Exact, Max3Lin, Problem, Regression, limits
from hardreg.problems.exact import exact, for_people, to_text

FORMAT, VERSION = "hardreg-certificate", 1


class _Vector(Strict):
    rows: tuple[int, ...]
    values: list[Written]
    weight: Written = "0"


class _Clausal(Strict, tag="clausal", tag_field="kind"):
    proof: list[tuple[tuple[int, ...], tuple[int, ...]]]
    vectors: tuple[_Vector, ...] = ()
    forbidden: tuple[tuple[int, ...], ...] = ()


class _Obstruction(Strict, tag="obstruction", tag_field="kind"):
    modulus: Written
    labels: list[Written]


class _Side(Strict):
    witness: list[Written] | None = None
    refutation: _Clausal | _Obstruction | None = None


class _Floor(Strict):
    k: int
    loss: Written
    refutation: _Clausal


class _Rule(Strict):
    name: str
    version: int
    parameters: dict[str, int]


class _Certificate(Strict):
    format: str
    version: int
    answer: Answer
    evidence: Evidence | None
    rules: list[_Rule]
    source: dict[str, Any] | None
    target: dict[str, Any]
    on_source: _Side
    on_target: _Side
    loss: Written | None = None
    uniqueness: _Clausal | None = None
    floors: tuple[_Floor, ...] = ()
    notes: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default


def is_certificate(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_certificate(document: Any) -> Certificate:
    if not is_certificate(document):
        raise BadInput(f'not a certificate: it lacks "format": "{FORMAT}"')
    if document.get("version") != VERSION:
        raise BadInput(f"this release reads only version {VERSION} of certificates")
    stored = shaped(document, _Certificate)
    limits.limit("floors", len(stored.floors), limits.FLOORS)
    with located("source"):
        source = None if stored.source is None else from_json(stored.source)
    with located("target"):
        target = from_json(stored.target)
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
        tuple(Floor(f.k, exact(f.loss), _read_clausal(f.refutation)) for f in stored.floors),
        stored.notes,
    )


def write_certificate(certificate: Certificate) -> bytes:
    if certificate.answer == "unknown":
        raise BadInput("an unknown answer has no certificate")
    source, target = certificate.source, certificate.target
    document: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "answer": certificate.answer,
        "evidence": certificate.evidence,
    }
    if certificate.loss is not None:
        document["loss"] = to_text(certificate.loss)
    document |= {
        "rules": [_Rule(r.name, r.version, dict(r.parameters)) for r in certificate.rules],
        "notes": dict(certificate.notes),
        "source": None if source is None else to_json(source),
        "target": to_json(target),
        "on_source": _write_side(source, certificate.on_source),
        "on_target": _write_side(target, certificate.on_target),
    }
    if certificate.uniqueness is not None:
        document["uniqueness"] = _write_clausal(certificate.uniqueness)
    if certificate.floors:
        document["floors"] = [
            _Floor(floor.k, to_text(floor.loss), _write_clausal(floor.refutation))
            for floor in certificate.floors
        ]
    return dumps(document)


def _read_side(key: str, side: _Side) -> Side:
    with located(key):
        witness = None if side.witness is None else tuple(read_numbers(side.witness))
        if isinstance(side.refutation, _Obstruction):
            modulus, *labels = _integers([side.refutation.modulus, *side.refutation.labels])
            return Side(witness, Obstruction(modulus, tuple(labels)))
        return Side(witness, None if side.refutation is None else _read_clausal(side.refutation))


def _read_clausal(stored: _Clausal) -> ClausalRefutation:
    vectors = (DualVector(y.rows, _integers(y.values), exact(y.weight)) for y in stored.vectors)
    return ClausalRefutation(tuple(vectors), stored.forbidden, tuple(map(Step._make, stored.proof)))


def _integers(written: list[Written]) -> tuple[int, ...]:
    return tuple(map(_integer, read_numbers(written)))


def _integer(value: Exact) -> int:
    if not isinstance(value, int):
        raise BadInput(f"{for_people(value)} is not a whole number")
    return value


def _write_side(problem: Problem[Any] | None, side: Side) -> _Side:
    witness: list[Any] | None = None
    if side.witness is not None:
        values = [exact(value) for value in side.witness]
        witness = write_numbers(values) if isinstance(problem, Regression | Max3Lin) else values
    return _Side(witness, None if side.refutation is None else _write_refutation(side.refutation))


def _write_refutation(refutation: Refutation) -> _Clausal | _Obstruction:
    if isinstance(refutation, Obstruction):
        return _Obstruction(to_text(refutation.modulus), [*write_numbers(refutation.labels)])
    return _write_clausal(refutation)


def _write_clausal(refutation: ClausalRefutation) -> _Clausal:
    return _Clausal(
        [(tuple(clause), tuple(hints)) for clause, hints in refutation.proof],
        tuple(
            _Vector(
                tuple(y.rows), [*write_numbers(y.values)], to_text(y.weight) if y.weight else "0"
            )
            for y in refutation.vectors
        ),
        tuple(map(tuple, refutation.forbidden)),
    )
