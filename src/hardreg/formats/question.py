"""The part of an instance that a file does not hold."""

from dataclasses import dataclass

from hardreg.problems import BadInput
from hardreg.problems.exact import Number


@dataclass(frozen=True)
class Question:
    k: int | None = None
    relaxed_k: int | None = None
    max_weight: Number | None = None
    weight: str | None = None

    def allow(self, what: str, *names: str) -> None:
        """Refuse the options that mean nothing for this kind of input."""
        for name, value in vars(self).items():
            if value is not None and name not in names:
                option = "-k" if name == "k" else f"--{name.replace('_', '-')}"
                raise BadInput(f"{option} does not apply to {what}")

    def required_k(self, meaning: str) -> int:
        if self.k is None:
            raise BadInput(f"give -k, {meaning}")
        return self.k
