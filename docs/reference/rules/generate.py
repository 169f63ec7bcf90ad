"""Write the pages in this folder from the rules' own docstrings and examples.

Run it after changing a rule. A test fails while the pages are out of date.
"""

import inspect
import re
from itertools import groupby, islice
from pathlib import Path

from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, Regression
from hardreg.reductions import RULES
from hardreg.reductions.clique_rule import CliqueRule
from hardreg.solvers.budget import Budget
from hardreg.solvers.enumeration import solutions

LINES_A_GADGET = 2
TERMS_A_ROW = 6
CLIQUE_BOUNDS = (
    "[Time bounds from cliques](../papers.md#time-bounds-from-cliques) states these assumptions, "
    "derives the bounds, and cites the preprint."
)


def equation(instance, i):
    terms = [
        f"{'-' if a < 0 else '+'} {'' if abs(a) == 1 else abs(a)}x{j}"
        for j, a in instance.A.row(i).items()
    ]
    if len(terms) > TERMS_A_ROW:
        terms[TERMS_A_ROW - 1 : -1] = ["+ ..."]
    return f"{' '.join(terms).removeprefix('+ ') or 0} = {instance.b[i]}"


def members(cover, j):
    return "{" + ", ".join(str(cover.universe[e]) for e in cover.members[j]) + "}"


def listing(problem):
    if isinstance(problem, ExactCover):
        return [
            f"{problem.part_name('set', j)} = {members(problem, j)}"
            for j in range(len(problem.sets))
        ]
    if isinstance(problem, Clique):
        return [f"{u} - {v} weighs {weight}" for u, v, weight in problem.named_edges]
    if isinstance(problem, CNF):
        return [problem.part_name("clause", i) for i in range(len(problem.clauses))]
    if isinstance(problem, Max3Lin):
        return [problem.part_name("equation", i) for i in range(len(problem.equations))]
    return [equation(problem, i) for i in range(problem.A.height)]


def gadget_table(source, target):
    is_regression = isinstance(target, Regression)
    origins = target.origins.rows if is_regression else target.origins.columns
    lines = [f"| {'row' if is_regression else 'set'} | origin | content |", "|---|---|---|"]
    for _, group in groupby(
        sorted(range(len(origins)), key=lambda i: first_of(origins, i)), lambda i: origins[i].role
    ):
        indices = list(group)
        for i in islice(indices, LINES_A_GADGET):
            content = equation(target, i) if is_regression else members(target, i)
            lines.append(f"| {i} | {source.origin_name(origins[i])} | `{content}` |")
        if len(indices) > LINES_A_GADGET:
            lines.append(f"| | and {len(indices) - LINES_A_GADGET} more like these | |")
    return "\n".join(lines)


def first_of(origins, i):
    return [origin.role for origin in origins].index(origins[i].role)


def prose(cls):
    text = inspect.getdoc(cls).replace("`CliqueRule`", "[both clique rules](#the-pair-rows)")
    return re.sub(
        r"^(Source:|Construction\.|Completeness[ a-z]*\.|Soundness\.|Running time\.)",
        r"**\1**",
        text,
        flags=re.M,
    )


def page(rule):
    source = rule.examples()[0]
    target = rule.forward(source)
    solution = next(solutions(source, Budget()))
    image = rule.embed(source, solution)
    if isinstance(target, Regression):
        shown = ", ".join(f"x{j} = {value}" for j, value in enumerate(image) if value)
        shown = f"{shown} (the rest are 0), with loss {target.loss(image)}"
    else:
        shown = f"the sets {', '.join(map(str, image))}"
    lean = type(rule).__name__
    proved = "this, except for the running time," if "Running time." in rule.__doc__ else "this"
    paragraphs = [
        f"# {rule.name}",
        prose(type(rule)),
        *(["## The pair rows", prose(CliqueRule)] if isinstance(rule, CliqueRule) else []),
        f"Lean proves {proved} as "
        f"[`Hardreg.{lean}.rule`](../../../proofs/Hardreg/Rules/{lean}.lean). "
        "`make proofs` checks that proof, and `verify` does not.",
        "## What it shows",
        rule.shows,
        *([CLIQUE_BOUNDS] if isinstance(rule, CliqueRule) else []),
        f"Not shown: {rule.does_not_show}",
        "The target's [sizes](../verifying.md#sizes) are bounded by the source's:",
        "\n".join(f"    {size} <= {bound}" for size, bound in rule.size_bounds.items()),
        "## Worked example",
        f"The source ({source.summary()}):",
        "\n".join(f"    {line}" for line in listing(source)),
        f"The target ({target.summary()}):",
        gadget_table(source, target),
        f"The solution {'; '.join(source.describe(solution))} embeds as {shown}.",
    ]
    return "\n\n".join(paragraphs) + "\n"


def index():
    rows = [f"| [`{name}`]({name}.md) | {rule.shows} |" for name, rule in RULES.items()]
    head = ["# The rules", "", "`generate.py` writes these pages from the code.", ""]
    return "\n".join([*head, "| Rule | Shows |", "|---|---|", *rows, ""])


def pages():
    return {"README.md": index()} | {f"{name}.md": page(rule()) for name, rule in RULES.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        Path(__file__).with_name(name).write_text(text)
