"""Bounded checking: a rule's obligations on every instance up to a size."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import Any

from hardreg.generators import samples
from hardreg.problems import BadInput, GaveUp, Problem
from hardreg.verifiers.examiner import QUICK, THOROUGH, Depth, Examiner
from hardreg.verifiers.obligations import OWED
from hardreg.verifiers.report import Observation
from hardreg.verifiers.wording import described

DEFAULT_SIZE = 4
_LARGEST_DEFAULT = 7
_MOST_UNDECIDED = 3
_WORK_OF_A_SLOW_RULE = 25_000_000


def sweep(
    examiner: Examiner,
    problem: type[Problem[Any]],
    size: int | None,
    further: Iterable[Problem[Any]],
) -> list[Observation]:
    """Raises Broken at the first failure, which is a smallest one, or GaveUp.

    Without a size, it goes past DEFAULT_SIZE only for YES and NO instances that no search can draw,
    and it stops early for a very slow rule.
    """
    undecided: list[str] = []

    def is_affordable(_: object = None) -> bool:
        return size is not None or examiner.rules_work < _WORK_OF_A_SLOW_RULE

    def check(sources: Iterable[Problem[Any]], depth: Depth) -> None:
        for source in sources:
            if examiner.check(source, depth) is None and len(undecided) < _MOST_UNDECIDED:
                undecided.append(f"{described(source)} was not decided: {examiner.gave_up}")
            if len(undecided) == _MOST_UNDECIDED:
                return

    reached = DEFAULT_SIZE if size is None else size
    can_draw = samples.offered(problem, "random_instance") is not None
    try:
        check(takewhile(is_affordable, samples.small_instances(problem, reached)), THOROUGH)
        while size is None and reached < _LARGEST_DEFAULT:
            if can_draw or undecided or examiner.tally.is_enough or not is_affordable():
                break
            reached += 1
            lighter = replace(THOROUGH, solutions=QUICK.solutions)
            check(takewhile(is_affordable, samples.small_instances(problem, reached)), lighter)
        which = "all" if is_affordable() else "as the rule is slow, only the first"
        meaning = samples.meaning_of_size(problem)
        detail = f"{which} {examiner.tally} up to size N = {reached}. {meaning}"
        swept = [Observation("bounded", "coverage", "pass", detail)]
    except NotImplementedError as error:
        if not can_draw:
            raise GaveUp(str(error)) from None
        swept = []
    check((_admitted(problem, source) for source in further), THOROUGH)
    if undecided:
        raise GaveUp(undecided[0])
    total = len(examiner.tally)
    return [
        Observation("each instance", name, "pass", f"{owed} ({total:,} instances)")
        for name, owed in OWED.items()
        if total
    ] + swept


def _admitted(problem: type[Problem[Any]], source: Problem[Any]) -> Problem[Any]:
    try:
        return problem.admit(source)
    except BadInput as error:
        raise GaveUp(f"one of `instances` is not of the source problem: {error}") from None
