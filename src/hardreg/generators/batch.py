"""Generating into a folder: each file's name, and whether that file is already there."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, Inexact
from itertools import product, starmap
from pathlib import Path
from typing import Any, NamedTuple

from hardreg.checker.check import check
from hardreg.checker.reading import certificate_of
from hardreg.formats.saving import write_certificate
from hardreg.generators.generate import generate, generator_note
from hardreg.generators.suites import SUITES, pin_of
from hardreg.grading.reference import (
    UNPROVED,
    Interval,
    Label,
    interval_of,
    is_unproved,
    label_of,
    posed,
)
from hardreg.kernel import Certificate, Rejected
from hardreg.problems import BadInput, Disagreement
from hardreg.problems.exact import exact
from hardreg.problems.options import require_known

_ANSWERS = ("yes", "no", "optimum", "unproved")  # as a file's name gives them


class Standing(NamedTuple):
    """The label of a file's reference and, if that is unproved, where the least loss lies."""

    label: Label
    optimum: Interval | None

    @classmethod
    def of(cls, certificate: Certificate, label: Label) -> "Standing":
        return cls(label, interval_of(certificate) if label in UNPROVED else None)


@dataclass(frozen=True)
class Order:
    """One call of `generate`, as `generator_note` gives it. A suite's member has a name and pin."""

    note: Mapping[str, Any]
    timeout: float | None = None
    name: str | None = None
    pin: str | None = None

    def filled(self) -> tuple[str, bytes, Standing]:
        """The file's name and content, and what is known of its reference."""
        arguments = {key: value for key, value in self.note.items() if key != "parameters"}
        certificate = generate(**arguments, **self.note["parameters"], timeout=self.timeout)
        if not self._is_pinned(certificate):
            raise Disagreement(f"{self.name} was drawn differently here, so it is not the suite's")
        label: Label = "by theorem" if certificate.evidence == "transfer" else "proved"
        answer: str = "optimum" if certificate.loss is not None else certificate.answer
        if is_unproved(certificate):
            answer, label = "unproved", certificate.notes["reference"]
        name = self._name(certificate.target.kind, answer, certificate.evidence == "refutation")
        return name, write_certificate(certificate), Standing.of(certificate, label)

    def found_in(self, folder: Path) -> tuple[Path, Standing] | None:
        """A file that this very order wrote and that still checks."""
        for path in filter(Path.is_file, self._files_in(folder)):
            with suppress(BadInput, Rejected):
                certificate = certificate_of(path)
                if certificate.notes.get("generator") == self.note and self._is_pinned(certificate):
                    return path, Standing.of(certificate, label_of(certificate, check(certificate)))
        return None

    def in_the_way(self, folder: Path) -> list[Path]:
        """For an order that is not found: the files whose name it may take.

        Its name tells the answer and the target, so it may differ from another order's by those.
        """
        return [path for path in self._files_in(folder) if not self._is_another_orders(path)]

    def _files_in(self, folder: Path) -> list[Path]:
        # A search by pattern would list the whole folder for each order.
        names = set(starmap(self._name, product(("robust", "sparse"), _ANSWERS, (False, True))))
        return [folder / name for name in sorted(names) if (folder / name).exists()]

    def _is_another_orders(self, path: Path) -> bool:
        with suppress(BadInput):
            if self.name is None and path.is_file():
                return certificate_of(path).notes.get("generator") not in (None, self.note)
        return False

    def _is_pinned(self, certificate: Certificate) -> bool:
        return self.pin is None or self.pin == pin_of(posed(certificate))

    def _name(self, kind: str, answer: str, is_refuted: bool) -> str:
        """It differs whenever the request does."""
        note = self.note
        words = [note["family"], note["size"], kind, answer]
        words += [name + _for_a_name(value) for name, value in note["parameters"].items()]
        words += [flag for flag in ("scramble", "unique") if note[flag]]
        words += ["refuted"] * is_refuted + [f"effort{note.get('effort')}"] * ("effort" in note)
        return (self.name or "-".join(map(str, [*words, f"seed{note['seed']}"]))) + ".json"


def suite_orders(name: str, timeout: float | None = None) -> list[Order]:
    require_known("suite", name, SUITES)
    effort, members = SUITES[name]
    return [
        Order(
            generator_note(family, size, given, to=to, answer=answer, effort=effort),
            timeout,
            member,
            pin,
        )
        for member, (family, size, given, pin, to, answer) in members.items()
    ]


def _for_a_name(text: str) -> str:
    try:
        return f"{Context(traps=[Inexact]).divide(*exact(text).as_integer_ratio()):f}"
    except Inexact:
        return text.replace("/", "over")
