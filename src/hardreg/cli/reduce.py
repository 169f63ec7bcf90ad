from pathlib import Path
from typing import Any, Literal

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import print_answer, progress, remarkable, saved


@options.command("reduce")
@click.argument("path", metavar="INPUT", type=options.PATH)
@options.question
@options.problems
@options.output("TARGET.json", "Where to write the target.", required=True)
def command(
    path: Path,
    to: Literal["robust", "sparse"] | None,
    via: str | None,
    source: str | None,
    target: str | None,
    output: Path,
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Write an instance's target, with its rows and columns named, and decide nothing.

    Example: hardreg reduce shifts.dlx --to sparse -o target.json
    """
    from hardreg.formats.files import Outputs
    from hardreg.reducing import reduction_of
    from hardreg.reductions.loading import rule_files
    from hardreg.runtime.errors import located

    notes: list[str] = []
    given = hardreg.read(path, on_note=notes.append, **reading)
    files = [file for names in (via, source, target) for file in rule_files(names)]
    outputs = Outputs([path, *files], overwrite=force)
    outputs.claim(output, lambda: not isinstance(hardreg.load(output), hardreg.Certificate))
    with located(path), progress():
        reduction = reduction_of(given, to, via, source, target)
        made = reduction.named_target()
    written = saved(output, lambda file: hardreg.save(made, file, overwrite=force))
    rules = [rule.name for rule in reduction.rules]
    document = {"rules": rules, "target": made.summary(), "output": written, "notes": notes}
    fields = {
        "Input": remarkable(notes),
        "Source": given.summary(),
        "Rules": ", ".join(rules) or None,
        "Target": made.summary(),
        "Written": written,
    }
    print_answer(as_json, document, fields)
