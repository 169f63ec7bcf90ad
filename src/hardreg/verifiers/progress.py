"""What the worker hands back from one stage of `verify`, and is handed for the next."""

from dataclasses import dataclass, field

from hardreg.verifiers.pace import Pace
from hardreg.verifiers.report import Observation


@dataclass(frozen=True)
class Known:
    """What the stages have learnt. `waived` obligations have failed, and are not checked again."""

    answers: dict[str, bool | None] = field(default_factory=dict)
    pace: Pace = field(default_factory=Pace)
    waived: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Progress:
    """What one stage adds to a report."""

    findings: list[Observation] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)
    known: Known | None = None
