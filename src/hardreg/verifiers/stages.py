"""The stages of `verify`. Each is one call in the worker, and only there are the solvers loaded."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pickle import PicklingError

import cloudpickle

from hardreg.external.loading import describe_error
from hardreg.generators import samples
from hardreg.problems import Disagreement, GaveUp, Regression
from hardreg.problems.base import counted
from hardreg.reductions.lemmas import lemmas_of
from hardreg.reductions.registry import is_ours, lean_note
from hardreg.reductions.size_bounds import printed
from hardreg.verifiers.direction import is_backwards
from hardreg.verifiers.examiner import ENOUGH_OF_EACH, Examiner, Tally
from hardreg.verifiers.large.solving import check_work
from hardreg.verifiers.large.trials import Trials
from hardreg.verifiers.lemmas.proving import check_lemmas
from hardreg.verifiers.obligations import Broken
from hardreg.verifiers.plan import Plan
from hardreg.verifiers.progress import Known, Progress
from hardreg.verifiers.report import Level, Observation, Status
from hardreg.verifiers.search import Search
from hardreg.verifiers.solutions import solver_of
from hardreg.verifiers.subject import Subject, Unfinished
from hardreg.verifiers.sweep import sweep
from hardreg.verifiers.watchdog import leave_step
from hardreg.verifiers.wording import abridged, described

_DEEPEST_RECURSION = 10_000  # a right rule may recurse once for each part of a large instance


def survey(subject: Subject, plan: Plan, known: Known) -> Progress:
    """Load the rule, and say what will not be checked."""
    leave_step("", "loading the file")
    try:
        rule, source, target = subject.load()
    except Unfinished as error:
        return Progress([Observation("each instance", "loads", "fail", str(error))])
    finally:
        leave_step()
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
    if source.assumed:
        caveats.append(f"Sources were drawn only where {source.assumed}, as textbooks assume.")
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


def small(subject: Subject, plan: Plan, known: Known) -> Progress:
    examiner, further = _examiner(subject, plan, known), list(plan.instances)
    rule, source, target = subject.load()
    if subject.source is None:
        with suppress(NotImplementedError):
            further += rule.examples()

    def run() -> Progress:
        try:
            findings = sweep(examiner, source, plan.up_to, further)
        except Broken as broken:
            if broken.obligation == "forward" and is_backwards(rule, source, target):
                broken.detail = (
                    f"the direction is wrong: it reduces {target.kind} to {source.kind}, but it "
                    f"must take an instance of {source.kind} and build one of {target.kind}"
                )
            raise
        bounds = "; ".join(filter(None, map(printed, (rule.overall_size_bounds(), plan.bounds))))
        if examiner.tally and bounds:
            findings.append(Observation("each instance", "size", "pass", bounds))
        return Progress(findings)

    return _judged("each instance", examiner, run)


def lemmas(subject: Subject, plan: Plan, known: Known) -> Progress:
    return Progress(check_lemmas(subject.load()[0]))


def large(subject: Subject, plan: Plan, known: Known) -> Progress:
    examiner = _examiner(subject, plan, known)

    def run() -> Progress:
        trials = Trials(examiner, *subject.load()[1:])
        check_work(trials)
        return Progress(trials.findings, trials.caveats)

    return _judged("large instances", examiner, run)


def searched(subject: Subject, plan: Plan, known: Known) -> Progress:
    examiner = _examiner(subject, plan, known)

    def run() -> Progress:
        search = Search(examiner, subject.load()[1], plan.effort)
        search.run()
        new = Tally({k: v for k, v in examiner.tally.items() if k not in known.answers})
        detail = f"a further {new}, up to size {search.largest}, from seed {plan.seed}"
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
                "could not decide, or that the rule is too slow for."
            )
        return Progress([Observation("search", "coverage", status, detail)], caveats)

    return _judged("search", examiner, run)


def _examiner(subject: Subject, plan: Plan, known: Known) -> Examiner:
    random.seed(plan.seed)  # for a rule that draws random numbers
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _DEEPEST_RECURSION))
    rule, _, target = subject.load()
    pace = None if is_ours(rule) else known.pace.for_next_stage()
    examiner = Examiner(
        rule, target, seed=plan.seed, bounds=plan.bounds, pace=pace, waived=known.waived
    )
    examiner.tally |= known.answers
    return examiner


def _judged(level: Level, examiner: Examiner, run: Callable[[], Progress]) -> Progress:
    """Only what the rule did is a failure. A fault in a problem's own code decides nothing."""
    try:
        progress = run()
    except Broken as broken:
        progress = Progress([_failure(level, broken)])
    except (GaveUp, Disagreement) as error:
        progress = Progress([Observation(level, "coverage", "undecided", str(error))])
    except Exception as error:
        detail = f"the problem's own code raised {describe_error(error)}"
        progress = Progress([Observation(level, "coverage", "undecided", detail)])
    known = Known(dict(examiner.tally), waived=examiner.waived)
    return replace(progress, known=replace(known, pace=examiner.pace or known.pace))


def _failure(level: Level, broken: Broken) -> Observation:
    if isinstance(broken.__cause__, ModuleNotFoundError):  # it may be right where that is installed
        return Observation(level, "loads", "undecided", broken.detail)
    failure = Observation(
        level,
        broken.obligation,
        "fail",
        broken.detail,
        broken.source_name or described(broken.source),
        target=None if broken.target is None else abridged(broken.target),
    )
    if not broken.source_name:
        with suppress(PicklingError, TypeError):
            failure = replace(failure, pickled_source=cloudpickle.dumps(broken.source))
    return failure
