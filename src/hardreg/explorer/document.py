"""The template, the styles, the scripts and the data, as one HTML file."""

import re
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

_HERE = files(__package__)
_STYLES = ("theme.css", "layout.css", "matrix.css", "sources.css", "map.css")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)


def render(title: str, data: dict[str, Any]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(_read("page.html")).render(
        title=title,
        data=data,
        styles="\n".join(_read(f"styles/{name}") for name in _STYLES),
        script=_joined_modules(),
    )


def _joined_modules() -> str:
    """A page opened from disk cannot import, so each module follows those that it needs.

    They then share one scope, and no two may declare the same top-level name.
    """
    names = sorted(path.name for path in (_HERE / "scripts").iterdir() if path.name.endswith(".js"))
    modules = {name: _read(f"scripts/{name}") for name in names}
    needs = {name: _IMPORT.findall(text) for name, text in modules.items()}
    order = TopologicalSorter(needs).static_order()
    return "\n".join(_IMPORT.sub("", modules[name]) for name in order)


def _read(path: str) -> str:
    return _HERE.joinpath(path).read_text(encoding="utf-8")
