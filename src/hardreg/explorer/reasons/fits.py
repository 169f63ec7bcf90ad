"""Why a regression instance is NO, by its losses: the best of all choices, or a tree of cases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb

from hardreg.algebra.least_squares import best_fit, fit_on
from hardreg.explorer.controls import Setting
from hardreg.explorer.reasons.step import BY_CHECKER, Reason, contradiction, parts
from hardreg.explorer.words import lower_bound, margin, number, numbered
from hardreg.kernel import CaseTree, Code, Parts
from hardreg.kernel.cases import leaves
from hardreg.problems import Exact, Regression, Vector
from hardreg.problems.base import counted

_MOST_WORK = 60_000  # choices, times the cells of each one's least squares
_CELLS_A_CALL = 50
_BEST_TOLD = 3
_MOST_BRANCHES = 4


def least_loss(instance: Regression, rows: Sequence[int], columns: Iterable[int]) -> Exact:
    """The least that these rows cost, with x free in these columns and 0 in the others."""
    residuals = instance.residuals(fit_on(instance, rows, sorted(columns)))
    return sum(residuals[i] ** 2 for i in rows)


def setting_of(x: Vector) -> Setting:
    return {j: value for j, value in enumerate(x) if value}


def needed_loss(instance: Regression) -> str:
    most = f"of at most {number(instance.threshold)}" if instance.threshold else "of 0"
    return f"A solution has a loss {most}."


def by_every_choice(instance: Regression) -> list[Reason] | None:
    """None if the choices are too many to try."""
    size = min(instance.k, len(instance.items))
    count = comb(len(instance.items), size)
    rows, columns = instance.fitted(instance.items[:size])
    if count * (len(rows) * len(columns) + _CELLS_A_CALL) > _MOST_WORK:
        return None
    fits = ((used, best_fit(instance, used)) for used in combinations(instance.items, size))
    ranked = sorted((instance.loss(x), used, x) for used, x in fits)
    verb, item = _verb(instance), instance.item
    opening = (
        f"There {'is' if count == 1 else 'are'} {counted(count, 'way')} to {verb} "
        f"{counted(size, item)}, and least squares finds the best x for each. The best of all is"
    )
    steps = [
        Reason(
            f"Choice {place} of {count:,}",
            f"{opening if place == 1 else 'The next best is'} to {verb} "
            f"{numbered(item, used) if used else 'none'}. Its loss is {number(loss)}.",
            parts(item, used),
            setting=setting_of(x),
        )
        for place, (loss, used, x) in enumerate(ranked[:_BEST_TOLD], 1)
    ]
    least = lower_bound(ranked[0][0], instance.threshold)
    least += margin(ranked[0][0], instance.threshold)
    found = f"The best x of all has a loss of at least {least}."
    best = steps[0]
    return [*steps, contradiction(needed_loss(instance), found, best.lit, setting=best.setting)]


def by_tree(instance: Regression, tree: CaseTree) -> Iterator[Reason]:
    """The cases, grouped by the first item that each uses."""
    verb, item = _verb(instance), instance.item
    firsts = Counter(leaf.used[0] if leaf.used else None for leaf in leaves(instance, tree))
    split = [first for first in firsts if first is not None][:_MOST_BRANCHES]
    sizes = [firsts[first] for first in split]
    sizes.append(tree.size - sum(sizes))
    floor = lower_bound(tree.floor, instance.threshold)
    for place, size in enumerate(sizes):
        taken, barred = split[place : place + 1], split[:place]
        said = [f"{verb}s {numbered(item, taken)}"] if taken else []
        said += [f"does not {verb} {numbered(item, barred, 'or')}"] if barred else []
        marks = dict.fromkeys(parts(item, barred), "kept" if item == "row" else "0")
        marks |= dict.fromkeys(parts(item, taken), f"{verb}d")
        yield Reason(
            f"Case {place + 1} of {len(sizes)}",
            (f"Say that x {' and '.join(said)}. " if said else "")
            + (f"Its other choices fall into {size:,} smaller cases. In each, " if size > 1 else "")
            + ("the" if size > 1 else "The")
            + f" best that the {item}s still open can do leaves a loss of at least {floor}.",
            list(marks),
            marks,
            rests_on=BY_CHECKER,
        )
    yield contradiction(
        needed_loss(instance),
        f"In every case, the loss is at least {floor}{margin(tree.floor, instance.threshold)}.",
        text="Every x within the budget falls under one of those cases.",
        rests_on=BY_CHECKER,
    )


def in_a_word(instance: Regression, proof: Parts | Code) -> Reason:
    if isinstance(proof, Code):
        found = "No x within the budget fits exactly."
        text = (
            f"Modulo {proof.modulus}, the instance hides a Vandermonde matrix. An exact fit would "
            "make a few of that matrix's columns dependent, and so few never are."
        )
    else:
        found = "The parts' losses add up to more."
        text = (
            f"Some of the rows fall into {len(proof.parts):,} parts that share no {instance.item}. "
            "Each has a least loss for each share of the budget that it may get."
        )
    return contradiction(needed_loss(instance), found, text=text, rests_on=BY_CHECKER)


def _verb(instance: Regression) -> str:
    return "ignore" if instance.item == "row" else "use"
