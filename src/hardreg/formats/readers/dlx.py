"""Knuth's DLX text: a line of items, with `|` before the secondary ones, then an option a line."""

import sys
from itertools import islice

from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sizes import limit_words, require_at_most
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, ExactCover, limits
from hardreg.problems.base import distinct_labels
from hardreg.problems.exact import excerpt
from hardreg.runtime.deadline import paced
from hardreg.runtime.errors import located


def read_dlx(source: Source, question: Question) -> ExactCover:
    source.refuse_other_formats()
    lines = source.lines(comments=("|", "//"))
    header, items = next(lines, (0, ""))
    if not header:
        raise BadInput("there is no line of items")
    with located(f"line {header}"):
        limit_words(items, limits.ROWS + 1)
        primary, secondary = _items(items)
    question.allow("an exact cover problem")
    listed = list(islice(lines, limits.COLUMNS + 1))
    require_at_most("options", len(listed), limits.COLUMNS)
    known, options = {*primary, *secondary}, list[list[str]]()
    for number, line in paced(listed):
        option = line.split()
        if not known.issuperset(option) or len(set(option)) < len(option):
            # With no item in common, this line is a footer, or the line of items was a title.
            strays = [number if options else header] if known.isdisjoint(option) else []
            advice = source.hints.skip.advice(*strays)
            raise BadInput(f"line {number}: {_fault(option, known, header)}{advice}")
        options.append(list(map(sys.intern, option)))
    names = map(" ".join, paced(options))
    return ExactCover.with_secondary(primary, secondary, options, names)


def _items(line: str) -> tuple[list[str], list[str]]:
    if "=" in line.split():
        raise BadInput("this is an equation, not a line of items; use `format='3lin'`")
    if line.startswith("# "):
        raise BadInput(
            "a comment starts with | or //; this would be the line of items "
            "(a list of edges needs `k`)"
        )
    primary, _, secondary = line.partition("|")
    for item in line.split():
        if ":" in item or ("|" in item and item.split("|")[0].isdigit() and item[-1] != "|"):
            raise BadInput(f"{excerpt(item)} has a multiplicity, which is not plain exact cover")
    if "|" in secondary:
        raise BadInput("only one bar may separate the primary items from the secondary ones")
    distinct_labels("items", primary.split() + secondary.split())
    return primary.split(), secondary.split()


def _fault(option: list[str], known: set[str], header: int) -> str:
    seen = set()
    for item in option:
        if ":" in item:
            return f"{excerpt(item)} has a colour, and colours are not plain exact cover"
        if item not in known:
            return f"{excerpt(item)} is not among the items on line {header}"
        if item in seen:
            break
        seen.add(item)
    return f"the option holds {excerpt(item)} twice"
