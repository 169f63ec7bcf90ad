"""The functions that `import hardreg` offers, where they join several layers."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from hardreg.formats.files import PathLike
from hardreg.formats.inputs import load
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import Number, excerpt
from hardreg.reductions.chain import AnyRule
from hardreg.reductions.loading import load_chain, require_rule
from hardreg.reductions.registry import TargetKind, default_rule
from hardreg.verifiers import check as checking

if TYPE_CHECKING:
    from hardreg.verifiers.grade import Grade


def check(certificate: Certificate | PathLike) -> Findings:
    """Check a certificate, or the file that holds one, in exact arithmetic and with no solver.

    Raises `Rejected`, with the reason, unless it holds.
    """
    return checking.check(_loaded(certificate))


def grade(
    certificate: Certificate | PathLike, answer: Any, *, penalty: Number | None = None
) -> "Grade":
    """Check a certificate, and judge an answer to its target: x, or x with claims (`Answer`).

    With `penalty`, the answer is to the penalised form at that lambda.
    """
    from hardreg.verifiers import grade as grading

    return grading.grade(_loaded(certificate), answer, penalty=penalty)


def _loaded(certificate: Certificate | PathLike) -> Certificate:
    return certificate if isinstance(certificate, Certificate) else load(certificate)


def certify(
    source: Problem[Any],
    *,
    to: TargetKind | None = None,
    via: AnyRule | str | None = None,
    evidence: Literal["refutation", "transfer"] | None = None,
    solver: str | None = None,
    options: Mapping[str, Any] | None = None,
    timeout: float | None = None,
    progress: Callable[[str], None] | None = None,
) -> Certificate:
    """Reduce an instance, decide it, and return a certificate that the kernel has confirmed.

    The target is robust regression, unless `to` or `via` says otherwise; a regression instance is
    certified as it is. A NO gets a `refutation` of the target if one is found within a fixed
    allowance of work, and else a `transfer`; `evidence` insists on one of them. If `timeout`
    seconds pass first, the answer is `unknown`.

    `solver` names a method of `hardreg.solve`, which takes `options`. It solves the target, and
    its solution is decoded and held against the source's own answer. A YES that it misses is
    `unknown`. A NO is proved as usual: a solver's failure proves nothing.
    """
    from hardreg.reductions import certifying  # only now, so that `check` loads no solver
    from hardreg.solvers.budget import Budget

    if options and not solver:
        raise BadInput("options are for a solver; name one")
    rule, budget = rule_for(source, to, via), Budget.of(timeout, progress)
    return certifying.certify(
        source, rule, budget, evidence=evidence, solver=solver, options=options
    )


def rule_for(
    source: Problem[Any], to: TargetKind | None, via: AnyRule | str | None
) -> AnyRule | None:
    if not isinstance(source, Problem):
        raise BadInput(f"expected an instance, not {excerpt(source)}; `hardreg.read` reads a file")
    if via is None:
        return default_rule(source, to)
    if to is not None:
        raise BadInput("give the target (--to) or the rules (--via), not both")
    require_rule(via)
    return load_chain(via) if isinstance(via, str) else via
