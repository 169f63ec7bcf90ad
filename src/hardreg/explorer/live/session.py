"""What a live page can ask for, and what it has edited so far."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import msgspec

from hardreg.explorer.document import render
from hardreg.explorer.exhibit import Exhibit
from hardreg.explorer.gallery import Request
from hardreg.explorer.live.cells import Form
from hardreg.explorer.live.history import History, State
from hardreg.explorer.live.pasting import paste_data
from hardreg.explorer.live.workbench import MOST_BYTES, Saved, Workbench, state_of
from hardreg.external.worker import Stopped, Worker
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Error, Problem
from hardreg.reductions.rule import Chain

T = TypeVar("T")

_MEGABYTES = 4_000
_SECONDS_TO_EXPLAIN = 10  # after the time limit for deciding


class Unreadable(BadInput):
    """A request that no page of ours would send."""


class Look(msgspec.Struct, tag=str.lower, forbid_unknown_fields=True):
    exhibit: int


class Undo(Look):
    pass


class Redo(Look):
    pass


class Edit(Look):
    form: Form


class Paste(Look):
    form: Form


class Save(Look):
    form: Form
    what: Saved


class Session(AbstractContextManager["Session"]):
    """The page, and the answers to its requests. These name no file and hold no code.

    `notes` are the reader's, on the file that the subject came from.
    """

    def __init__(
        self,
        subject: Problem[Any] | Certificate | None,
        request: Request,
        notes: Sequence[str] = (),
    ) -> None:
        if request.timeout is None or request.timeout == float("inf"):
            raise BadInput("a live page needs a `timeout`")
        gallery = request.gallery(subject, hurried=True)

        def workbench(exhibit: Exhibit) -> Workbench:
            """A tour or a certificate keeps its rules. An edited instance takes its usual ones."""
            keeps_rules = exhibit.rules and request.via is None and not isinstance(subject, Problem)
            via = Chain(*exhibit.rules) if keeps_rules else request.via
            return Workbench(
                exhibit.source, replace(request, via=via, title=gallery.title, progress=None)
            )

        self.faults, self._seconds = gallery.faults, request.timeout + _SECONDS_TO_EXPLAIN
        self._workbenches = list(map(workbench, gallery.exhibits))
        self._histories = [History(state_of(exhibit)) for exhibit in gallery.exhibits]
        rules = [bench.request.rule for bench in self._workbenches]
        self._data: dict[str, Any] = gallery.data | {
            "exhibits": [],  # the page takes them from the histories
            "pasting": [paste_data(rule.source_problem if rule else None) for rule in rules],
            "examples": [exhibit.data.get("example") for exhibit in gallery.exhibits],
            "notes": notes,
            "mostBytes": MOST_BYTES,
        }
        self._worker = Worker(megabytes=_MEGABYTES)

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    @property
    def html(self) -> str:
        views = msgspec.to_builtins([history.view for history in self._histories])
        return render(self._data["title"], self._data | {"histories": views}, is_live=True)

    def edited_files(self) -> dict[str, str]:
        """By name, the text of each edited instance, or of its page if it has no file format."""
        files = {}
        pairs = zip(self._workbenches, self._histories, strict=True)
        for number, (bench, history) in enumerate(pairs, 1):
            if state := history.edited:
                what = "instance" if "instance" in state.saves else "page"
                name = f"edited-{number}.{'html' if what == 'page' else 'json'}"
                files[name] = self._work(bench.save, state.form, what)["text"]
        return files

    def warm_up(self) -> None:
        """Have the solvers loaded before the first edit."""
        with suppress(BadInput):
            for bench, history in zip(self._workbenches[:1], self._histories, strict=False):
                self._work(bench.edit, history.view["form"])

    def answer(self, body: bytes) -> bytes:
        """Raises BadInput with what the page should say."""
        try:
            asked = msgspec.json.decode(body, type=Look | Undo | Redo | Edit | Paste | Save)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Unreadable(f"the request cannot be read: {error}") from None
        if not 0 <= asked.exhibit < len(self._workbenches):
            raise BadInput(f"there is no exhibit {asked.exhibit}")
        return msgspec.json.encode(self._answer(asked))

    def _answer(self, asked: Look) -> dict[str, Any]:
        bench, history = self._workbenches[asked.exhibit], self._histories[asked.exhibit]
        match asked:
            case Paste():
                return self._work(bench.paste, asked.form)
            case Save():
                return self._work(bench.save, asked.form, asked.what)
            case Undo():
                history.undo()
            case Redo():
                history.redo()
            case Edit():
                history.propose(asked.form)
                outcome: State | str
                try:
                    outcome = self._work(bench.edit, asked.form)
                except BadInput as error:
                    outcome = str(error)
                history.settle(asked.form, outcome)
        return history.view

    def _work(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            return self._worker.call(partial(_refusing, work), *arguments, seconds=self._seconds)
        except Stopped as stop:
            raise BadInput(str(stop)) from None


def _refusing(work: Callable[..., T], *arguments: Any) -> T:
    try:
        return work(*arguments)
    except Error as error:
        raise BadInput(str(error)) from None
