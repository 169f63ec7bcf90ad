"""Keeping Python's cycle collector out of the way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Around work that makes millions of small objects and no cycles.

    The collector would scan them again and again, which can double the time. Only a caller that
    found it on touches it, so however threads interleave, it ends up on again.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
