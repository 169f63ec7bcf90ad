"""Certificates that a loss is the least."""

from hardreg.algebra.least_squares import best_fit
from hardreg.kernel import Certificate, Side, confirm
from hardreg.problems import Regression
from hardreg.solvers.budget import Budget
from hardreg.solvers.refuter import refute


def certify_optimum(instance: Regression, budget: Budget) -> Certificate:
    """The least loss at k, with `optimum` evidence that the kernel has confirmed.

    The same instance always gives the same certificate. Raises GaveUp when the budget runs out.
    """
    instance = instance.replace(k=instance.k)
    x, refutation = best_fit(instance, ()), None
    while refutation is None and (loss := instance.loss(x)):
        found = refute(instance.replace(threshold=loss), budget, below=True)
        x, refutation = tuple(found.witness or x), found.refutation
    certificate = Certificate(
        None,
        (),
        instance,
        "yes" if loss <= instance.threshold else "no",
        "optimum",
        on_target=Side(x, refutation),
        loss=loss,
    )
    confirm(certificate, linked=False)
    return certificate
