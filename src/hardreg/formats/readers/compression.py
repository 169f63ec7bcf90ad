"""Every stream of a compressed file, or an error.

`lzma.open` and `bz2.open` take a damaged later stream, and padding, for the file's end.
"""

import bz2
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from hardreg.problems import BadInput, TooLarge, limits
from hardreg.runtime.deadline import checkpoint

DECOMPRESSORS: dict[str, Callable[[], Any]] = {
    ".gz": partial(zlib.decompressobj, wbits=16 + zlib.MAX_WBITS),
    ".xz": partial(lzma.LZMADecompressor, memlimit=4 * limits.FILE_BYTES),
    ".bz2": bz2.BZ2Decompressor,
}

_BYTES_A_STEP = 1_024  # they may stand for many megabytes
_ZEROS = re.compile(rb"\0*")


def decompressed(content: bytes, extension: str) -> bytes:
    whole = io.BytesIO()
    try:
        for piece in _pieces(content, extension):
            whole.write(piece)
            require_within_limit(whole.tell())
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        raise BadInput(f"it is not a sound {extension} file: {error}") from None
    return whole.getvalue()


def require_within_limit(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise TooLarge(f"too many bytes come out of it: the limit is {limits.FILE_BYTES:,}")


def _pieces(content: bytes, extension: str) -> Iterator[bytes]:
    at = 0
    while True:
        stream = DECOMPRESSORS[extension]()
        while not stream.eof:
            checkpoint()
            if not (step := content[at : at + _BYTES_A_STEP]):
                raise EOFError("it ends in the middle of a stream")
            at += len(step)
            yield stream.decompress(step, limits.FILE_BYTES + 1)
        end = at - len(stream.unused_data)
        at = zeros.end() if (zeros := _ZEROS.match(content, end)) else end
        # xz pads any stream, in fours. gzip and bzip2 allow zeros only after the last.
        if (at - end) % 4 if extension == ".xz" else end < at < len(content):
            raise OSError("the zeros after a stream are not valid padding")
        if at == len(content):
            return
