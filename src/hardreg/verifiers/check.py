"""Checking a certificate: rebuild the target from the source, then ask the kernel."""

from hardreg.kernel import Certificate, Findings, Rejected, confirm
from hardreg.kernel.conditions import require
from hardreg.problems import BadInput, TooLarge
from hardreg.reductions import RULES, Chain, rule_named


def check(certificate: Certificate) -> Findings:
    """What the certificate shows. Raises Rejected, with the reason, unless all of it holds."""
    require(
        certificate.source is None or certificate.rules,
        "rules-missing",
        "there is a source, but no rule that leads to the target",
    )
    chain = recorded_chain(certificate)
    if chain is not None:
        assert certificate.source is not None
        try:
            # A copy, so that nothing that an earlier call remembered is believed.
            rebuilt = chain.forward(certificate.source.fresh())
        except TooLarge:
            raise
        except BadInput as error:
            raise Rejected("rule-domain", f"the rules refuse the source: {error}") from None
        require(
            rebuilt == certificate.target,
            "target-rebuilt",
            "the target is not what the rules make from the source",
        )
    return confirm(certificate, linked=chain is not None)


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
