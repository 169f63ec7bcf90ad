"""Finding the rule or class that a user names: `exact-cover-to-robust`, or `FILE.py:CLASS`."""

import importlib.util
import inspect
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from hardreg.kernel import Rejected
from hardreg.problems import BadInput, Disagreement, GaveUp
from hardreg.problems.exact import excerpt
from hardreg.reductions.chain import AnyRule, Chain
from hardreg.reductions.registry import rule_named
from hardreg.reductions.rule import Rule


def load_chain(names: str) -> Chain:
    """Rules separated by commas."""
    return Chain(*map(load_rule, _split(names)))


def load_rule(name: str) -> AnyRule:
    """One of ours, as `NAME` or `scramble:SEED`; or `FILE.py[:CLASS]`, which runs that file."""
    if _file_of(name) is None:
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
        if (file := _file_of(name)) is None:
            load_rule(name)
        else:
            _require_file(file)


def rule_files(names: str | None) -> list[Path]:
    return [file for name in _split(names or "") if (file := _file_of(name))]


@contextmanager
def blaming(rule: AnyRule | None) -> Iterator[None]:
    """Report a crash in a rule that is not ours as bad input, with its place."""
    try:
        yield
    except (BadInput, Disagreement, GaveUp, MemoryError, Rejected):
        raise
    except Exception as error:
        if rule is None or rule.is_ours:
            raise
        raise BadInput(f"{rule.name}: {describe_error(error)}; try `hardreg verify`") from error


def require_rule(rule: object) -> None:
    if not isinstance(rule, Rule | str):
        hint = f"; write {rule.__name__}()" if inspect.isclass(rule) else ""
        raise BadInput(f"expected a rule or its name, not {excerpt(rule)}{hint}")


def _split(names: str) -> list[str]:
    whole = _file_of(names)
    return [names] if whole and whole.is_file() else [name.strip() for name in names.split(",")]


def _file_of(name: str) -> Path | None:
    match = re.fullmatch(r"(.*\.py)(:\w+)?", name, re.DOTALL)
    return Path(match[1]) if match else None


def _require_file(path: Path) -> None:
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file")


def load_class(name: str, base: type) -> Any:
    """The subclass of `base` at `FILE.py:CLASS`, or the only one that `FILE.py` defines."""
    file, _, wanted = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    module = load_file(Path(file))
    found = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, base)
    }
    own = [key for key, value in found.items() if value.__module__ == module.__name__]
    if wanted in found or (not wanted and len(own) == 1):
        return found[wanted or own[0]]
    defined = ", ".join(own) or "none"
    raise BadInput(f"{name}: name a {base.__name__} class as FILE.py:CLASS; it defines {defined}")


def load_file(path: Path) -> ModuleType:
    """Run a Python file once. It can import its neighbours, and they get the same module."""
    _require_file(path)
    resolved = path.resolve()
    name = resolved.stem
    while name in sys.modules:
        if getattr(sys.modules[name], "__file__", None) == str(resolved):
            return sys.modules[name]
        name += "_"
    if str(resolved.parent) not in sys.path:
        sys.path.append(str(resolved.parent))
    spec = importlib.util.spec_from_file_location(name, resolved)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise BadInput(f"{path}: {describe_error(error)}") from None
    return module


def describe_error(error: BaseException) -> str:
    """An error in a user's code, with the last line of theirs that it passed through."""
    package = str(Path(__file__).parents[1])
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((package, "<", sys.prefix, sys.base_prefix))
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
