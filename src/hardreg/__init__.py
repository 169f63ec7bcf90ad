"""hardreg: reductions to sparse and robust regression, with certificates checked exactly."""

from importlib import import_module
from threading import RLock
from typing import Any

__version__ = "0.2.0"

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "checker.check": ["check"],
    "deciding.certifying": ["certify"],
    "grading.grade": ["grade"],
    "deciding.solution": ["Solution"],
    "deciding.solving": ["solve"],
    "explorer": ["explore"],
    "grading.answer": ["Answer", "NotApplicable"],
    "exporters": ["export"],
    "formats.readers.json_files": ["load"],
    "formats.readers.inputs": ["read"],
    "formats.saving": ["save"],
    "generators.generate": ["generate"],
    "grading.judge": ["Grade"],
    "kernel": ["Certificate", "Findings", "Rejected"],
    "problems": ["BadInput", "Disagreement", "Error", "GaveUp", "TooLarge"],
    "problems.pca": ["SparsePCA"],
    "verifiers.report": ["Report"],
    "verifiers.verify": ["verify"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
# Python's own import locks can deadlock when two threads enter one package at different modules.
_importing = RLock()

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'hardreg' has no attribute {name!r}")
    with _importing:
        return getattr(import_module(f"hardreg.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
