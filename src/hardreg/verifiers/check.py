"""Checking a certificate: rebuild the target from the source, then ask the kernel."""

from typing import Any

from hardreg.kernel import Certificate, Findings, Rejected, confirm
from hardreg.kernel.conditions import require
from hardreg.problems import BadInput, Problem, Regression, TooLarge
from hardreg.problems.collector import collector_paused
from hardreg.reductions import RULES, Chain, rule_named


@collector_paused()
def check(certificate: Certificate) -> Findings:
    """What the certificate shows. Raises Rejected, with the reason, unless all of it holds."""
    require(
        certificate.source is None or certificate.rules,
        "rules-missing",
        "there is a source, but no rule that leads to the target",
    )
    require(
        certificate.source is not None or not any(r.name in RULES for r in certificate.rules[:1]),
        "rules-source",
        "the first rule is hardreg's own, but its source is missing",
    )
    chain = recorded_chain(certificate)
    if chain is not None:
        require(
            _rebuilt_target(chain, certificate) == certificate.target,
            "target-rebuilt",
            "the target is not what the rules make from the source",
        )
    return confirm(certificate, linked=chain is not None)


def _rebuilt_target(chain: Chain, certificate: Certificate) -> Problem[Any]:
    # No rule shrinks its input: rows stay rows or become columns. So a small file cannot make us
    # build a huge stage.
    stored = certificate.target
    room = sum(stored.A.shape) if isinstance(stored, Regression) else 0
    stage = certificate.instance.fresh()  # nothing that an earlier call remembered is believed
    try:
        for rule in chain.steps:
            require(
                rule.least_rows(rule.source_problem.admit(stage)) <= room,
                "target-size",
                f"the target is too small to have come from {rule.name}",
            )
            stage = rule.forward(stage)
    except TooLarge:
        raise
    except BadInput as error:
        raise Rejected("rule-domain", f"the rules refuse the source: {error}") from None
    return stage


def recorded_chain(certificate: Certificate) -> Chain | None:
    """The certificate's rules, if it has a source and they are all ours. No other code is run."""
    if certificate.source is None or any(r.name not in RULES for r in certificate.rules):
        return None
    for record in certificate.rules:
        require(
            record.version == RULES[record.name].version,
            "rule-version",
            f"this release does not know version {record.version} of {record.name}",
        )
    try:
        return Chain(*(rule_named(r.name, **r.parameters) for r in certificate.rules))
    except BadInput as error:
        raise Rejected("rule-chain", f"the rules do not form a chain: {error}") from None
