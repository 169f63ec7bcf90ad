"""Spreading work over a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TypeVar

from hardreg.problems import BadInput
from hardreg.runtime.extras import require_extra

Item = TypeVar("Item")
T = TypeVar("T")

_MOST_PENDING = 2_000


def on_cluster(address: str, function: Callable[[Item], T], items: Iterable[Item]) -> Generator[T]:
    """Yield the results as they come. The cluster's workers need hardreg installed."""
    require_extra("dask")
    from distributed import Client, as_completed

    try:
        client = Client(address, timeout="10s", set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach the scheduler at {address}: {error}") from None
    with client:
        # Bound in a closure, since Dask would take a dataclass or a tuple apart as a graph.
        submitted = (client.submit(lambda item=item: function(item), pure=False) for item in items)
        pending = as_completed(list(islice(submitted, _MOST_PENDING)), loop=client.loop)
        for future in pending:
            yield future.result()
            pending.update(list(islice(submitted, 1)))
