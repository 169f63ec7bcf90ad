from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import hardreg
from hardreg.cli import options
from hardreg.cli.output import answer_first, complain, print_json, progress, say

FAMILIES = """\b
random-x3c      degree                    modular-x3c     degree, modulus
clique          k, density, weight        3lin-gap        factor, k, variables
planted-sparse  columns, k                planted-robust  columns, k
noisy-sparse    rows, k, correlation, noise, ridge
noisy-robust    columns, k, noise         greedy-trap
correlated      rows, k, rho, snr, beta, ridge
contaminated    columns, leverage, vertical, k
hidden-code     k, relaxed_k              tiled           tile, links, columns
zwj             gamma, blocks"""


@options.command("generate", epilog=f"Families and their parameters:\n\n{FAMILIES}")
@click.argument("family", required=False)
@click.option("--suite", metavar="NAME", help="small, medium, large, wide or hard.")
@click.option("--size", type=int, metavar="N", help="Elements, vertices, rows or columns.")
@click.option("--answer", type=click.Choice(["yes", "no"]), help="The answer wanted.")
@click.option(
    "--to",
    type=click.Choice(["robust", "sparse"]),
    help="The kind of regression; sparse by default for hidden-code and tiled.",
)
@click.option("--param", "pairs", multiple=True, metavar="NAME=VALUE", help="A family's parameter.")
@click.option("--seed", type=int, default=0, metavar="S", help="The first seed.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="C", help="How many seeds.")
@click.option("--scramble", is_flag=True, help="Hide the structure of the target.")
@click.option("--unique", is_flag=True, help="Prove that the source has one solution.")
@click.option(
    "--evidence",
    type=click.Choice(["transfer", "refutation"]),
    default="transfer",
    help="For a NO: prove the source, or refute the target too.",
)
@click.option("--effort", type=int, metavar="E", help="Roughly the seconds to spend on a proof.")
@options.timeout
@options.spread
@options.output("DIR", "The folder for the certificates.", required=True)
def command(
    suite: str | None,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    output: Path,
    force: bool,
    as_json: bool,
    **request: Any,
) -> None:
    """Write instances with proved answers, one certificate each. What is there is skipped.

    \b
    Example: hardreg generate modular-x3c --size 60 --to sparse --count 3 -o instances
    A suite: hardreg generate --suite small -o instances
    """
    from hardreg.formats.files import Outputs, make_folder, write_whole
    from hardreg.generators.batch import Order, Standing
    from hardreg.problems.exact import to_text

    orders = _suite(suite, timeout, request) if suite else _seeds(timeout, **request)
    total = len(orders) if isinstance(orders, list) else request["count"]
    outputs = Outputs(overwrite=force, makes_folders=True)
    labels, skipped = dict[Path, Standing](), list[str]()

    def due() -> Iterator[Order]:
        for order in orders:
            if not force and (found := order.found_in(output)):
                labels[found[0]] = found[1]
                skipped.append(str(found[0]))
                continue
            outputs.require_folder(output, output)
            for path in () if force else order.in_the_way(output):
                outputs.claim(path)
            yield order

    with progress() as report, answer_first(has_answer=lambda: bool(labels)):
        for name, content, label in _spread(Order.filled, due(), jobs, scheduler):
            outputs.claim(path := make_folder(output) / name, is_repeat=lambda: True)
            write_whole(path, content, overwrite=force)
            labels[path] = label
            if report:
                report(f"{len(labels):,} of {total:,} written")
    skipped.sort()
    unproved = {path: each.optimum for path, each in sorted(labels.items()) if each.optimum}
    if as_json:
        references = {str(path): each.label for path, each in sorted(labels.items())}
        ends = {
            str(path): {"lower_bound": to_text(lower), "best_loss": to_text(upper)}
            for path, (lower, upper) in unproved.items()
        }
        files = {"files": sorted(references), "skipped": skipped}
        print_json({**files, "references": references, "unproved": ends})
        return
    say(next(iter(labels)) if len(labels) == 1 else f"{len(labels):,} certificates in {output}")
    if skipped:
        complain(f"{len(skipped):,} already there, and skipped")
    for path, optimum in unproved.items():
        complain(f"{path.name}: no optimum is proved ({labels[path].label}); it lies {optimum}")


def _suite(name: str, timeout: float | None, request: dict[str, Any]) -> list[Any]:
    from hardreg.generators.batch import suite_orders

    context = click.get_current_context()
    if any(context.get_parameter_source(key) != ParameterSource.DEFAULT for key in request):
        raise hardreg.BadInput("a suite is fixed, so it takes no family and none of their options")
    return suite_orders(name, timeout)


def _seeds(
    timeout: float | None,
    family: str | None,
    size: int | None,
    pairs: tuple[str, ...],
    seed: int,
    count: int,
    **request: Any,
) -> Iterator[Any]:
    from hardreg.generators.batch import Order
    from hardreg.generators.generate import generator_note

    if family is None or size is None:
        raise hardreg.BadInput("give a family and `size`, or `suite`")
    parameters = options.named_values(pairs)
    return (
        Order(generator_note(family, size, parameters, seed=each, **request), timeout)
        for each in range(seed, seed + count)
    )


def _spread(function: Any, orders: Iterable[Any], jobs: int, scheduler: str | None) -> Any:
    if scheduler:
        from hardreg.external.cluster import on_cluster

        return on_cluster(scheduler, function, orders)
    if jobs == 1:
        return map(function, orders)
    from hardreg.external.worker import in_processes

    return in_processes(function, orders, jobs)
