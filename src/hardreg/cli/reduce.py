from pathlib import Path
from typing import Any, Literal

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import print_answer, progress, remarkable, saved


@options.command("reduce")
@click.argument("path", metavar="INPUT", type=options.PATH)
@options.question
@options.output("TARGET.json", "Where to write the target.", required=True)
def command(
    path: Path,
    to: Literal["robust", "sparse"] | None,
    via: str | None,
    output: Path,
    force: bool,
    as_json: bool,
    **reading: Any,
) -> None:
    """Write an instance's target, with its rows and columns named, and decide nothing.

    Example: hardreg reduce shifts.dlx --to sparse -o target.json
    """
    from hardreg.formats.files import Outputs
    from hardreg.reductions.loading import crashes_reported, rule_files, rule_for
    from hardreg.runtime.errors import located

    notes: list[str] = []
    source = hardreg.read(path, on_note=notes.append, **reading)
    outputs = Outputs([path, *rule_files(via)], overwrite=force)
    outputs.claim(output, lambda: not isinstance(hardreg.load(output), hardreg.Certificate))
    with located(path), progress():
        rule = rule_for(source, to, via)
        with crashes_reported(rule):
            target = rule.apply(source).named_target() if rule else source
    written = saved(output, lambda file: hardreg.save(target, file, overwrite=force))
    rules = [step.name for step in rule.steps] if rule else []
    document = {"rules": rules, "target": target.summary(), "output": written, "notes": notes}
    fields = {
        "Input": remarkable(notes),
        "Source": source.summary(),
        "Rules": ", ".join(rules) or None,
        "Target": target.summary(),
        "Written": written,
    }
    print_answer(as_json, document, fields)
