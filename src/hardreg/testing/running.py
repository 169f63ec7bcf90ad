"""Running checks: by name under pytest, and under Hypothesis on the same instances each time."""

from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext, suppress
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

from hardreg.problems import BadInput
from hardreg.problems.options import require_known

__tracebackhide__ = True

T = TypeVar("T")

# After this many examples of a run, most that Hypothesis makes are near copies of earlier ones.
_BATCH = 10


class NothingDrawn(BadInput):
    """The strategy's filters refused every draw."""


class Check:
    """One named check, from `solver_checks` or `reduction_checks`. Call it to run it.

    pytest takes the name as the test's id, so `-k NAME` selects it.

    Examples
    --------
    >>> from hardreg.testing import solver_checks
    >>> def zeros(A, b, k):
    ...     return [0] * A.shape[1]
    >>> check = solver_checks(zeros, "sparse", examples=5)[1]
    >>> check
    <check budget>
    >>> check()
    """

    def __init__(self, name: str, run: Callable[[], None]) -> None:
        self.__name__, self._run = name, run

    def __call__(self) -> None:
        self._run()

    def __repr__(self) -> str:
        return f"<check {self.__name__}>"


def named_checks(runs: Mapping[str, Callable[[], None]], skip: Collection[str]) -> list[Check]:
    skipped = [skip] if isinstance(skip, str) else skip
    for name in skipped:
        require_known("check", name, runs)
    if runs.keys() <= set(skipped):
        raise BadInput("every check is skipped")
    return [Check(name, run) for name, run in runs.items() if name not in skipped]


def for_each(
    strategy: SearchStrategy[T], test: Callable[[T], None], examples: int, seed: int | str
) -> None:
    """Call `test` on drawn values. If it raises, shrink the value, and raise that of the least."""

    @hypothesis.seed(seed)
    @settings(
        settings.get_profile("default"),  # whatever profile the user's own tests have loaded
        max_examples=examples,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(strategy)
    def run(value: T) -> None:
        test(value)

    try:
        run()
    except Unsatisfiable:
        raise NothingDrawn("no instance could be drawn: the options leave too few") from None


def sample(
    strategy: SearchStrategy[T], examples: int, seed: int, *, or_fewer: bool = False
) -> list[T]:
    """At most `examples` different values. With `or_fewer`, even none is no error."""
    drawn: list[T] = []
    with suppress(NothingDrawn) if or_fewer else nullcontext():
        for start in range(0, examples, _BATCH):
            for_each(strategy, drawn.append, min(_BATCH, examples - start), f"{seed}/{start}")
    return list(dict.fromkeys(drawn))
