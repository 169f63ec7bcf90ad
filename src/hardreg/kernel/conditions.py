"""How the checker says no."""

from hardreg.problems import Error, Exact


class Rejected(Error):
    """Raised when a certificate does not prove what it claims.

    Attributes
    ----------
    condition : str
        The name of the condition that fails, as the certificate format's specification has it.
    reason : str
        What is wrong, in words.

    Examples
    --------
    >>> import dataclasses
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> forged = dataclasses.replace(hardreg.certify(cover), answer="no")
    >>> try:
    ...     hardreg.check(forged)
    ... except hardreg.Rejected as error:
    ...     print(error.condition)
    answer-evidence
    """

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
