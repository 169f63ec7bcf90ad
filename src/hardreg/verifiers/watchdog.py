"""Files in which the worker says what it is doing, to be read if it hangs or dies.

A signal would not serve: Windows has no alarm, and a rule can catch the error that one raises.
"""

import faulthandler
import json
import re
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from io import FileIO
from pathlib import Path
from typing import Any, TypeVar

from hardreg.external.loading import is_library
from hardreg.external.worker import Stopped
from hardreg.verifiers.report import Level, Observation, Status

T = TypeVar("T")

_note: ContextVar[Callable[[str, list[str]], None]] = ContextVar("note", default=lambda *_: None)


def leave_step(obligation: str = "", method: str = "") -> None:
    """Say which of the rule's methods runs now, or that none does."""
    _note.get()("step", [obligation, method])


def leave_instance(described: str) -> None:
    """Say which instance is worked on now. The patience for it starts here."""
    _note.get()("instance", [described])


@dataclass(frozen=True)
class Trail:
    """The worker's process ends if it spends `patience` seconds on one instance."""

    folder: Path
    patience: float

    def kept(self, function: Callable[..., T], *arguments: Any) -> T:
        """In the worker: call the function, and keep the trail that it leaves."""
        with (
            FileIO(self.folder / "step", "w") as step,
            FileIO(self.folder / "instance", "w") as instance,
            FileIO(self.folder / "stack", "w") as stack,
        ):

            def note(name: str, entry: list[str]) -> None:
                file = step if name == "step" else instance
                file.seek(0)  # only the first line counts, which saves truncating the file
                file.write(f"{json.dumps(entry)}\n".encode())
                if file is instance:
                    # Its watchdog is a C thread, which compiled code cannot keep from running.
                    faulthandler.dump_traceback_later(self.patience, file=stack, exit=True)

            token = _note.set(note)
            try:
                return function(*arguments)
            finally:
                faulthandler.cancel_dump_traceback_later()
                _note.reset(token)

    def explain(self, stop: Stopped, level: Level) -> Observation:
        """In the parent, after the worker has stopped."""
        obligation, method = self._entry("step") or ("", "")
        (instance,) = self._entry("instance") or (None,)
        stack = self._text("stack")
        if stack and method:
            frames = re.findall(r'File "(.*)", line (\d+)', stack)
            places = [f" ({Path(f).name}, line {line})" for f, line in frames if not is_library(f)]
            detail = f"{method} hangs: {self.patience:g} s passed on one instance"
            detail += "".join(places[:1])
            return Observation(level, obligation, "fail", detail, instance)
        detail = f"one instance took more than {self.patience:g} s" if stack else str(stop)
        detail += f"; it was in {method}" if method else ""
        status: Status = "fail" if method and not stack and stop.cause != "timeout" else "undecided"
        if status == "undecided" and instance:
            detail, instance = f"{detail}, at {instance}", None
        return Observation(level, "coverage", status, detail, instance)

    def _text(self, name: str) -> str:
        path = self.folder / name
        return path.read_text("ascii", "replace") if path.exists() else ""

    def _entry(self, name: str) -> list[str]:
        try:
            entry: list[str] = json.loads(self._text(name).partition("\n")[0])
        except ValueError:  # it stopped before, or while, it wrote
            return []
        return entry
