"""The time limit and Ctrl-C, which act only where a loop asks about them.

A search is handed a `Budget`, and stops with its best so far. A rule, a reader or the checker is
handed none, so its long loops call `checkpoint`, which finds the limit that its caller has set.
"""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, TypeVar

from hardreg.runtime.errors import GaveUp

T = TypeVar("T")

_GRACE = 0.4  # seconds in which a search can stop by itself, and a short step can finish

_cutoff = ContextVar("cutoff", default=math.inf)
held_signals: ContextVar[list[Callable[[], Any]] | None] = ContextVar("held", default=None)


class OutOfTime(GaveUp):
    def __init__(self, reason: str = "the time limit was reached") -> None:
        super().__init__(reason)


@contextmanager
def enforced(deadline: float) -> Iterator[None]:
    """Checkpoints raise OutOfTime soon after the deadline, or after now if that is later."""
    token = _cutoff.set(min(_cutoff.get(), max(deadline, time.monotonic()) + _GRACE))
    try:
        yield
    finally:
        _cutoff.reset(token)


def checkpoint(seconds: float = 0) -> None:
    """Stop here if it is time to. Before a step that has no checkpoint, estimate its `seconds`."""
    if held := held_signals.get():
        held.pop()()
    if (left := _cutoff.get() - time.monotonic()) < 0:
        raise OutOfTime
    if seconds > max(_GRACE, left):
        raise OutOfTime(f"an exact step of about {seconds:,.1f} s would pass the time limit")


def paced(items: Iterable[T], batch: int = 64) -> Iterator[T]:
    """The items, with a checkpoint before each batch of them."""

    def batches(rest: Iterator[T]) -> Iterator[Iterable[T]]:
        for first in rest:
            checkpoint()
            yield chain([first], islice(rest, batch - 1))

    return chain.from_iterable(batches(iter(items)))
