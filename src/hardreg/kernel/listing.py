"""What a certificate claims, for showing. Showing it checks nothing."""

from typing import Any

from hardreg.problems.base import Listing
from hardreg.problems.exact import for_people


def listing_of(certificate: Any) -> Listing:
    solution = certificate.solution
    try:
        pieces = (
            None if solution is None else certificate.instance.describe(solution) or ["(empty)"]
        )
    except (IndexError, ValueError):
        pieces = ["(it does not fit the instance)"]
    fields = {
        "source": None if certificate.source is None else certificate.source.summary(),
        "rules": ", ".join(rule.name for rule in certificate.rules),
        "target": certificate.target.summary(),
        "least loss": None if certificate.loss is None else for_people(certificate.loss),
        "solution": pieces and "; ".join(pieces),
        "reason": certificate.notes.get("reason"),
    }
    rows = [(label, str(value)) for label, value in fields.items() if value]
    evidence = f", by {certificate.evidence}" if certificate.evidence else ""
    return Listing(f"Certificate: {certificate.answer.upper()}{evidence}", rows=rows)
