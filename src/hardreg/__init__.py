"""hardreg: reductions to sparse and robust regression, with certificates checked exactly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hardreg.api import certify, check, grade
    from hardreg.formats.export import export
    from hardreg.formats.inputs import load, read, save
    from hardreg.generators.generate import generate
    from hardreg.kernel import Certificate, Findings, Rejected
    from hardreg.problems import BadInput, Disagreement, GaveUp, TooLarge
    from hardreg.solving import solve
    from hardreg.verifiers.answer import Answer
    from hardreg.verifiers.verify import verify

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "api": ["certify", "check", "grade"],
    "formats.inputs": ["load", "read", "save"],
    "kernel": ["Certificate", "Findings", "Rejected"],
    "problems": ["BadInput", "Disagreement", "GaveUp", "TooLarge"],
    "solving": ["solve"],
    "formats.export": ["export"],
    "generators.generate": ["generate"],
    "verifiers.answer": ["Answer"],
    "verifiers.verify": ["verify"],
}

__all__ = [
    "Answer",
    "BadInput",
    "Certificate",
    "Disagreement",
    "Findings",
    "GaveUp",
    "Rejected",
    "TooLarge",
    "certify",
    "check",
    "export",
    "generate",
    "grade",
    "load",
    "read",
    "save",
    "solve",
    "verify",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"hardreg.{module}"), name)
    raise AttributeError(f"module 'hardreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
