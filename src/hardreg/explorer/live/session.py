"""What a live page can ask for. The work is done in a process that can be killed."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec

from hardreg.deciding.certifying import certify
from hardreg.explorer.document import render
from hardreg.explorer.exhibit import Exhibit
from hardreg.explorer.gallery import Request
from hardreg.explorer.live.cells import Form, integer
from hardreg.explorer.live.forms import form_of, read_form
from hardreg.explorer.page import explore
from hardreg.external.worker import Stopped, Worker
from hardreg.formats.readers.inputs import FORMATS, read
from hardreg.formats.saving import write_certificate, write_instance
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Error, Problem
from hardreg.problems.exact import parse
from hardreg.problems.limits import limit
from hardreg.problems.options import require_known
from hardreg.reductions.rule import Chain

MOST_BYTES = 1_000_000  # in a request
_MEGABYTES = 4_000
_SECONDS_TO_EXPLAIN = 10  # after the time limit for deciding


class Unreadable(BadInput):
    """A request that no page of ours would send."""


class Edit(msgspec.Struct, tag=str.lower, forbid_unknown_fields=True):
    exhibit: int
    form: Form


class Paste(Edit):
    """The fields of `form` are the text, its format, and what a file leaves to the user."""


class Save(Edit):
    what: Literal["instance", "certificate", "page"]


@dataclass(frozen=True)
class Workbench:
    """Where one exhibit is rebuilt. A rule's file is run in the worker, as it is for `verify`."""

    first: Problem[Any]
    request: Request

    def edit(self, asked: Edit) -> dict[str, Any]:
        source = read_form(asked.form, self.first)
        (exhibit,) = self.request.gallery(source, hurried=True).exhibits
        return {"exhibit": exhibit.data, "form": _sendable_form(source)}

    def paste(self, asked: Paste) -> dict[str, Any]:
        form = asked.form
        format = form.field("format", str)
        require_known("format", format, FORMATS)
        k, most = form.optional("k", integer), form.optional("weight limit", parse)
        with TemporaryDirectory(prefix="hardreg-") as folder:
            path = Path(folder) / "pasted"
            path.write_text(form.fields.get("text", ""), encoding="utf-8")
            try:
                source = read(path, format=format, k=k, max_weight=most)
            except BadInput as error:
                raise BadInput(str(error).removeprefix(f"{path}: ")) from None
        return self.edit(Edit(asked.exhibit, _sendable_form(source)))

    def save(self, asked: Save) -> dict[str, Any]:
        source = read_form(asked.form, self.first)
        request = self.request
        question: dict[str, Any] = {
            "to": request.to,
            "via": request.rule,
            "timeout": request.timeout,
        }
        if asked.what == "page":
            return {"text": explore(source, title=request.title, **question).html}
        if asked.what == "certificate":
            return {"text": write_certificate(certify(source, **question)).decode()}
        return {"text": write_instance(source).decode()}


def _sendable_form(source: Problem[Any]) -> Form:
    form = form_of(source)
    limit(
        "bytes in an instance that is edited live", len(msgspec.json.encode(form)), MOST_BYTES // 2
    )
    return form


class Session(AbstractContextManager["Session"]):
    """The page, and the answers to its requests. These name no file and hold no code."""

    def __init__(self, subject: Problem[Any] | Certificate | None, request: Request) -> None:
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
        self._forms = [_sendable_form(exhibit.source) for exhibit in gallery.exhibits]
        formats = {name: format.holds for name, format in FORMATS.items()}
        data = gallery.data | {
            "forms": msgspec.to_builtins(self._forms),
            "formats": formats,
            "mostBytes": MOST_BYTES,
        }
        self.html = render(gallery.title, data, is_live=True)
        self._worker = Worker(megabytes=_MEGABYTES)

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def warm_up(self) -> None:
        """Have the solvers loaded before the first edit."""
        with suppress(BadInput):
            self._answer(Edit(0, self._forms[0]))

    def answer(self, body: bytes) -> bytes:
        """Raises BadInput with what the page should say."""
        try:
            asked = msgspec.json.decode(body, type=Edit | Paste | Save)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Unreadable(f"the request cannot be read: {error}") from None
        return self._answer(asked)

    def _answer(self, asked: Edit) -> bytes:
        if not 0 <= asked.exhibit < len(self._workbenches):
            raise BadInput(f"there is no exhibit {asked.exhibit}")
        work = getattr(self._workbenches[asked.exhibit], type(asked).__name__.lower())
        try:
            return self._worker.call(_encoded, work, asked, seconds=self._seconds)
        except Stopped as stop:
            raise BadInput(str(stop)) from None


def _encoded(work: Callable[[Any], dict[str, Any]], asked: Any) -> bytes:
    try:
        return msgspec.json.encode(work(asked))
    except Error as error:
        raise BadInput(str(error)) from None
