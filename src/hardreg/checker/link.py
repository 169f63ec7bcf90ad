"""The link from a certificate's source to its target: our rules are run again."""

from typing import Any

from hardreg.kernel import Certificate, Rejected
from hardreg.kernel.conditions import require
from hardreg.problems import BadInput, Problem, Regression, TooLarge
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.registry import RULES, VERSIONS, rule_recorded
from hardreg.reductions.rule import Chain, Reduction


def is_linked(certificate: Certificate) -> bool:
    """Whether the rules are all ours. If they are, they must make exactly this target."""
    require(
        certificate.source is not None or certificate.rules[0].name not in RULES,
        "rules-source",
        "the first rule is hardreg's own, but its source is missing",
    )
    rules = recorded_rules(certificate)
    require(
        not rules or _rebuilt_target(rules, certificate) == certificate.target,
        "target-rebuilt",
        "the target is not what the rules make from the source",
    )
    return bool(rules)


def recorded_reduction(certificate: Certificate) -> Reduction | None:
    """What our rules make of a checked certificate's source, if it is linked."""
    rules = recorded_rules(certificate)
    return Chain(*rules).apply(certificate.instance) if rules else None


def recorded_rules(certificate: Certificate) -> list[ProvedRule[Any, Any]]:
    """The certificate's rules, if it has a source and they are all ours. No other code is run."""
    if certificate.source is None or any(r.name not in RULES for r in certificate.rules):
        return []
    for record in certificate.rules:
        require(
            (record.name, record.version) in VERSIONS,
            "rule-version",
            f"this release does not know version {record.version} of {record.name}",
        )
    try:
        rules = list(map(rule_recorded, certificate.rules))
        Chain(*rules)
    except BadInput as error:
        raise Rejected("rule-chain", f"the rules do not form a chain: {error}") from None
    return rules


def _rebuilt_target(rules: list[ProvedRule[Any, Any]], certificate: Certificate) -> Problem[Any]:
    # No rule shrinks its input: rows stay rows or become columns. So a small file cannot make us
    # build a huge stage.
    stored, stage = certificate.target, certificate.instance
    height, width = stored.A.shape if isinstance(stored, Regression) else (0, 0)
    try:
        for number, rule in enumerate(rules, 1):
            room = height if number == len(rules) else height + width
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
