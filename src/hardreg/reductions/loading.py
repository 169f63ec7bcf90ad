"""Finding the rule that a user names: `exact-cover-to-robust`, or `FILE.py:CLASS`."""

import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardreg.external.loading import describe_error, load_class, require_file
from hardreg.problems import BadInput, Error, Problem
from hardreg.problems.exact import excerpt
from hardreg.reductions.registry import TargetKind, default_rule, is_ours, rule_named
from hardreg.reductions.rule import AnyRule, Chain, Rule


def rule_for(
    source: Problem[Any], to: TargetKind | None, via: AnyRule | str | None
) -> AnyRule | None:
    """The rule that `via` names, or else the usual one to that target."""
    if not isinstance(source, Problem):
        raise BadInput(f"expected an instance, not {excerpt(source)}; `hardreg.read` reads a file")
    if via is None:
        return default_rule(source, to)
    if to is not None:
        raise BadInput("give the target (`to`) or the rules (`via`), not both")
    require_rule(via)
    return load_chain(via) if isinstance(via, str) else via


def load_chain(names: str) -> Chain:
    """Rules separated by commas."""
    return Chain(*map(load_rule, _split(names)))


def load_rule(name: str) -> AnyRule:
    """Make a rule from its name on the command line.

    Parameters
    ----------
    name : str
        The name of one of hardreg's rules, "scramble:SEED", or "FILE.py:CLASS", which runs that
        file. "FILE.py" will do if it defines only one rule.

    Returns
    -------
    Rule
        An instance of the rule.

    Raises
    ------
    BadInput
        If the rule cannot be found or made.

    Examples
    --------
    >>> from hardreg.reductions.loading import load_rule
    >>> load_rule("scramble:7")
    Scramble(seed=7)
    """
    if file_of(name) is None:
        name, _, seed = name.partition(":")
        if seed and not seed.isdecimal():
            raise BadInput(f"the seed of {name} must be a whole number")
        return rule_named(name, seed=int(seed)) if seed else rule_named(name)
    cls = load_class(name, Rule)
    try:
        rule: AnyRule = cls()
    except Exception as error:
        raise BadInput(f"{name}: cannot make the rule: {error}") from None
    for field in "source_problem", "target_problem":
        if not inspect.isclass(getattr(rule, field, None)):
            raise BadInput(f"{name}: the rule must set {field} to a Problem class")
    return rule


def require_rules(names: str) -> None:
    """Refuse an unknown name or a missing file, without running any file."""
    for name in _split(names):
        if (file := file_of(name)) is None:
            load_rule(name)
        else:
            require_file(file)


def rule_files(names: str | None) -> list[Path]:
    return [file for name in _split(names or "") if (file := file_of(name))]


@contextmanager
def crashes_reported(rule: AnyRule | None) -> Iterator[None]:
    """Report a crash in a rule that is not ours as bad input, with its place."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except Exception as error:
        if rule is None or is_ours(rule):
            raise
        raise BadInput(f"{rule.name}: {describe_error(error)}; try `hardreg verify`") from error


def require_rule(rule: object) -> None:
    if not isinstance(rule, Rule | str):
        hint = f"; write {rule.__name__}()" if inspect.isclass(rule) else ""
        raise BadInput(f"expected a rule or its name, not {excerpt(rule)}{hint}")


def _split(names: str) -> list[str]:
    whole = file_of(names)
    return [names] if whole and whole.is_file() else [name.strip() for name in names.split(",")]


def file_of(name: str) -> Path | None:
    match = re.fullmatch(r"(.*\.(?:py|ipynb))(:\w+)?", name, re.DOTALL | re.IGNORECASE)
    return Path(match[1]) if match else None
