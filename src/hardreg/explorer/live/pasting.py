"""Reading a pasted instance. Each keyword of `hardreg.read` that it may need is a control."""

from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hardreg.explorer.live.cells import Form, integer
from hardreg.explorer.live.forms import has_weights
from hardreg.formats.readers.inputs import FORMATS, read
from hardreg.problems import BadInput, Clique, Problem
from hardreg.problems.exact import parse
from hardreg.problems.options import require_known

_YES_OR_NO = {"yes": True, "no": False}


class Control(NamedTuple):
    """It is shown for the formats of its `problems`, and otherwise once a doubt names it."""

    label: str
    choices: Mapping[str, Any] = {}
    read: Callable[[str], Any] = str
    problems: tuple[str, ...] = ()

    def value(self, text: str) -> Any:
        if not self.choices:
            return self.read(text)
        require_known("choice", text, self.choices)
        return self.choices[text]


_CONTROLS = {
    "k": Control("k", read=integer, problems=("clique", "max3lin")),
    "relaxed_k": Control("relaxed k", read=integer, problems=("max3lin",)),
    "max_weight": Control("weight limit", read=parse, problems=("clique",)),
    "weight": Control("weights are in"),
    "skip": Control("lines to skip"),
    "header": Control("first row is names", _YES_OR_NO),
    "row_names": Control("first column is names", _YES_OR_NO),
    "comments": Control("# starts a comment", _YES_OR_NO),
    "decimal": Control("decimal mark", {"point": ".", "comma": ","}),
    "exact_names": Control("keep like names apart", {"yes": True}),
    "keep_totals": Control("totals are data", {"yes": True}),
}


def paste_data(source: type[Problem[Any]] | None) -> dict[str, Any]:
    """The controls, and the formats that can hold the source of a rule, if there is a rule."""
    kinds = {getattr(base, "kind", None) for base in source.__mro__} if source else None
    return {
        "formats": [
            {"name": name, "holds": format.holds, "problem": format.problem}
            for name, format in FORMATS.items()
            if kinds is None or format.problem in kinds
        ],
        "controls": [
            {
                "keyword": keyword,
                "label": control.label,
                "choices": [(word, repr(value)) for word, value in control.choices.items()],
                "problems": control.problems,
            }
            for keyword, control in _CONTROLS.items()
        ],
    }


def read_pasted(form: Form) -> tuple[Problem[Any], list[str], str]:
    """The instance, the reader's notes, and why it read no weights, if it had a doubt.

    The fields are `text`, `format` and the controls.
    """
    format = form.field("format", str)
    require_known("format", format, FORMATS)
    keywords = {name: form.optional(c.label, c.value) for name, c in _CONTROLS.items()}
    notes: list[str] = []
    with TemporaryDirectory(prefix="hardreg-") as folder:
        path = Path(folder) / "pasted"
        path.write_text(form.fields.get("text", ""), encoding="utf-8", errors="replace")

        def reading(**more: Any) -> Problem[Any]:
            try:
                return read(path, format=format, **(keywords | more))
            except BadInput as error:
                raise BadInput(str(error).removeprefix(f"{path}: ")) from None

        source = reading(on_note=notes.append)
        # Without a limit the reader passes over doubtful weights, but a limit may be typed later.
        if isinstance(source, Clique) and not has_weights(source):
            try:
                reading(max_weight=0)
            except BadInput as doubt:
                return source, notes, f"the weights are left blank: {doubt}"
    return source, notes, ""
