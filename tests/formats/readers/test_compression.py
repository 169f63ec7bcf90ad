"""A compressed file is read whole, or refused."""

import bz2
import gzip
import lzma
import random
import shutil
import subprocess

import pytest

import hardreg
from hardreg import BadInput
from hardreg.formats.readers.compression import decompressed

PACKERS = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress}
TOOLS = {"gz": "gzip", "xz": "xz", "bz2": "bzip2"}


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 0x55]) + content[at + 1 :]


@pytest.mark.parametrize("extension", PACKERS)
def test_a_damaged_second_stream_never_turns_a_yes_into_a_no(read, extension):
    first, second = map(PACKERS[extension], (b"1 2\n2 3\n", b"1 3\n"))
    assert hardreg.certify(read(f"edges.{extension}", first + second, k=3)).answer == "yes"
    for damaged in (flipped(second, 0), flipped(second, -6), second[:-1], second[:1], b"1 3\n"):
        with pytest.raises(BadInput, match=f"not a sound .{extension} file"):
            read(f"edges.{extension}", first + damaged, k=3)


def test_padding_between_streams_loses_no_row(file):
    first, second = lzma.compress(b"x,y\n1,2\n2,5\n4,3\n"), lzma.compress(b"7,1\n5,9\n3,8\n")
    found = hardreg.solve(file("csv.xz", first + bytes(4) + second + bytes(2048)), k=1)
    assert found.result.instance.b == (2, 5, 3, 1, 9, 8)


@pytest.mark.parametrize("extension", PACKERS)
def test_the_verdict_and_the_bytes_are_those_of_the_format_s_own_program(extension):
    if not shutil.which(TOOLS[extension]):
        pytest.skip("the program is not installed")
    draw, verdicts = random.Random(extension), set()
    streams = [PACKERS[extension](draw.randbytes(size)) for size in (0, 5, 3000)]
    for _ in range(60):
        content = b"".join(
            draw.choice(streams) + bytes(draw.choice([0, 0, 0, 0, 3, 4, 1024]))
            for _ in range(draw.randint(1, 3))
        )
        if draw.random() < 0.3:
            content = flipped(content, draw.randrange(len(content)))
        done = subprocess.run([TOOLS[extension], "-t"], input=content, capture_output=True)
        plain = subprocess.run([TOOLS[extension], "-dc"], input=content, capture_output=True).stdout
        try:
            assert decompressed(content, f".{extension}") == plain
            assert done.returncode == 0
            verdicts.add("read")
        except BadInput:
            assert done.returncode or b"trailing garbage" in done.stderr  # bzip2 only warns
            verdicts.add("refused")
    assert verdicts == {"read", "refused"}
