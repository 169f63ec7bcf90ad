"""Bounds on the loss at other budgets, from which the penalised optimum follows."""

from dataclasses import replace

from hardreg.checker.check import check
from hardreg.grading.proved_bounds import penalised_form
from hardreg.kernel import Certificate, ClausalRefutation, Floor, Parts
from hardreg.problems import SparseRegression, limits
from hardreg.reductions import X3CToSparseCompact
from hardreg.solvers.budget import Budget
from hardreg.solvers.refuting.refuter import refute

_MOST_ROWS = 3_000  # the penalised solvers take dense matrices


def with_penalised_form(certificate: Certificate, budget: Budget) -> Certificate:
    """Add the floors that a family's sparse target has, and a note of what follows from them."""
    target = certificate.target
    if not isinstance(target, SparseRegression) or target.A.height > _MOST_ROWS:
        return certificate
    if isinstance(certificate.on_target.refutation, Parts):  # their price settles it
        return certificate
    floors = []
    if certificate.loss is not None and target.k < limits.FLOORS:
        from hardreg.deciding.optimum import find_optimum
        from hardreg.deciding.portfolio import prove_floor

        for k in sorted({*range(target.k), len(target.items)} - {target.k}):
            best = find_optimum(target.replace(k=k), budget)
            if best.loss:
                floors.append(Floor(k, best.loss, prove_floor(best, best.loss, budget)))
    elif [rule.name for rule in certificate.rules] != [X3CToSparseCompact.name]:
        return certificate
    elif certificate.answer == "yes":
        # One triple short, some element is left out, and its row costs 1.
        short = refute(target.replace(k=target.k - 1, threshold=1), budget, below=True).refutation
        if isinstance(short, ClausalRefutation):
            floors.append(Floor(target.k - 1, 1, short))
    certificate = replace(certificate, floors=tuple(floors))
    form = penalised_form(certificate, check(certificate))
    if form is None or form.most == 0:
        return certificate
    return replace(certificate, notes={**certificate.notes, "penalised": form.as_json()})
