"""`grade`: judge an answer, having first found a reference if the certificate holds none for it."""

from typing import Any

from hardreg.checker.check import check
from hardreg.checker.files import PathLike
from hardreg.checker.reading import certificate_of
from hardreg.grading.answer import Answer
from hardreg.grading.finding_references import reference_for, serves
from hardreg.grading.judge import Grade, Judge
from hardreg.grading.objective import Objective
from hardreg.kernel import Certificate
from hardreg.problems import Regression
from hardreg.problems.exact import Number
from hardreg.problems.options import keywords_checked
from hardreg.solvers.budget import Budget


@keywords_checked
def grade(
    certificate: Certificate | PathLike,
    answer: Any,
    *,
    ridge: Number | None = None,
    penalty: Number | None = None,
    timeout: float | None = 60,
) -> Grade:
    """Check the certificate, and judge an answer to its target: x, or x with claims (`Answer`).

    `ridge` adds ridge |x|^2 to the loss. With `penalty`, the answer is to the penalised form at
    that lambda. If the certificate does not settle that objective, its optimum is sought and
    proved within `timeout` seconds, and the grade's `reference` says how far that went.
    """
    objective, budget = Objective.of(ridge, penalty), Budget.of(timeout)
    certificate = certificate_of(certificate)
    findings, target = check(certificate), Regression.admit(certificate.target)
    objective.require_suits(target.kind)
    answer = Answer.of(answer).to(target)
    if not serves(certificate, findings, objective):
        certificate = reference_for(certificate, objective, budget)
        findings = check(certificate)
    return Judge(certificate, findings, objective.penalty).grade(answer)
