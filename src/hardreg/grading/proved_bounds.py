"""What follows from a checked certificate: a gap in the loss, and the penalised optimum."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from hardreg.checker.link import recorded_rules
from hardreg.kernel import Certificate, Findings, RestsOn
from hardreg.problems import Exact, SparseRegression
from hardreg.problems.exact import exact, to_text

OBJECTIVE = "(1/2) |Ax - b|^2 + lambda * (non-zeros of x outside `free`), subject to |x_j| <= M"


def loss_gap(certificate: Certificate, findings: Findings) -> tuple[Exact, RestsOn] | None:
    """For a NO: the loss that every x within the relaxed budget has, and what that rests on."""
    if findings.answer != "no":
        return None
    promised = None
    if rules := recorded_rules(certificate):
        stage = certificate.instance
        for rule in rules[:-1]:
            stage = rule.target(stage)
        promised = rules[-1].no_loss(stage)
    if promised is not None and promised > (findings.loss_floor or 0):
        return promised, "by-theorem"
    return None if findings.loss_floor is None else (findings.loss_floor, "proved")


@dataclass(frozen=True)
class PenalisedForm:
    """For least <= lambda <= most and M >= box, OBJECTIVE's minimum is loss / 2 + lambda * size.

    `most` is None where there is no upper end. Unless `attained`, that value is a lower bound.
    """

    least: Exact
    most: Exact | None
    box: Exact
    loss: Exact
    size: int
    attained: bool

    def value(self, penalty: Exact) -> Exact:
        return exact(Fraction(self.loss, 2) + penalty * self.size)

    def holds_at(self, penalty: Exact) -> bool:
        return self.least <= penalty and (self.most is None or penalty <= self.most)

    def example(self) -> Exact | None:
        """A positive lambda inside the range that a double holds exactly, if the middle is one."""
        least = Fraction(self.least)
        middle = 2 * least + 1 if self.most is None else (least + self.most) / 2
        nearest = exact(float(min(middle, Fraction(10**300))))
        return nearest if nearest > 0 and self.holds_at(nearest) else None

    def as_json(self) -> dict[str, Any]:
        relation = "=" if self.attained else ">="
        return {
            "objective": OBJECTIVE,
            "minimum": f"{relation} half_loss + lambda * size",
            "half_loss": to_text(self.value(0)),
            "size": self.size,
            "lambda_from": to_text(self.least),
            "lambda_to": None if self.most is None else to_text(self.most),
            "lambda_example": to_text(example) if (example := self.example()) else None,
            "M_from": to_text(self.box),
        }


def penalised_form(certificate: Certificate, findings: Findings) -> PenalisedForm | None:
    """Where the certificate's bounds on the loss settle the penalised problem, if anywhere.

    An x with j non-zeros has objective at least floor(j) / 2 + lambda * j. The witness is optimal
    for each lambda at which none of these lines passes below its own.
    """
    target, x = certificate.target, certificate.on_target.witness
    if not isinstance(target, SparseRegression) or findings.answer == "between":
        return None
    floors = [(floor.k, floor.loss) for floor in certificate.floors]
    if certificate.loss is not None:
        floors.append((target.k, certificate.loss))
    if x is None:
        if (gap := loss_gap(certificate, findings)) is None:
            return None
        size = target.relaxed_k + 1
        return PenalisedForm(0, Fraction(gap[0], 2 * size), 0, 0, size, attained=False)

    size, loss = len(target.used(x)), target.loss(x)
    box = exact(max(map(abs, x), default=0))
    if findings.priced and findings.priced[1] == loss + findings.priced[0] * size:
        penalty = exact(Fraction(findings.priced[0], 2))
        return PenalisedForm(penalty, penalty, box, loss, size, attained=True)
    least: Exact = 0
    ends = []
    # The floor only steps down just after a listed budget, so these counts are the worst cases.
    for j in {0, size, size + 1, *(k + 1 for k, _ in floors)}:
        excess = max((floor for k, floor in floors if k >= j), default=0) - loss
        if j < size:
            ends.append(Fraction(excess, 2 * (size - j)))
        elif j == size and excess < 0:
            return None
        elif size < j <= len(target.items):
            least = max(least, Fraction(-excess, 2 * (j - size)))
    most = min(ends, default=None)
    if most is not None and most < least:
        return None
    return PenalisedForm(least, most, box, loss, size, attained=True)
