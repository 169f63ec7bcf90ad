"""The decorator for hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on the first call, release the GIL, and keep the machine code for later runs.

    Compiled code sees neither Ctrl-C nor the clock, so call it in short slices.
    """
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True))
    except RuntimeError:  # numba found no folder that it may write to
        return cast(Function, numba.njit(function, nogil=True))
