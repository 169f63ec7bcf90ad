"""The option `memory_mb`, which the papers' algorithms take."""

from typing import Any

from hardreg.problems import TooLarge
from hardreg.problems.options import real_number


def megabytes(memory_mb: Any) -> int:
    """The option `memory_mb`, in bytes."""
    return int(real_number("memory_mb", memory_mb, below=1e9) * 1e6)


def require_memory(what: str, needed: int, allowed: int) -> None:
    """Refuse, with the figure, before building what would not fit. Sizes are in bytes."""
    if needed > allowed:
        shown = f"{needed / 1e6:,.2f}" if needed < 10**18 else "more than 10^12"
        raise TooLarge(f"{what} would take {shown} MB, and memory_mb is {allowed / 1e6:g}")
