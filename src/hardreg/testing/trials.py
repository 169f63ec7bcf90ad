"""One call of a solver on one certified instance, and the fault that reports it."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from textwrap import indent
from threading import RLock

import numpy as np

from hardreg.checker.check import check
from hardreg.checker.files import PathLike
from hardreg.external.loading import describe_error
from hardreg.formats.saving import save
from hardreg.grading.answer import Answer, NotApplicable
from hardreg.grading.calling import BadAnswer, Solver, arrays, call_solver
from hardreg.grading.judge import Grade, Judge
from hardreg.grading.objective import Objective
from hardreg.grading.reference import assignment
from hardreg.kernel import Certificate
from hardreg.problems import Error, Exact, Regression, SparseRegression, Vector
from hardreg.problems.exact import exact, for_people
from hardreg.testing.conditioning import is_nearly_dependent

# The warning filters are the whole process's, so two threads would restore each other's.
_FILTERS = RLock()
_WIDEST_GAP = 0.1  # a solver that states more is no exact one
_EVERYDAY = 10**5
_LONGEST_CODE = 6_000  # characters in a message


@dataclass(frozen=True)
class Crash:
    """The solver raised an error, or returned something that is no answer."""

    certificate: Certificate
    objective: Objective
    reason: str
    error: Exception


@dataclass(frozen=True)
class Attempt:
    """`grade` is of x alone, so that a false claim does not hide what x is worth."""

    certificate: Certificate
    objective: Objective
    x: Vector | None
    grade: Grade
    false_claim: str | None
    changed: tuple[str, ...]
    gap: Exact  # that the solver stated, as far as it is honoured


def run_trial(
    solver: Solver, certificate: Certificate, objective: Objective
) -> Attempt | Crash | None:
    """None if the solver declines the instance."""
    __tracebackhide__ = True  # pytest then starts a crash's traceback in the solver
    judge = Judge(certificate, check(certificate), objective.penalty)
    task = assignment(certificate, objective)
    instance, left = task.instance, arrays(task.instance)
    try:
        # Singular matrices are drawn on purpose.
        with _FILTERS, warnings.catch_warnings(action="ignore"):
            answer = call_solver(solver, task, left)
    except NotApplicable:
        return None
    except BadAnswer as error:
        return Crash(certificate, objective, str(error), error)
    except Exception as error:
        return Crash(certificate, objective, f"it raised {describe_error(error)}", error)
    grade = judge.grade(answer)
    lie = grade.reason if grade.verdict == "false-claim" else None
    pairs = zip("Ab", arrays(instance), left, strict=True)
    changed = tuple(name for name, before, after in pairs if not np.array_equal(before, after))
    grade = judge.grade(Answer(answer.x)) if lie else grade
    gap = exact(answer.gap) if answer.gap <= _WIDEST_GAP else 0
    return Attempt(certificate, objective, answer.x, grade, lie, changed, gap)


# Each of these says what is wrong with a trial in one respect, or returns None.
Complaint = Callable[[Attempt], str | None]


def over_budget(trial: Attempt) -> str | None:
    return trial.grade.reason if trial.grade.verdict == "over-budget" else None


def missed(trial: Attempt) -> str | None:
    grade = trial.grade
    is_within_gap = grade.value is not None and grade.value * (1 - trial.gap) <= grade.goal
    return None if grade.is_success or is_within_gap else grade.reason


def inaccurate(trial: Attempt) -> str | None:
    own, refit = trial.grade.own_value, trial.grade.value
    if (
        trial.x is None
        or own is None
        or trial.grade.accurate
        or own * (1 - trial.gap) <= (refit or 0)
    ):
        return None
    instance = Regression.admit(trial.certificate.target)
    return (
        f"its x has loss {float(min(instance.loss(trial.x), 1e308)):g}, but least squares on the "
        f"same choice of {instance.item}s gives {for_people(instance.loss(trial.grade.x or ()))}"
    )


def changed_inputs(trial: Attempt) -> str | None:
    return f"it changed {' and '.join(trial.changed)} in place" if trial.changed else None


class TooFewCases(Error, AssertionError):
    """Raised when so few instances were drawn or answered that a pass would mean little.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.testing import TooFewCases, replay
    >>> def declines(A, b, k):
    ...     raise hardreg.NotApplicable("not this one")
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> try:
    ...     replay(declines, hardreg.certify(instance))
    ... except TooFewCases as error:
    ...     print(error)
    the solver declined the instance
    """


class SolverFault(Error, AssertionError):
    """Raised when a solver fails a check. It is an `AssertionError`.

    Attributes
    ----------
    check : str
        The name of the check.
    reason : str
        What the solver did wrong.
    certificate : Certificate
        The instance, with the proof of its answer.
    code : str
        Python that defines A, b and k as the solver got them, a `right` x, and the one `returned`.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.testing import SolverFault, replay
    >>> from hardreg.problems import SparseRegression
    >>> instance = SparseRegression([[1, 0], [0, 1]], [3, 0], k=1)
    >>> try:
    ...     replay(lambda A, b, k: [3, 1], hardreg.certify(instance))
    ... except SolverFault as fault:
    ...     print(fault.check)
    budget
    """

    def __init__(self, check: str, reason: str, trial: Attempt | Crash) -> None:
        self.check, self.reason, self.certificate = check, reason, trial.certificate
        self.code = _code(trial)
        shown = indent(self.code, "    ")
        if len(shown) > _LONGEST_CODE:
            shown = f"It is {self.certificate.target.summary()}; see this error's `code`."
        message = f"the solver fails the check `{check}`: {reason}\n\n{shown}"
        super().__init__(message)
        if note := _trouble(Regression.admit(self.certificate.target)):
            self.add_note(note)
        if isinstance(trial, Crash):
            self.__cause__ = trial.error
            self.add_note(
                "If it does not promise such instances, have it raise NotApplicable, or state its "
                "domain with keywords such as full_rank=True, min_k=1 and min_columns=2."
            )

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Write the certificate to `path`, for `replay`, `hardreg check` or `hardreg grade`.

        A file that holds something else is replaced only with `overwrite`.
        """
        save(self.certificate, path, overwrite=overwrite)


def _trouble(instance: Regression) -> str | None:
    remedy = "If the solver does not promise that, state its domain with"
    if is_nearly_dependent(instance):
        return f"The columns are nearly dependent. {remedy} min_singular_value=1e-3."
    sizes = [max(value, -value) for value in (*instance.A.values(), *instance.b) if value]
    if not all(1 / _EVERYDAY < size < _EVERYDAY for size in sizes):
        return f"Some numbers are very large or small. {remedy} well_scaled=True."
    return None


def _code(trial: Attempt | Crash) -> str:
    task = assignment(trial.certificate, trial.objective)
    instance, height = task.instance, task.rows_for(takes_ridge=False)
    rows = "".join(f"    {_doubles(row)},\n" for row in instance.A.to_lists()[:height])
    lines = ["import numpy as np", f"A = np.array([\n{rows}])"]
    lines += [f"b = np.array({_doubles(instance.b[:height])})", f"k = {instance.k}"]
    lines += [f"{name} = {task.weights[name]}" for name in trial.objective.asked]
    if isinstance(instance, SparseRegression) and instance.free:
        lines.append(f"free = {instance.free}  # columns outside the budget")
    if (witness := trial.certificate.on_target.witness) is not None:
        lines.append(_solution("right", instance, tuple(witness)))
    if isinstance(trial, Attempt):
        lines.append(_solution("returned", instance, trial.x))
    return "\n".join(lines) + "\n"


def _solution(name: str, instance: Regression, x: Vector | None) -> str:
    if x is None:
        return f"{name} = None"
    choice = "columns" if isinstance(instance, SparseRegression) else "ignores rows"
    worth = f"loss {for_people(instance.loss(x))}, {choice} {list(instance.used(x))}"
    return f"{name} = np.array({_doubles(x)})  # {worth}"


def _doubles(values: Iterable[Exact]) -> list[float]:
    return [float(value) for value in values]
