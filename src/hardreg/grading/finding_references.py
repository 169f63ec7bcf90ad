"""The best x for an objective: proved if that is within reach, and else labelled as what it is."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from hardreg.checker.check import check
from hardreg.deciding.certifying import checked
from hardreg.deciding.lower_bounds import floors_below
from hardreg.deciding.methods import run_method
from hardreg.deciding.optimum import certify_result
from hardreg.deciding.portfolio import prove_floor, search, unless_interrupted
from hardreg.grading.objective import Objective
from hardreg.grading.reference import Label, minimises, own_ridge, settles
from hardreg.kernel import Certificate, Findings, Floor, Rejected, Side
from hardreg.problems import (
    Exact,
    GaveUp,
    Regression,
    SparseRegression,
    TooLarge,
    Vector,
    limits,
)
from hardreg.problems.exact import exact, to_text
from hardreg.problems.ridge import first_rows, ridge_of, with_ridge
from hardreg.runtime.deadline import enforced
from hardreg.solvers.budget import Budget
from hardreg.solvers.result import Result

Search = Callable[[Regression, Budget], Result]

_HEURISTICS = {"sparse": "thresholded-lasso", "robust": "alternating"}
_MOST_COLUMNS_AT_ONCE = 250  # in an exact fit on all of them
_FRUITLESS_SIZES = 3  # that are cut short in a row, before no larger size is searched
_SHARE_OF_A_SIZE = 1 / 6  # of the work and the time that are left
_SHARE_OF_THE_PROOF = 0.8  # of the time that is left, so that a lower bound has some


def best_found(instance: Regression, budget: Budget) -> Result:
    """The optimum; or the best x so far if the budget runs out; or, if the instance is too wide to
    search, a heuristic's choice."""
    try:
        found = unless_interrupted(search(instance, budget, threads=1)[1])
    except TooLarge as error:
        found = Result.nothing(instance, str(error))
        with suppress(GaveUp, TooLarge):
            choice = run_method(_HEURISTICS[instance.kind], instance, budget).used
            found = Result.refit(instance, choice or (), str(error))
    return Result.refit(instance, (), found.guarantee) if found.x is None else found


def find_reference(
    instance: Regression, budget: Budget, penalty: Exact | None = None, by: Search = best_found
) -> Certificate:
    """A checked certificate. The search gets the budget's work and half its time; then the proof
    gets as much work again, and if there is none then so does a lower bound."""
    instance = instance.replace(k=instance.k, threshold=0)
    searching = _part_of(budget, 1 / 2)
    fullest: Result | None = None
    if penalty is not None:
        best, fullest = best_penalised(instance, penalty, searching, by)
        with suppress(GaveUp, TooLarge):
            return _penalised_proof(best, fullest, penalty, _part_of(budget, _SHARE_OF_THE_PROOF))
    elif (best := by(instance, searching)).optimal:
        with suppress(GaveUp):
            return certify_result(best, _part_of(budget, _SHARE_OF_THE_PROOF))
    label: Label = "search finished" if best.optimal else "best known"
    reference = checked(unproved(best.instance, best.x or (), label), Budget())
    bounded = [best]
    if penalty is not None and best.instance.k < len(instance.items):  # any size may be the best
        bounded.append(fullest or replace(best, instance=instance.replace(k=len(instance.items))))
    for found in bounded:
        reference = _with_floor(reference, found, budget.with_work(budget.work / len(bounded)))
    return reference


def _part_of(budget: Budget, share: float) -> Budget:
    """As much work, in this share of the time that is left."""
    return Budget(time.monotonic() + budget.seconds_left * share, budget.work, budget.report)


def _with_floor(reference: Certificate, best: Result, budget: Budget) -> Certificate:
    """With the highest floor at the size of `best` that the checker confirms in time, if any."""
    for floor in floors_below(best, _part_of(budget, 1 / 2)):
        with suppress(Rejected, GaveUp, TooLarge), enforced(budget.deadline):
            check(replace(reference, floors=(floor,)))
            return replace(reference, floors=(*reference.floors, floor))
    return reference


def unproved(instance: Regression, x: Vector, label: Label) -> Certificate:
    """It says only that x reaches its own loss."""
    target = instance.replace(threshold=instance.loss(x))
    return Certificate(
        None, (), target, "yes", "witness", on_target=Side(x), notes={"reference": label}
    )


def serves(certificate: Certificate, findings: Findings, objective: Objective) -> bool:
    """Whether the certificate's own witness is the reference for the objective."""
    own = own_ridge(certificate)
    if objective.ridge is not None and objective.ridge != (own.weight if own else 0):
        return False
    if objective.penalty is not None:
        return settles(certificate, findings, objective.penalty)
    return objective.ridge is None or minimises(certificate)


def with_objective(
    item: Certificate | Regression, objective: Objective
) -> tuple[Regression, dict[str, Any]]:
    """The instance with the ridge that is asked for in place of its own, and notes on it."""
    instance, notes = item, dict[str, Any]()
    if isinstance(item, Certificate):
        instance, kept = Regression.admit(item.target), ("generator", "true_x", "true_items")
        notes = {key: item.notes[key] for key in kept if key in item.notes}
    assert isinstance(instance, Regression)
    objective.require_suits(instance.kind)
    if objective.ridge is None:
        return instance, notes
    own = own_ridge(item) if isinstance(item, Certificate) else ridge_of(instance)
    plain = first_rows(instance, own.data_rows) if own else instance
    if instance.A.width == 1:
        notes["ridge"] = {"weight": to_text(objective.ridge), "data_rows": plain.A.height}
    return with_ridge(SparseRegression.admit(plain), objective.ridge), notes


def reference_for(
    item: Certificate | Regression, objective: Objective, budget: Budget, by: Search = best_found
) -> Certificate:
    instance, notes = with_objective(item, objective)
    found = find_reference(instance, budget, objective.penalty, by)
    return replace(found, notes={**notes, **found.notes})


def best_penalised(
    instance: Regression, penalty: Exact, budget: Budget, by: Search = best_found
) -> tuple[Result, Result | None]:
    """The best x of any size, which is `optimal` if each search finished; and the fit on all
    columns, if that is cheap. No loss is below that fit's, which rules the large sizes out."""
    objective, items = Objective(penalty=penalty), instance.items

    def value(found: Result) -> Exact:
        return objective.value(found.loss or 0, len(found.used or ()))

    best, fullest = Result.refit(instance.replace(k=0), (), ""), None
    if len(items) <= _MOST_COLUMNS_AT_ONCE:
        fullest = Result.refit(instance.replace(k=len(items)), items, "")
        best = min(best, fullest, key=value)
    least = (fullest and fullest.loss) or 0
    finished, fruitless, earlier = True, 0, None
    for size in range(1, len(items) + 1):
        if objective.value(least, size) >= value(best):
            break
        if fruitless == _FRUITLESS_SIZES or budget.work <= 0 or not budget.seconds_left:
            finished = False
            break
        work = budget.work * _SHARE_OF_A_SIZE
        turn = Budget(time.monotonic() + budget.seconds_left * _SHARE_OF_A_SIZE, work)
        found = by(instance.replace(k=size), turn)
        if turn.work < work:  # both are infinite if there is no limit
            budget.work -= work - turn.work
        gained = earlier is None or value(found) < earlier
        fruitless = 0 if found.optimal or gained else fruitless + 1
        finished, earlier = finished and found.optimal, value(found)
        best = min(best, found, key=value)
    at_its_size = instance.replace(k=len(best.used or ()))
    return replace(best, instance=at_its_size, optimal=finished), fullest


def _penalised_proof(
    best: Result, fullest: Result | None, penalty: Exact, budget: Budget
) -> Certificate:
    """At each size, only the floor that keeps that size from winning. It is often far below the
    size's optimum, and so can be proved where the search did not finish."""
    instance, least = best.instance, (fullest and fullest.loss) or 0
    needed = {len(instance.items): least} if least else {}
    for size in range(len(instance.items) + 1):
        floor = exact(Fraction(best.loss or 0) + 2 * penalty * (instance.k - size))
        if floor > least:
            needed[size] = floor
    limits.limit("floors", len(needed), limits.FLOORS)
    floors = []
    with enforced(budget.deadline):
        for size, floor in sorted(needed.items()):
            at_size = replace(best, instance=instance.replace(k=size))
            floors.append(Floor(size, floor, prove_floor(at_size, floor, budget)))
    witnessed = unproved(instance, best.x or (), "best known")
    certificate = replace(witnessed, floors=tuple(floors), notes={})
    if best.optimal:
        return checked(certificate, budget)
    try:
        with enforced(budget.deadline):
            check(certificate)
    except Rejected:
        raise GaveUp("some size has a better x than was found") from None
    return certificate
