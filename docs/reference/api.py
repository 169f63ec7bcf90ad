"""Write api.md, below its opening, from the docstrings of the public names.

Run it after changing one of them. A test fails while the page is out of date.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

from docstring_parser import DocstringStyle, parse

from hardreg.reductions import RULES

PAGE = Path(__file__).with_suffix(".md")
MARK = "<!-- api.py writes the rest of this page from the docstrings. -->\n"

# Everything in the `__all__` of these modules is public.
MODULES = [
    "hardreg",
    "hardreg.problems",
    "hardreg.reductions",
    "hardreg.textbook",
    "hardreg.testing",
    "hardreg.generators.design",
]
# Of these modules, only the names that the docs and the examples use are public.
OTHERS = {
    "hardreg.estimators": "BestSubsetRegressor TrimmedRegressor",
    "hardreg.bench": "bench",
    "hardreg.explorer": "Page",
    "hardreg.problems.losses": "evaluate",
    "hardreg.reductions.loading": "load_rule",
    "hardreg.algebra.least_squares": "best_fit",
    "hardreg.kernel": "DualVector Step",
    "hardreg.kernel.duals": "demand",
    "hardreg.solvers.budget": "Budget",
    "hardreg.solvers.enumeration": "solutions",
    "hardreg.solvers.estimating.heuristics": "alternating greedy trap",
    "hardreg.solvers.estimating.lasso": "thresholded_lasso",
    "hardreg.solvers.estimating.planted": "least_deviations n_programs",
    "hardreg.solvers.exact_fits.meet_in_the_middle": "meet_in_the_middle",
    "hardreg.solvers.exact_fits.nets": "nets",
}
METHODS = {
    "Problem": "violation is_solution summary describe plain candidates small_instances planted",
    "Regression": "loss residuals used replace",
    "SparsePCA": "variance",
    "ExactCover": "with_secondary",
    "Clique": "from_graph",
    "Matrix": "of from_rows row to_lists to_numpy",
    "Role": "of",
    "Rule": "forward embed decode certify examples name_gadgets",
    "Rows": "add instance",
    "Case": "check",
    "SolverFault": "save",
    "Design": "sample",
    "Sample": "prediction_error covers",
    "BestSubsetRegressor": "fit predict",
    "TrimmedRegressor": "fit predict",
    "Page": "save",
}
SECTIONS = {
    "param": "Parameters",
    "attribute": "Attributes",
    "returns": "Returns",
    "yields": "Yields",
    "raises": "Raises",
}


def public():
    """Each public function and class, under the first module that offers it. Functions lead."""
    seen, found = [], {}
    for home in [*MODULES, *OTHERS]:
        module = import_module(home)
        names = OTHERS[home].split() if home in OTHERS else module.__all__
        items = [getattr(module, name) for name in sorted(names)]
        items = [*filter(inspect.isfunction, items), *filter(inspect.isclass, items)]
        found[home] = [item for item in items if item not in seen]
        seen += items
    return found


def methods(item):
    return [getattr(item, name) for name in METHODS.get(item.__name__, "").split()]


def parsed(item):
    """The docstring's prose, its entries by section, and its examples."""
    text, _, examples = inspect.cleandoc(item.__doc__).partition("\n\nExamples\n--------\n")
    docstring, sections = parse(text, DocstringStyle.NUMPYDOC), {}
    for entry in docstring.meta:
        sections.setdefault(SECTIONS[entry.args[0]], []).append(entry)
    prose = filter(None, [docstring.short_description, docstring.long_description])
    return "\n\n".join(prose), sections, examples


def call(item):
    """The signature, without annotations or `self`."""
    parameters = inspect.signature(item).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return re.sub(
        r"<factory>|<function .*? at 0x\w+>", "...", f"{item.__name__}{inspect.Signature(bare)}"
    )


def bullet(entry):
    name = getattr(entry, "arg_name", None)
    head = f"`{name or entry.type_name}`"
    if name and entry.type_name:
        head += f" ({entry.type_name})"
    return f"- {head}: {' '.join(entry.description.split())}"


def described(item):
    prose, sections, examples = parsed(item)
    if item in RULES.values():
        claim = prose.partition("\n\n")[0]
        yield f"{claim} See [`{item.name}`](rules/{item.name}.md)."
        return
    if "Parameters" in sections:
        yield f"`{call(item)}`"
    yield prose
    for title, entries in sections.items():
        yield f"**{title}**"
        yield "\n".join(map(bullet, entries))
    if methods(item):
        yield "**Methods**"
        yield "\n".join(f"- `{call(m)}`: {' '.join(m.__doc__.split())}" for m in methods(item))
    for part in filter(None, examples.split("\n\n")):
        yield f"```pycon\n{part}\n```" if part.startswith(">>>") else part


def page():
    parts = [PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK.strip()]
    for home, items in public().items():
        parts.append(f"## `{home}`")
        if home in MODULES:
            parts += described(import_module(home))
        for item in items:
            parts += [f"### `{item.__name__}`", *described(item)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
