"""Whether a rule's work, and its target, grow like a polynomial.

The sizes rise in small steps until the rule is dear. One steep step shows nothing, since a rule may
have a shortcut for the sizes below it. It fails if it takes a second one when it is dear already.
"""

import math
from collections.abc import Iterator

from hardreg.problems import GaveUp
from hardreg.problems.exact import for_people
from hardreg.reductions.registry import is_ours
from hardreg.verifiers.large.trials import Sample, Trial, Trials
from hardreg.verifiers.meter import Overrun
from hardreg.verifiers.report import Observation, Status
from hardreg.verifiers.sizes import bulk, numbers_in, sizes_of
from hardreg.verifiers.watchdog import MAY_BE_SLOW, IfStopped

_SIZES = (4, 5, 6, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60, 76, 96, 120)
_SMALLEST_PROMISED = 10  # a problem's `planted` may have been written for large sizes only
DEAR = 2_000_000  # steps
_DEGREE = 7
_LEAST_RATIO = 1.25


def check_growth(trials: Trials, largest: int = _SIZES[-1]) -> bool:
    """Adds its finding, and says if it is worth going on. To stop at `largest` is no pass yet."""
    done: list[Trial] = []
    is_steep = False
    for size, sample in _samples(trials):
        if size > largest:
            return bool(done)
        polynomial = done[-1].cost * _ratio(done[-1], sample) ** _DEGREE if done else math.inf
        is_dear = bool(done) and done[-1].cost > DEAR
        complaint = _complaint(done[-1], trials.reach) if done else ""
        if_stopped = IfStopped("fail", f"does not finish ({complaint})", "polynomial-time")
        try:
            trial = trials.run(
                sample, polynomial if is_dear else math.inf, if_stopped if done else MAY_BE_SLOW
            )
        except Overrun:
            trial = None
        if not trial and is_ours(trials.examiner.rule):  # its target is past the limits
            break
        if not trial and not done:
            raise GaveUp(f"the target of {sample.name} is too large to build")
        if not trial or (is_dear and trial.cost > polynomial):
            detail = f"its work grows faster than the {_DEGREE}th power of the size ({complaint})"
            trials.findings.append(_found("fail", detail, sample.name))
            return False
        was_steep, is_steep = is_steep, trial.cost > polynomial
        done.append(trial)
        trials.reach = size
        if trial.cost > DEAR and len(done) > 2 and not is_steep and (is_dear or not was_steep):
            break
    if not done or (largest < _SIZES[-1] and trials.reach >= largest):
        return bool(done)
    detail = f"its work grew like a polynomial up to size {trials.reach}; tested, not proved"
    trials.findings.append(_found("pass", detail))
    if len(done) > 1 and not trials.examiner.bounds:
        growth = _growth(done[len(done) * 3 // 4 - 1], done[-1])
        trials.caveats.append(f"The rule declares no size_bounds. As measured, {growth}.")
    return True


def _found(status: Status, detail: str, at: str | None = None) -> Observation:
    return Observation("large instances", "polynomial-time", status, detail, at)


def _samples(trials: Trials) -> Iterator[tuple[int, Sample]]:
    for size in _SIZES:
        try:
            sample = trials.yes(size, 0)
        except NotImplementedError as error:
            trials.caveats.append(f"Polynomial time was not tested: {error}.")
            return
        except Exception:
            if size >= _SMALLEST_PROMISED:
                raise
        else:
            if size >= _SMALLEST_PROMISED or sample.source.is_solution(sample.solution):
                yield size, sample


def _ratio(before: Trial, sample: Sample) -> float:
    return max(_LEAST_RATIO, bulk(sample.source) / max(1, bulk(before.reduction.source)))


def _complaint(last: Trial, size: int) -> str:
    """What the last size that it finished shows of the reason."""
    source, target = last.reduction.source, last.reduction.target
    given, made = (max(map(int.bit_length, (1, *numbers_in(end)))) for end in (source, target))
    if made > (bulk(source) + given) ** 2:
        return f"its numbers are far too long: at size {size}, one has {made:,} bits"
    if bulk(target) > bulk(source) ** 3:
        return f"its target is far too large: at size {size}, it has {bulk(target):,} parts"
    return f"at size {size}, one call cost {last.cost:,.0f} steps"


def _growth(smaller: Trial, larger: Trial) -> str:
    def ends(trial: Trial) -> list[int]:
        return [max(1, bulk(end)) for end in (trial.reduction.source, trial.reduction.target)]

    text = " gave ".join(
        ", ".join(f"{name} = {for_people(value)}" for name, value in sizes_of(end).items())
        for end in (larger.reduction.source, larger.reduction.target)
    )
    source, target = (b / a for a, b in zip(ends(smaller), ends(larger), strict=True))
    if source <= 1:
        return text
    power = math.log(target, source)
    return f"{text}; the target's size grew as the source's to the power {power:.1f}"
