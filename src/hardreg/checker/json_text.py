"""JSON in which no number is rounded and no key is lost."""

import json
from collections.abc import Sequence
from math import isqrt
from typing import Any, TypeVar

import msgspec

from hardreg.problems import BadInput, Exact, TooLarge, limits
from hardreg.problems.exact import excerpt, parse

T = TypeVar("T")

# An exact number in a file. We write text; people may also write JSON numbers.
Written = int | str

_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class Strict(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt key is an error, never a silent default."""


def loads(text: str) -> Any:
    """Parse JSON, keeping each decimal as its text and refusing a key that is given twice."""
    require_cheap(text.encode(errors="replace"))
    try:
        return json.loads(text, parse_float=str, parse_constant=str, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"line {error.lineno}, column {error.colno}: not JSON: {error.msg}"
        ) from None
    except RecursionError:
        raise TooLarge("the JSON is nested too deeply") from None
    except BadInput:
        raise
    except ValueError:
        raise TooLarge("a number has too many digits; write it in quotes") from None


def require_cheap(content: bytes) -> None:
    """Refuse numbers so long that a byte of this file could cost more than one of any other.

    Each value may take an operation on the longest number, which costs its length squared. A value
    takes two bytes at least. An honest fit is long because its data is, and so stays within this.
    """
    values = content.count(b",") + 1
    most = max(limits.UNPAID_DIGITS, isqrt(limits.UNPAID_DIGITS**2 * len(content) // (2 * values)))
    unescaped = content.replace(b"\\u003", b"")  # JSON may spell the digit 7 as \u0037
    if b"0" * (most + 1) in unescaped.translate(_DIGITS_AS_ZEROS):
        raise TooLarge(
            f"a number has more than {most:,} digits, the limit for {values:,} values in "
            f"{len(content):,} bytes"
        )


def shaped(document: Any, schema: type[T]) -> T:
    try:
        return msgspec.convert(document, schema)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise BadInput(str(error)) from None


def read_numbers(written: Sequence[Written]) -> list[Exact]:
    """Large matrices hold few distinct values, so each is parsed once."""
    texts = list(map(str, written))
    value = {text: parse(text) for text in dict.fromkeys(texts)}
    return [value[text] for text in texts]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadInput(f"the key {excerpt(key)} is given twice")
        found[key] = value
    return found
