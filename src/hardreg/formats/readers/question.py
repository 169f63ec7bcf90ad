"""The part of an instance that a file does not hold."""

from dataclasses import dataclass
from typing import Any

from hardreg.checker.instances import from_json, schema_of
from hardreg.formats.saving import to_json
from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import Number, exact, to_text
from hardreg.problems.options import refuse


@dataclass(frozen=True)
class Question:
    k: int | None = None
    relaxed_k: int | None = None
    max_weight: Number | None = None
    weight: str | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}

    def allow(self, what: str, *names: str) -> None:
        """Refuse the options that mean nothing for this kind of input."""
        refuse(what, {name: name not in names for name in self.given})

    def required_k(self, meaning: str) -> int:
        if self.k is None:
            raise BadInput(f"give `k`, {meaning}")
        return self.k

    def fill_in(self, fields: dict[str, Any]) -> dict[str, Any]:
        """The fields of an instance in JSON, with this budget and weight limit."""
        keys, asked = schema_of(fields).__struct_fields__, self.given
        self.allow(f"this {fields['problem']} instance", *keys)
        if "max_weight" in asked:
            asked["max_weight"] = to_text(exact(asked["max_weight"]))
        return {k: v for k, v in fields.items() if k != "relaxed_k" or "k" not in asked} | asked

    def asked_of(self, instance: Problem[Any]) -> Problem[Any]:
        return from_json(self.fill_in(to_json(instance))) if self.given else instance
