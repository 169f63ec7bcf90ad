"""What a rule says about itself: its docstring, its theorem's reach, its sizes and gadgets."""

import re
from collections.abc import Iterable, Sequence
from inspect import cleandoc
from typing import Any

from hardreg.explorer.instances import kind_of
from hardreg.explorer.words import TIMES, with_decimal
from hardreg.problems import Origin, Problem, Role
from hardreg.reductions.registry import is_ours, lean_note, record_of
from hardreg.reductions.rule import AnyRule
from hardreg.reductions.size_bounds import claimed

_HEADING = re.compile(
    r"(Construction|Completeness and soundness|Completeness|Soundness|Running time)\. "
)
_MATHEMATICS = {
    r"binomial\(([^(),]*), ([^(),]*)\)": r"(\1 choose \2)",
    r" ?\*\* ?": "^",
    r" ?\* ?": f" {TIMES} ",
}


def rule_cards(rules: Iterable[AnyRule]) -> list[dict[str, Any]]:
    """One card for each rule, in the order of first mention."""
    return [
        {
            "name": name,
            "from": kind_of(rule.source_problem),
            "to": kind_of(rule.target_problem),
            "growth": _growth(rule),
            "shows": _own(rule, "shows"),
            "doesNotShow": _own(rule, "does_not_show"),
            "isOurs": is_ours(rule),
            "lean": lean_note(rule),
            **proof_of(type(rule)),
        }
        for name, rule in {record_of(rule).name: rule for rule in rules}.items()
    ]


def _growth(rule: AnyRule) -> str:
    """Its bounds, with their formulas set as mathematics and not as code."""
    bounds = {}
    for size, formula in rule.size_bounds.items():
        for pattern, written in _MATHEMATICS.items():
            formula = re.sub(pattern, written, str(formula))
        bounds[size] = f"the source's {size}" if formula == size else formula
    growth = _own(rule, "growth")
    return claimed(bounds, growth, is_verified=is_ours(rule)) if bounds or growth else ""


def _own(rule: AnyRule, claim: str) -> str:
    """A subclass changes the rule, so what its parent claims is not about it."""
    is_own = is_ours(rule) or claim in vars(type(rule)) or claim in vars(rule)
    return getattr(rule, claim) if is_own else ""


def proof_of(rule: type) -> dict[str, Any]:
    """The docstring's first paragraph is the claim. Others continue the last heading."""
    claim, *rest = _paragraphs(rule) or [""]
    credit, heading = "", "Construction"
    sections: dict[str, list[str]] = {}
    for paragraph in rest:
        if paragraph.startswith("Source: "):
            credit = paragraph.removeprefix("Source: ")
            continue
        if match := _HEADING.match(paragraph):
            heading, paragraph = match[1], paragraph[match.end() :]
        section = sections.setdefault(heading, [])
        # A reader of the page cannot look up a base class, so its part of the proof comes along.
        for base in rule.__mro__[1:]:
            if (mention := f" of `{base.__name__}`") in paragraph:
                section += _paragraphs(base)[1:]
                paragraph = paragraph.replace(mention, "")
        section.append(paragraph)
    return {"claim": claim, "credit": credit, "sections": sections}


def _paragraphs(rule: type) -> list[str]:
    blocks = re.split(r"\n\n|\n(?=- )", cleandoc(rule.__doc__ or ""))
    return [" ".join(block.removeprefix("- ").split()) for block in blocks if block.strip()]


def gadgets(source: Problem[Any], target: Problem[Any]) -> dict[str, Any] | None:
    """The target's rows and columns by role, and the names of the source parts behind them."""
    if target.origins is None:
        return None
    rows, columns = target.origins.rows, target.origins.columns
    parts = {(role.about, part) for role, parts in (*rows, *columns) for part in parts}

    def name(about: str, index: int) -> str:
        text = source.part_name(about, index)
        return with_decimal(text) if about == "equation" else text

    return {
        "rows": _by_role(rows),
        "columns": _by_role(columns),
        "names": {f"{about}:{i}": name(about, i) for about, i in sorted(parts)},
    }


def _by_role(origins: Sequence[Origin]) -> list[dict[str, Any]]:
    lines: dict[Role, list[tuple[int, Sequence[int]]]] = {}
    for index, (role, parts) in enumerate(origins):
        lines.setdefault(role, []).append((index, parts))
    return [{**vars(role), "lines": played} for role, played in lines.items()]
