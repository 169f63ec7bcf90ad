"""How the checker says no."""

from hardreg.problems import Error, Exact


class Rejected(Error):
    """A certificate fails the named condition of docs/reference/certificate.md."""

    def __init__(self, condition: str, reason: str) -> None:
        super().__init__(condition, reason)
        self.condition = condition
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.condition}]"


def require(holds: object, condition: str, reason: str) -> None:
    if not holds:
        raise Rejected(condition, reason)


def excludes(floor: Exact, threshold: Exact, *, below: bool) -> bool:
    """Whether a floor rules out losses up to the threshold or, with `below`, those under it."""
    return floor >= threshold if below else floor > threshold
