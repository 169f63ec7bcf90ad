"""A regression instance as rows of text, for showing."""

from typing import Any

from hardreg.problems.base import Listing
from hardreg.problems.exact import for_people

_COLUMNS_LISTED = 12


def listing_of(instance: Any) -> Listing:
    columns = range(min(instance.A.width, _COLUMNS_LISTED))
    gap = ["..."] if instance.A.width > _COLUMNS_LISTED else []

    def row(i: int) -> list[str]:
        name, entries = instance.part_name("row", i), instance.A.row(i)
        if instance.origins and not instance.row_names:
            name += f" ({instance.origins.rows[i].role.name})"
        values = [for_people(entries[j]) if j in entries else "." for j in columns]
        return [name, *values, *gap, "|", for_people(instance.b[i])]

    names = [instance.column_names[j] if instance.column_names else f"x{j + 1}" for j in columns]
    header, n = ["", *names, *gap, "|", "b"], instance.A.height
    return Listing(instance.summary(), header, map(row, range(n)), n, is_numeric=True)
