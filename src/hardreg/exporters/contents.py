"""What goes into an export, and how its numbers are written."""

import json
from collections.abc import Iterable
from decimal import Context, Inexact
from functools import cached_property
from typing import Any

from hardreg.checker.check import check
from hardreg.checker.link import recorded_reduction
from hardreg.grading.proved_bounds import loss_gap, penalised_form
from hardreg.grading.reference import interval_of, is_unproved, label_of, posed, true_items, true_x
from hardreg.kernel import Certificate, Findings
from hardreg.problems import BadInput, Exact, Problem, Regression, SparseRegression, limits
from hardreg.problems.exact import for_people, to_text
from hardreg.problems.ridge import ridge_of
from hardreg.solvers.doubles import figure, nearest

_NOT_THIS = "about the exact instance, not this rounded one"


class Contents:
    def __init__(
        self,
        item: Certificate | Problem[Any],
        *,
        minimise: bool,
        with_answer: bool = False,
        rounding: bool = False,
    ) -> None:
        self.certificate = item if isinstance(item, Certificate) else None
        self._problem = item.target if isinstance(item, Certificate) else item
        if with_answer and self.certificate is None:
            raise BadInput("only a certificate has an answer to export")
        self._with_answer, self._rounding = with_answer, rounding
        self.minimise = minimise
        self.rounded = False

    @cached_property
    def instance(self) -> Regression:
        if not isinstance(self._problem, Regression):
            raise BadInput(
                f"only regression is exported; `hardreg reduce` this {self._problem.kind}"
            )
        return posed(self.certificate) if self.certificate else self._problem

    @cached_property
    def findings(self) -> Findings:
        """The certificate's check, made at most once. Raises Rejected."""
        assert self.certificate is not None
        return check(self.certificate)

    @cached_property
    def named(self) -> Regression:
        """The instance, with names from its origins if our rules made it."""
        # The check comes first, or the names might be those of another target.
        if self.certificate is None or not self.certificate.rules or not self.findings.linked:
            return self.instance
        reduction = recorded_reduction(self.certificate)
        return Regression.admit(reduction and reduction.named_target())

    def facts(self) -> dict[str, Any]:
        """Everything but A and b. Call it last, when it is known whether anything was rounded."""
        instance = self.instance
        facts: dict[str, Any] = {
            "problem": instance.kind,
            "task": "minimise" if self.minimise else "decide",
            "k": instance.k,
            "relaxed_k": instance.relaxed_k,
            "threshold": to_text(instance.threshold),
            "rounded": self.rounded,
        }
        if isinstance(instance, SparseRegression):
            facts["free"] = list(instance.free)
        if self.certificate and self.minimise:
            label = label_of(self.certificate, self.findings)
            facts["reference"] = f"{label}, {_NOT_THIS}" if self.rounded else label
        if ridge := ridge_of(instance):
            facts |= {"ridge": to_text(ridge.weight), "data_rows": ridge.data_rows}
        return facts | (self._answer() if self._with_answer else {})

    def comments(self, marker: str) -> list[str]:
        """The facts as comment lines of JSON values, none too long for a line-based reader."""
        lines = []
        for key, value in self.facts().items():
            text = f"{key} = {json.dumps(value)}"
            lines += [f"{marker} {text[at : at + 200]}" for at in range(0, len(text), 200)]
        return lines

    def _answer(self) -> dict[str, Any]:
        certificate = self.certificate
        assert certificate is not None
        findings, x = self.findings, certificate.on_target.witness
        facts: dict[str, Any] = {"answer": findings.answer, "answer_is": findings.target}
        if self.rounded:
            facts["answer_is"] = _NOT_THIS
        if x is not None:
            level = self.instance.relaxed if findings.answer == "between" else self.instance
            facts |= {"x_exact": level.plain(x), "used": list(level.used(x))}
        if is_unproved(certificate):  # its answer is about a threshold that is not exported
            del facts["answer"], facts["answer_is"]
            lower, upper = map(to_text, interval_of(certificate))
            facts |= {"best_loss": upper, "lower_bound": lower}
        elif certificate.loss is not None:
            facts["least_loss"] = to_text(certificate.loss)
        elif gap := loss_gap(certificate, findings):
            facts |= {"loss_at_least": to_text(gap[0]), "loss_at_least_is": gap[1]}
        if (form := penalised_form(certificate, findings)) and form.most != 0:
            facts["penalised"] = form.as_json()
        if (coefficients := true_x(certificate)) is not None:
            facts["true_x"] = self.instance.plain(coefficients)
        if (items := true_items(certificate)) is not None:
            facts["true_items"] = list(items)
        return facts

    def require_doubles(self, values: Iterable[Exact]) -> None:
        for value in set(values):
            if nearest(value) != value:
                self.round(value)

    def decimals(self, values: Iterable[Exact]) -> dict[Exact, str]:
        """The decimal text of each value."""
        texts = {}
        for value in set(values):
            try:
                exactly = Context(prec=limits.UNPAID_DIGITS, traps=[Inexact])
                texts[value] = f"{exactly.divide(value.numerator, value.denominator):f}"
            except Inexact:
                self.round(value)
                texts[value] = str(figure(value))
        return texts

    def round(self, value: Exact) -> None:
        """Note that the value is not written exactly, or refuse it."""
        if not self._rounding:
            raise BadInput(
                f"this format cannot hold {for_people(value)} exactly; allow it with "
                "`rounding=True`, which may change the answer, or export .smt2"
            )
        self.rounded = True


def text_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
