import sys
import tempfile
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import (
    CHECK_FAILED,
    UNDECIDED,
    complain,
    print_answer,
    progress,
    remarkable,
    saved,
)

if TYPE_CHECKING:
    from hardreg.explorer.live import Session
    from hardreg.problems import Problem

_SECONDS = 30


@options.command("explore")
@click.argument("path", metavar="[INPUT]", type=options.PATH, required=False)
@options.question
@options.problems
@click.option("--live", is_flag=True, help="Serve the page on this machine, with an editor.")
@options.timeout
@options.output("PAGE.html", "Where to write the page; by default it is named after INPUT.")
def command(
    path: Path | None,
    to: Literal["robust", "sparse"] | None,
    via: str | None,
    source: str | None,
    target: str | None,
    live: bool,
    timeout: float | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    **reading: Any,
) -> int:
    """Write a page on which to see a reduction, play with it, and see why the answer is NO.

    INPUT is an instance or a certificate. Without it, the page is a tour of every rule, or of the
    rules in --via, which opens on a counterexample if `verify` finds one. In a terminal the page
    opens in the browser.

    \b
    Example: hardreg explore shifts.dlx -o shifts.html
    Lecture: hardreg explore shifts.dlx --live
    """
    from hardreg.explorer import explore
    from hardreg.explorer.page import is_page_of, require_page_name
    from hardreg.formats.files import Outputs
    from hardreg.problems.options import refuse
    from hardreg.reductions.loading import rule_files
    from hardreg.runtime.errors import located

    is_piped = str(path) == "-"
    # A pipe has no name by which to know it again.
    made_from = None if is_piped else [path] if path else rule_files(via)
    if live:
        refuse("a live page", {"output": output is not None, "overwrite": force})
    else:
        stem = "hardreg-tour" if path is None else "input" if is_piped else path.stem
        output = output or Path(f"{stem}.html")
        require_page_name(output)
        rules = [file for names in (via, source, target) for file in rule_files(names)]
        outputs = Outputs([path, *rules], overwrite=force)
        outputs.claim(output, partial(is_page_of, output, made_from))
    if path is None:
        refuse("a tour", {name: value is not None for name, value in reading.items()})
    subject, notes = _subject(path, bool(to or via), **reading) if path else (None, [])
    keywords: dict[str, Any] = {"to": to, "via": via, "source": source, "target": target}
    keywords |= {"title": path and path.name, "timeout": _SECONDS if timeout is None else timeout}
    with located(path) if path else nullcontext(), progress() as report:
        if output is None:
            from hardreg.explorer.gallery import Request
            from hardreg.explorer.live import Session

            session = Session(
                subject, Request(progress=report, **keywords), remarkable(notes) or ()
            )
        else:
            page = explore(subject, progress=report, **keywords)
    if output is None:
        return _serve(session, notes, as_json)
    written = saved(output, partial(page.save, overwrite=force, made_from=made_from))
    document = {"output": written, "answer": page.answer, "faults": page.faults, "notes": notes}
    fields = {
        "Answer": page.answer and page.answer.upper(),
        "Input": remarkable(notes),
        "Broken rule": list(page.faults) or None,
        "Written": written,
    }
    print_answer(as_json, document, fields)
    if written and not as_json and sys.stdout.isatty():
        click.launch(output.resolve().as_uri())
    return CHECK_FAILED if page.faults else UNDECIDED if page.answer == "unknown" else 0


def _serve(session: "Session", notes: list[str], as_json: bool) -> int:
    """Ctrl-C is the usual way to stop, and so is no failure."""
    from hardreg.explorer.live import Server

    with session:
        with Server(session) as server, suppress(KeyboardInterrupt):
            Thread(target=session.warm_up, daemon=True).start()
            document = {"url": server.url, "faults": session.faults, "notes": notes}
            fields = {"Input": remarkable(notes), "Broken rule": list(session.faults) or None}
            print_answer(as_json, document, fields | {"Open": server.url, "Stop": "Ctrl-C"})
            if not as_json and sys.stdout.isatty():
                click.launch(server.url)
            server.serve_forever()
        if files := session.edited_files():
            folder = Path(tempfile.mkdtemp(prefix="hardreg-edits-"))
            for name, text in files.items():
                (folder / name).write_text(text, encoding="utf-8")
                complain(f"your edits are kept in {folder / name}")
    return CHECK_FAILED if session.faults else 0


def _subject(
    path: Path, asks_anew: bool, format: str | None, **reading: Any
) -> "tuple[Problem[Any] | hardreg.Certificate, list[str]]":
    """A certificate is checked. Asked a new question, it then stands for its instance."""

    from hardreg.formats.readers.inputs import open_input
    from hardreg.formats.readers.question import Question
    from hardreg.formats.readers.source import Hints
    from hardreg.runtime.errors import located

    hints = Hints.among(reading)
    question = Question(**{name: reading[name] for name in reading.keys() - vars(hints)})
    found, notes = open_input(path, format, question, hints)
    if not isinstance(found, hardreg.Certificate) or not (asks_anew or question.given):
        return found, notes
    hardreg.check(found)
    with located(path):
        return question.asked_of(found.instance), notes
