"""Random regular X3C."""

from hardreg.deciding.portfolio import decide
from hardreg.generators.family import Draft, Request, need
from hardreg.generators.samples.covers import in_triples
from hardreg.generators.triples import limit_triples, regular_triples
from hardreg.kernel import Side
from hardreg.problems import X3C


def random_x3c(request: Request, *, degree: int | None = None) -> Draft | None:
    """`size` elements, each in `degree` triples. YES is planted, and NO is proved by SAT.

    Covers start to appear between degrees 5 and 6, so the default is 6 for YES and 5 for NO.
    """
    m, stream, planting = request.size, request.stream, request.answer != "no"
    degree = (6 if planting else 5) if degree is None else degree
    need(m % 3 == 0, "a size that divides by 3")
    need(1 <= degree <= (m - 1) * (m - 2) // 2, "a degree from 1 to the triples on an element")
    limit_triples(request, degree)
    cover = in_triples(stream.shuffled(range(m))) if planting else []
    rest = degree - planting
    triples = regular_triples([0] * m, rest, [(0, 0, 0)] * (m * rest // 3), stream, cover)
    if triples is None:
        return None
    source = X3C(range(m), sorted(cover + triples))
    if planting:
        chosen = set(cover)
        return Draft(source, Side(tuple(j for j, t in enumerate(source.members) if t in chosen)))
    found = decide(source, request.budget)
    return Draft(source, found) if found.refutation else None
