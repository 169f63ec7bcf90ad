"""NumPy's archive: A and b as doubles, and an array for each fact.

With the answer, `x_exact` holds a solution as text, and `x` the nearest doubles.
"""

import io
import json
from typing import Any

import numpy as np

from hardreg.exporters.contents import Contents
from hardreg.problems.exact import exact
from hardreg.solvers.doubles import nearest


def render(contents: Contents) -> dict[str, bytes]:
    instance = contents.instance
    contents.require_doubles([*instance.A.values(), *instance.b, instance.threshold])
    arrays: dict[str, Any] = {"A": instance.A.to_numpy(), "b": np.array(instance.b, float)}
    arrays |= contents.facts() | {"threshold": float(instance.threshold)}
    for key in {"free", "used", "true_items"} & arrays.keys():
        arrays[key] = np.array(arrays[key], int)
    if "x_exact" in arrays:
        arrays["x"] = np.array([nearest(exact(value)) for value in arrays["x_exact"]])
    if "true_x" in arrays:
        arrays["true_x"] = np.array([nearest(exact(value)) for value in arrays["true_x"]])
    if "ridge" in arrays:
        arrays["ridge"] = nearest(exact(arrays["ridge"]))
    if "penalised" in arrays:
        arrays["penalised"] = json.dumps(arrays["penalised"])
    for key in "column_names", "row_names":
        if names := getattr(contents.named, key):
            arrays[key] = names
    archive = io.BytesIO()
    np.savez_compressed(archive, **arrays)
    return {"": archive.getvalue()}
