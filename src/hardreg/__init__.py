"""Reductions to sparse and robust regression, with certificates checked in exact arithmetic.

Sparse regression asks for an x with at most k non-zeros that fits Ax = b. Robust regression asks
for an x that fits once k rows are ignored. A rule reduces a source problem, such as exact cover, to
a target problem, and a certificate holds both instances with a proof of their answer.

- To test a solver, `generate` an instance with a proved answer, `export` it, and `grade` the
  solver's answer. `hardreg.testing` and `hardreg.bench` do that on many instances.
- To decide an instance of your own, `read` it or build it from `hardreg.problems`, and `certify`
  it. `save`, `load` and `check` handle the certificate. `reduce` only builds the target, and
  `explore` shows it on a web page.
- To test a reduction, subclass `hardreg.reductions.Rule` and `verify` it. `hardreg.textbook` has
  the problems that courses use.
- To fit your own data, `solve` finds the best subset, least trimmed squares or a sparse principal
  component. `hardreg.estimators` offers the first two to scikit-learn.

Indices count from 0. Text for people numbers unnamed rows and columns from 1, as in "column 1".
Exact numbers are `int` or `Fraction`. A number may also be given as a string such as "0.1", which
is that decimal, or as a float, which is its binary value.

A keyword has the name of the command's option, as `max_weight` has for `--max-weight`, unless its
description names another. Callbacks, such as `progress`, have no option.

Examples
--------
Generate a hard instance, with a proved answer. This one asks for 15 of 256 columns.

>>> import hardreg
>>> certificate = hardreg.generate("hidden-code", 256, answer="yes", to="sparse")
>>> instance = certificate.target
>>> A, b, k = instance.A.to_numpy(), [float(value) for value in instance.b], instance.k

Grade an answer, which is the vector x that your solver returns for A, b and k.

>>> hardreg.grade(certificate, [0] * 256).verdict
'missed'
>>> hardreg.grade(certificate, certificate.on_target.witness).verdict
'solved'

Verify a rule. `help(hardreg.reductions.Rule)` shows how to write your own.

>>> hardreg.verify("sat-to-exact-cover", up_to=1, effort=0).failures
[]
"""

from importlib import import_module
from threading import RLock
from typing import Any

__version__ = "0.3.0"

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
    "problems": ["BadInput", "Disagreement", "Error", "GaveUp", "SparsePCA", "TooLarge"],
    "reducing": ["reduce"],
    "verifiers.report": ["Report"],
    "verifiers.verify": ["verify"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
# Python's own import locks can deadlock when two threads enter one package at different modules.
_importing = RLock()

__all__ = list(_HOME_OF)


def __getattr__(name: str) -> Any:
    with _importing:
        if name in _HOME_OF:
            return getattr(import_module(f"hardreg.{_HOME_OF[name]}"), name)
        if name in ("bench", "estimators", "problems", "reductions", "testing", "textbook"):
            return import_module(f"hardreg.{name}")
    raise AttributeError(f"module 'hardreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
