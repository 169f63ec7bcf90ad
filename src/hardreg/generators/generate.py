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
    """Draw a regression instance from a family, together with the proof of its answer.

    For an instance that is too hard to solve but has a proved answer, use "hidden-code" or "tiled".
    Each family is listed here with what `size` counts, and with its parameters and their defaults.

    These families reduce a combinatorial problem, and ask whether there is a fit within the
    threshold:

    - "random-x3c": exact cover by triples, on `size` elements. `degree` is the number of triples on
      each element (6 for YES, 5 for NO).
    - "modular-x3c": the same, always NO by a counting argument. `modulus` is 2 or 3, and `degree`
      is a multiple of it (about 14).
    - "clique": minimum-weight clique, on `size` vertices. It takes `k` (4), the `density` in
      percent (60) and the largest `weight` (20).
    - "3lin-gap": `size` equations, with a gap between two budgets. It takes `k` (size/24), the
      `factor` between the budgets (2) and `variables` (the square root of size).

    These ask the same of regression data directly:

    - "planted-sparse": `size` rows, always YES. It takes `columns` (10 times size) and `k` (2/5 of
      size).
    - "planted-robust": `size` rows, always YES. It takes `columns` (size/2) and `k` (size/3).
    - "greedy-trap": `size` rows, always YES, on which greedy methods fail. It has no parameters.
    - "hidden-code": a dense matrix of `size` columns, or rows if robust, that hides an
      error-correcting code. It is YES or NO, and needs no search. It takes `k` (the square root of
      size, less 1) and `relaxed_k` (k).

    These ask for the least loss, and prove it:

    - "noisy-sparse": `size` columns. It takes `rows` (twice size), `k` (3), `correlation` in
      percent (70), `noise` (50) and `ridge` (0).
    - "noisy-robust": `size` rows. It takes `columns` (2), `k` (size/5) and `noise` (30).
    - "tiled": small linked problems, with `size` columns in all, or rows if robust. It needs no
      search of the whole. It takes the size of a `tile` (12 columns or 16 rows), the number of
      `links`, and for the robust kind `columns`.

    These ask for the least loss, and settle for the best fit found if a proof is out of reach:

    - "correlated": Gaussian data with `size` columns. It takes `rows` (5 times size), `k` (5), the
      correlation `rho` (0.35), the signal-to-noise ratio `snr` (3), the pattern of coefficients
      `beta` (1; or 2, 3 or 5) and `ridge` (0).
    - "contaminated": `size` rows with outliers. It takes `columns` (3), the shares of `leverage`
      points (0.1) and `vertical` outliers (0.1), and `k` (the number of outliers).
    - "zwj": the ill-conditioned design of Zhang, Wainwright and Jordan, on `size` elements (3, 6 or
      9). It takes the restricted eigenvalue `gamma` (1e-6) and `blocks` (1).

    Parameters
    ----------
    family : str
        One of the names above.
    size : int
        The size, in the family's own unit.
    answer : {"yes", "no"}, optional
        The answer wanted, from a family that can give either.
    to : {"robust", "sparse"}, optional
        The kind of regression, for a family that can give either. By default it is sparse for
        "hidden-code" and "tiled", and robust for the families that reduce a problem.
    seed : int
        The same seed gives the same instance on every machine.
    scramble : bool
        Whether to hide the target's structure by a change of coordinates.
    unique : bool
        Whether to prove that the source has one solution only. It applies to a YES of "random-x3c"
        or "clique".
    evidence : {"transfer", "refutation"}
        Whether a NO is proved for the source alone, which is far cheaper, or for the target too.
    effort : int, optional
        Very roughly the seconds of work allowed to the search for a least loss, and again to its
        proof. What is then unproved is labelled in `notes["reference"]`. By default it is 20 for
        the last three families, and the noisy families have no limit.
    timeout : float, optional
        The seconds after which to give up.
    **parameters : number
        The family's parameters. The command takes them as `--param`.

    Returns
    -------
    Certificate
        Its `target` is the regression instance, and its `notes` record these arguments.

    Raises
    ------
    BadInput
        If the family cannot give what is asked.
    GaveUp
        If time runs out first.

    Examples
    --------
    >>> import hardreg
    >>> certificate = hardreg.generate("hidden-code", 40, answer="no", to="sparse", k=5)
    >>> certificate.answer, certificate.target.A.width, certificate.target.k
    ('no', 40, 5)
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
