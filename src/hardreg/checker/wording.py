"""What a certificate's evidence rests on, in plain sentences."""

from hardreg.kernel import CaseTree, Certificate, Code, Findings, Obstruction, Parts, Refutation
from hardreg.problems.base import counted
from hardreg.problems.exact import for_people


def rests_on(certificate: Certificate) -> str:
    on_source, on_target = certificate.on_source, certificate.on_target
    if certificate.answer == "unknown":
        return f"Nothing was shown: {certificate.notes.get('reason', 'there is no evidence')}."
    if certificate.loss is not None:
        reached = f"An x reaches the loss {for_people(certificate.loss)} exactly"
        if on_target.refutation is None:
            return f"{reached}, and no loss is below 0."
        return f"{reached}, and every lower loss is ruled out by {_proof(on_target.refutation)}."
    where = "" if certificate.source is None else " on both the source and the target"
    if certificate.answer == "yes":
        return f"A solution, evaluated in exact arithmetic{where}."
    if on_target.refutation is not None:
        sentence = f"The target alone is refuted by {_proof(on_target.refutation)}."
    else:
        assert on_source.refutation is not None
        sentence = (
            f"The source is refuted by {_proof(on_source.refutation)}. "
            "The rules' theorems carry that to the target; they are trusted, not checked here."
        )
    if certificate.answer == "between":
        return f"A solution meets the relaxed budget, but none meets k. {sentence}"
    return sentence


def how_far_shown(findings: Findings) -> str:
    """How far the answer was shown for the source and for the target."""
    words = {"proved": "proved", "by-theorem": "by the rules' theorems"}
    shown = "proved for the instance in the file"
    if findings.source is not None:
        shown = f"source {words[findings.source]}, target {words[findings.target]}"
    if findings.source is not None and not findings.linked:
        shown += "; not shown: that the rule, which is not hardreg's, makes one from the other"
    if findings.unique:
        whose = "its" if findings.source is None else "the source's"
        shown += f"; {whose} solution is the only one (a cover's empty sets aside)"
    return shown


def _proof(refutation: Refutation) -> str:
    if isinstance(refutation, Obstruction):
        return (
            f"labels mod {refutation.modulus} under which each set sums to 0 but the whole does not"
        )
    if isinstance(refutation, CaseTree):
        return f"a tree of {counted(refutation.size, 'case')}, each with an exact bound"
    if isinstance(refutation, Parts):
        return f"exact bounds on {counted(len(refutation.parts), 'part')}, which share the budget"
    if isinstance(refutation, Code):
        return f"a Vandermonde matrix that it hides modulo {refutation.modulus}"
    parts = []
    if refutation.vectors:
        parts.append(counted(len(refutation.vectors), "exact dual vector"))
    if any(y.weight for y in refutation.vectors):
        parts.append("a count that exhausts the budget")
    if refutation.forbidden:
        parts.append(counted(len(refutation.forbidden), "forbidden vertex set"))
    proof = f"a clausal proof of {counted(len(refutation.proof), 'step')}"
    return f"{', '.join(parts)} and {proof}" if parts else proof
