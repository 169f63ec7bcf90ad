"""A form for any other problem that is a dataclass of plain values."""

import ast
import dataclasses
from typing import Any

from hardreg.explorer.live.cells import Form, integer, joined, words
from hardreg.external.loading import describe_error
from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import excerpt

_KIND = "own"
_COLLECTIONS = (tuple, list, frozenset)


def own_form(problem: Problem[Any]) -> Form:
    values = _values(problem)
    listed = _listed_field(values)
    fields = {name: repr(value) for name, value in values.items() if name != listed}
    for text in fields.values():
        try:
            _literal(text)
        except BadInput:
            raise _not_editable(problem) from None
    if listed is None:
        return Form(_KIND, fields)

    def line(item: Any) -> list[str]:
        if isinstance(item, int):
            return [str(item)]
        return [joined(sorted(item) if isinstance(item, frozenset) else item) or "{}"]

    return Form(_KIND, fields, listed.removesuffix("s"), [listed], [*map(line, values[listed])])


def read_own(form: Form, first: Any) -> Problem[Any]:
    values = _values(first)
    listed = _listed_field(values)
    changes = {name: form.field(name, _literal) for name in values if name != listed}
    if listed is not None:
        kind = type(values[listed][0])

        def read(text: str) -> Any:
            return integer(text) if kind is int else kind(map(integer, words(text)))

        changes[listed] = type(values[listed])(form.each(1, read))
    try:
        edited: Problem[Any] = dataclasses.replace(first, **changes)
    except BadInput:
        raise
    except Exception as error:  # a user's class may refuse its fields in any way
        raise BadInput(describe_error(error)) from None
    return edited


def _values(problem: Any) -> dict[str, Any]:
    if not dataclasses.is_dataclass(problem):
        raise _not_editable(problem)
    return {f.name: getattr(problem, f.name) for f in dataclasses.fields(problem) if f.init}


def _not_editable(problem: Any) -> BadInput:
    name = type(problem).__name__
    return BadInput(f"{name} cannot be edited, because it is not a dataclass of plain values")


def _listed_field(values: dict[str, Any]) -> str | None:
    """The first field that lists integers, or collections of them. It gets a line for each."""

    def is_listed(value: Any) -> bool:
        if not isinstance(value, tuple | list) or len(set(map(type, value))) != 1:
            return False
        items = [n for item in value for n in item] if type(value[0]) in _COLLECTIONS else value
        return all(type(item) is int for item in items)

    return next((name for name, value in values.items() if is_listed(value)), None)


def _literal(text: str) -> Any:
    """Numbers, strings and collections of them. Nothing is run."""
    try:
        return ast.literal_eval(text)
    except (SyntaxError, TypeError, ValueError, RecursionError):
        raise BadInput(f"{excerpt(text)} is not a plain value such as 3 or (1, 2)") from None
