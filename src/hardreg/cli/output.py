"""Printing for people and for scripts, and the exit status."""

import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import click

import hardreg
from hardreg.runtime.terminal import printable

Fields = Mapping[str, str | list[str] | None]

CHECK_FAILED, BAD_INPUT, UNDECIDED, CRASHED, INTERRUPTED, PIPE_CLOSED = 1, 2, 3, 70, 130, 141
TERMINATED = 143

_MOST_LINES = 200
_UNWRITTEN = "hardreg.unwritten"  # in the context, the error that waits for the answer
_FLAGS = {"overwrite": "force", "rounding": "round", "megabytes": "memory"}  # that differ


class Command(click.Command):
    """It takes --json. What it returns is its exit status, and each expected error is one line."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        # Left to itself, Click cuts a summary to one line in the list of commands.
        self.short_help = re.split(r"(?<=\.)\s", (self.help or "").strip())[0]
        self.params.append(
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object only.")
        )

    def invoke(self, ctx: click.Context) -> None:
        with errors_as_statuses(ctx.params["as_json"]):
            status = super().invoke(ctx)
        if message := _unwritten():
            complain(message)
            status = BAD_INPUT
        raise click.exceptions.Exit(status or 0)


@contextmanager
def errors_as_statuses(as_json: bool = False) -> Iterator[None]:
    """Let no error reach Click or Python, whose status for it would be that of a failed check."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except BrokenPipeError:
        raise click.exceptions.Exit(PIPE_CLOSED) from None
    except BaseException as error:
        if isinstance(error, SystemExit) and error.code == TERMINATED:
            raise
        traceback.clear_frames(error.__traceback__)  # they may hold all the memory
        message, status = _explained(error)
        if status == CRASHED:
            with suppress(OSError):
                traceback.print_exception(error)
        complain(message)
        if as_json:
            with suppress(OSError):
                print_json({"error": with_flags(message)})
        raise click.exceptions.Exit(status) from None


def _explained(error: BaseException) -> tuple[str, int]:
    match error:
        case MemoryError():
            return "there is not enough memory", UNDECIDED
        case KeyboardInterrupt():
            return "interrupted", INTERRUPTED
        case OSError() | hardreg.BadInput():
            return str(error), BAD_INPUT
        case hardreg.Rejected():
            return f"the certificate is rejected: {error}", CHECK_FAILED
        case hardreg.Disagreement():
            return f"DISAGREEMENT, so there is no answer: {error}", CHECK_FAILED
        case hardreg.GaveUp():
            return f"undecided: {error}", UNDECIDED
    return f"it crashed, so there is no answer: {error!r}", CRASHED


@contextmanager
def answer_first(has_answer: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """Around writing. If that fails, the command goes on to print its answer, and then fails."""
    try:
        yield
    except (hardreg.BadInput, MemoryError) as error:
        if not has_answer():
            raise
        click.get_current_context().meta[_UNWRITTEN] = with_flags(_explained(error)[0])


def saved(path: Path, save: Callable[[Path], None]) -> str | None:
    """The path, if saving there worked. If not, that is told after the answer."""
    with answer_first():
        save(path)
        return str(path)
    return None


def _unwritten() -> str | None:
    context = click.get_current_context(silent=True)
    return context.meta.get(_UNWRITTEN) if context else None


@contextmanager
def standard_streams() -> Iterator[None]:
    """Around the process. A closed stream is the null device, and a full one is given up."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it takes the lowest free descriptor, which is its own
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    try:
        yield
    except OSError:  # Click could not show a usage error
        sys.exit(BAD_INPUT)
    finally:
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except OSError:  # else Python would try again as it leaves, and change the status
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
    with suppress(OSError):  # there is nowhere left to say so
        click.echo(f"hardreg: {printable(with_flags(message))}", err=True)


def print_json(document: Mapping[str, Any]) -> None:
    """A Decimal is a number past the range of doubles. As text, no parser takes it for 0."""
    failure = {"error": message} if (message := _unwritten()) else {}
    click.echo(json.dumps({**document, **failure}, allow_nan=False, default="{:g}".format))


def print_answer(as_json: bool, document: Mapping[str, Any], fields: Fields) -> None:
    if as_json:
        print_json(document)
    else:
        print_fields(fields)


def print_fields(fields: Fields) -> None:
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
