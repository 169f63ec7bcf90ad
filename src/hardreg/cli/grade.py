from pathlib import Path
from typing import Any

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import CHECK_FAILED, print_answer


@options.command("grade")
@click.argument("path", metavar="CERT.json", type=options.PATH)
@click.argument("answer", metavar="ANSWER", type=options.PATH)
@click.option("--ridge", metavar="R", help="Add R |x|^2 to the loss.")
@click.option("--penalty", metavar="LAMBDA", help="Judge the penalised form, at this lambda.")
@click.option("--timeout", type=float, default=60, metavar="S", help="To find that optimum (60).")
def command(path: Path, answer: Path, as_json: bool, **objective: Any) -> int:
    """Judge a solver's answer: x as .npy or text, or JSON with claims.

    The exit status is 0 for `solved` and `correct-no`, and 1 for the other verdicts.

    Example: hardreg grade shifts.json x.npy
    """
    from hardreg.checker.reading import certificate_of
    from hardreg.grading.answer_file import read_answer
    from hardreg.grading.judge import decimal
    from hardreg.grading.reference import UNPROVED, Interval
    from hardreg.problems.exact import to_text
    from hardreg.runtime.errors import located

    certificate, given = certificate_of(path), read_answer(answer)
    with located(f"{answer} against {path}"):
        grade = hardreg.grade(certificate, given, **objective)
    source, solution = certificate.instance, grade.solution
    numbers = {"value": grade.value, "goal": grade.goal, "excess": grade.excess}
    numbers |= {"lower_bound": grade.lower_bound, "own_value": grade.own_value}
    document = {
        "verdict": grade.verdict,
        "reason": grade.reason,
        "reference": grade.reference,
        **{key: None if n is None else to_text(n) for key, n in numbers.items()},
        "decimal": {k: None if n is None else decimal(n) for k, n in numbers.items()},
        "used": grade.used,
        "accurate": grade.accurate,
        "solution": None if solution is None else source.plain(solution),
    }
    loose = f"the answer's own coefficients give {decimal(grade.own_value or 0)}, unlike the refit"
    reached = grade.goal if grade.value is None else min(grade.goal, grade.value)
    optimum = Interval(grade.lower_bound or 0, reached)
    is_open = grade.reference in UNPROVED and optimum.lower < optimum.upper
    fields = {
        "Verdict": grade.verdict,
        "Because": grade.reason,
        "Reference": grade.reference,
        "Optimum": str(optimum) if is_open else None,
        "Solution": None if solution is None else source.describe(solution),
        "Note": loose if grade.accurate is False else None,
    }
    print_answer(as_json, document, fields)
    return 0 if grade.is_success else CHECK_FAILED
