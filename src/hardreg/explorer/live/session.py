"""What a live page can ask for. The work is done in a process that can be killed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, Self

import msgspec

from hardreg.deciding.certifying import certify
from hardreg.explorer.document import render
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.explorer.gallery import Request, chosen_rule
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
from hardreg.reductions.registry import TargetKind
from hardreg.reductions.rule import AnyRule, Chain
from hardreg.verifiers.subject import Subject

MOST_BYTES = 1_000_000  # in a request
_MEGABYTES = 4_000
_SECONDS_TO_EXPLAIN = 10  # after the time limit for deciding


class Unreadable(BadInput):
    """A request that no page of ours would send."""


class Edit(msgspec.Struct, tag="edit", forbid_unknown_fields=True):
    exhibit: int
    form: Form


class Paste(msgspec.Struct, tag="paste", forbid_unknown_fields=True):
    """The fields of `form` are the text, its format, and what a file leaves to the user."""

    exhibit: int
    form: Form


class Save(msgspec.Struct, tag="save", forbid_unknown_fields=True):
    exhibit: int
    form: Form
    what: Literal["instance", "certificate", "page"]


@dataclass(frozen=True)
class Workbench:
    """Where one exhibit is rebuilt. Without a `named` rule, each instance takes its usual one."""

    first: Problem[Any]
    named: Subject | None
    to: TargetKind | None
    title: str
    timeout: float

    @property
    def rule(self) -> AnyRule | None:
        """A rule's file is run in the worker, as it is for `verify`."""
        return self.named.load()[0] if self.named else None

    def edit(self, asked: Edit) -> dict[str, Any]:
        source = read_form(asked.form, self.first)
        rule = chosen_rule(source, self.to, self.rule)
        exhibit = exhibit_instance(source, rule, self.timeout, hurried=True)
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
        question: dict[str, Any] = {"to": self.to, "via": self.rule, "timeout": self.timeout}
        if asked.what == "page":
            return {"text": explore(source, title=self.title, **question).html}
        if asked.what == "certificate":
            return {"text": write_certificate(certify(source, **question)).decode()}
        return {"text": write_instance(source).decode()}


def _sendable_form(source: Problem[Any]) -> Form:
    form = form_of(source)
    limit(
        "bytes in an instance that is edited live", len(msgspec.json.encode(form)), MOST_BYTES // 2
    )
    return form


class Session:
    """The page, and the answers to its requests. These name no file and hold no code."""

    def __init__(self, subject: Problem[Any] | Certificate | None, request: Request) -> None:
        if request.timeout is None or request.timeout == float("inf"):
            raise BadInput("a live page needs a `timeout`")
        gallery = request.gallery(subject, hurried=True)

        def named(rules: Sequence[AnyRule]) -> Subject | None:
            if request.via is not None:
                return Subject(request.via, request.source, request.target)
            return Subject(Chain(*rules)) if rules and not isinstance(subject, Problem) else None

        self.faults = gallery.faults
        self._workbenches = [
            Workbench(
                exhibit.source,
                named(exhibit.rules),
                request.to,
                gallery.title,
                request.timeout,
            )
            for exhibit in gallery.exhibits
        ]
        self._forms = [_sendable_form(exhibit.source) for exhibit in gallery.exhibits]
        formats = {name: format.holds for name, format in FORMATS.items()}
        data = gallery.data | {
            "forms": msgspec.to_builtins(self._forms),
            "formats": formats,
            "mostBytes": MOST_BYTES,
        }
        self.html = render(gallery.title, data, is_live=True)
        self._worker = Worker(megabytes=_MEGABYTES)

    def __enter__(self) -> Self:
        return self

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

    def _answer(self, asked: Edit | Paste | Save) -> bytes:
        if not 0 <= asked.exhibit < len(self._workbenches):
            raise BadInput(f"there is no exhibit {asked.exhibit}")
        workbench = self._workbenches[asked.exhibit]
        work = getattr(workbench, type(asked).__name__.lower())
        try:
            seconds = workbench.timeout + _SECONDS_TO_EXPLAIN
            return self._worker.call(_encoded, work, asked, seconds=seconds)
        except Stopped as stop:
            raise BadInput(str(stop)) from None


def _encoded(work: Callable[[Any], dict[str, Any]], asked: Any) -> bytes:
    try:
        return msgspec.json.encode(work(asked))
    except Error as error:
        raise BadInput(str(error)) from None
