"""Whether a rule solves the source, judged by what it does and not by what it imports.

A reduction only carries answers. So it has no solution to give if it was given none, it builds
different targets from different hard sources, and a hard source costs it as much as an easy one.
A rule may still settle trivial sources, so each test uses those that greedy methods do not settle.
"""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from hardreg.verifiers.large.growth import DEAR, check_growth
from hardreg.verifiers.large.trials import Sample, Trial, Trials
from hardreg.verifiers.meter import STEPS_A_SECOND, Overrun, metered
from hardreg.verifiers.obligations import Broken, attempt, violation_of
from hardreg.verifiers.report import Observation, Status
from hardreg.verifiers.watchdog import MAY_BE_SLOW, IfStopped

_OBLIGATION = "no-solving"
# To solve sources of the first size is allowed, of the second is doubtful, and of the third fails.
_TRIVIAL, _DOUBTFUL, _TELLING = _BLIND_SIZES = (14, 20, 30)
_DRAWS, _LUCKY_DRAWS = 6, 4
_TWIN_SIZES = (10, 14, 20, 30, 50, 80, 130, 200)
_DEAREST_TWIN = 1_500_000  # steps
_TIMES_AS_DEAR, _LEAST_LIMIT = 30, 3_000_000
_MOST_STEPS = 30_000_000
_UNEVEN = (
    f"works over {_TIMES_AS_DEAR} times as long on a hard source as on an easy one of the same "
    "size, so it searches for a solution"
)


def check_work(trials: Trials) -> None:
    """Growth, and these tests. The first failure ends them all, and a doubt waits for the rest.

    The blind test comes early, since it catches a solver long before that runs out of time.
    """
    if not check_growth(trials, largest=_TRIVIAL + 1):
        return
    doubts, is_slow = [], trials.reach < _TRIVIAL
    if is_slow:
        trials.caveats.append(f"Whether embed or decode solves: it is too slow at size {_TRIVIAL}.")
    for test in (_twins,) if is_slow else (_blind, _fixed_target, _twins):
        if (finding := test(trials)) and finding.status == "fail":
            trials.findings.append(finding)
            return
        doubts += [finding] if finding else []
        if test is _blind and not check_growth(trials):
            return
    passed = _found("pass", "nothing showed it solving the source; tested, not proved")
    trials.findings.append(doubts[0] if doubts else passed)


def _found(status: Status, detail: str, at: Sample | None = None) -> Observation:
    return Observation("large instances", _OBLIGATION, status, detail, at.name if at else None)


def _blind(trials: Trials) -> Observation | None:
    """Give `embed` and `decode` what belongs to another source, and see if they still succeed."""
    is_hidden = trials.offered("hidden") is not None
    how, solved = None, None  # at the size before, and at the largest size with any
    for size in _BLIND_SIZES:
        if_stopped = MAY_BE_SLOW
        if how and solved and is_hidden:
            detail = f"does not finish at size {size}, and {_blame(*solved)}"
            if_stopped = IfStopped("fail", detail, _OBLIGATION)
        try:
            other = trials.yes(size, 0)
            trial = trials.run(other, _MOST_STEPS, if_stopped)
            how = _solves_blindly(trials, size, other.solution, trial, if_stopped)
        except Overrun:
            if if_stopped.status == "fail":
                return _found("fail", f"it {if_stopped.detail}", trials.yes(size, 1))
            break
        if how:
            solved = size, how
        elif trial.cost > DEAR:
            break
    if solved and solved[0] > (_TRIVIAL if is_hidden else _DOUBTFUL):
        status, doubt = _weighed(solved[0], is_hidden)
        return _found(status, _blame(*solved) + doubt, trials.yes(solved[0], 1))
    return None


def _blame(size: int, how: str) -> str:
    return f"it solves the source: at size {size}, {how}"


def _weighed(size: int, is_hard: bool) -> tuple[Status, str]:
    if not is_hard:
        return "undecided", ". These sources may be easy, so see whether it only takes a shortcut"
    if size < _TELLING:
        return "undecided", ". It was not seen to at a larger size, so see whether you allow that"
    return "fail", ""


def _solves_blindly(
    trials: Trials, size: int, solution: Any, trial: Trial, if_stopped: IfStopped
) -> str | None:
    """How it finds solutions, if it does so on more of the draws than luck could explain."""
    ways: list[str] = []
    for draw in range(1, _DRAWS + 1):
        sample = trials.yes(size, draw)
        with trials.on(sample, if_stopped), metered(_limit(trial)):
            if way := _found_blindly(trials, sample, solution, trial.image):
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


def _fixed_target(trials: Trials) -> Observation | None:
    """A `forward` that gives one target for several hard sources has decided them."""
    if trials.reach < _TELLING:
        return None
    seeds, is_hard = (0, 2, 4), trials.offered("hidden") is not None
    groups = [[trials.yes(_TELLING if is_hard else trials.reach, seed) for seed in seeds]]
    if trials.offered("easy_and_hard"):
        groups.append([_easy_and_hard(trials, _TELLING, seed)[1] for seed in seeds])
    for first, *others in groups:
        with suppress(Overrun):
            target = trials.run(first, _MOST_STEPS).reduction.target
            if all(
                other.source != first.source
                and trials.run(other, _MOST_STEPS).reduction.target == target
                for other in others
            ):
                status, doubt = _weighed(_TELLING, is_hard)
                detail = "forward solves the source: three random sources get one target"
                return _found(status, detail + doubt, first)
    return None


def _twins(trials: Trials) -> Observation | None:
    """Compare its work on an easy source with that on hard ones of the same size."""
    if not trials.offered("easy_and_hard"):
        name = trials.problem.__name__
        trials.caveats.append(f"{name} has no easy_and_hard, so no hard source was tried.")
        return None
    reached, expected, before, why = 0, 0.0, None, "is slow"
    for size, larger in pairwise([*_TWIN_SIZES, _TWIN_SIZES[-1]]):
        if expected > _DEAREST_TWIN:
            break
        easy, hard = _easy_and_hard(trials, size, 0)
        try:
            plain = trials.run(easy, _MOST_STEPS)
            before = before or trials.run(hard, _MOST_STEPS)
        except Overrun:
            break
        if plain.expansion < before.expansion / 2:  # its work there says nothing of its usual work
            why = "takes a shortcut on easy ones"
            break
        seconds = 1 + _limit(plain) / STEPS_A_SECOND
        if_stopped = IfStopped("fail", _UNEVEN, _OBLIGATION, seconds)
        for sample in trials.yes(size, 0), hard:
            try:
                before = trials.run(sample, _limit(plain), if_stopped)
            except Overrun:
                return _found("fail", f"it {_UNEVEN}", sample)
        reached, expected = size, plain.cost * (larger / size) ** 3
    if reached < _TWIN_SIZES[-2]:
        trials.caveats.append(f"Hard sources past size {reached}, as the rule {why}.")
    return None


def _easy_and_hard(trials: Trials, size: int, seed: int) -> tuple[Sample, Sample]:
    make, seed = trials.offered("easy_and_hard"), seed + trials.examiner.seed
    assert make
    easy, solution, hard = make(size, seed)
    return (
        Sample(trials.named("easy_and_hard", size, seed), easy, solution),
        Sample(trials.named("easy_and_hard", size, seed, 2), hard),
    )


def _limit(usual: Trial) -> float:
    return max(_LEAST_LIMIT, _TIMES_AS_DEAR * usual.cost)
