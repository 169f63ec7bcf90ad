"""Samples of Exact Cover."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from random import Random

from hardreg.generators.samples.isomorphism import collections_of
from hardreg.generators.samples.parts import (
    REPEATS,
    Arguments,
    Indices,
    admitted,
    fewer,
    prefixes,
    shuffled,
)
from hardreg.problems import X3C, ExactCover
from hardreg.runtime.random_stream import Stream


def small_instances(cls: type[ExactCover], size: int) -> Iterator[ExactCover]:
    """At most `size` elements and `size` sets, empty and repeated sets included."""
    for m in range(size + 1):
        subsets = [s for n in range(m + 1) for s in combinations(range(m), n)]
        yield from covers_of(cls, m, subsets, size)


def covers_of(
    cls: type[ExactCover], m: int, subsets: Sequence[Indices], most: int
) -> Iterator[ExactCover]:
    def renamed(members: Indices, to: Indices) -> Indices:
        return tuple(sorted(to[element] for element in members))

    for sets in collections_of(subsets, most, permutations(range(m)), renamed):
        yield cls(range(m), sets)


def planted(cls: type[ExactCover], size: int, seed: int) -> tuple[ExactCover, Indices]:
    """A cover of 3 * `size` elements by triples, hidden among five times as many."""
    stream = Stream(seed, "planted cover")
    triples = in_triples(stream.shuffled(range(3 * size)))
    triples += [tuple(stream.sample(3 * size, 3)) for _ in range(5 * size)]
    places = stream.shuffled(range(len(triples)))
    cover = tuple(j for j, place in enumerate(places) if place < size)
    return cls(range(3 * size), [triples[place] for place in places]), cover


hidden = planted  # greed finds no exact cover among so many decoys


def in_triples(order: Sequence[int]) -> list[Indices]:
    """The exact cover that an order of the elements plants."""
    return [tuple(sorted(order[start : start + 3])) for start in range(0, len(order), 3)]


def random_instance(cls: type[ExactCover], size: int, random: Random) -> ExactCover:
    """`size` elements. Half have a cover planted."""
    sets = [random.sample(range(size), random.randint(1, min(4, size))) for _ in range(size)]
    if random.random() < 0.5:
        owners = random.choices(range(1 + size // 2), k=size)
        sets += [[e for e in range(size) if owners[e] == owner] for owner in sorted(set(owners))]
    return cls(range(size), shuffled(sets, random)[random.randrange(2) :])


def extreme_instances(cls: type[ExactCover], size: int, random: Random) -> Iterator[ExactCover]:
    universe = range(size - size % 3 if issubclass(cls, X3C) else size)
    cover = in_triples(shuffled(universe, random))
    # Where a rule gives each element a digit, these carry into exactly the elements between.
    alternate = [universe[start::2] for start in (0, 1)]
    collections = [
        [],
        cover,
        cover[1:],
        *([members] * times for members in alternate for times in REPEATS),
        *([cover[0]] * times + cover[start:] for times in REPEATS for start in (1, 2)),
        [(0, *pair) for pair in pairwise(universe[1:])],
        [*cover[2:], *combinations((*cover[0], *cover[1])[:5], 3)],
        [*cover[2:], *combinations((*cover[0], *cover[1]), 3)],
        [universe, *([element] for element in universe), []],
    ]
    return admitted(cls, ((universe, sets) for sets in collections))


def edits(cover: ExactCover, random: Random) -> Iterator[ExactCover]:
    sets, universe = cover.members, range(len(cover.universe))

    def changes() -> Arguments:
        for j in random.sample(range(len(sets)), min(3, len(sets))):
            moved = [*sets[j][1:], *random.sample(universe, min(1, len(universe)))]
            yield universe, [*sets[:j], moved, *sets[j + 1 :]]
        yield from ((universe, kept) for kept in fewer(sets, random))
        unused = [e for e in universe if not cover.holders[e]]
        for gone in [*sets, unused[:3], *([e] for e in universe)]:
            place = {e: i for i, e in enumerate(e for e in universe if e not in gone)}
            rests = [[place[e] for e in members if e in place] for members in sets]
            yield range(len(place)), rests
            yield (
                range(len(place)),
                [r for r, s in zip(rests, sets, strict=True) if len(r) == len(s)],
            )

    return admitted(type(cover), changes())


def across_threshold(cover: ExactCover, random: Random) -> list[ExactCover]:
    universe = range(len(cover.universe))
    return [type(cover)(universe, first) for first in prefixes(cover.members, random)]
