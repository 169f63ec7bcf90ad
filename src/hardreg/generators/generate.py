"""Drawing an instance from a family, and certifying it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from hardreg.deciding.certifying import Wanted, checked, gathered
from hardreg.formats.saving import require_savable
from hardreg.generators.clique import clique
from hardreg.generators.contaminated import contaminated
from hardreg.generators.correlated import correlated
from hardreg.generators.family import Draft, Request, need
from hardreg.generators.floors import with_penalised_form
from hardreg.generators.gap_3lin import gap_3lin
from hardreg.generators.greedy_trap import greedy_trap
from hardreg.generators.hidden_code import hidden_code
from hardreg.generators.modular_x3c import modular_x3c
from hardreg.generators.noisy import noisy_robust, noisy_sparse
from hardreg.generators.planted import planted_robust, planted_sparse
from hardreg.generators.random_x3c import random_x3c
from hardreg.generators.tiled import tiled
from hardreg.generators.zwj import zwj
from hardreg.grading.finding_references import find_reference
from hardreg.grading.objective import as_written
from hardreg.kernel import Certificate, ClausalRefutation, Side
from hardreg.problems import BadInput, Exact, Regression
from hardreg.problems.exact import Number, to_text, whole_number
from hardreg.problems.options import (
    options_of,
    refuse,
    require_among,
    require_keywords,
    require_known,
    typed_options,
)
from hardreg.reductions import Chain, Scramble, default_rule
from hardreg.reductions.rule import Reduction
from hardreg.runtime.deadline import enforced
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.sources import by_sat

FAMILIES: dict[str, Callable[..., Draft | None]] = {
    "random-x3c": random_x3c,
    "modular-x3c": modular_x3c,
    "clique": clique,
    "3lin-gap": gap_3lin,
    "planted-sparse": planted_sparse,
    "planted-robust": planted_robust,
    "noisy-sparse": noisy_sparse,
    "noisy-robust": noisy_robust,
    "greedy-trap": greedy_trap,
    "correlated": correlated,
    "contaminated": contaminated,
    "hidden-code": hidden_code,
    "tiled": tiled,
    "zwj": zwj,
}

_DRAWS = 300
_EFFORT = 20
_WORK_AN_EFFORT = 1_000_000  # very roughly a second


def generate(
    family: str,
    size: int,
    *,
    answer: Literal["yes", "no"] | None = None,
    to: Literal["robust", "sparse"] | None = None,
    seed: int = 0,
    scramble: bool = False,
    unique: bool = False,
    evidence: Literal["refutation", "transfer"] = "transfer",
    effort: int | None = None,
    timeout: float | None = None,
    **parameters: Number,
) -> Certificate:
    """One instance of a family, as a certificate whose notes record these arguments.

    `scramble` hides the target's structure. `unique` proves that the source has one solution.
    A NO is proved for the source, unless `evidence` asks for a refutation of the target too.
    `effort` limits the search for a least loss, and then its proof, each to very roughly that many
    seconds of work. What is then unproved is labelled in `notes["reference"]`. By default it is 20
    for `correlated`, `contaminated` and `zwj`, and the noisy families have no limit.
    Raises BadInput if the family cannot give what is asked, and GaveUp at the timeout.
    """
    made = generator_note(
        family,
        size,
        parameters,
        answer=answer,
        to=to,
        seed=seed,
        scramble=scramble,
        unique=unique,
        evidence=evidence,
        effort=effort,
    )
    budget = Budget.of(timeout)
    request = Request(made["size"], answer, to, _stream(family, size, seed), budget, scramble)
    try:
        if unique and (answer == "no" or FAMILIES[family] not in (random_x3c, clique)):
            raise BadInput(
                "uniqueness is proved only for a YES whose source is a cover or a clique"
            )
        with enforced(budget.deadline):
            values = family_values(family, parameters)
            draft, uniqueness = _draw(FAMILIES[family], request, values, unique)
        require_savable(draft.instance)
        refuse("a family that has no least loss", {"effort": effort and draft.evidence})
        hiding, notes = Scramble(seed) if scramble else None, {"generator": made, **draft.notes}
        if effort or not draft.must_prove:
            budget.work = (effort or _EFFORT) * _WORK_AN_EFFORT
            found = (draft.find_reference or find_reference)(_hidden(draft, hiding), budget)
            return replace(found, notes={**found.notes, **notes})
        with enforced(budget.deadline):
            certificate = _with_evidence(draft, request, hiding, evidence)
    except BadInput as error:
        raise type(error)(f"{family}: {error}") from None
    certificate = replace(certificate, uniqueness=uniqueness, notes=notes)
    with enforced(budget.deadline):
        return checked(with_penalised_form(certificate, budget), budget)


def generator_note(
    family: str,
    size: int,
    parameters: Mapping[str, Number],
    *,
    answer: str | None = None,
    to: str | None = None,
    seed: int = 0,
    scramble: bool = False,
    unique: bool = False,
    evidence: str = "transfer",
    effort: int | None = None,
) -> dict[str, Any]:
    """Check the arguments of `generate`, and give them as a certificate's notes record them."""
    values = family_values(family, parameters)
    require_among("answer", answer, "yes", "no")
    require_among("to", to, "robust", "sparse")
    require_among("evidence", evidence, "refutation", "transfer")
    size, seed = whole_number("the size", size, least=1), whole_number("the seed", seed)
    made = {"family": family, "size": size, "answer": answer, "to": to, "seed": seed}
    made |= {"scramble": scramble, "unique": unique, "evidence": evidence}
    if effort is not None:
        made["effort"] = whole_number("`effort`", effort, least=1)
    return made | {"parameters": {name: to_text(value) for name, value in values.items()}}


def drawn(family: str, size: int, seed: int, **parameters: Number) -> Draft:
    """What `generate` starts from, before any search."""
    request = Request(size, None, None, _stream(family, size, seed), Budget())
    return _draw(FAMILIES[family], request, family_values(family, parameters), unique=False)[0]


def _stream(family: str, size: int, seed: int) -> Stream:
    return Stream(seed, f"{family}/{size}")


def family_values(family: str, given: Mapping[str, Number]) -> dict[str, Exact]:
    """Check a family's name and parameters."""
    require_known("family", family, FAMILIES)
    require_keywords(family, given, options_of(generate) | options_of(FAMILIES[family]))
    values = typed_options(family, FAMILIES[family], {n: as_written(v) for n, v in given.items()})
    for name, value in values.items():
        need(value >= 0, f"a {name} that is not negative")
    return values


def _draw(
    family: Callable[..., Draft | None], request: Request, values: Mapping[str, Any], unique: bool
) -> tuple[Draft, ClausalRefutation | None]:
    for _ in range(_DRAWS):
        request.budget.spend()
        if (draft := family(request, **values)) is None:
            continue
        if not unique:
            return draft, None
        assert draft.evidence is not None
        others = by_sat(draft.instance, request.budget, besides=draft.evidence.witness).refutation
        if isinstance(others, ClausalRefutation):
            return draft, others
    wanted = "a single solution" if unique else f"the answer {request.answer or 'asked for'}"
    raise BadInput(f"none of {_DRAWS} draws had {wanted}; change the size or the parameters")


def _hidden(draft: Draft, hiding: Scramble | None) -> Regression:
    instance = Regression.admit(draft.instance)
    if hiding is None:
        return instance
    # At a positive threshold, scrambling keeps every loss.
    return Regression.admit(hiding.forward(instance.replace(threshold=1))).replace(threshold=0)


def _with_evidence(
    draft: Draft, request: Request, hiding: Scramble | None, evidence: Wanted
) -> Certificate:
    source, side = draft.instance, draft.evidence
    if side is None:
        from hardreg.deciding.optimum import certify_optimum

        return certify_optimum(_hidden(draft, hiding), request.budget)
    if side.witness is not None and side.refutation is not None:
        loss = Regression.admit(source).loss(side.witness)
        return Certificate(None, (), source, "no" if loss else "yes", "optimum", Side(), side, loss)
    answer: Literal["yes", "no"] = "no" if side.witness is None else "yes"
    steps = [step for step in (default_rule(source, request.to), hiding) if step]
    reduction = Chain(*steps).apply(source) if steps else Reduction(source)
    return gathered(reduction, answer, side, request.budget, evidence)
