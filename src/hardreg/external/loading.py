"""Running a user's Python file, and saying where their code failed."""

import inspect
import os
import sys
import traceback
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from hardreg.external.notebooks import is_notebook, run_notebook
from hardreg.problems import BadInput

_LOADING = RLock()  # or a second thread would get a module that has only half run

_LIBRARIES = (str(Path(__file__).parents[1]) + os.sep, "<frozen", sys.prefix, sys.base_prefix)


def is_code(path: Path) -> bool:
    return path.suffix.lower() == ".py" or is_notebook(path)


def require_file(path: Path) -> None:
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file")


def load_class(name: str, base: type) -> Any:
    """The subclass of `base` at `FILE.py:CLASS`, or the only one that `FILE.py` defines.

    One that the file goes on to subclass does not count.
    """
    file, _, wanted = (name, "", "") if is_code(Path(name)) else name.rpartition(":")
    module = load_file(Path(file))
    found = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, base)
    }
    classes = {value: key for key, value in found.items() if value.__module__ == module.__name__}
    bases = {base for cls in classes for base in cls.__mro__[1:]}
    own = [key for cls, key in classes.items() if cls not in bases]
    if wanted in found or (not wanted and len(own) == 1):
        return found[wanted or own[0]]
    defined = ", ".join(own) or "none"
    raise BadInput(f"{name}: name a {base.__name__} class as FILE.py:CLASS; it defines {defined}")


def load_file(path: Path) -> ModuleType:
    """Run a Python file or a notebook once. It and its neighbours can import each other."""
    require_file(path)
    with _LOADING:
        resolved = path.resolve()
        name = resolved.stem
        while name in sys.modules:
            if getattr(sys.modules[name], "__file__", None) == str(resolved):
                return sys.modules[name]
            name += "_"
        _offer_neighbours(str(resolved.parent))
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(resolved)
        try:
            if is_notebook(resolved):
                run_notebook(resolved, vars(module))
            else:  # an importer would leave a cache beside it, which a quick edit can outdate
                exec(compile(resolved.read_bytes(), resolved, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[name]
            raise BadInput(f"{path}: {describe_error(error)}") from None
        return module


def _offer_neighbours(folder: str) -> None:
    """After the libraries, which no neighbour may hide, but before the folders of earlier files."""
    place = 1 + max(i for i, entry in enumerate(sys.path) if is_library(entry))
    if folder not in sys.path[:place]:
        sys.path[place:] = [folder, *(entry for entry in sys.path[place:] if entry != folder)]


def is_library(filename: str) -> bool:
    """Whether code is ours, Python's or an installed package's."""
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def describe_error(error: BaseException) -> str:
    """An error in a user's code, with the last line of theirs that it passed through."""
    frames = _users_frames(error)
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def failing_line(error: BaseException) -> str | None:
    """The text of that line."""
    return next((frame.line for frame in reversed(_users_frames(error))), None)


def _users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_library(frame.filename) and not frame.filename.startswith("<")
    ]
