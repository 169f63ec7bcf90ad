"""Watching the worker's CPU time, through files in which it says what it is doing.

The parent watches, because compiled code can keep the worker from doing so, and a rule can catch
any error. The clock counts only against a call that uses no CPU time, so load changes nothing.
"""

import faulthandler
import json
import os
import re
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hardreg.external.loading import is_library
from hardreg.external.system import cpu_seconds
from hardreg.external.worker import Stopped
from hardreg.verifiers.report import Level, Observation, Status

T = TypeVar("T")

_IDLE_SHARE = 0.005  # of the clock: a process that wants to run gets more, on any usable machine
_SECONDS_FOR_A_STACK = 2
_SHOW_STACK = getattr(signal, "SIGUSR1", None)

_note: ContextVar[Callable[[str, list[Any]], None]] = ContextVar("note", default=lambda *_: None)


class IfStopped(NamedTuple):
    """What it means if a call has to be stopped, after `seconds` or else the usual patience.

    `detail` follows the method's name. Without an `obligation`, it is the method's own.
    """

    status: Status
    detail: str
    obligation: str = ""
    seconds: float = 0


HANGS = IfStopped("fail", "hangs")
MAY_BE_SLOW = IfStopped("undecided", "may hang, or may only be slow", "coverage")


def leave_step(obligation: str = "", method: str = "") -> None:
    """Say which of the rule's methods runs now, or that none does."""
    _note.get()("step", [obligation, method])


def leave_instance(described: str, if_stopped: IfStopped = MAY_BE_SLOW) -> None:
    """Say which instance is worked on now."""
    _note.get()("instance", [described, *if_stopped])


@dataclass(frozen=True)
class Trail:
    """The worker's side."""

    folder: Path

    def kept(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call the function, and keep the trail that it leaves."""
        serial = count()
        with (
            FileIO(self.folder / "step", "w") as step,
            FileIO(self.folder / "instance", "w") as instance,
            FileIO(self.folder / "stack", "w") as stack,
        ):

            def note(name: str, entry: list[Any]) -> None:
                file = step if name == "step" else instance
                file.seek(0)  # only the first line counts, which saves truncating the file
                file.write(f"{json.dumps([next(serial), *entry])}\n".encode())

            token = _note.set(note)
            if _SHOW_STACK:
                faulthandler.register(_SHOW_STACK, stack, all_threads=False)
            try:
                return function(*arguments)
            finally:
                if _SHOW_STACK:
                    faulthandler.unregister(_SHOW_STACK)
                _note.reset(token)

    def text(self, name: str) -> str:
        path = self.folder / name
        return path.read_text("ascii", "replace") if path.exists() else ""

    def entry(self, name: str) -> list[Any]:
        try:
            entry: list[Any] = json.loads(self.text(name).partition("\n")[0])
        except ValueError:  # it is not yet written, or only half
            return []
        return entry


class Watchdog:
    """The parent's side. A call may take `patience` CPU seconds, and the stage `timeout` more."""

    def __init__(self, trail: Trail, patience: float, timeout: float, idle: float) -> None:
        self._trail, self._patience, self._timeout, self._idle = trail, patience, timeout, idle
        self._step: list[Any] | None = None
        self._stage_began = self._call_began = self._cpu_then = self._clock_then = 0.0
        self._is_overdue = False

    def look(self, process: int) -> None:
        """Raises Stopped if the worker must stop."""
        step, cpu, clock = self._trail.entry("step"), cpu_seconds(process), time.monotonic()
        if self._step is None:
            self._stage_began = cpu
        if step != self._step:
            self._step, self._call_began, self._cpu_then, self._clock_then = step, cpu, cpu, clock
        allowed = self._if_stopped.seconds or self._patience
        if step and step[-1] and cpu - self._call_began > allowed:
            self._is_overdue = True
            self._ask_for_stack(process)
            raise Stopped("timeout", f"it was stopped after {allowed:.3g} s of CPU time")
        if cpu - self._stage_began > self._timeout + self._patience:
            raise Stopped("timeout", f"it took over {self._timeout:g} s of CPU time (`timeout`)")
        if clock - self._clock_then > self._idle:
            if cpu - self._cpu_then < _IDLE_SHARE * self._idle:
                raise Stopped("timeout", f"it slept or waited for over {self._idle:g} s")
            self._cpu_then, self._clock_then = cpu, clock

    def explain(self, stop: Stopped, level: Level) -> Observation:
        """After the worker has stopped."""
        _, obligation, method = self._trail.entry("step") or (0, "", "")
        instance = next(iter(self._trail.entry("instance")[1:]), None)
        status, detail, named, _ = self._if_stopped
        if self._is_overdue:
            obligation, detail = named or obligation, f"{method} {detail}: {stop}{self._place}"
        else:
            status = "fail" if obligation and stop.cause != "timeout" else "undecided"
            detail = f"{stop}; it was in {method}" if method else str(stop)
        if status == "fail":
            return Observation(level, obligation, status, detail, instance)
        where = f", at {instance}" if instance else ""
        return Observation(level, "coverage", status, detail + where)

    @property
    def _if_stopped(self) -> IfStopped:
        entry = self._trail.entry("instance")
        return IfStopped(*entry[2:]) if entry else MAY_BE_SLOW

    def _ask_for_stack(self, process: int) -> None:
        if _SHOW_STACK:
            with suppress(OSError):
                os.kill(process, _SHOW_STACK)
            until = time.monotonic() + _SECONDS_FOR_A_STACK
            while not self._place and time.monotonic() < until:
                time.sleep(0.02)

    @property
    def _place(self) -> str:
        frames = re.findall(r'File "(.*)", line (\d+)', self._trail.text("stack"))
        places = (f" ({Path(f).name}, line {line})" for f, line in frames if not is_library(f))
        return next(places, "")
