"""The functions that `import hardreg` offers, where they join several layers."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from hardreg.formats.files import PathLike
from hardreg.formats.inputs import load
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Problem
from hardreg.reductions.chain import AnyRule
from hardreg.reductions.loading import load_chain
from hardreg.reductions.registry import TargetKind, default_rule
from hardreg.verifiers import check as checking


def check(certificate: Certificate | PathLike) -> Findings:
    """Check a certificate, or the file that holds one, in exact arithmetic and with no solver.

    Raises `Rejected`, with the reason, unless it holds.
    """
    return checking.check(
        certificate if isinstance(certificate, Certificate) else load(certificate)
    )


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
    if via is None:
        return default_rule(source, to)
    if to is not None:
        raise BadInput("give the target (--to) or the rules (--via), not both")
    return load_chain(via) if isinstance(via, str) else via
