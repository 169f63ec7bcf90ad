"""Counting what a text would be split into, before it is. A small file may unpack to a vast one."""

import io
from collections.abc import Callable, Sized
from typing import IO
from xml.parsers import expat

from hardreg.problems import BadInput, TooLarge, limits
from hardreg.runtime.deadline import checkpoint

MOST_LINES = 5_000_000

_CHARACTERS_A_STEP = 2**20


def require_at_most(what: str, so_far: int, most: int) -> None:
    """For a count that stops as soon as it passes the limit."""
    if so_far > most:
        raise TooLarge(f"too many {what}: the limit is {most:,}")


def limit_words(
    text: str, most: int = limits.ENTRIES, split: Callable[[str], Sized] = str.split
) -> None:
    count = 0
    for at in range(0, len(text) if len(text) > most else 0, _CHARACTERS_A_STEP):
        checkpoint()
        count += len(split(text[at : at + _CHARACTERS_A_STEP]))
        require_at_most("words", count, most)


class MeteredXML(io.RawIOBase):
    """XML on its way to a parser. Set `held` to 0 when the parser has let go of what it built."""

    def __init__(self, file: IO[bytes], most: int) -> None:
        self._file, self._most, self.held = file, most, 0
        self._in_prolog, self._prolog = True, expat.ParserCreate()
        self._prolog.StartDoctypeDeclHandler = _refuse_definitions
        self._prolog.StartElementHandler = lambda *_: setattr(self, "_in_prolog", False)

    def read(self, size: int = -1) -> bytes:
        checkpoint()
        piece = self._file.read(size)
        self.held += piece.count(b"<") + piece.count(b"=")
        require_at_most("XML tags and attributes", self.held, self._most)
        if self._in_prolog:
            self._prolog.Parse(piece)
        return piece


def _refuse_definitions(_name: str, _system: object, _public: object, has_subset: int) -> None:
    if has_subset:  # an entity or a default attribute can stand for any amount of XML
        raise BadInput("its <!DOCTYPE> has definitions, which hardreg does not read")
