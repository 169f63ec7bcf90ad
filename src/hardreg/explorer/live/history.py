"""The edits of one exhibit. The server keeps them, so that every tab and reload sees the same."""

from threading import Lock
from typing import Any, NamedTuple

from hardreg.explorer.live.cells import Form


class State(NamedTuple):
    """An instance that was accepted: as it was typed, as it is shown, and what can be saved."""

    form: Form
    exhibit: dict[str, Any]
    saves: list[str]


class History:
    """A *draft* is a form that is being rebuilt, or that was refused."""

    def __init__(self, first: State) -> None:
        self._lock = Lock()
        self._states, self._place = [first], 0
        self._draft: Form | None = None
        self._refusal = ""
        self._undone_drafts: dict[int, Form] = {}  # by the place that each was typed at
        self._revision = 0

    @property
    def view(self) -> dict[str, Any]:
        """What a page shows. Of two views, the later has the higher `revision`."""
        with self._lock:
            is_drafting = self._draft is not None
            has_later = self._place in self._undone_drafts or self._place < len(self._states) - 1
            return self._states[self._place]._asdict() | {
                "draft": self._draft,
                "refusal": self._refusal,
                "canUndo": is_drafting or self._place > 0,
                "canRedo": has_later and not is_drafting,
                "revision": self._revision,
            }

    @property
    def edited(self) -> State | None:
        """The instance that is shown, unless it is the first."""
        with self._lock:
            return self._states[self._place] if self._place else None

    def propose(self, draft: Form) -> None:
        with self._lock:
            self._set_draft(draft)

    def settle(self, draft: Form, outcome: State | str) -> None:
        """Accept or refuse a draft, unless it has been undone or replaced meanwhile."""
        with self._lock:
            if draft is not self._draft:
                return
            if isinstance(outcome, str):
                self._set_draft(draft, outcome)
                return
            if outcome.form != self._states[self._place].form:
                self._place += 1
                self._states[self._place :] = [outcome]
                self._undone_drafts.clear()
            self._set_draft(None)

    def undo(self) -> None:
        """A draft is taken back first."""
        with self._lock:
            if self._draft is None:
                self._place = max(self._place - 1, 0)
            else:
                self._undone_drafts[self._place] = self._draft
            self._set_draft(None)

    def redo(self) -> None:
        """A draft that comes back is for the page to send again."""
        with self._lock:
            if self._draft is None:
                self._set_draft(self._undone_drafts.pop(self._place, None))
                if self._draft is None:
                    self._place = min(self._place + 1, len(self._states) - 1)

    def _set_draft(self, draft: Form | None, refusal: str = "") -> None:
        self._draft, self._refusal = draft, refusal
        self._revision += 1
