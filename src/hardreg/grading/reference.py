"""What an answer is held against, and how much is known of it.

Where no optimum is proved, the reference is a certificate of a plain YES: its threshold is the
loss of its witness. That is all that `check` confirms. A note says that the task is to minimise,
and how far the search went. No note can make a reference `proved`, and no verdict rests on one.
"""

from typing import Literal

from hardreg.grading.objective import Assignment, Objective
from hardreg.grading.proved_bounds import penalised_form
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Exact, Regression, Vector
from hardreg.problems.exact import exact, is_number
from hardreg.problems.ridge import Ridge, ridge_of

Label = Literal["proved", "by theorem", "search finished", "best known"]
UNPROVED: tuple[Label, ...] = ("search finished", "best known")


def is_unproved(certificate: Certificate) -> bool:
    """Whether it stands for a least loss that it does not prove."""
    return (
        certificate.notes.get("reference") in UNPROVED
        and certificate.evidence == "witness"
        and certificate.source is None
        and isinstance(certificate.target, Regression)
    )


def minimises(certificate: Certificate) -> bool:
    """Whether the task is the least loss, and not a threshold."""
    return certificate.loss is not None or is_unproved(certificate)


def posed(certificate: Certificate) -> Regression:
    """The target, without a threshold that would give the reference away."""
    target = Regression.admit(certificate.target)
    return target.replace(threshold=0) if is_unproved(certificate) else target


def assignment(certificate: Certificate, objective: Objective) -> Assignment:
    """What a solver is shown of the certificate that is the reference for this objective."""
    instance = posed(certificate).replace(column_names=None, row_names=None, origins=None)
    minimise = objective.penalty is not None or minimises(certificate)
    if minimise:
        instance = objective.without_hints(instance)
    return Assignment(instance, minimise, objective=objective, ridge=own_ridge(certificate))


def label_of(certificate: Certificate, findings: Findings, penalty: Exact | None = None) -> Label:
    if penalty is not None and settles(certificate, findings, penalty):
        return "proved"
    if is_unproved(certificate):
        label: Label = certificate.notes["reference"]
        return label
    if penalty is not None:
        raise BadInput("this certificate proves no optimum of the penalised form")
    return "proved" if findings.target == "proved" else "by theorem"


def settles(certificate: Certificate, findings: Findings, penalty: Exact) -> bool:
    """Whether its witness is proved optimal at this penalty."""
    form = penalised_form(certificate, findings)
    return form is not None and form.attained and form.holds_at(penalty)


def own_ridge(certificate: Certificate) -> Ridge | None:
    """The target's ridge. Only in a single column does it take a note to tell one from data."""
    target, noted = Regression.admit(certificate.target), certificate.notes.get("ridge")
    if target.A.width > 1 or not (isinstance(noted, dict) and is_number(noted.get("weight"))):
        return ridge_of(target)
    ridge = ridge_of(target, exact(noted["weight"]))
    return ridge if ridge and ridge.data_rows == noted.get("data_rows") else None


def true_x(certificate: Certificate) -> Vector | None:
    """The coefficients that the data were drawn from, if the notes hold them."""
    noted = certificate.notes.get("true_x")
    width = Regression.admit(certificate.target).A.width
    is_vector = isinstance(noted, list) and len(noted) == width and all(map(is_number, noted))
    return tuple(map(exact, noted or ())) if is_vector else None


def true_items(certificate: Certificate) -> tuple[int, ...] | None:
    """The columns of the true model, or the rows that were made outliers."""
    noted, target = certificate.notes.get("true_items"), Regression.admit(certificate.target)
    if not isinstance(noted, list) or any(type(item) is not int for item in noted):
        return None
    return tuple(noted) if set(noted).issubset(target.items) else None
