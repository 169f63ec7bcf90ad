"""Proving a rule's gadget lemmas with Z3, for all values of their unknowns."""

import inspect
from collections.abc import Callable, Collection

from hardreg.reductions.lemmas import Claim, lemmas_of
from hardreg.reductions.rule import AnyRule, Rule
from hardreg.solvers.budget import Budget, GaveUp
from hardreg.verifiers.lemmas.executions import Execution, Misstated, executions_of
from hardreg.verifiers.report import OBLIGATIONS, Observation, Status

_WORK_A_QUESTION = 10_000_000


def check_lemmas(rule: AnyRule) -> list[Observation]:
    return [
        _prove(name, statement, _modules_of(step))
        for step in rule.steps
        for name, statement in lemmas_of(step).items()
    ]


def _modules_of(rule: AnyRule) -> set[str]:
    return {cls.__module__ for cls in type(rule).__mro__ if issubclass(cls, Rule)}


def _prove(name: str, statement: Callable[..., Claim], modules: Collection[str]) -> Observation:
    meaning = (inspect.getdoc(statement) or "").partition("\n")[0]
    if name in (*OBLIGATIONS, "coverage", "loads", "lemma", "lemmas"):
        name = f"lemma {name}"  # no program that reads the findings may take it for the obligation
    stated: list[Execution] = []

    def found(
        status: Status, detail: str, at: str | None, executions: list[Execution]
    ) -> Observation:
        return Observation("every size", name, status, detail, at, _formula(executions))

    try:
        for execution in executions_of(statement, modules, Budget(work=_WORK_A_QUESTION)):
            if execution.example(*execution.given) is None:
                continue
            stated.append(execution)
            for divisor in execution.divisors:
                if (at := execution.example(*execution.given, divisor == 0)) is not None:
                    detail = f"it can divide by zero; assume {(divisor != 0).text}"
                    return found("fail", detail, at, [execution])
            if (at := execution.example(*execution.given, ~execution.then)) is not None:
                return found("fail", f"it is false: {meaning}", at, [execution])
    except GaveUp as error:
        return found("undecided", f"{meaning} ({error})", None, stated[-1:])
    except Misstated as error:
        return found("fail", f"it cannot be stated: {error}", error.at, [])
    if not stated:
        detail = "its assumptions contradict each other, so it says nothing"
        return found("fail", detail, None, [execution])
    return found("pass", meaning, None, stated)


def _formula(executions: list[Execution]) -> str | None:
    """What Z3 was asked. Unlike the docstring, it cannot promise more than was proved."""
    if not executions:
        return None
    unknowns = ", ".join(
        f"{'integer' if unknown.formula.is_int() else 'real'} {name}"
        for name, unknown in executions[0].unknowns.items()
    )
    claims = []
    for execution in executions:
        given = dict.fromkeys(condition.text for condition in (*execution.path, *execution.given))
        assumed = ", ".join(text for text in given if text != "True")
        claims.append(
            f"if {assumed}, then {execution.then.text}" if assumed else execution.then.text
        )
    return (f"for all {unknowns}: " if unknowns else "") + "; ".join(claims)
