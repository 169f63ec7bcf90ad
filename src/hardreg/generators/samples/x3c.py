"""Samples of X3C, where they differ from those of any cover."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from hardreg.generators.samples.covers import covers_of, in_triples
from hardreg.generators.samples.parts import shuffled
from hardreg.problems import X3C, ExactCover


def small_instances(cls: type[X3C], size: int) -> Iterator[ExactCover]:
    """At most `size` triples, repeats included, on at most `size` + 2 elements."""
    for m in range(0, size + 3, 3):
        yield from covers_of(cls, m, list(combinations(range(m), 3)), size)


def random_instance(cls: type[X3C], size: int, random: Random) -> ExactCover:
    """About `size` elements. Half have a cover planted."""
    universe = range(3 * ((size + 2) // 3))
    triples = [tuple(random.sample(universe, 3)) for _ in range(random.randint(1, size + 2))]
    if random.random() < 0.5:
        triples += in_triples(shuffled(universe, random))
    return cls(universe, shuffled(triples, random))
