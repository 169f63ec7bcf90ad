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
    """Test a function `(A, b, k)` or a scikit-learn estimator on small certified instances.

    Returns how many instances ran, and raises TooFewCases if that is too few to mean much.
    Raises SolverFault, an AssertionError, with the shrunk instance of the first check that fails.
    With `save_to`, it also writes that instance there as a certificate, unless the file exists.

    Every solver must keep the budget, make no false claim and leave its inputs alone. An `exact`
    one must reach the optimum, and a heuristic must recover the easy instances. `skip` names
    checks to leave out. `ridge` and `penalty` change the objective, as they do for `grade`.
    `large` adds a few instances of 30 to 200 columns. The other keywords narrow the domain to what
    the solver promises: min_k, max_k, min_rows, min_columns, unit_columns, full_rank, intercept,
    half_kept, noiseless, well_scaled, min_singular_value and where.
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
    """The checks of `check_solver`, not yet run, for `pytest.mark.parametrize`."""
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
    """Make the demands of `check_solver` on one instance: a saved failure, or a drawn certificate.

    Where the certificate shows only that nothing meets the threshold, any x within the budget
    will do. Raises SolverFault, or TooFewCases if the solver declines the instance.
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
    """An instance and its proved `least_loss`. pytest takes the test's id from `__name__`."""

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
        """Run the solver on this instance. Raises SolverFault."""
        replay(solver, self.certificate, exact=exact)

    def __repr__(self) -> str:
        return f"<case {self.__name__}: {self._instance.summary()}>"


def solver_cases(
    problem: ProblemKind, *, examples: int = 10, seed: int = 0, **domain: Unpack[DomainOptions]
) -> list[Case]:
    """The named awkward cases in the domain, then up to `examples` drawn and as many easy ones."""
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
