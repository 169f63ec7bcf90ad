"""Running Hypothesis so that the same arguments always test the same instances."""

from collections.abc import Callable
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.errors import Unsatisfiable
from hypothesis.strategies import SearchStrategy

from hardreg.problems import BadInput

T = TypeVar("T")

# After this many examples of a run, most that Hypothesis makes are near copies of earlier ones.
_BATCH = 10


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
        raise BadInput("no instance could be drawn: the options leave too few") from None


def sample(strategy: SearchStrategy[T], examples: int, seed: int) -> list[T]:
    """At most `examples` different values."""
    drawn: list[T] = []
    for start in range(0, examples, _BATCH):
        for_each(strategy, drawn.append, min(_BATCH, examples - start), f"{seed}/{start}")
    return list(dict.fromkeys(drawn))
