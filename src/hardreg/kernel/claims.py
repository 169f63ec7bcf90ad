"""What each answer needs as evidence, and what has been shown once that evidence holds."""

from dataclasses import dataclass
from typing import Any, Literal

from hardreg.kernel.conditions import require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import (
    Certificate,
    Decision,
    Evidence,
    Parts,
    Side,
)
from hardreg.kernel.refutation import check_refutation
from hardreg.problems import Exact, Problem, Regression

RestsOn = Literal["proved", "by-theorem"]

_EVIDENCE_FOR = {
    "yes": ("witness", "optimum"),
    "no": ("refutation", "transfer", "optimum"),
    "between": ("refutation", "transfer"),
    "unknown": (),
}


@dataclass(frozen=True)
class Findings:
    """What `check` found a certificate to prove.

    Attributes
    ----------
    answer, evidence : str
        Those of the certificate, now confirmed.
    source, target : {"proved", "by-theorem"}
        Whether the answer was proved for that instance itself, or follows by the rules' theorems.
        `source` is None if there is no source.
    linked : bool
        Whether hardreg's own rules make this target from this source.
    loss_floor : int, Fraction or None
        A proved lower bound on the loss of every x within the refuted budget.
    unique : bool
        Whether the source was proved to have one solution only.
    priced : tuple or None
        A price and a value, such that every x that uses j columns or rows has a loss of at least
        `value - price * j`.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> findings = hardreg.check(hardreg.certify(cover))
    >>> findings.answer, findings.linked
    ('yes', True)
    """

    answer: Decision
    evidence: Evidence
    source: RestsOn | None
    target: RestsOn
    linked: bool
    loss_floor: Exact | None
    unique: bool
    priced: tuple[Exact, Exact] | None = None


def confirm(certificate: Certificate, effort: Effort, *, linked: bool) -> Findings:
    """Check the evidence. Only if the caller has `linked` source and target do theorems count."""
    answer, evidence, source = certificate.answer, certificate.evidence, certificate.source
    require(
        evidence in _EVIDENCE_FOR[answer],
        "answer-evidence",
        f"the answer {answer} cannot rest on {evidence or 'nothing'}",
    )
    assert evidence is not None
    require(
        (evidence == "optimum") == (certificate.loss is not None),
        "loss-stated",
        "a least loss is stated with optimum evidence, and only with it",
    )
    require(
        source is not None or certificate.on_source == Side(),
        "source-missing",
        "there is evidence about a source, but no source",
    )
    if certificate.floors:
        from hardreg.kernel.side_claims import check_floors

        check_floors(certificate, effort)
    if evidence == "optimum":
        loss, floor = _least_loss(certificate, effort)
        priced = _priced(certificate, floor)
        return Findings(answer, evidence, None, "proved", False, loss, False, priced)

    target_proved, floor = _check_side(
        "target", certificate.target, certificate.on_target, answer, effort
    )
    require(
        target_proved == (evidence != "transfer"),
        "target-evidence",
        "the target must be refuted directly, unless the evidence is transfer, and then not",
    )
    source_proved = (
        source is not None
        and _check_side("source", source, certificate.on_source, answer, effort)[0]
    )
    require(source_proved or target_proved, "transfer-proof", "transfer needs a refuted source")
    require(
        linked or (target_proved and (source is None or source_proved)),
        "theorem-trust",
        "a rule that is not hardreg's own has no trusted theorem, so each side needs its own proof",
    )
    if certificate.uniqueness is not None:
        from hardreg.kernel.side_claims import check_unique

        check_unique(certificate, certificate.uniqueness)
    return Findings(
        answer,
        evidence,
        source=None if source is None else _rests_on(source_proved),
        target=_rests_on(target_proved),
        linked=linked,
        loss_floor=floor if isinstance(certificate.target, Regression) else None,
        unique=certificate.uniqueness is not None,
        priced=_priced(certificate, floor),
    )


def _priced(certificate: Certificate, floor: Exact | None) -> tuple[Exact, Exact] | None:
    if floor is None or not isinstance(proof := certificate.on_target.refutation, Parts):
        return None
    target = Regression.admit(certificate.target)
    k = target.k if certificate.answer == "between" else target.relaxed_k
    return proof.price, floor + proof.price * k


def _rests_on(proved: bool) -> RestsOn:
    return "proved" if proved else "by-theorem"


def _check_side(
    name: str, problem: Problem[Any], side: Side, answer: Decision, effort: Effort
) -> tuple[bool, Exact | None]:
    """Whether the answer is proved for this instance, and its refutation's floor on the loss.

    YES is a witness at k. NO is a refutation at the relaxed budget. `between` is a witness at the
    relaxed budget and a refutation at k.
    """
    require(
        (side.witness is None) == (answer == "no"),
        "witness-given",
        f"the {name} needs a witness, unless the answer is no, and then none",
    )
    if side.witness is not None:
        fault = (problem if answer == "yes" else problem.relaxed).violation(side.witness)
        require(fault is None, "witness-valid", f"the {name}'s witness fails: {fault}")
    if side.refutation is None:
        return answer == "yes", None
    require(answer != "yes", "refutation-unwanted", f"the answer is yes, but the {name} is refuted")
    refuted = problem.relaxed if answer == "no" else problem
    return True, check_refutation(refuted, side.refutation, effort)


def _least_loss(certificate: Certificate, effort: Effort) -> tuple[Exact, Exact | None]:
    """The least loss, and the floor of its refutation."""
    instance, side, loss = certificate.target, certificate.on_target, certificate.loss
    require(
        isinstance(instance, Regression)
        and not instance.has_gap
        and certificate.source is None
        and not certificate.rules
        and certificate.uniqueness is None,
        "optimum-instance",
        "optimum evidence is about one regression instance, with no gap, source or rules",
    )
    assert isinstance(instance, Regression)
    assert loss is not None
    require(
        loss >= 0
        and side.witness is not None
        and instance.replace(threshold=loss).is_solution(side.witness),
        "optimum-witness",
        "no witness reaches the stated loss within the budget",
    )
    require(
        loss == 0 or side.refutation is not None,
        "optimum-refutation",
        "nothing refutes the losses below the stated one",
    )
    floor, lowered = None, instance.replace(threshold=loss)
    if side.refutation is not None:
        floor = check_refutation(lowered, side.refutation, effort, below=True)
    require(
        (certificate.answer == "yes") == (loss <= instance.threshold),
        "optimum-answer",
        "the answer must be yes exactly when the least loss is within the threshold",
    )
    return loss, floor
