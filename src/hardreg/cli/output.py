"""Printing for people and for scripts, and the exit status."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from typing import Any

import click

from hardreg.terminal import printable

CHECK_FAILED, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 1, 2, 3, 130, 141

_MOST_LINES = 200
_FLAGS = {"overwrite": "force", "rounding": "round", "megabytes": "memory"}  # that differ


def reporting_errors(command: Callable[..., int | None]) -> Callable[..., None]:
    """Make a command's return value its exit status, and each expected error one line."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        from hardreg.kernel import Rejected
        from hardreg.problems import BadInput, Disagreement, GaveUp

        def fail(message: str, status: int) -> int:
            message = with_flags(message)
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
        except OSError as error:
            # Else Python would fail again as it flushes what is left of the output.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            is_closed = isinstance(error, BrokenPipeError)
            status = PIPE_CLOSED if is_closed else fail(str(error), BAD_INPUT)
        raise click.exceptions.Exit(status or 0)

    return run


def with_flags(message: str) -> str:
    """Put this command's flags where a message names Python's keywords, such as `relaxed_k`."""
    context = click.get_current_context(silent=True)
    flags = {flag for p in context.command.params for flag in p.opts} if context else set()

    def spelt(keyword: re.Match[str]) -> str:
        name, value = keyword["name"], (keyword["value"] or "").strip("'")
        flag = "-k" if name == "k" else "--" + _FLAGS.get(name, name).replace("_", "-")
        if flag not in flags and f"--no-{name}" not in flags:
            return keyword[0]
        if value == "False":
            return f"--no-{flag[2:]}"
        return flag if value in ("", "True") else f"{flag} {value}"

    return re.sub(r"`(?P<name>[a-z_]+)(=(?P<value>[^`]+))?`", spelt, message)


def say(text: object = "") -> None:
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(printable(str(text)).encode(encoding, "backslashreplace").decode(encoding))


def complain(message: str) -> None:
    click.echo(f"hardreg: {printable(with_flags(message))}", err=True)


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


def remarkable(notes: list[str]) -> list[str] | None:
    """The notes on how an input was read, unless they only name its format."""
    return notes if len(notes) > 1 else None


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = [[printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def progress() -> Iterator[Callable[[str], None] | None]:
    """Around the work: a status line on stderr if that is a terminal, and nothing on stdout."""
    with redirect_stdout(sys.stderr):  # a user's rule may print
        if not sys.stderr.isatty():
            yield None
            return
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("working") as status:
            yield lambda message: status.update(Text(f"{printable(message)} (Ctrl-C stops it)"))
