"""What a solver is checked for."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple, Unpack

from hardreg.checker.check import check as check_certificate
from hardreg.checker.files import PathLike
from hardreg.checker.reading import certificate_of
from hardreg.grading.calling import EstimatorSolver, Floats, Solver, arrays, as_solver
from hardreg.grading.finding_references import reference_for, serves
from hardreg.grading.objective import Objective
from hardreg.grading.reference import assignment
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Regression
from hardreg.problems.exact import Number, whole_number
from hardreg.problems.options import keywords_checked
from hardreg.solvers.budget import Budget
from hardreg.solvers.doubles import nearest
from hardreg.testing import trials
from hardreg.testing.awkward import awkward_recipes
from hardreg.testing.domain import Domain, DomainOptions, ProblemKind, require_options
from hardreg.testing.easy import easy_recipes, is_easy
from hardreg.testing.running import Check, named_checks, sample
from hardreg.testing.sampling import recipes
from hardreg.testing.search import SYMMETRIES, Coverage, Search
from hardreg.testing.trials import SolverFault

__tracebackhide__ = True

EXAMPLES = 250
_REFERENCE_SECONDS = 60


class _Demand(NamedTuple):
    complaint: trials.Complaint
    easy: bool = False  # made only on the easy instances


def _demands(exact: bool) -> dict[str, _Demand]:
    return {
        # A crash fails whichever check meets it. This one comes first, and asks nothing more.
        "answer": _Demand(lambda _: None),
        "budget": _Demand(trials.over_budget),
        "claims": _Demand(lambda trial: trial.false_claim),
        "optimum" if exact else "recovery": _Demand(trials.missed, easy=not exact),
        "coefficients": _Demand(trials.inaccurate, easy=not exact),
        "inputs": _Demand(trials.changed_inputs),
    }


def check_solver(
    solver: Any,
    problem: ProblemKind,
    *,
    exact: bool = True,
    ridge: Number | None = None,
    penalty: Number | None = None,
    large: bool = False,
    skip: Collection[str] = (),
    examples: int = EXAMPLES,
    seed: int = 0,
    save_to: PathLike | None = None,
    **domain: Unpack[DomainOptions],
) -> Coverage:
    """Test a solver on small instances with proved optima, and shrink the first failure.

    The checks demand that it returns a well-formed `answer`, keeps the `budget`, makes no false
    `claims`, reaches the `optimum` (named `recovery` for a heuristic), has accurate `coefficients`,
    and leaves its `inputs` alone. `permutation`, `signs` and `scaling` repeat that on transformed
    instances, and `medium` on larger ones. The solver runs in this process, with no time limit.

    Parameters
    ----------
    solver : callable or estimator
        A function `(A, b, k)` of NumPy arrays that returns an answer as `hardreg.grade` takes it,
        or a scikit-learn estimator. It may raise `NotApplicable` to decline an instance.
    problem : {"sparse", "robust"}
        The kind of regression.
    exact : bool
        Whether the solver must reach the optimum. If not, it must only recover easy instances.
    ridge : number, optional
        For sparse regression, add `ridge * |x|^2` to the loss.
    penalty : number, optional
        For sparse regression, drop the budget, and minimise half the loss plus this price for each
        non-zero.
    large : bool
        Whether to add a few instances of 30 to 200 columns, or for robust regression 30 to 60 rows.
    skip : collection of str
        The names of checks to leave out.
    examples : int
        How many instances to draw.
    seed : int
        The seed from which they are drawn.
    save_to : path, optional
        Where to write a failing instance as a certificate, unless that file exists.
    **domain
        Keywords that narrow the instances to those that the solver promises to handle. `min_k`,
        `max_k`, `min_rows` and `min_columns` bound the sizes, and `max_k` may be "columns".
        `unit_columns`, `full_rank`, `intercept` (column 0 is all ones, and free), `half_kept` (of
        the rows), `noiseless` and `well_scaled` are flags. `min_singular_value` keeps columns from
        being nearly dependent, and `where(A, b, k)` is any other condition.

    Returns
    -------
    Coverage
        How many instances the solver answered, and how many it declined.

    Raises
    ------
    SolverFault
        With the shrunk instance of the first check that fails.
    TooFewCases
        If too few instances ran for a pass to mean much.

    Examples
    --------
    >>> from hardreg.testing import SolverFault, check_solver
    >>> def zeros(A, b, k):
    ...     return [0] * A.shape[1]
    >>> try:
    ...     check_solver(zeros, "sparse", examples=5)
    ... except SolverFault as fault:
    ...     print(fault.check)
    optimum
    """
    require_options(check_solver, domain)
    objective, solver = Objective.of(ridge, penalty), as_solver(solver)
    search = Search(solver, _domain_for(solver, problem, objective, domain), examples, seed)
    checks = _checks(search, exact, large, skip)
    try:
        for check in checks:
            check()
    except SolverFault as fault:
        if save_to is not None:
            fault.add_note(_saved(fault, save_to, objective))
        raise
    return search.coverage


def solver_checks(
    solver: Any,
    problem: ProblemKind,
    *,
    exact: bool = True,
    ridge: Number | None = None,
    penalty: Number | None = None,
    large: bool = False,
    skip: Collection[str] = (),
    examples: int = EXAMPLES,
    seed: int = 0,
    **domain: Unpack[DomainOptions],
) -> list[Check]:
    """List the checks of `check_solver` without running them, for `pytest.mark.parametrize`.

    Parameters
    ----------
    solver, problem, exact, ridge, penalty, large, skip, examples, seed, **domain
        As for `check_solver`.

    Returns
    -------
    list of Check
        The checks, each of which runs when it is called.

    Examples
    --------
    >>> from hardreg.testing import solver_checks
    >>> solver_checks(lambda A, b, k: None, "sparse")[:3]
    [<check answer>, <check budget>, <check claims>]
    """
    require_options(solver_checks, domain)
    objective, solver = Objective.of(ridge, penalty), as_solver(solver)
    search = Search(solver, _domain_for(solver, problem, objective, domain), examples, seed)
    return _checks(search, exact, large, skip)


def _domain_for(
    solver: Solver, problem: ProblemKind, objective: Objective, domain: DomainOptions
) -> Domain:
    if isinstance(solver, EstimatorSolver):
        if domain.get("intercept", solver.intercept) != solver.intercept:
            raise BadInput("the option intercept must agree with the estimator's fit_intercept")
        domain["intercept"] = solver.intercept
    return Domain(problem, objective=objective, **domain)


def _checks(search: Search, exact: bool, large: bool, skip: Collection[str]) -> list[Check]:
    runs: dict[str, Callable[[], None]] = {
        name: partial(search.check_answers, name, complaint, easy=easy)
        for name, (complaint, easy) in _demands(exact).items()
    }
    # On other instances, how a heuristic breaks a tie may rightly decide whether it succeeds.
    for name, symmetry in SYMMETRIES.items():
        runs[name] = partial(search.check_symmetry, name, symmetry, easy=not exact)
    anywhere = [complaint for complaint, easy in _demands(exact).values() if not easy]
    runs["medium"] = partial(search.check_larger, "medium", anywhere)
    if large:
        runs["large"] = partial(search.check_larger, "large", anywhere)
    return named_checks(runs, skip)


@keywords_checked
def replay(
    solver: Any,
    certificate: Certificate | PathLike,
    *,
    exact: bool = True,
    ridge: Number | None = None,
    penalty: Number | None = None,
) -> None:
    """Make the demands of `check_solver` on one instance, such as a saved failure.

    Where the certificate shows only that nothing meets the threshold, any x within the budget will
    do.

    Parameters
    ----------
    solver : callable or estimator
        A function `(A, b, k)` of NumPy arrays that returns an answer as `hardreg.grade` takes it,
        or a scikit-learn estimator. It may raise `NotApplicable` to decline an instance.
    certificate : Certificate or path
        The instance, with its proved answer.
    exact : bool
        Whether the solver must reach the optimum. If not, it must only recover easy instances.
    ridge : number, optional
        For sparse regression, add `ridge * |x|^2` to the loss.
    penalty : number, optional
        For sparse regression, drop the budget, and minimise half the loss plus this price for each
        non-zero.

    Raises
    ------
    SolverFault
        If the solver fails a check.
    TooFewCases
        If the solver declines the instance.
    BadInput
        If doubles cannot hold the instance exactly.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.testing import replay
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> replay(lambda A, b, k: b.copy(), hardreg.certify(instance))
    """
    certificate, objective = certificate_of(certificate), Objective.of(ridge, penalty)
    objective.require_suits(certificate.target.kind)
    if objective and not serves(certificate, check_certificate(certificate), objective):
        certificate = reference_for(certificate, objective, Budget.of(_REFERENCE_SECONDS))
    instance = assignment(certificate, objective).given_to(takes_ridge=True)
    if any(nearest(value) != value for value in (*instance.A.values(), *instance.b)):
        raise BadInput("doubles cannot hold this instance, so the solver would be given another")
    trial = trials.run_trial(as_solver(solver), certificate, objective)
    if trial is None:
        raise trials.TooFewCases("the solver declined the instance")
    if isinstance(trial, trials.Crash):
        raise SolverFault("answer", trial.reason, trial)
    solvable = certificate.loss is not None or certificate.answer == "yes"
    for name, (complaint, easy) in _demands(exact).items():
        excused = (easy and not is_easy(certificate, objective)) or (
            name == "optimum" and not solvable
        )
        if not excused and (reason := complaint(trial)):
            raise SolverFault(name, reason, trial)


class Case:
    """A named instance with its proved optimum, from `solver_cases`.

    pytest takes the name as the test's id.

    Attributes
    ----------
    A, b : ndarray
        The design matrix and the response.
    k : int
        The budget.
    least_loss : float
        The optimum.
    certificate : Certificate
        The proof of that optimum.

    Examples
    --------
    >>> from hardreg.testing import solver_cases
    >>> case = solver_cases("sparse", examples=1, noiseless=True)[0]
    >>> case.least_loss, len(case.A) == len(case.b)
    (0.0, True)
    """

    def __init__(self, name: str, certificate: Certificate) -> None:
        self.__name__, self.certificate = name, certificate
        self._instance = Regression.admit(certificate.target)
        self.k, self.least_loss = self._instance.k, float(certificate.loss or 0)

    @property
    def A(self) -> Floats:
        return arrays(self._instance)[0]

    @property
    def b(self) -> Floats:
        return arrays(self._instance)[1]

    def check(self, solver: Any, *, exact: bool = True) -> None:
        """Run the solver on this instance as `replay` does, with the same meaning of `exact`."""
        replay(solver, self.certificate, exact=exact)

    def __repr__(self) -> str:
        return f"<case {self.__name__}: {self._instance.summary()}>"


def solver_cases(
    problem: ProblemKind, *, examples: int = 10, seed: int = 0, **domain: Unpack[DomainOptions]
) -> list[Case]:
    """List fixed instances with proved optima, for `pytest.mark.parametrize`.

    Parameters
    ----------
    problem : {"sparse", "robust"}
        The kind of regression.
    examples : int
        The most instances to draw, and the most easy ones besides.
    seed : int
        The seed from which they are drawn.
    **domain
        Keywords that narrow the instances, as for `check_solver`.

    Returns
    -------
    list of Case
        The named awkward cases that are in the domain, and then the drawn and the easy ones.

    Examples
    --------
    >>> from hardreg.testing import solver_cases
    >>> cases = solver_cases("sparse", examples=1, noiseless=True, max_k=1)
    >>> all(case.k <= 1 for case in cases)
    True
    """
    require_options(solver_cases, domain)
    within = Domain(problem, **domain)
    examples, seed = whole_number("examples", examples, least=1), whole_number("the seed", seed)
    named = awkward_recipes(within)
    for kind, strategy in ("drawn", recipes), ("easy", easy_recipes):
        drawn = sample(strategy(within), examples, seed)
        named |= {f"{kind}-{number}": recipe for number, recipe in enumerate(drawn, 1)}
    return [Case(name, within.optimum(recipe)) for name, recipe in named.items()]


def _saved(fault: SolverFault, path: PathLike, objective: Objective) -> str:
    """Save the failure, and say how that went. A file in the way must not hide the fault."""
    try:
        fault.save(path)
    except BadInput as error:
        return f"It was not saved: {error}"
    asked = "".join(f", {name}={str(weight)!r}" for name, weight in objective.asked.items())
    return f"To run it again: replay(solver, {str(path)!r}{asked})"
