"""Whether a rule solves the source, judged by what it does and not by what it imports.

A reduction only carries answers. So it has no solution to give if it was given none, it builds
different targets from different hard sources, and a hard source costs it as much as an easy one.
A rule may still settle trivial sources, so each test uses those that greedy methods do not settle.
"""

from contextlib import suppress
from typing import Any

from hardreg.verifiers.large.trials import Sample, Trial, Trials, named
from hardreg.verifiers.meter import STEPS_A_SECOND, Overrun, metered
from hardreg.verifiers.obligations import Broken, attempt, violation_of
from hardreg.verifiers.report import Status
from hardreg.verifiers.watchdog import IfStopped

_OBLIGATION = "no-solving"
# To solve sources of the first size is allowed, of the second is doubtful, and of the third fails.
_TRIVIAL, _DOUBTFUL, _TELLING = _BLIND_SIZES = (14, 20, 30)
_DRAWS, _LUCKY_DRAWS = 6, 4
_TWIN_SIZES = (14, 20, 30, 50, 80, 130, 200)
_DEAREST_TWIN = 1_500_000  # steps
_TIMES_AS_DEAR, _LEAST_LIMIT = 30, 3_000_000


def check_no_solving(trials: Trials) -> None:
    """The first test that fails the rule ends them all. A doubt waits for the later ones."""
    start = len(trials.findings)
    for test in _blind, _fixed_target, _twins:
        test(trials)
        if len(found := trials.findings[start:]) and found[-1].status == "fail":
            trials.findings[start:] = found[-1:]
            return
    trials.findings[start:] = found[:1]
    if not found:
        trials.find(_OBLIGATION, "pass", "nothing showed it solving the source; tested, not proved")


def _blind(trials: Trials) -> None:
    """Give `embed` and `decode` what belongs to another source, and see if they still succeed."""
    is_hidden = trials.offered("hidden") is not None
    solved: tuple[int, str] | None = None
    for size in _BLIND_SIZES:
        if size > trials.reach and not solved:
            break
        try:
            how = _solves_blindly(trials, size)
        except Overrun:
            if solved and is_hidden:
                detail = f"{_blame(*solved)}, and at size {size} it does not finish"
                trials.find(_OBLIGATION, "fail", detail, trials.yes(solved[0], 1))
                return
            break
        if not how:
            break
        solved = size, how
    if solved and solved[0] > (_TRIVIAL if is_hidden else _DOUBTFUL):
        status, doubt = _weighed(solved[0], is_hidden)
        trials.find(_OBLIGATION, status, _blame(*solved) + doubt, trials.yes(solved[0], 1))


def _blame(size: int, how: str) -> str:
    return f"it solves the source: at size {size}, {how}"


def _weighed(size: int, is_hard: bool) -> tuple[Status, str]:
    if not is_hard:
        return "undecided", ". These sources may be easy, so see whether it only takes a shortcut"
    if size < _TELLING:
        return "undecided", ". It was not seen to at a larger size, so see whether you allow that"
    return "fail", ""


def _solves_blindly(trials: Trials, size: int) -> str | None:
    """How it finds solutions, if it does so on more of the draws than luck could explain."""
    other = trials.yes(size, 0)
    trial = trials.run(other, _TIMES_AS_DEAR * _LEAST_LIMIT)
    ways: list[str] = []
    for draw in range(1, _DRAWS + 1):
        sample = trials.yes(size, draw)
        with trials.on(sample), metered(_limit(trial)):
            if way := _found_blindly(trials, sample, other.solution, trial.image):
                ways.append(way)
        if len(ways) > _LUCKY_DRAWS:
            return f"{ways[0]} on {len(ways)} of {draw} sources"
        if draw - len(ways) >= _DRAWS - _LUCKY_DRAWS:
            break
    return None


def _found_blindly(trials: Trials, sample: Sample, solution: Any, image: Any) -> str | None:
    """`solution` and its `image` are another source's. The rule has not seen this one's."""
    reduction = trials.applied(sample)

    def decodes(given: Any) -> bool:
        decoded = attempt("", "decode of a non-solution", reduction.decode, given)
        return violation_of("", "decode", sample.source, decoded) is None

    with suppress(Broken):  # it may refuse them, in any way
        if violation_of("", "", sample.source, solution) is None:
            return None
    for given in image, ():
        with suppress(Broken):
            if decodes(given):
                return "decode was given nothing of a solution, and still returned one"
    with suppress(Broken):
        if decodes(attempt("", "embed of a non-solution", reduction.embed, solution)):
            return "embed was given no solution, and what it returned still decoded to one"
    return None


def _fixed_target(trials: Trials) -> None:
    """A `forward` that gives one target for several hard sources has decided them."""
    if trials.reach < _TELLING:
        return
    seeds, is_hard = (0, 2, 4), trials.offered("hidden") is not None
    groups = [[trials.yes(_TELLING if is_hard else trials.reach, seed) for seed in seeds]]
    if trials.offered("easy_and_hard"):
        groups.append([_easy_and_hard(trials, _TELLING, seed)[1] for seed in seeds])
    for first, *others in groups:
        with suppress(Overrun):
            target = trials.run(first, _TIMES_AS_DEAR * _LEAST_LIMIT).reduction.target
            if all(
                other.source != first.source
                and trials.run(other, _TIMES_AS_DEAR * _LEAST_LIMIT).reduction.target == target
                for other in others
            ):
                status, doubt = _weighed(_TELLING, is_hard)
                detail = "forward solves the source: three random sources get one target"
                trials.find(_OBLIGATION, status, detail + doubt, first)
                return


def _twins(trials: Trials) -> None:
    """Compare its work on an easy source with that on hard ones of the same size."""
    if not trials.offered("easy_and_hard"):
        name = trials.problem.__name__
        trials.caveats.append(f"{name} has no easy_and_hard, so no hard source was tried.")
        return
    before: tuple[int, Trial] | None = None
    takes_shortcuts = False
    for size in _TWIN_SIZES:
        expected = before[1].cost * (size / before[0]) ** 3 if before else 0
        if expected > _DEAREST_TWIN or trials.reach < _TWIN_SIZES[0]:
            break
        easy, hard = _easy_and_hard(trials, size, 0)
        try:
            plain = trials.run(easy, _TIMES_AS_DEAR * _LEAST_LIMIT)
        except Overrun:
            break
        if plain.is_shortcut and before and not before[1].is_shortcut:
            takes_shortcuts = True  # so its work on the easy one says nothing of its honest work
            break
        dearest = plain
        for sample in hard, trials.yes(size, 0):
            limit = _limit(plain)
            detail = (
                f"works over {_TIMES_AS_DEAR} times as long on a hard source as on an easy one of "
                "the same size, so it searches for a solution"
            )
            if_stopped = IfStopped("fail", detail, _OBLIGATION, 1 + limit / STEPS_A_SECOND)
            try:
                trial = trials.run(sample, limit, if_stopped)
            except Overrun:
                trials.find(_OBLIGATION, "fail", f"it {detail}", sample)
                return
            dearest = trial if dearest.is_shortcut else dearest
        before = size, dearest
    if takes_shortcuts or not before or before[0] < _TWIN_SIZES[-2]:
        why = "takes a shortcut on easy ones" if takes_shortcuts else "is slow"
        reached = before[0] if before else 0
        trials.caveats.append(f"Hard sources past size {reached}, as the rule {why}.")


def _easy_and_hard(trials: Trials, size: int, seed: int) -> tuple[Sample, Sample]:
    make, seed = trials.offered("easy_and_hard"), seed + trials.examiner.seed
    assert make
    easy, solution, hard = make(size, seed)
    return (
        Sample(named("easy_and_hard", size, seed, "the easy one of "), easy, solution),
        Sample(named("easy_and_hard", size, seed, "the hard one of "), hard),
    )


def _limit(usual: Trial) -> float:
    return max(_LEAST_LIMIT, _TIMES_AS_DEAR * usual.cost)
