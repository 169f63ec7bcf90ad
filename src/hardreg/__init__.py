"""hardreg: reductions to sparse and robust regression, with certificates checked exactly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hardreg.api import certify, check
    from hardreg.formats.inputs import load, read, save
    from hardreg.kernel import Certificate, Findings, Rejected
    from hardreg.problems import BadInput, Disagreement, TooLarge
    from hardreg.solving import solve

# Each name is imported on first use, so that a command loads only what it needs.
_HOMES = {
    "api": ["certify", "check"],
    "formats.inputs": ["load", "read", "save"],
    "kernel": ["Certificate", "Findings", "Rejected"],
    "problems": ["BadInput", "Disagreement", "TooLarge"],
    "solving": ["solve"],
}

__all__ = [
    "BadInput",
    "Certificate",
    "Disagreement",
    "Findings",
    "Rejected",
    "TooLarge",
    "certify",
    "check",
    "load",
    "read",
    "save",
    "solve",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"hardreg.{module}"), name)
    raise AttributeError(f"module 'hardreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
