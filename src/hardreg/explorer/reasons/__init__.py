"""Why the answer is NO, as steps that a reader can follow to a contradiction.

A short refutation is told whole, and of a long one as much as can be read. A target of ours first
gets its rule's soundness argument, which says why and takes the place of a long refutation.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from hardreg import reductions
from hardreg.explorer.reasons import fits, soundness, sources
from hardreg.explorer.reasons.cliques import CliqueArgument
from hardreg.explorer.reasons.demands import Demands
from hardreg.explorer.reasons.step import BY_CHECKER, BY_THEOREM, Reason, contradiction
from hardreg.explorer.rules import proof_of
from hardreg.explorer.textbook import is_drawn
from hardreg.explorer.verdicts import Known
from hardreg.explorer.words import number
from hardreg.kernel import CaseTree, ClausalRefutation, Code, Obstruction, Parts, Refutation
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, Problem, Regression
from hardreg.problems.base import counted
from hardreg.reductions.rule import AnyRule, Stage

_ARGUMENTS: dict[type, Callable[[Stage], Iterable[Reason]]] = {
    reductions.ExactCoverToRobust: soundness.cover_to_robust,
    reductions.X3CToSparse: soundness.x3c_to_fixed_matrix,
    reductions.X3CToSparseCompact: soundness.x3c_to_incidence,
    reductions.CliqueToSparse: lambda stage: CliqueArgument(stage).steps(),
    reductions.CliqueToRobust: lambda stage: CliqueArgument(stage).steps(),
    reductions.Max3LinToRobust: soundness.equations_to_robust,
    reductions.RobustToSparse: soundness.robust_to_sparse,
    reductions.SatToExactCover: soundness.formula_to_cover,
    reductions.ExactCoverToX3C: soundness.cover_to_triples,
    reductions.Scramble: soundness.scrambled,
}
_ALSO_CHECKED = "the steps before. The checker also refuted this side without the rule's theorem"
_NOT_CHECKED = "the rule's theorem. No refutation of this side was checked"
_SECOND_PROOF = Reason(
    "A second proof",
    "That settles it. The steps that follow reach a contradiction again, from this side's own "
    "data alone. They use neither the source nor the rule.",
    rests_on="",
)
_AUTHORS = "the word of the rule's author, which was not checked"
_WITHOUT_AUTHOR = Reason(
    "Without the rule",
    "That argument was not checked, so this side was also decided from its own data alone.",
    rests_on="",
)


def why_no(
    instances: Sequence[Problem[Any]], rules: Sequence[AnyRule], known: dict[int, Known]
) -> dict[int, list[Reason]]:
    """The steps about each instance of a chain. `known` is about its two ends."""
    # A NO holds at the relaxed budget, and `between` only at k.
    answers = [known.get(at, known[0]).answer for at in range(len(instances))]
    refuted = [
        i.relaxed if answer == "no" else i for i, answer in zip(instances, answers, strict=True)
    ]
    return {
        at: [*_supposition(refuted[at], refuted[at] is not instances[at]), *steps]
        for at, steps in _arguments(refuted, rules, known).items()
        if steps
    }


def _arguments(
    refuted: Sequence[Problem[Any]], rules: Sequence[AnyRule], known: dict[int, Known]
) -> dict[int, list[Reason]]:
    last = len(refuted) - 1
    told = {0: _alone(refuted[0], known[0])}
    if not last:
        return told
    if not (rules and told[0] and all(type(rule) in _ARGUMENTS for rule in rules)):
        alone = _alone(refuted[last], known[last])
        argued = _by_author(rules[0], told[0][-1]) if last == len(rules) == 1 and told[0] else []
        if argued and alone:
            return told | {
                last: [*argued, _WITHOUT_AUTHOR, *alone[-1 if is_drawn(refuted[1]) else 0 :]]
            }
        return told | {last: alone}
    refutation = known[last].refutation
    is_new = refutation not in (None, known[0].refutation)
    for at, rule in enumerate(rules, 1):
        argument = _ARGUMENTS[type(rule)](Stage(rule, refuted[at - 1], refuted[at]))
        *steps, end = soundness.recalling(argument, told[at - 1][-1])
        rests_on = _ALSO_CHECKED if at == last and refutation else _NOT_CHECKED
        told[at] = [*steps, replace(end, rests_on=rests_on)]
    if is_new and (whole := _whole(refuted[last], refutation)):
        # An argument that only cites the theorem adds nothing to a whole proof.
        is_cited = any(step.rests_on == BY_THEOREM for step in told[last])
        told[last] = whole if is_cited else [*told[last], _SECOND_PROOF, *whole]
    return told


def _by_author(rule: AnyRule, on_source: Reason) -> list[Reason]:
    """The soundness argument in the docstring of a rule that is not ours."""
    paragraphs = proof_of(type(rule))["sections"].get("Soundness", [])
    steps = [Reason("The author's argument", text, rests_on=_AUTHORS) for text in paragraphs]
    end = replace(soundness.gives("a solution of the source"), rests_on=_AUTHORS)
    return soundness.recalling([*steps, end], on_source) if steps else []


def _alone(problem: Problem[Any], known: Known) -> list[Reason]:
    if known.answer == "no" and known.rests_on == "by search":
        return list(sources.against_candidates(problem))
    if known.answer == "no" and known.rests_on == "by solver":
        needed = "If there were a solution, this problem's solver would find one."
        rests_on = "that solver. The candidates are too many to show, and no proof was checked"
        return [contradiction(needed, "It ran to its end, and found none.", rests_on=rests_on)]
    if known.answer == "yes" or known.refutation is None:
        return []
    return _whole(problem, known.refutation) or list(_at_length(problem, known.refutation))


def _whole(problem: Problem[Any], refutation: Refutation | None) -> list[Reason] | None:
    """An argument that leaves nothing to the checker, if the refutation gives a short one."""
    if isinstance(problem, Regression | Max3Lin):
        if isinstance(refutation, ClausalRefutation):
            return Demands(problem, refutation.vectors).whole()
        return None
    steps = _by_cases(problem, refutation)
    return None if steps[-1].rests_on == BY_CHECKER else steps


def _at_length(problem: Problem[Any], refutation: Refutation) -> Iterable[Reason]:
    if not isinstance(problem, Regression | Max3Lin):
        return _by_cases(problem, refutation)
    if isinstance(problem, Regression) and (steps := fits.by_every_choice(problem)):
        return steps
    if isinstance(refutation, CaseTree):
        return fits.by_tree(Regression.admit(problem), refutation)
    if isinstance(refutation, Parts | Code):
        return [fits.in_a_word(Regression.admit(problem), refutation)]
    assert isinstance(refutation, ClausalRefutation)
    return Demands(problem, refutation.vectors).in_part()


def _by_cases(problem: Problem[Any], refutation: Refutation | None) -> list[Reason]:
    if isinstance(problem, CNF):
        return list(sources.against_formula(problem))
    if isinstance(problem, Clique):
        return list(sources.against_graph(problem))
    obstruction = refutation if isinstance(refutation, Obstruction) else None
    return list(sources.against_cover(ExactCover.admit(problem), obstruction))


def _supposition(problem: Problem[Any], is_relaxed: bool) -> list[Reason]:
    """What a solution would be, where the first step would not say."""
    budget = f"which is the {'relaxed ' * is_relaxed}budget"
    if isinstance(problem, Max3Lin):
        text = f"some values violate at most {counted(problem.k, 'equation')}, {budget}."
    elif isinstance(problem, Regression):
        spent = f"ignores at most {counted(problem.k, 'row')}"
        if problem.item == "column":
            spent = f"has at most {counted(problem.k, 'non-zero')}"
        loss = f"at most {number(problem.threshold)}" if problem.threshold else "0"
        text = f"some x {spent}, {budget}, and has a loss of {loss}, which is the threshold."
    elif isinstance(problem, ExactCover):
        text = "some of the sets form an exact cover."
    else:
        return []
    return [Reason("Suppose that there is a solution", f"Suppose that {text}", rests_on="")]
