"""Certificates that a loss is the least."""

from hardreg.deciding.certifying import checked
from hardreg.deciding.portfolio import prove_floor, search, unless_interrupted
from hardreg.kernel import Certificate, Side
from hardreg.kernel.evidence import Decision
from hardreg.problems import GaveUp, Regression, TooLarge
from hardreg.runtime.deadline import enforced
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Result


def find_optimum(instance: Regression, budget: Budget) -> Result:
    """The same instance always gives the same result. Raises GaveUp if the budget runs out."""
    found = unless_interrupted(search(instance, budget, threads=1)[1])
    if not found.optimal:
        budget.spend()  # which says what ran out
        raise GaveUp("the search did not finish")
    return found


def certify_optimum(instance: Regression, budget: Budget) -> Certificate:
    return certify_result(find_optimum(instance, budget), budget)


def certify_result(found: Result, budget: Budget) -> Certificate:
    """What a finished search found, with `optimum` evidence that has passed `check`.

    Raises GaveUp if the budget runs out, or if the certificate would be too large.
    """
    try:
        with enforced(budget.deadline):
            certificate = optimum_evidence(found, budget)
        return checked(certificate, budget)
    except TooLarge as error:
        raise GaveUp(f"a certificate would be too large ({error})") from None


def optimum_evidence(found: Result, budget: Budget) -> Certificate:
    """A certificate that is not yet checked."""
    assert found.loss is not None
    instance = found.instance.replace(k=found.instance.k)  # without any gap
    side = Side(found.x, prove_floor(found, found.loss, budget) if found.loss else None)
    answer: Decision = "yes" if found.answer == "yes" else "no"
    return Certificate(None, (), instance, answer, "optimum", on_target=side, loss=found.loss)
