"""What an answer is held against, and how much is known of it.

Where no optimum is proved, the reference is a certificate of a plain YES: its threshold is the
loss of its witness, and its `floors` hold a lower bound. That is all that `check` confirms. A note
says that the task is to minimise, and how far the search went. No note can make a reference
`proved`, and no verdict rests on one.
"""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import Literal, NamedTuple

from hardreg.grading.objective import Assignment, Objective
from hardreg.grading.proved_bounds import penalised_form
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Exact, Regression, Vector
from hardreg.problems.exact import exact, is_number
from hardreg.problems.ridge import Ridge, ridge_of

Label = Literal["proved", "by theorem", "search finished", "best known"]
UNPROVED: tuple[Label, ...] = ("search finished", "best known")


class Interval(NamedTuple):
    """Where an optimum lies. No x is below `lower`, and some x reaches `upper`."""

    lower: Exact
    upper: Exact

    @property
    def shown(self) -> tuple[str, str, str]:
        """Both ends, and their distance as a share of the upper one, all rounded outwards."""
        gap = 100 * Fraction(self.upper - self.lower) / (self.upper or 1)
        lower, upper = _rounded(self.lower, 7, ROUND_FLOOR), _rounded(self.upper, 7, ROUND_CEILING)
        return lower, upper, f"{_rounded(gap, 3, ROUND_CEILING)}%"

    def __str__(self) -> str:
        return "between {} and {}, a gap of {}".format(*self.shown)


def _rounded(value: Exact, digits: int, rounding: str) -> str:
    return f"{Context(digits, rounding).divide(value.numerator, value.denominator):g}"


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


def interval_of(certificate: Certificate, penalty: Exact | None = None) -> Interval:
    """What a checked certificate with a witness shows of the least value of the objective."""
    target, x = Regression.admit(certificate.target), certificate.on_target.witness or ()
    objective = Objective(penalty=penalty)
    floors = [(floor.k, floor.loss) for floor in certificate.floors]
    floors += [] if certificate.loss is None else [(target.k, certificate.loss)]
    # A floor holds at every smaller size too, so only the size just past each one can be worst.
    sizes = {0, *(k + 1 for k, _ in floors if k < len(target.items))}
    lower = min(
        objective.value(max((loss for k, loss in floors if k >= size), default=0), size)
        for size in ([target.relaxed_k] if penalty is None else sizes)
    )
    return Interval(lower, objective.value(target.loss(x), len(target.used(x))))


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
        lower, upper = interval_of(certificate, penalty)
        label: Label = certificate.notes["reference"]
        return "proved" if lower == upper else label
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
