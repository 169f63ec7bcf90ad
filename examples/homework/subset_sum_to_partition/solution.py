"""Subset Sum -> Partition."""

from hardreg.reductions import Gadget, Role, Rule
from hardreg.textbook import Partition, SubsetSum

KEPT = Role("kept", "number", "Every number stays. Call their sum S, and the source's target t.")
WEIGHTS = Role(
    "two weights",
    "",
    "Two large numbers are added, which bring the total to 4S + 2. So each half must be 2S + 1. "
    "The first weight is exactly t short of that, and the two are too large to share a half.",
)


class TwoWeights(Rule):
    """Some of the numbers add up to the target exactly when, with two more, they can all be split
    into two halves of equal sum.

    Construction. With the sum S and the target t, add the weights 2S - t + 1 and S + t + 1. The
    total is S + (3S + 2), so half of it is 2S + 1.

    Completeness. Take the numbers that add up to t, and the first weight. Together they make
    t + (2S - t + 1) = 2S + 1, which is half.

    Soundness. The two weights add up to 3S + 2, which is more than half, so they lie in different
    halves. The half with the first weight needs exactly t more, and only the source's numbers can
    supply it.
    """

    source_problem = SubsetSum
    target_problem = Partition

    def forward(self, sums):
        total = sum(sums.numbers)
        return Partition([*sums.numbers, 2 * total - sums.target + 1, total + sums.target + 1])

    def embed(self, sums, chosen):
        return [*chosen, len(sums.numbers)]

    def decode(self, sums, half):
        first = len(sums.numbers)
        return [index for index in range(first) if (index in half) == (first in half)]

    def name_gadgets(self, sums):
        kept = sums.numbers
        for j in range(len(kept)):
            yield Gadget(KEPT.of(j), numbers={j: ""})
        s, t = sum(kept), sums.target
        names = f"2S - t + 1 = {2 * s} - {t} + 1", f"S + t + 1 = {s} + {t} + 1"
        yield Gadget(WEIGHTS, numbers=dict(enumerate(names, len(kept))))
