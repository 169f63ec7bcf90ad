"""Instances and solutions, as a report shows them."""

from typing import Any

from hardreg.problems import Problem, Regression
from hardreg.problems.pca import SparsePCA

_LONGEST, _LONGEST_TARGET = 200, 2_000


def described(instance: Problem[Any]) -> str:
    """The instance in full."""
    if isinstance(instance, Regression | SparsePCA):  # a large matrix shows only its shape
        return repr(instance).replace(repr(instance.A), repr(instance.A.to_lists()), 1)
    if type(instance).__repr__ is not object.__repr__:
        return repr(instance)
    fields = (f"{name}={value!r}" for name, value in vars(instance).items())
    return f"{type(instance).__name__}({', '.join(fields)})"


def shown(value: Any) -> str:
    try:
        text = f"[{', '.join(map(str, value))}]" if isinstance(value, tuple | list) else repr(value)
    except ValueError:  # a number of thousands of digits
        return "a solution"
    return text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..."


def abridged(instance: Problem[Any]) -> str:
    """A target, which may be far too long to read."""
    try:
        text = described(instance)
    except ValueError:
        return f"a {type(instance).__name__} with numbers of thousands of digits"
    return text if len(text) <= _LONGEST_TARGET else text[: _LONGEST_TARGET - 3] + "..."
