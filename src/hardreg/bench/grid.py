"""Results as a table of instances by solvers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from hardreg.bench.results import Record
from hardreg.solvers.doubles import figure


class Row(NamedTuple):
    about: Record  # any of the row's records, for what they share
    cells: dict[str, Record]

    @property
    def shape(self) -> str:
        """Results of version 1 hold no shape."""
        about = self.about
        if about.rows is None:
            return ""
        settings = {"k": about.k, "ridge": about.ridge or None, "penalty": about.penalty}
        words = [f"{name} {value:g}" for name, value in settings.items() if value is not None]
        return ", ".join([f"{about.rows:,} x {about.columns:,}", *words])


def grid(records: Sequence[Record]) -> list[Row]:
    rows: dict[tuple[str, str], Row] = {}
    for record in sorted(records, key=lambda r: (r.family, r.size, r.instance, -r.version)):
        row = rows.setdefault((record.instance, record.digest), Row(record, {}))
        row.cells[record.solver] = record
    return list(rows.values())


def verdict(record: Record) -> str:
    """The outcome, with how far off a miss or a time-out was."""
    if record.outcome == "timeout":
        word = f"over {record.limits.seconds:g} s"
    else:
        word = "n/a" if record.outcome == "not-applicable" else record.outcome
    if record.gap is None or record.is_success:
        return word
    percent = figure(Decimal(f"{100 * Decimal(record.gap):.3g}"))
    return f"{word}, +{percent:,g}%" if record.gap > 0 else f"{word}, gap 0"


def losses(record: Record) -> str:
    """The refit's loss, and beside it that of the solver's own x."""
    if record.loss is None or record.own_loss is None:
        return ""
    return f"refit {record.loss:.5g}, own x {record.own_loss:.5g}"


def duration(record: Record) -> str:
    """A run that was cut off has no time: it is only known to need more."""
    if record.seconds is None or record.outcome == "timeout":
        return ""
    return f"{record.seconds:,.0f} s" if record.seconds >= 100 else f"{record.seconds:.2g} s"
