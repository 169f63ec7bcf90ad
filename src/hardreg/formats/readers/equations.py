"""Max-3Lin as people type it, an equation a line: `x1 + x2 - x3 = 4`."""

import re
from itertools import islice

from hardreg.formats.readers.question import Question
from hardreg.formats.readers.sizes import require_at_most
from hardreg.formats.readers.source import Source
from hardreg.problems import BadInput, Equation, Exact, Max3Lin, limits
from hardreg.problems.exact import exact, excerpt, parse
from hardreg.runtime.deadline import paced

_TERM = re.compile(
    r"\s*(?P<sign>[-+]?)\s*(?:(?P<number>\d+/\d+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
    r"(?:\s*\*(?=\s*[^\W\d]))?)?\s*(?P<name>[^\W\d]\w*(?:\[\d+\])?)?\s*"
)
# No title has these: a sign of comparison, a sum, or a difference with nothing else or a number.
_MATHEMATICS = re.compile(r"[=<>≤≥≠≈≡+]|^\S+( - \S+)+$|^(?=.*\s-\s).*\d$|^-?\w(-\w)*\W+\d+$")
_MOST_TERMS, _LONGEST_LINE = 100, 1_000_000
_TYPOGRAPHY = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{MIDDLE DOT}", "--*")


def read_equations(source: Source, question: Question) -> Max3Lin:
    question.allow("equations", "k", "relaxed_k")
    variables: dict[str, int] = {}
    equations: list[Equation] = []
    titles = []
    lines = list(islice(source.lines(("#", "//", "%")), limits.ROWS + 1))
    require_at_most("equations", len(lines), limits.ROWS)
    for number, line in paced(lines):
        limits.limit("characters on a line", len(line), _LONGEST_LINE)
        if equations or _MATHEMATICS.search(line.translate(_TYPOGRAPHY)):
            try:
                equations.append(_equation(line, variables))
            except BadInput as error:
                advice = "" if "=" in line else source.hints.skip.advice(number)
                raise type(error)(f"line {number}: {error}{advice}") from None
        else:
            titles.append(number)
    source.note_lines(titles, "a title", "titles")
    if not equations:
        raise BadInput("there are no equations such as `x1 + x2 - x3 = 4`")
    k = question.required_k("the most equations that may be violated")
    return Max3Lin(variables, paced(equations), k, question.relaxed_k)


def _equation(line: str, variables: dict[str, int]) -> Equation:
    sides = re.split("==?", line.split("#")[0].translate(_TYPOGRAPHY).strip().rstrip(",;"))
    if len(sides) != 2:
        raise BadInput("an equation needs exactly one `=`")
    terms: list[tuple[int, int]] = []
    value: Exact = 0
    for side, direction in zip(sides, (1, -1), strict=True):
        for coefficient, name in _terms(side):
            if name is None:
                value -= direction * coefficient
            elif isinstance(coefficient, int):
                terms.append((direction * coefficient, _variable(name, variables)))
            else:
                raise BadInput(f"the coefficient of {name} is not a whole number")
    if len(terms) > 3:
        raise BadInput(f"it has {len(terms)} terms with a variable, and Max-3Lin allows three")
    return Equation(tuple(terms), exact(value))


def _terms(side: str) -> list[tuple[Exact, str | None]]:
    terms: list[tuple[Exact, str | None]] = []
    position = 0
    while position < len(side) or not terms:
        term = _TERM.match(side, position)
        if not term or not (term["number"] or term["name"]) or (terms and not term["sign"]):
            raise BadInput(f"expected a term such as `+ 2x` at {excerpt(side[position:].strip())}")
        size = parse(term["number"] or "1")
        terms.append((-size if term["sign"] == "-" else size, term["name"]))
        require_at_most("terms", len(terms), _MOST_TERMS)
        position = term.end()
    return terms


def _variable(name: str, variables: dict[str, int]) -> int:
    if name not in variables and name.swapcase() in variables:
        raise BadInput(
            f"{name} and {name.swapcase()} differ only in case; spell them alike or apart"
        )
    return variables.setdefault(name, len(variables))
