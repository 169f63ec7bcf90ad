"""One step of an argument. Parts are written as the page knows them: "row:3", "set:0"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from hardreg.explorer.controls import Setting, written

WORKED_OUT = "exact arithmetic on this instance"
BY_CHECKER = "a proof that was checked when this page was made, and is too long to show"
BY_THEOREM = "the rule's theorem; this was not checked for this instance"


@dataclass(frozen=True)
class Reason:
    """`lit` parts are pointed at, `marks` are written beside parts, and `setting` is scored.

    An argument's last step has a `clash`: two statements that cannot both hold. What a step
    `recalls` is lit and marked on the source, beside it. `symbols` are the rule's letters that it
    uses, which the text alone cannot tell from a user's names.
    """

    title: str
    text: str
    lit: Sequence[str] = ()
    marks: dict[str, str] = field(default_factory=dict)
    setting: Setting | None = None
    clash: tuple[str, str] | None = None
    rests_on: str = WORKED_OUT
    recalls: "Reason | None" = None
    symbols: Sequence[str] = ()

    @property
    def data(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "text": self.text,
            "lit": self.lit,
            "marks": self.marks,
            "setting": None if self.setting is None else written(self.setting),
            "symbols": list(self.symbols),
            "clash": self.clash,
            "restsOn": self.rests_on,
            "recalls": self.recalls and {"lit": self.recalls.lit, "marks": self.recalls.marks},
        }


def contradiction(
    needed: str, found: str, lit: Sequence[str] = (), text: str = "", **rest: Any
) -> Reason:
    return Reason("The contradiction", text, lit, clash=(needed, found), **rest)


def parts(about: str, indices: Iterable[int]) -> list[str]:
    return [f"{about}:{index}" for index in indices]
