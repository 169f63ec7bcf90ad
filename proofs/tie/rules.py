"""Python's `forward`, `no_loss` and count of work against Lean's, for each rule."""

import random
from functools import partial

import hardreg
from hardreg.algebra.elimination import Echelon
from hardreg.formats.saving import to_json
from hardreg.generators.samples import small_instances
from hardreg.problems import X3C, Clique, ExactCover, Max3Lin, Regression, RobustRegression
from hardreg.reductions import RULES, RobustToSparse, Scramble
from proofs.tie import programs, sources

BOUND = 5
SIZES = [6, 7, 8, 9, 10, 12, 15, 20, 31, 33, 40, 65, 200]
_MAKERS = {
    ExactCover: [sources.cover],
    X3C: [sources.triples],
    Clique: [sources.graph],
    Max3Lin: [sources.equations],
    RobustRegression: [sources.robust, sources.growing],
    Regression: [sources.robust, sources.sparse],
    hardreg.problems.CNF: [sources.formula],
}


def seeded(name):
    """Sources of up to 200 parts, YES and NO."""
    makers = _MAKERS[RULES[name].source_problem]
    if name == "x3c-to-sparse":  # its target is cubic in the elements
        makers = [partial(sources.triples, most_elements=36)]
    draw = random.Random(name)
    return [make(draw, size, yes) for size in SIZES for make in makers for yes in (True, False)]


def case(name, source, seed=0):
    """What Python makes of the source, for `hardreg-compare`."""
    parameters = {"seed": seed} if RULES[name] is Scramble else {}
    rule = RULES[name](**parameters)
    made = {"target": None}
    try:
        made["target"] = to_json(rule.forward(rule.source_problem.admit(source)))
    except hardreg.TooLarge:
        raise
    except hardreg.BadInput:
        pass
    else:
        if (loss := rule.no_loss(source)) is not None:
            made["no_loss"] = str(loss)
        if isinstance(rule, RobustToSparse):
            made["counts"] = _elimination_counts(source.A)
    record = {"name": name, "version": rule.version, "parameters": parameters}
    return {"rule": record, "source": to_json(source)} | made


def _elimination_counts(A):
    """Equal counts make both checkers refuse the same files, which are too slow to try here."""
    slices = []
    echelon = Echelon(slices.append)
    list(echelon.dependencies(enumerate(map(A.integer_row, range(A.height)))))
    return [sum(slices), echelon.held]


def compare():
    # Every rule also meets the others' examples, most of which it must refuse.
    strangers = [source for rule in RULES.values() for source in rule().examples()]
    for name, rule in RULES.items():
        bounded, large = list(small_instances(rule.source_problem, BOUND)), seeded(name)
        cases = [case(name, source, seed) for seed, source in enumerate(bounded + strangers)]
        cases += [case(name, source, 7**power) for power, source in enumerate(large)]
        for each, verdict in zip(cases, programs.compared(cases), strict=True):
            if verdict != "same":
                yield f"{name}: {verdict}, for {each['rule']['parameters']} and {each['source']}"
        print(f"{name}: compared on {len(bounded):,} bounded and {len(large)} seeded sources")
