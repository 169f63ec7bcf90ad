"""Counting a rule's work in steps, which unlike seconds are the same on a busy machine.

A step is a line of the user's own Python, or a call of any Python function. Compiled code takes no
steps, so a call costs at least its CPU time, at a rate that is well below the speed of counting.
"""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from time import process_time
from types import FrameType
from typing import Any

from hardreg.external.loading import is_library

STEPS_A_SECOND = 1_000_000
_UNCOUNTED_SECONDS = 0.1  # a garbage collection can fall into any call
_STEPS_BETWEEN_LOOKS = 2_000

_is_library = cache(is_library)


class Overrun(BaseException):
    """A call cost more than it was allowed. No `except Exception` in a rule catches this."""


@dataclass
class Meter:
    """`limit` is for each call, and `worst` is the most that one has cost."""

    limit: float = math.inf
    steps: int = 0
    seconds: float = 0
    worst: float = 0

    @property
    def cost(self) -> float:
        return _cost(self.steps, self.seconds)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        steps, next_look, began, imported = 0, _STEPS_BETWEEN_LOOKS, process_time(), 0.0

        def cost() -> float:
            return _cost(steps, process_time() - began - imported)

        def on_line(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal steps, next_look
            steps += 1
            if steps > next_look:
                next_look += _STEPS_BETWEEN_LOOKS
                if cost() > self.limit:
                    raise Overrun
            return on_line

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            if frame.f_code.co_name == "_find_and_load":
                return until_imported(process_time())
            on_line(frame, event, None)
            return None if _is_library(frame.f_code.co_filename) else on_line

        def until_imported(since: float) -> Any:
            """An import is paid once, and one that is cut short leaves a broken module."""

            def on_event(frame: FrameType, event: str, _: Any) -> Any:
                nonlocal imported
                if event == "return":
                    imported += process_time() - since
                    sys.settrace(on_call)
                return on_event

            sys.settrace(lambda *_: None)
            return on_event

        debugger = sys.gettrace()
        sys.settrace(on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(debugger)
            spent = cost()
            self.steps += steps
            self.seconds += process_time() - began - imported
            self.worst = max(self.worst, spent)
            if spent > self.limit:  # even if the rule caught the first one
                raise Overrun


def _cost(steps: int, seconds: float) -> float:
    return max(steps, (seconds - _UNCOUNTED_SECONDS) * STEPS_A_SECOND)


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metered(limit: float = math.inf) -> Iterator[Meter]:
    """Around calls of a rule's methods. Each raises Overrun if it costs more than the limit."""
    token = _meter.set(meter := Meter(limit))
    try:
        yield meter
    finally:
        _meter.reset(token)


def call_metered(function: Callable[..., Any], *arguments: Any) -> Any:
    meter = _meter.get()
    return meter.call(function, *arguments) if meter else function(*arguments)
