"""Outside solvers, each set up as its users would. BadInput means that one does not apply.

Each claims only what its solver showed of the instance, and not what it showed of our model.
"""

from typing import Any

import numpy as np

from hardreg.bench.task import Task
from hardreg.grading.answer import Answer
from hardreg.grading.calling import Floats
from hardreg.problems import BadInput, SparseRegression
from hardreg.solvers.budget import Budget, GaveUp

# HiGHS has no SOS1 constraints, so it assumes that no value exceeds this multiple of b's largest.
BIG_M = 10
_FEASIBILITY = 1e-6  # the default tolerance of both
SCIP_GAP = 1e-4  # at its default of 0 it can branch forever on rounding errors


def omp(task: Task) -> Answer:
    """scikit-learn's orthogonal matching pursuit, on unit columns."""
    from sklearn.linear_model import orthogonal_mp

    A, b = _unit_columns(task)
    k = min(task.instance.k, *A.shape)
    return _refit(task, np.flatnonzero(orthogonal_mp(A, b, n_nonzero_coefs=k)) if k else [])


def lasso(task: Task) -> Answer:
    """scikit-learn's whole Lasso path: the best refit on the k largest entries at any knot."""
    from sklearn.linear_model import lars_path

    A, b = _unit_columns(task)
    path = lars_path(A, b, method="lasso", max_iter=10 * min(A.shape))[2]

    def residual(support: list[int]) -> float:
        return float(np.linalg.norm(A[:, support] @ np.linalg.lstsq(A[:, support], b)[0] - b))

    supports = {tuple(sorted(np.argsort(-abs(x))[: task.instance.k])) for x in path.T}
    return _refit(task, min(map(list, sorted(supports)), key=residual))


def ransac(task: Task) -> Answer:
    """scikit-learn's RANSAC, with 1,000 trials."""
    from sklearn.linear_model import LinearRegression, RANSACRegressor

    A, b = task.arrays
    if isinstance(task.instance, SparseRegression) or not 0 < A.shape[1] <= A.shape[0]:
        raise BadInput("it is for robust regression with at least as many rows as columns")
    model = RANSACRegressor(
        LinearRegression(fit_intercept=False),
        min_samples=A.shape[1],
        residual_threshold=1e-6 * max(1, abs(b).max()) if task.is_exact_fit else None,
        max_trials=1000,
        random_state=0,
    )
    try:
        return Answer.of(model.fit(A, b).estimator_.coef_)
    except ValueError:  # it found no consensus
        return Answer()


def highs(task: Task) -> Answer:
    """HiGHS on a big-M model of an exact fit."""
    import highspy

    if not task.is_exact_fit:
        raise BadInput("HiGHS has no mixed-integer quadratic solver, so it needs threshold 0")
    instance, model = task.instance, highspy.Highs()
    model.silent()
    model.setOptionValue("time_limit", float(task.seconds))
    model.setOptionValue("threads", task.threads)
    big = BIG_M * max([1.0, *(abs(float(value)) for value in instance.b)])
    x = [model.addVariable(lb=-highspy.kHighsInf) for _ in range(instance.A.width)]
    used = {item: model.addBinary() for item in instance.items}
    residuals = _residuals(task, x, model.qsum)
    sparse = isinstance(instance, SparseRegression)
    for residual in residuals if sparse else ():
        model.addConstr(residual == 0)
    for item, switch in used.items():
        value = x[item] if sparse else residuals[item]
        model.addConstr(value <= big * switch)
        model.addConstr(value >= -big * switch)
    model.addConstr(model.qsum(used.values()) <= instance.k)
    model.run()
    ended = model.modelStatusToString(model.getModelStatus())
    extra = {"model_status": ended, "big_m": big, "nodes": model.getInfo().mip_node_count}
    if model.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return Answer(extra=extra)  # a solution may lie beyond the big-M
    chosen = [item for item, switch in used.items() if model.val(switch) > 0.5]
    (A, b), fit = task.arrays, _fit(task, chosen)
    # The big-M multiplies the tolerance of a binary, so the model may have used more than it chose.
    stands = all(abs(A @ fit - b)[list(instance.fitted(chosen)[0])] <= _FEASIBILITY)
    return Answer.of((fit, {"status": "yes" if stands else "unknown", **extra}))


def scip(task: Task) -> Answer:
    """SCIP with SOS1 constraints, which need no bound on x."""
    from pyscipopt import Model, quicksum

    instance, model = task.instance, Model()
    model.hideOutput()
    model.setParams({"limits/time": task.seconds, "limits/gap": SCIP_GAP})
    x = [model.addVar(lb=None) for _ in range(instance.A.width)]
    sparse = isinstance(instance, SparseRegression)
    excused = x if sparse else [model.addVar(lb=None) for _ in instance.items]
    unused = {item: model.addVar(vtype="B") for item in instance.items}
    for item, switch in unused.items():
        model.addConsSOS1([excused[item], switch])
    model.addCons(quicksum(unused.values()) >= len(unused) - instance.k)
    reach = 0 if task.is_exact_fit else None
    errors = [model.addVar(lb=reach, ub=reach) for _ in instance.b]
    for i, residual in enumerate(_residuals(task, x, quicksum)):
        model.addCons(residual == errors[i] + (0 if sparse else excused[i]))
    if not task.is_exact_fit:
        loss = model.addVar(ub=None if task.minimise else float(instance.threshold))
        model.addCons(quicksum(error * error for error in errors) <= loss)
        if task.minimise:
            used = len(unused) - quicksum(unused.values())
            penalty = task.weights.get("penalty")
            model.setObjective(loss if penalty is None else loss / 2 + penalty * used)
    model.optimize()
    claims: dict[str, Any] = {"model_status": model.getStatus(), "nodes": model.getNTotalNodes()}
    if not model.getNSols():
        return Answer.of({"status": model.getStatus(), **claims})
    claims["status"] = model.getStatus() if task.minimise else "yes"
    if task.minimise:
        claims |= {"lower_bound": model.getDualbound(), "gap": SCIP_GAP}
    chosen = [item for item, switch in unused.items() if model.getVal(switch) < 0.5]
    return Answer.of((_fit(task, chosen), claims))


def z3(task: Task) -> Answer:
    """Z3 on linear real arithmetic with a cardinality constraint."""
    from hardreg.solvers.smt import exact_fits

    if not task.is_exact_fit:
        raise BadInput("the SMT model is linear, so it needs threshold 0")
    try:
        x = next(exact_fits(task.instance, Budget.of(task.seconds)), None)
    except GaveUp:
        return Answer()
    return Answer(x, "no" if x is None else "yes")


def _residuals(task: Task, x: list[Any], total: Any) -> list[Any]:
    return [
        total(float(value) * x[j] for j, value in row.items()) - float(b)
        for row, b in zip(task.instance.A.rows(), task.instance.b, strict=True)
    ]


def _unit_columns(task: Task) -> tuple[Any, Any]:
    """The items' columns and b, less what the free columns explain."""
    instance = task.instance
    if not isinstance(instance, SparseRegression) or "penalty" in task.weights:
        raise BadInput("it is for sparse regression with a budget")
    A, b = task.arrays
    both = np.column_stack([A[:, instance.items], b])
    if instance.free:
        free = A[:, instance.free]
        both -= free @ np.linalg.lstsq(free, both)[0]
    norms = np.linalg.norm(both[:, :-1], axis=0)
    is_spanned = norms <= 1e-12 * np.linalg.norm(A[:, instance.items], axis=0)
    return both[:, :-1] / np.where(is_spanned, np.inf, norms), both[:, -1]


def _refit(task: Task, places: Any) -> Answer:
    return Answer.of(_fit(task, [task.instance.items[place] for place in places]))


def _fit(task: Task, items: list[int]) -> Floats:
    """Least squares on this choice. A MIP solver's own x is only as good as its tolerances."""
    (A, b), (rows, columns) = task.arrays, map(list, task.instance.fitted(items))
    part, x = A[np.ix_(rows, columns)], np.zeros(A.shape[1])
    norms = np.linalg.norm(part, axis=0)
    norms[norms == 0] = 1
    x[columns] = np.linalg.lstsq(part / norms, b[rows])[0] / norms
    return x
