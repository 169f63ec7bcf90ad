"""The errors that hardreg raises on purpose."""


class BadInput(ValueError):
    """An argument or a file that hardreg cannot accept. The message gives the cause."""


class TooLarge(BadInput):
    """Input past one of the stated limits."""


class GaveUp(Exception):
    """A search ended with nothing shown. The message says why."""


class Disagreement(RuntimeError):
    """Two independent judges contradict each other, so a rule or a solver is at fault."""
