"""Printing for people and for scripts, and the exit status."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

CHECK_FAILED, BAD_INPUT, UNDECIDED, INTERRUPTED = 1, 2, 3, 130

_MOST_LINES = 40


def reporting_errors(command: Callable[..., int | None]) -> Callable[..., None]:
    """Make a command's return value its exit status, and each expected error one line."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        from hardreg.kernel import Rejected
        from hardreg.problems import BadInput, Disagreement, GaveUp

        def fail(message: str, status: int) -> int:
            complain(message)
            if arguments.get("as_json"):
                print_json({"error": message})
            return status

        try:
            status = command(**arguments)
        except BadInput as error:
            status = fail(str(error), BAD_INPUT)
        except Rejected as error:
            status = fail(f"the certificate is rejected: {error}", CHECK_FAILED)
        except Disagreement as error:
            status = fail(f"DISAGREEMENT, so there is no answer: {error}", CHECK_FAILED)
        except GaveUp as error:
            status = fail(f"undecided: {error}", UNDECIDED)
        except MemoryError:
            status = fail("there is not enough memory", UNDECIDED)
        except KeyboardInterrupt:
            status = fail("interrupted", INTERRUPTED)
        raise click.exceptions.Exit(status or 0)

    return run


def printable(text: object) -> str:
    """Users' names must not start new lines or steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text))


def say(text: object = "") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(printable(text).encode(encoding, "backslashreplace").decode(encoding))


def complain(message: str) -> None:
    click.echo(f"hardreg: {printable(message)}", err=True)


def print_json(document: Mapping[str, Any]) -> None:
    click.echo(json.dumps(document, allow_nan=False))


def print_fields(fields: Mapping[str, str | list[str] | None]) -> None:
    """Labelled values. A list takes a line for each entry, and None is left out."""
    width = max(map(len, fields)) + 2
    for label, value in fields.items():
        if value is None:
            continue
        lines = [value] if isinstance(value, str) else value or ["(empty)"]
        if len(lines) > _MOST_LINES:
            lines = [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES:,} more (see --json)"]
        for number, line in enumerate(lines):
            say(f"{'' if number else label:{width}}{line}")


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = [list(map(printable, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress() -> Iterator[Callable[[str], None] | None]:
    """A status line on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("working") as status:
        yield lambda message: status.update(Text(printable(message)))
