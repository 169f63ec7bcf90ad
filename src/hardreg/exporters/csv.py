"""A table of A's columns and then b, under a header. The facts go in a JSON file beside it."""

from hardreg.exporters.contents import Contents
from hardreg.formats.saving import dumps
from hardreg.formats.spreadsheet import csv_bytes, inert


def render(contents: Contents) -> dict[str, bytes]:
    instance = contents.instance
    text = contents.decimals([0, *instance.A.values(), *instance.b])
    names = contents.named.column_names or [f"x{j}" for j in range(instance.A.width)]
    rows = zip(instance.A.to_lists(), instance.b, strict=True)
    table = csv_bytes(
        [[*map(inert, names), "b"], *([text[value] for value in (*row, b)] for row, b in rows)]
    )
    return {"": table, ".json": dumps(contents.facts())}
