from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import UNDECIDED, print_answer, progress, remarkable, saved

_PIECES_A_LINE = 10


@options.command("certify")
@click.argument("path", metavar="INPUT", type=options.PATH)
@options.question
@click.option(
    "--evidence",
    type=click.Choice(["refutation", "transfer"]),
    help="For a NO, insist on a proof about the target, or about the source.",
)
@click.option("--solver", metavar="NAME", help="Solve the target by this method of `solve`.")
@options.timeout
@options.output("CERT.json", "Write the certificate.")
def command(
    path: Path,
    to: Literal["robust", "sparse"] | None,
    via: str | None,
    evidence: Literal["refutation", "transfer"] | None,
    solver: str | None,
    timeout: float | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    **reading: Any,
) -> int:
    """Reduce an instance to regression, decide it, and write a certificate.

    Example: hardreg certify shifts.dlx -o shifts.json
    """
    from hardreg.checker.reading import certificate_of
    from hardreg.formats.files import Outputs
    from hardreg.formats.saving import require_savable
    from hardreg.reductions.loading import rule_files, rule_for
    from hardreg.reductions.registry import record_of
    from hardreg.runtime.deadline import enforced
    from hardreg.runtime.errors import located
    from hardreg.solvers.budget import Budget

    notes: list[str] = []
    budget = Budget.of(timeout)
    with enforced(budget.deadline):
        source = hardreg.read(path, on_note=notes.append, **reading)
    with located(path), progress():
        rule = rule_for(source, to, via)

    def is_repeat(earlier: "hardreg.Certificate") -> bool:
        """Whether it is the answer to this very question."""
        return (
            earlier.instance == source
            and list(earlier.rules) == list(map(record_of, rule.steps if rule else ()))
            and (evidence in (None, earlier.evidence) or earlier.answer == "yes")
            and earlier.notes.get("solver") == solver
            and earlier.loss is None
        )

    if output:
        outputs = Outputs([path, *rule_files(via)], overwrite=force)
        outputs.claim(output, lambda: is_repeat(certificate_of(output)))
        require_savable(source)
    with located(path), progress() as report:
        certificate = hardreg.certify(
            source,
            via=rule,
            to=None if rule else to,
            evidence=evidence,
            solver=solver,
            timeout=timeout and max(budget.seconds_left, 1e-9),
            progress=report,
        )
    decided = certificate.answer != "unknown"
    save = partial(hardreg.save, certificate, overwrite=force)
    written = saved(output, save) if output and decided else None
    _print(certificate, notes, written, as_json)
    return 0 if decided else UNDECIDED


def _print(
    certificate: "hardreg.Certificate", notes: list[str], written: str | None, as_json: bool
) -> None:
    from hardreg.checker.wording import rests_on

    instance, solution = certificate.instance, certificate.solution
    rules = [rule.name for rule in certificate.rules]
    document = {
        "answer": certificate.answer,
        "evidence": certificate.evidence,
        "rules": rules,
        "solution": None if solution is None else instance.plain(solution),
        "solution_names": None if solution is None else instance.describe(solution),
        "target": certificate.target.summary(),
        "rests_on": rests_on(certificate),
        "certificate": written,
        "notes": notes,
        **certificate.notes,
    }
    second = certificate.notes.get("second_opinion")
    fields = {
        "Answer": certificate.answer.upper(),
        "Solution": None if solution is None else _in_lines(instance.describe(solution)),
        "Input": remarkable(notes),
        "Source": None if certificate.source is None else certificate.source.summary(),
        "Rules": ", ".join(rules) or None,
        "Target": certificate.target.summary(),
        "Evidence": f"{certificate.evidence or 'none'}. {rests_on(certificate)}",
        "Solved by": certificate.notes.get("solver") if solution is not None else None,
        "Agreed by": second and f"{second}, on the target alone",
        "Note": certificate.evidence and certificate.notes.get("reason"),
        "Written": written,
    }
    print_answer(as_json, document, fields)


def _in_lines(pieces: list[str]) -> list[str]:
    """A line for each piece of a solution, unless they are many and short, as literals are."""
    if len(pieces) <= _PIECES_A_LINE or max(map(len, pieces)) > _PIECES_A_LINE:
        return pieces
    starts = range(0, len(pieces), _PIECES_A_LINE)
    return [", ".join(pieces[at : at + _PIECES_A_LINE]) for at in starts]
