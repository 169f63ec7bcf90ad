import os
from pathlib import Path
from typing import Any

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import BAD_INPUT, CHECK_FAILED, complain, print_json, progress, say


@options.command("check")
@click.argument("paths", metavar="CERT.json...", nargs=-1, required=True, type=options.PATH)
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Processes for a large proof.")
def command(paths: tuple[Path, ...], jobs: int | None, as_json: bool) -> int:
    """Check certificates in exact arithmetic, trusting no solver.

    In a folder, every file that holds a certificate is checked, and the others are listed.

    Example: hardreg check shifts.json
    """
    from hardreg.formats.folders import find_files

    files, passed_over = find_files(paths)
    reports, status = [], 0
    for path in files:
        try:
            report = _findings(path, jobs or os.cpu_count() or 1)
        except hardreg.Rejected as error:
            report = {"valid": False, "reason": error.reason, "condition": error.condition}
            status = max(status, CHECK_FAILED)
            if not as_json:
                say(f"{path}: REJECTED. {error}")
        except hardreg.BadInput as error:
            report, status = {"valid": False, "reason": str(error)}, BAD_INPUT
            complain(str(error))
        else:
            if not as_json:
                say(f"{path}: valid. {report['shown']}")
        reports.append({"file": str(path)} | report)
    if as_json:
        whole = reports[0] if len(reports) == 1 else {"valid": not status, "files": reports}
        print_json(whole | {"passed_over": passed_over})
    else:
        for name, reason in passed_over.items():
            say(f"{name}: passed over: {reason}.")
    return status


def _findings(path: Path, jobs: int) -> dict[str, Any]:
    from hardreg.checker.reading import certificate_of
    from hardreg.checker.wording import how_far_shown
    from hardreg.problems.exact import for_people, to_text
    from hardreg.runtime.errors import located

    certificate = certificate_of(path)
    with located(path), progress() as report:
        findings = hardreg.check(certificate, jobs=jobs, progress=report)
    loss = certificate.loss
    claim = findings.answer.upper() if loss is None else f"Least loss {for_people(loss)}"
    at_least, caveat = loss, ""
    if "reference" in certificate.notes:
        from hardreg.grading.reference import interval_of, is_unproved

        if is_unproved(certificate):
            at_least, reached = optimum = interval_of(certificate)
            caveat = f" Its x reaches the threshold; no least loss is proved. It lies {optimum}."
            if at_least == reached:
                caveat = f" A floor proves that its loss, {for_people(reached)}, is the least."
    return {
        "valid": True,
        "answer": findings.answer,
        "evidence": findings.evidence,
        "source": findings.source,
        "target": findings.target,
        "linked": findings.linked,
        "unique": findings.unique,
        "loss": None if loss is None else to_text(loss),
        "lower_bound": None if at_least is None else to_text(at_least),
        "shown": f"{claim} by {findings.evidence}: {how_far_shown(findings)}.{caveat}",
    }
