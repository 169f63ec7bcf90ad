"""Random regular collections of triples."""

from collections.abc import Sequence

from hardreg.generators.family import Request
from hardreg.runtime.deadline import checkpoint, paced
from hardreg.runtime.random_stream import Stream

Triple = tuple[int, ...]

_SWAPS_A_TRIPLE = 50


def limit_triples(request: Request, degree: int) -> None:
    size, sets = request.size, request.size * degree // 3
    pins = 0 if request.to == "sparse" else 2 * sets
    request.limit_target(size + pins, sets, 3 * sets + pins)


def regular_triples(
    labels: Sequence[int],
    degree: int,
    patterns: Sequence[Triple],
    stream: Stream,
    besides: Sequence[Triple] = (),
) -> list[Triple] | None:
    """Distinct triples, one with each pattern of labels, that hold each element `degree` times.

    Each element's places are dealt out at random. A triple that repeats an element or another
    triple swaps a place with some other triple. None if that does not settle.
    """
    decks: dict[int, list[int]] = {label: [] for label in sorted(set(labels))}
    for element, label in enumerate(labels):
        decks[label] += [element] * degree
    decks = {label: stream.shuffled(deck) for label, deck in decks.items()}
    hands = [[decks[label].pop() for label in pattern] for pattern in paced(patterns)]
    taken = set(besides)
    settled: list[Triple | None] = [None] * len(hands)
    pending = list(range(len(hands)))
    swaps_left = _SWAPS_A_TRIPLE * len(hands)
    while pending:
        checkpoint()
        index = pending.pop()
        triple = tuple(sorted(hands[index]))
        if triple[0] < triple[1] < triple[2] and triple not in taken:
            taken.add(triple)
            settled[index] = triple
            continue
        if (swaps_left := swaps_left - 1) < 0:
            return None
        pending.append(index)
        other, here, there = stream.below(len(hands)), stream.below(3), stream.below(3)
        if patterns[index][here] == patterns[other][there]:
            hands[index][here], hands[other][there] = hands[other][there], hands[index][here]
            if (undone := settled[other]) is not None:
                taken.remove(undone)
                settled[other] = None
                pending.append(other)
    return [triple for triple in settled if triple]
