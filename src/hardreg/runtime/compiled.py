"""The decorator for hot loops, and the store of their machine code.

The store builds on numba's private classes, so pyproject.toml allows only the releases tested.
"""

import hashlib
import pickle
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

Function = TypeVar("Function", bound=Callable[..., Any])

_SEAL_BYTES = 32


def compiled(function: Function, *, sums_in_any_order: bool = False) -> Function:
    """Compile on the first call, release the GIL, and keep the machine code for later runs.

    Compiled code sees neither Ctrl-C nor the clock, so call it in short slices. It checks no index
    either, unless NUMBA_BOUNDSCHECK is 1, as it is in the tests.
    """
    dispatcher = numba.njit(
        function, nogil=True, fastmath=sums_in_any_order and {"reassoc", "contract"}
    )
    with suppress(RuntimeError, OSError):  # no folder can be written to, or there is no source
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache, in its usual folder, but with files of our own.

    numba's files stay in use when a callee in another module changes, or when bounds checking is
    switched. A damaged one raises an error in every later run, and so does a full disk.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stem = Path(self.cache_path, self._impl.filename_base)
        self._cache_file = _SealedFiles(stem, _fingerprint(function.__module__, _home(function)))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first import all that it can compile, and SciPy, which takes a third of a
        second. Stored code needs only its runtime, unless it hashes strings, and ours does not."""
        rtsys.initialize(context)
        return self._load_overload(signature, context)

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)


class _SealedFiles:
    """One file for each signature, headed by a hash of its content and of the source behind it.

    So a stale file, a damaged one and one that is half written all count as absent.
    """

    def __init__(self, stem: Path, fingerprint: bytes) -> None:
        self._stem, self._fingerprint = stem, fingerprint

    def load(self, key: Any) -> Any:
        try:
            stored = self._path(key).read_bytes()
        except OSError:
            return None
        seal, content = stored[:_SEAL_BYTES], stored[_SEAL_BYTES:]
        return pickle.loads(content) if seal == self._seal(content) else None

    def save(self, key: Any, code: Any) -> None:
        content = dumps(code)
        self._path(key).write_bytes(self._seal(content) + content)

    def _seal(self, content: bytes) -> bytes:
        return hashlib.sha256(self._fingerprint + content).digest()

    def _path(self, key: Any) -> Path:
        signature, processor, _ = key
        variant = repr((signature, processor, bool(numba.config.BOUNDSCHECK)))
        return Path(f"{self._stem}.{hashlib.sha256(variant.encode()).hexdigest()[:16]}.nbc")


def _home(function: Callable[..., Any]) -> Path:
    """The folder that holds the function's package."""
    file = Path(function.__code__.co_filename)
    return file.parents[function.__module__.count(".") + (file.stem == "__init__")]


@cache
def _fingerprint(module: str, home: Path) -> bytes:
    """A hash of the module, and of all in its package that it could take code or constants from."""
    package = module.partition(".")[0]
    imports = re.compile(rf"^(?:from|import) ({package}\b[\w.]*)(\s+import \([^)]*\)|.*)", re.M)
    digest, modules = hashlib.sha256(numba.__version__.encode()), [module]
    for name in modules:
        path = home.joinpath(*name.split("."))
        for file in filter(Path.is_file, [path.with_suffix(".py"), path / "__init__.py"]):
            source = file.read_text("utf-8")
            digest.update(source.encode())
            for origin, names in imports.findall(source):
                found = [origin, *(f"{origin}.{word}" for word in re.findall(r"\w+", names))]
                modules += [new for new in found if new not in modules]
    return digest.digest()
