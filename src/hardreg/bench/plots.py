"""The report's plots, as SVG data addresses."""

import base64
import io
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import cycle
from math import inf, nan
from statistics import mean, median
from textwrap import fill
from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from hardreg.bench.grid import grid
from hardreg.bench.results import Record
from hardreg.bench.sweeps import Sweep, settings

Styles = dict[str, dict[str, Any]]

_QUICKEST = 1e-4  # seconds; less is noise
_OVER = 2.5  # where a time-out is drawn, in limits
_ROUND_GAPS = (0, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)  # in percent


def styles_of(records: Sequence[Record]) -> Styles:
    solvers = sorted({record.solver for record in records})
    return {
        solver: {"color": f"C{index % 10}", "marker": marker, "fillstyle": "none"}
        for index, (solver, marker) in enumerate(zip(solvers, cycle("os^Dvx+"), strict=False))
    }


def time_ratios(records: Sequence[Record]) -> dict[str, list[float]]:
    """Each solver's successes, as multiples of the quickest success on the same instance."""
    ratios: dict[str, list[float]] = {record.solver: [] for record in records}
    for row in grid(records):
        times = {solver: _seconds(r) for solver, r in row.cells.items() if r.is_success}
        for solver, seconds in times.items():
            ratios[solver].append(seconds / min(times.values()))
    return {solver: sorted(own) for solver, own in ratios.items()}


def profile(records: Sequence[Record], styles: Styles) -> str:
    """Dolan and Moré's performance profile, and a cactus plot.

    A solver's shares are of the instances that it ran on, and the legend says how many those are.
    """
    figure = _figure()
    shares, cactus = figure.subplots(1, 2)
    ratios, ran = time_ratios(records), Counter(record.solver for record in records)
    styles = {solver: style for solver, style in styles.items() if solver in ran}
    end = 2 * max((ratio for own in ratios.values() for ratio in own), default=5)
    for solver, style in styles.items():
        own = ratios[solver]
        heights = [done / ran[solver] for done in (*range(len(own) + 1), len(own))]
        shares.step([1, *own, end], heights, where="post", markevery=slice(1, -1), **style)
        seconds = sorted(_seconds(r) for r in records if r.solver == solver and r.is_success)
        cactus.plot(range(1, len(seconds) + 1), seconds, **style)
    shares.set(xscale="log", ylim=(-0.03, 1.03), ylabel="share of its instances solved")
    shares.set_xlabel("within this multiple of the quickest time")
    cactus.set(xlabel="instances solved", ylabel="seconds for each", yscale="log")
    cactus.axhline(max(r.limits.seconds for r in records), color="grey", linestyle=":")
    cactus.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    named = {f"{solver[:70]}, on {ran[solver]:,}": style for solver, style in styles.items()}
    return _address(figure, named)


def against_parameter(sweep: Sweep, styles: Styles) -> str:
    """The gap, or where there is none the share of successes; and the time."""
    figure, records = _figure(), sweep.records
    quality, times = figure.subplots(1, 2)
    took_part = {record.solver for record in records}
    styles = {solver: style for solver, style in styles.items() if solver in took_part}
    limit = max(record.limits.seconds for record in records)
    has_gaps = any(record.gap is not None for record in records)

    def time(runs: Sequence[Record]) -> float:
        known = [r for r in runs if r.outcome == "timeout" or r.seconds is not None]
        middle = median([inf if r.outcome == "timeout" else _seconds(r) for r in known] or [nan])
        return _OVER * limit if middle == inf else middle

    _lines(
        quality, sweep, styles, _gap if has_gaps else lambda runs: mean(r.is_success for r in runs)
    )
    _lines(times, sweep, styles, time)
    quality.set_ylabel("mean gap to the reference, %" if has_gaps else "share of successes")
    if has_gaps:  # one wild gap must not flatten the others
        quality.set_yscale("symlog", linthresh=1)
        top = max(1.2, quality.get_ylim()[1])
        quality.set_ylim(-0.05, top)
        if top < _ROUND_GAPS[-1]:
            ticks = [gap for gap in _ROUND_GAPS if gap <= top]
            quality.set_yticks(ticks, [f"{gap:g}" for gap in ticks])
    times.set(ylabel="median seconds", yscale="log", ylim=(None, 2 * _OVER * limit))
    times.axhspan(limit, 2 * _OVER * limit, color="0.92")
    times.text(1.01, _OVER * limit, "over", transform=times.get_yaxis_transform(), va="center")
    return _address(figure, styles)


def _lines(
    axes: Any, sweep: Sweep, styles: Styles, summary: Callable[[Sequence[Record]], float]
) -> None:
    for solver, style in styles.items():
        runs: dict[float, list[Record]] = {}
        for record in sweep.records:
            if record.solver == solver:
                runs.setdefault(settings(record)[sweep.parameter], []).append(record)
        axes.plot(sorted(runs), [summary(runs[value]) for value in sorted(runs)], **style)
    axes.set_xlabel(sweep.parameter, parse_math=False)


def _gap(runs: Sequence[Record]) -> float:
    return 100 * mean([float(run.gap) for run in runs if run.gap is not None] or [nan])


def _seconds(record: Record) -> float:
    return max(record.seconds or 0, _QUICKEST)


def _figure() -> Figure:
    return Figure(figsize=(11, 3.6), layout="constrained")


def _address(figure: Figure, styles: Styles) -> str:
    handles = [Line2D([], [], **style) for style in styles.values()]
    labels = [fill(solver[:90], 30) for solver in styles]
    figure.set_figheight(max(3.6, 0.25 * sum(1 + label.count("\n") for label in labels)))
    for text in figure.legend(handles, labels, loc="outside right upper").get_texts():
        text.set_parse_math(False)
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + base64.b64encode(image.getvalue()).decode()
