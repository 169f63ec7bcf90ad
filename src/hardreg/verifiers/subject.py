"""What is verified: a rule, its two problems, and any instances that a lecturer adds."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import hardreg
from hardreg import problems, textbook
from hardreg.external.loading import load_class, load_file
from hardreg.problems import BadInput, Problem
from hardreg.problems.options import require_known
from hardreg.reductions.loading import file_of, load_chain
from hardreg.reductions.rule import AnyRule, Rule
from hardreg.runtime.errors import located

ProblemName = type[Problem[Any]] | str

_OURS = [getattr(module, name) for module in (problems, textbook) for name in module.__all__]
_PROBLEMS: dict[str, type[Problem[Any]]] = {
    cls.kind: cls for cls in _OURS if hasattr(cls, "kind") and cls is not Problem
}


class Unfinished(BadInput):
    """A rule lacks one of its three methods."""


@dataclass(frozen=True)
class Subject:
    """A rule and its problems, perhaps by name, so that only the worker runs their files."""

    rule: AnyRule | str
    source: ProblemName | None = None
    target: ProblemName | None = None

    def load(self) -> tuple[AnyRule, type[Problem[Any]], type[Problem[Any]]]:
        # The problems come first, so that the rule's file can import them.
        source, target = (name and load_problem(name) for name in (self.source, self.target))
        rule = self.rule
        if not isinstance(rule, str):
            _supply(rule, source, target)
        elif (file := file_of(rule)) and file.is_file():
            cls = load_class(rule, Rule)
            if missing := " and no ".join(sorted(cls.__abstractmethods__)):
                raise Unfinished(f"{rule}: the class {cls.__name__} has no {missing}")
            _supply(cls, source, target)
        rule = load_chain(rule) if isinstance(rule, str) else rule
        if len(rule.steps) == 1:
            rule = rule.steps[0]
        return rule, source or rule.source_problem, target or rule.target_problem


def _supply(rule: Any, source: Any, target: Any) -> None:
    """Give a submission the problems that it does not name."""
    for field, problem in ("source_problem", source), ("target_problem", target):
        if problem and not isinstance(getattr(rule, field, None), type):
            setattr(rule, field, problem)


def load_problem(name: ProblemName) -> type[Problem[Any]]:
    if not isinstance(name, str):
        return name
    if ".py" in name:
        loaded: type[Problem[Any]] = load_class(name, Problem)
        return loaded
    require_known("problem", name, [*_PROBLEMS, "FILE.py:CLASS"])
    return _PROBLEMS[name]


def load_instances(path: Path, problem: type[Problem[Any]] | None) -> list[Problem[Any]]:
    """The list `instances` of a Python file, or the one instance in any file that hardreg reads."""
    is_code = path.suffix == ".py"
    found = getattr(load_file(path), "instances", None) if is_code else [hardreg.read(path)]
    if not isinstance(found, list | tuple):
        raise BadInput(f"{path}: it must set instances to a list of instances")
    with located(path):
        return [(problem or Problem).admit(instance) for instance in found]
