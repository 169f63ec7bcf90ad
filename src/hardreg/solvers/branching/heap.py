"""The largest few of a stream of gains, which are not negative."""

from hardreg.runtime.compiled import compiled
from hardreg.solvers.arrays import Floats

UNBOUNDED = 2.0  # as a gain, more than any loss; unlike infinity, it can be added and taken away


@compiled
def replace_least(heap: Floats, size: int, value: float) -> float:
    """Put a larger value in place of the least of a min-heap. Return the rise in its sum."""
    rise: float = value - heap[0]
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= value:
            break
        heap[place], place = heap[child], child
    heap[place] = value
    return rise
