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
    """Check a certificate, and judge a solver's answer to its target.

    Two things are judged. The first is the choice that x makes: its columns, or the k rows with the
    largest residuals. Least squares is solved exactly on that choice, and this refit is compared
    with the optimum or the threshold. The second is whatever the answer claims. The rounding errors
    of a solver that works in floating point are allowed for.

    Parameters
    ----------
    certificate : Certificate or path
        A certificate whose target is a regression instance, such as `generate` returns.
    answer : array_like, mapping, tuple, Answer or None
        The vector x, with an entry for each column of the target. To make claims too, give an
        `Answer`, a mapping with the same keys, or a pair of x and such a mapping. For example,
        `{"status": "no"}` claims that nothing fits. None means that the solver found nothing.
    ridge : number, optional
        For sparse regression, add `ridge * |x|^2` to the loss.
    penalty : number, optional
        For sparse regression, drop the budget, and minimise half the loss plus this price for each
        non-zero.
    timeout : float or None
        If the certificate does not settle the objective, its optimum is sought and proved within
        this many seconds. The grade's `reference` says how far that went.

    Returns
    -------
    Grade
        The verdict and its reason. It is true for "solved" and "correct-no".

    Raises
    ------
    BadInput
        If the answer is malformed, or does not suit the target.
    Rejected
        If the certificate fails `check`.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> certificate = hardreg.certify(instance)
    >>> hardreg.grade(certificate, [3.0000001, 0]).verdict
    'solved'
    >>> hardreg.grade(certificate, {"status": "no"}).verdict
    'false-claim'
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
