"""The template, the styles, the scripts and the data, as one HTML file."""

import posixpath
import re
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

_HERE = files(__package__)
_STYLES = ("theme", "layout", "story", "matrix", "overview", "sources", "graph", "map", "paper")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./-]+)";\n', re.MULTILINE)


def render(title: str, data: dict[str, Any], *, is_live: bool = False) -> str:
    """Only a live page holds the code that makes requests, and the leave to make them."""
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    styles = (*_STYLES, "live") if is_live else _STYLES
    return environment.from_string(_read("page.html")).render(
        title=title,
        data=data,
        is_live=is_live,
        styles="\n".join(_read(f"styles/{name}.css") for name in styles),
        script=_joined_modules("scripts/live/main.js" if is_live else "scripts/main.js"),
    )


def _joined_modules(entry: str) -> str:
    """A page opened from disk cannot import, so each module follows those that it needs.

    They then share one scope, and no two may declare the same top-level name.
    """
    modules: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    pending = [entry]
    while pending:
        if (path := pending.pop()) not in modules:
            modules[path] = _read(path)
            names = _IMPORT.findall(modules[path])
            needs[path] = [posixpath.normpath(f"{path}/../{name}") for name in names]
            pending += needs[path]
    order = TopologicalSorter(needs).static_order()
    return "\n".join(_IMPORT.sub("", modules[path]) for path in order)


def _read(path: str) -> str:
    return _HERE.joinpath(path).read_text(encoding="utf-8")
