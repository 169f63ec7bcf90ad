"""The checks on names and options that a user types, in Python or on the command line."""

import inspect
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import wraps
from typing import Any, ParamSpec, TypeVar, get_args, get_origin

from hardreg.problems import BadInput
from hardreg.problems.exact import exact, excerpt

Arguments = ParamSpec("Arguments")
T = TypeVar("T")


class UnknownKeyword(BadInput, TypeError):
    """Python's own error for it is a TypeError."""


def require_known(what: str, name: object, known: Collection[str]) -> None:
    """Refuse a name that is not known, and offer the nearest."""
    if not isinstance(name, str) or name not in known:
        raise BadInput(f"there is no {what} {excerpt(name)}; {_advice(str(name), known)}")


def require_keywords(owner: str, given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise UnknownKeyword(f"{owner} has no option {excerpt(name)}; {_advice(name, known)}")


def keywords_checked(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """For a public function with a fixed set of keywords."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> T:
        require_keywords(function.__name__, keywords, known)
        return function(*arguments, **keywords)

    return checked


def require_among(keyword: str, value: object, *allowed: str) -> None:
    """Refuse a value that is given and is none of these."""
    if value is not None and value not in allowed:
        choices = " or ".join(map(repr, allowed))
        raise BadInput(f"`{keyword}` must be {choices}, not {excerpt(value)}")


def refuse(what: str, given: Mapping[str, object]) -> None:
    """Refuse the options that were given, since they mean nothing here."""
    for keyword, is_given in given.items():
        if is_given:
            raise BadInput(f"`{keyword}` does not apply to {what}")


def options_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A solver's or a family's options: its keyword-only parameters."""
    parameters = inspect.signature(function).parameters
    return {name: p for name, p in parameters.items() if p.kind is p.KEYWORD_ONLY}


def typed_options(
    owner: str, function: Callable[..., Any], given: Mapping[str, Any]
) -> dict[str, Any]:
    """Numbers or texts as the function's options, each read as its annotation says."""
    known, options = options_of(function), {}
    require_keywords(owner, given, known)
    for name in sorted(given):
        try:
            options[name] = _typed(given[name], known[name].annotation)
        except (BadInput, OverflowError) as error:
            raise BadInput(f"the option {name}: {error}") from None
    return options


def real_number(name: str, value: Any, *, above: float = 0, below: float = math.inf) -> float:
    """The value as a float, if it lies strictly between the bounds."""
    try:
        number = float(exact(value))
    except (BadInput, OverflowError):
        number = math.nan
    if not above < number < below:
        upper = f" and below {below:g}" if below < math.inf else ""
        raise BadInput(f"{name} must be a number above {above:g}{upper}, not {excerpt(value)}")
    return number


def _typed(value: Any, annotation: Any) -> Any:
    text = value.strip() if isinstance(value, str) else ""
    if get_origin(annotation) is Sequence:
        return [_typed(part, *get_args(annotation)) for part in text.split(",") if part]
    types = get_args(annotation) or (annotation,)
    if str in types and text and (text.isalpha() or Fraction in types):
        return text
    if float in types:
        return math.inf if text.lower() == "inf" else float(exact(value))
    if not isinstance(number := exact(value), int) and Fraction not in types:
        raise BadInput(f"{excerpt(value)} is not a whole number")
    return number


def _advice(name: str, known: Collection[str]) -> str:
    if nearest := get_close_matches(name, known, n=1):
        return f"did you mean {nearest[0]}?"
    return f"there are {', '.join(known)}" if known else "there are none"
