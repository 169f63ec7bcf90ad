"""The work behind a live page. It is done in a process that can be killed."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from hardreg.deciding.certifying import certify
from hardreg.deciding.portfolio import can_decide
from hardreg.explorer.exhibit import Exhibit
from hardreg.explorer.gallery import Request
from hardreg.explorer.live.cells import Form
from hardreg.explorer.live.forms import form_of, read_form
from hardreg.explorer.live.history import State
from hardreg.explorer.live.pasting import read_pasted
from hardreg.explorer.page import explore
from hardreg.formats.saving import write_certificate, write_instance
from hardreg.formats.textbook import is_textbook
from hardreg.problems import Problem
from hardreg.problems.limits import limit

MOST_BYTES = 1_000_000  # in a request

Saved = Literal["instance", "certificate", "page"]


@dataclass(frozen=True)
class Workbench:
    """Where one exhibit is rebuilt. A rule's file is run in the worker, as it is for `verify`."""

    first: Problem[Any]
    request: Request

    def edit(self, form: Form) -> State:
        """The lines stay as they were typed. A field may follow them, as vertices follow edges."""
        source = read_form(form, self.first)
        (exhibit,) = self.request.gallery(source, hurried=True).exhibits
        state = state_of(exhibit)
        lines = [line for line in form.lines if any(map(str.strip, line))]
        return state._replace(form=msgspec.structs.replace(state.form, lines=lines))

    def paste(self, form: Form) -> dict[str, Any]:
        source, notes, doubt = read_pasted(form)
        if rule := self.request.rule:
            source = rule.source_problem.admit(source)
        return {"form": _sendable_form(source), "notes": notes, "doubt": doubt}

    def save(self, form: Form, what: Saved) -> dict[str, Any]:
        source = read_form(form, self.first)
        request = self.request
        question: dict[str, Any] = {
            "to": request.to,
            "via": request.rule,
            "timeout": request.timeout,
        }
        if what == "page":
            return {"text": explore(source, title=request.title, **question).html}
        if what == "certificate":
            return {"text": write_certificate(certify(source, **question)).decode()}
        return {"text": write_instance(source).decode()}


def state_of(exhibit: Exhibit) -> State:
    can_save = {
        "instance": can_decide(exhibit.source) or is_textbook(exhibit.source),
        "certificate": exhibit.answer != "unknown"
        and can_decide(exhibit.source)
        and can_decide(exhibit.target),
        "page": True,
    }
    saves = [what for what, can in can_save.items() if can]
    return State(_sendable_form(exhibit.source), exhibit.data, saves)


def _sendable_form(source: Problem[Any]) -> Form:
    form = form_of(source)
    limit(
        "bytes in an instance that is edited live", len(msgspec.json.encode(form)), MOST_BYTES // 2
    )
    return form
