"""Checks as values, so that pytest can run each as a test of its own."""

from collections.abc import Callable, Collection, Mapping

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt

__tracebackhide__ = True


class Check:
    """Call it to run it. pytest takes the test's id from `__name__`, so `-k NAME` selects it."""

    def __init__(self, name: str, run: Callable[[], None]) -> None:
        self.__name__, self._run = name, run

    def __call__(self) -> None:
        self._run()

    def __repr__(self) -> str:
        return f"<check {self.__name__}>"


def named_checks(runs: Mapping[str, Callable[[], None]], skip: Collection[str]) -> list[Check]:
    skipped = [skip] if isinstance(skip, str) else skip
    for name in skipped:
        if name not in runs:
            raise BadInput(f"there is no check {excerpt(name)} to skip, only {', '.join(runs)}")
    if runs.keys() <= set(skipped):
        raise BadInput("every check is skipped")
    return [Check(name, run) for name, run in runs.items() if name not in skipped]
