import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import hardreg
from hardreg.cli import options
from hardreg.cli.output import (
    INTERRUPTED,
    UNDECIDED,
    answer_first,
    print_fields,
    print_json,
    print_table,
    progress,
    say,
)

if TYPE_CHECKING:
    from hardreg.problems.losses import Loss
    from hardreg.solvers.doubles import Figure


@options.command("solve")
@click.argument("path", metavar="INPUT", type=options.PATH, required=False)
@click.option(
    "--problem",
    type=click.Choice(["sparse", "robust", "pca"]),
    help="For a table; sparse by default.",
)
@click.option(
    "-k", metavar="K", help="The most columns to use, or rows to ignore; 1..K for every size."
)
@click.option(
    "--keep", type=int, metavar="H", help="The rows that a robust fit keeps; about half by default."
)
@click.option("--response", metavar="NAME", help="The column to fit; the last by default.")
@click.option("--ridge", metavar="R", help="Add R |x|^2 to the loss of a sparse fit.")
@click.option("--include", metavar="NAME,NAME", multiple=True, help="Columns to use besides K.")
@click.option("--exclude", metavar="NAME,NAME", multiple=True, help="Columns to leave out.")
@click.option("--no-intercept", is_flag=True, help="Fit a table through the origin.")
@click.option("--drop-missing", is_flag=True, help="Leave out the rows that lack a value.")
@options.reading
@click.option(
    "--read-as", type=click.Choice(["covariance", "observations"]), help="What a table for PCA is."
)
@click.option("--method", metavar="NAME", help="The solver; by default an exact one.")
@click.option("--param", "pairs", metavar="NAME=VALUE", multiple=True, help="A method's option.")
@click.option("--methods", is_flag=True, help="List the methods and their options.")
@click.option("--loss", metavar="NAME[:P]", help="Also evaluate the fit under this loss.")
@options.timeout
@click.option(
    "--certificate", metavar="CERT.json", type=options.PATH, help="Write a proof of optimality."
)
@click.option("--force", is_flag=True, help="Replace a certificate file that holds something else.")
def command(
    path: Path | None,
    k: str | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    no_intercept: bool,
    method: str | None,
    pairs: tuple[str, ...],
    methods: bool,
    loss: str | None,
    certificate: Path | None,
    force: bool,
    as_json: bool,
    **question: Any,
) -> int:
    """Find the best subset, trimmed fit or sparse component of a table or an instance.

    INPUT is a table (CSV, TSV or .xlsx), or an instance or certificate in JSON; - is standard
    input. At --timeout or Ctrl-C, you get the best found and a bound.

    Example: hardreg solve cars.csv --problem robust --response mpg -k 3 --certificate cars.json
    """
    from hardreg.checker.reading import certificate_of
    from hardreg.deciding.methods import parse_options
    from hardreg.deciding.portfolio import DEFAULT
    from hardreg.formats.files import Outputs
    from hardreg.formats.saving import require_savable
    from hardreg.problems.losses import Loss

    if methods:
        _print_methods(as_json)
        return 0
    if path is None:
        raise hardreg.BadInput("give INPUT, a table or an instance")
    if loss and question["problem"] == "pca":
        raise hardreg.BadInput("--loss does not apply to sparse PCA")
    other_loss = Loss.named(loss) if loss else None

    def claim_certificate(instance: Any) -> None:
        def is_repeat(earlier: "hardreg.Certificate") -> bool:
            return earlier.loss is not None and earlier.target == instance.replace(k=instance.k)

        if certificate:
            outputs = Outputs([path], overwrite=force)
            outputs.claim(certificate, lambda: is_repeat(certificate_of(certificate)))
            require_savable(instance)

    with progress() as report:
        solution = hardreg.solve(
            path,
            k=None if k is None else _sizes(k),
            include=_names(include),
            exclude=_names(exclude),
            intercept=not no_intercept,
            method=method,
            certificate=certificate is not None,
            progress=report,
            on_instance=claim_certificate,
            **question,
            **parse_options(method or DEFAULT, options.named_values(pairs)),
        )
    document = _document(solution, other_loss)
    if certificate and solution.certificate:
        with answer_first():
            hardreg.save(solution.certificate, certificate, overwrite=force)
            document["certificate"] = str(certificate)
    if as_json:
        print_json(document)
    else:
        _print(solution, document)
    result = solution.result
    if result.stopped == "interrupt":
        return INTERRUPTED
    return UNDECIDED if result.stopped or result.x is None or solution.unproved else 0


def _sizes(text: str) -> int | range:
    first, dots, last = text.partition("..")
    try:
        return range(int(first), int(last) + 1) if dots else int(first)
    except ValueError:
        raise hardreg.BadInput("-k takes a whole number, or a range such as 1..8") from None


def _names(lists: tuple[str, ...]) -> list[str]:
    return [name.strip() for names in lists for name in names.split(",") if name]


def _document(solution: "hardreg.Solution", other_loss: "Loss | None") -> dict[str, Any]:
    from hardreg.problems import Regression
    from hardreg.problems.losses import evaluate
    from hardreg.solvers.doubles import figure

    instance, x = solution.result.instance, solution.result.x
    value = "variance" if instance.kind == "pca" else "loss"
    choice = "ignored" if instance.kind == "robust" else "support"
    named = (value, choice, "coefficients", "optimal", "proved", "unproved", "method", "notes")
    document: dict[str, Any] = {"problem": instance.kind, "k": instance.k}
    document |= {name: getattr(solution, name) for name in named}
    document |= {
        "bound": None if solution.bound == math.inf else solution.bound,
        "guarantee": solution.result.guarantee,
        "certificate": None,
    }
    if solution.path:
        named_in_path = ("k", "loss", "support", "bic", "optimal", "proved")
        document["path"] = [{n: getattr(size, n) for n in named_in_path} for size in solution.path]
    if other_loss and x is not None and isinstance(instance, Regression):
        total = figure(evaluate(instance, x, other_loss))
        document["other_loss"] = {"name": other_loss.name, "value": total}
    return document


def _print(solution: "hardreg.Solution", document: dict[str, Any]) -> None:
    instance, other = solution.result.instance, document.get("other_loss")
    coefficients = (solution.coefficients or {}).items()
    side, safely = (
        ("at most", ROUND_CEILING) if instance.kind == "pca" else ("at least", ROUND_FLOOR)
    )
    bound = Context(prec=10, rounding=safely).create_decimal(Decimal(solution.bound))
    bounded = solution.result.stopped and not solution.optimal and document["bound"] is not None
    print_fields(
        {
            "Input": list(solution.notes) or instance.summary(),
            "Loss": _figure(solution.loss),
            "Variance": _figure(solution.variance),
            "Other loss": other and f"{_figure(other['value'])} ({other['name']}), at the same fit",
            "Support": None if solution.support is None else ", ".join(solution.support) or "none",
            "Ignored": _ignored(solution),
            "Coefficients": [f"{n} = {_figure(value)}" for n, value in coefficients if value]
            or None,
            "Method": f"{solution.method}. {solution.result.guarantee}",
            "Optimal": "yes" if solution.optimal else "unknown",
            "Bound": f"the optimum is {side} {bound:g}" if bounded else None,
            "Proved": f"yes, by {document['certificate'] or 'a certificate that was not written'}"
            if solution.proved
            else f"no: {solution.unproved or 'no certificate was asked for'}",
        }
    )
    if solution.path:
        say()
        print_table(["k", "Loss", "BIC", "Optimal", "Support"], map(_path_row, solution.path))


def _path_row(size: "hardreg.Solution") -> list[object]:
    figures = [_figure(value) or "-" for value in (size.loss, size.bic)]
    support = "-" if size.support is None else ", ".join(size.support) or "none"
    return [size.k, *figures, "yes" if size.optimal else "unknown", support]


def _figure(value: "Figure | None") -> str | None:
    return None if value is None else f"{value:.10g}"


def _ignored(solution: "hardreg.Solution") -> str | None:
    rows, names = solution.ignored, getattr(solution.result.instance, "row_names", None)
    if not rows:
        return None if rows is None else "none"
    if names:
        return ", ".join(names[i] for i in solution.result.used or ())
    return f"{', '.join(str(i + 1) for i in rows)} (rows of data, counted from 1)"


def _print_methods(as_json: bool) -> None:
    from hardreg.deciding.methods import METHODS
    from hardreg.problems.options import options_of

    listed = {
        name: {
            "problems": method.problems,
            "summary": method.summary,
            "options": [
                f"{p.name}={_as_typed(p.default)}" for p in options_of(method.load()).values()
            ],
        }
        for name, method in METHODS.items()
    }
    if as_json:
        print_json({"methods": listed})
        return
    print_table(
        ["Method", "Problems", "What it is", "Options"],
        (
            [name, ", ".join(entry["problems"]), entry["summary"], " ".join(entry["options"])]
            for name, entry in listed.items()
        ),
    )


def _as_typed(default: Any) -> str:
    if isinstance(default, tuple):
        return ",".join(map(str, default))
    return "" if default is None else str(default)
