"""What a rule owes on one instance, and the calls of its methods that show it."""

from collections.abc import Callable, Iterator
from typing import Any

from hardreg.external.loading import describe_error
from hardreg.problems import BadInput, Problem
from hardreg.reductions.rule import AnyRule, Reduction, Stage
from hardreg.verifiers.meter import call_metered
from hardreg.verifiers.watchdog import leave_step
from hardreg.verifiers.wording import shown

OWED = {
    "forward": "it accepts the instance and builds the same target each time",
    "agreement": "the source and the target, decided independently, have the same answer",
    "completeness": "embed carries each solution that was tried to a solution",
    "soundness": "decode carries back each solution of the target that was tried",
}


class Broken(Exception):
    """A rule fails an obligation. A caller adds the `source`, and the `target` if one was built.

    A source that is too large to print has a `source_name`.
    """

    source: Problem[Any]
    target: Problem[Any] | None = None
    source_name = ""

    def __init__(self, obligation: str, detail: str) -> None:
        super().__init__(obligation, detail)
        self.obligation, self.detail = obligation, detail

    def __str__(self) -> str:
        return f"{self.obligation}: {self.detail}"


def applied(rule: AnyRule, source: Problem[Any], problem: type[Any] | None = None) -> Reduction:
    """A target of a subclass from elsewhere is refused: it could change what a solution is."""
    problem = problem or rule.target_problem
    stages, target = [], source
    for step in rule.steps:  # not `apply`: the caller, not the rule, says what the source is
        stages.append(Stage(step, target, attempt("forward", "forward", step.forward, target)))
        target = stages[-1].target
    try:
        problem.admit(target)
    except BadInput as error:
        raise Broken("forward", f"its result is of the wrong problem: {error}") from None
    home = type(target).__module__
    if home != problem.__module__ and not home.startswith("hardreg."):
        raise Broken("forward", f"its result is a {type(target).__name__}, not {problem.__name__}")
    return Reduction(source, tuple(stages))


def check_embed(reduction: Reduction, target: Problem[Any], solution: Any) -> Any:
    image = attempt("completeness", f"embed of {shown(solution)}", reduction.embed, solution)
    if fault := violation_of("completeness", "embed", target, image):
        raise Broken("completeness", f"{shown(solution)} embeds as {shown(image)}, but {fault}")
    return image


def check_decode(reduction: Reduction, level: Problem[Any], solution: Any) -> Any:
    decoded = attempt("soundness", f"decode of {shown(solution)}", reduction.decode, solution)
    if fault := violation_of("soundness", "decode", level, decoded):
        raise Broken("soundness", f"{shown(solution)} decodes to {shown(decoded)}, but {fault}")
    return decoded


def violation_of(obligation: str, method: str, instance: Problem[Any], result: Any) -> str | None:
    try:
        return instance.violation(result)
    except Exception as error:
        detail = f"testing {method}'s result, {shown(result)}, raised {describe_error(error)}"
        raise Broken(obligation, detail) from error


def attempt(obligation: str, what: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """A result that could be read only once, such as a `map`, comes back as a tuple."""

    def call() -> Any:
        result = function(*arguments)
        return tuple(result) if isinstance(result, Iterator) else result

    leave_step(obligation, what)
    try:
        return call_metered(call)
    except (Exception, SystemExit) as error:
        raise Broken(obligation, f"{what} raised {describe_error(error)}") from error
    finally:
        leave_step()
