"""The stages of `verify`. Each is one call in the worker, and only there are the solvers loaded."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pickle import PicklingError
from time import perf_counter
from typing import Any

import cloudpickle

from hardreg.external.loading import describe_error
from hardreg.generators import samples
from hardreg.problems import Disagreement, GaveUp, Problem, Regression, TooLarge
from hardreg.problems.base import counted
from hardreg.reductions.lemmas import lemmas_of
from hardreg.reductions.registry import is_ours, lean_note
from hardreg.reductions.size_bounds import printed
from hardreg.verifiers.examiner import ENOUGH_OF_EACH, Examiner, Tally
from hardreg.verifiers.lemmas.proving import check_lemmas
from hardreg.verifiers.obligations import Broken, applied, check_decode, check_embed
from hardreg.verifiers.progress import Progress, planted_failure
from hardreg.verifiers.report import Level, Observation, Status
from hardreg.verifiers.search import Search
from hardreg.verifiers.sizes import Bounds, Measurement
from hardreg.verifiers.solutions import solver_of
from hardreg.verifiers.subject import Subject
from hardreg.verifiers.sweep import sweep
from hardreg.verifiers.wording import described


def survey(subject: Subject) -> Progress:
    """What will not be checked."""
    rule, source, target = subject.load()
    caveats = [step for part in rule.steps for step in part.on_paper]
    caveats += filter(None, map(lean_note, rule.steps))
    if is_ours(rule):
        caveats.append("That Lean's `forward` is this code is tested there, not proved.")
    elif any(map(lemmas_of, rule.steps)):
        caveats.append(
            "A lemma proves its formula only, so the rule itself is not proved for every size."
        )
    else:
        caveats.append("The rule states no lemmas, so nothing is proved for every size.")
    caveats += [f"Its claim on size is unchecked: {s.growth}" for s in rule.steps if s.growth]
    if not samples.offered(source, "random_instance"):
        caveats.append(
            f"{source.__name__} has no random_instance, so past the sweep no NO and no near miss "
            "was tried, and a failure is not shrunk."
        )
    caveats += [
        f"{problem.__name__} has no z3_constraints, so only instances with few candidates were "
        "decided."
        for problem in dict.fromkeys((source, target))
        if not solver_of(problem) and problem is not Regression
    ]
    return Progress(caveats=caveats)


def small(subject: Subject, size: int | None, further: list[Problem[Any]], seed: int) -> Progress:
    rule, source, target = subject.load()
    if subject.source is None:
        with suppress(NotImplementedError):
            further += rule.examples()
    examiner = Examiner(rule, target, seed=seed)

    def run() -> Progress:
        findings = sweep(examiner, source, size, further)
        if examiner.tally and (bounds := printed(rule.overall_size_bounds())):
            findings.append(Observation("each instance", "size", "pass", bounds))
        return Progress(findings, answers=dict(examiner.tally))

    return _judged("each instance", run)


def searched(subject: Subject, swept: dict[str, bool | None], effort: float, seed: int) -> Progress:
    rule, source, target = subject.load()
    examiner = Examiner(rule, target, seed=seed)
    examiner.tally |= swept

    def run() -> Progress:
        search = Search(examiner, source, effort)
        search.run()
        new = Tally({k: v for k, v in examiner.tally.items() if k not in swept})
        detail = f"a further {new}, up to size {search.largest}, from seed {seed}"
        status: Status = "pass"
        if not examiner.tally.is_enough:
            status = "undecided"
            detail = (
                f"there were {examiner.tally} in all, but {ENOUGH_OF_EACH} of each are needed: "
                "raise `up_to` or `effort`"
            )
        caveats = []
        if undecided := new.counts[None]:
            caveats.append(
                f"Agreement on {counted(undecided, 'more instance')} that the search drew but "
                "could not decide."
            )
        return Progress([Observation("search", "coverage", status, detail)], caveats)

    return _judged("search", run)


def _judged(level: Level, run: Callable[[], Progress]) -> Progress:
    """Only what the rule did is a failure. A fault in a problem's own code decides nothing."""
    try:
        return run()
    except Broken as broken:
        failure = Observation(
            level, broken.obligation, "fail", broken.detail, described(broken.source)
        )
        with suppress(PicklingError, TypeError):
            failure = replace(failure, pickled_source=cloudpickle.dumps(broken.source))
        return Progress([failure])
    except (GaveUp, Disagreement) as error:
        return Progress([Observation(level, "coverage", "undecided", str(error))])
    except Exception as error:
        detail = f"the problem's own code raised {describe_error(error)}"
        return Progress([Observation(level, "coverage", "undecided", detail)])


def lemmas(subject: Subject) -> Progress:
    return Progress(check_lemmas(subject.load()[0]))


def large(subject: Subject, size: int) -> Progress:
    """One planted size. It gives no findings if all is well, and then the sizes that it saw."""
    return _judged("large instances", lambda: _planted(subject, size))


def _planted(subject: Subject, size: int) -> Progress:
    rule, problem, target_problem = subject.load()
    try:
        (source, solution), (other, _) = (samples.planted(problem, size, seed) for seed in (0, 2))
    except NotImplementedError as error:
        return Progress(caveats=[f"Polynomial time was not tested: {error}."])
    start = perf_counter()
    try:
        reduction = applied(rule, source, target_problem)
        check_decode(reduction, source, check_embed(reduction, reduction.target, solution))
        is_fixed = (
            other != source and applied(rule, other, target_problem).target == reduction.target
        )
        seconds = perf_counter() - start
        Bounds(rule).hold(reduction)
    except Broken as broken:
        if is_ours(rule) and isinstance(broken.__cause__, TooLarge):
            return Progress()
        return Progress([planted_failure(size, broken.obligation, broken.detail)])
    return Progress(measurement=Measurement.of(reduction, seconds, is_fixed))
