"""Optional dependencies."""

from importlib.util import find_spec

from hardreg.runtime.errors import BadInput

_MODULES = {
    "dask": "distributed",
    "plot": "matplotlib",
    "scip": "pyscipopt",
    "sklearn": "sklearn",
    "testing": "hypothesis",
}


def missing_extra(extra: str) -> str | None:
    """How to add an extra, if it is not installed."""
    if find_spec(_MODULES[extra]):
        return None
    return f'this needs {_MODULES[extra]}; in the hardreg folder, run: pip install ".[{extra}]"'


def require_extra(extra: str) -> None:
    if message := missing_extra(extra):
        raise BadInput(message)


def require_importable(extra: str) -> None:
    """For the top of a module that cannot load without the extra."""
    if message := missing_extra(extra):
        raise ModuleNotFoundError(message, name=_MODULES[extra])
