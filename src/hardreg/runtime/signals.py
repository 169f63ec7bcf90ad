"""Ctrl-C around compiled code: numba turns an exception from a handler into SystemError."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from hardreg.runtime.deadline import held_signals


@contextmanager
def holding_signals() -> Iterator[None]:
    """Keep Ctrl-C and SIGTERM for the next checkpoint. A second signal acts at once."""
    if held_signals.get() is not None:
        yield
        return
    held: list[Callable[[], Any]] = []

    def hold(handler: Callable[..., Any], *arguments: Any) -> None:
        held.append(partial(handler, *arguments))
        if len(held) > 1:
            held.clear()
            handler(*arguments)

    with ExitStack() as cleanup:
        cleanup.callback(lambda: held and held.pop()())
        cleanup.callback(held_signals.reset, held_signals.set(held))
        for number in signal.SIGINT, signal.SIGTERM:
            if callable(handler := signal.getsignal(number)):
                with suppress(ValueError):  # this is not the main thread, which alone gets signals
                    signal.signal(number, partial(hold, handler))
                    cleanup.callback(signal.signal, number, handler)
        yield
