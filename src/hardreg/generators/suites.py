"""The standard suites, from easy to beyond every solver that we know.

A hash pins each instance, and not its file: a proof found with floats may differ between machines.
A published result names a suite, so its members must never change.
"""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from hardreg.formats.saving import write_instance
from hardreg.problems import Regression
from hardreg.problems.exact import Number


class Member(NamedTuple):
    family: str
    size: int
    parameters: Mapping[str, Number]
    pin: str
    to: str | None = None
    answer: str | None = None


class Suite(NamedTuple):
    effort: int | None
    members: Mapping[str, Member]


def pin_of(instance: Regression) -> str:
    return hashlib.sha256(write_instance(instance.replace(threshold=0))).hexdigest()[:16]


def _sparse(
    rows: int, columns: int, k: int, rho: str, snr: Number, beta: int, ridge: int, pin: str
) -> tuple[str, Member]:
    name = f"{rows}x{columns}-k{k}-rho{rho}-snr{snr}"
    name += f"-beta{beta}" * (beta != 1) + f"-ridge{ridge}" * bool(ridge)
    given: dict[str, Number] = {"rows": rows, "k": k, "rho": rho, "snr": snr}
    given |= {"beta": beta, "ridge": ridge}
    return name, Member("correlated", columns, given, pin)


def _robust(rows: int, columns: int, each: str, pin: str) -> tuple[str, Member]:
    given: dict[str, Number] = {"columns": columns, "leverage": each, "vertical": each}
    return f"{rows}x{columns}-outliers{each}", Member("contaminated", rows, given, pin)


def _twins(to: str, size: int, yes: str, no: str) -> list[tuple[str, Member]]:
    return [
        (f"hidden-code-{to}-{size:03}-{answer}", Member("hidden-code", size, {}, pin, to, answer))
        for answer, pin in (("yes", yes), ("no", no))
    ]


def _tiled(to: str, size: int, pin: str) -> tuple[str, Member]:
    return f"tiled-{to}-{size:05}", Member("tiled", size, {}, pin, to)


# Rows, columns, k, rho, snr, beta and ridge; or rows, columns and each kind of outlier's share.
_SMALL = [
    _sparse(100, 10, 5, "0.35", "0.25", 1, 0, "ff8d74f81c94dfbc"),
    _sparse(100, 10, 5, "0.35", 1, 1, 0, "b7d2b92a60f2ba1c"),
    _sparse(100, 10, 5, "0.35", 6, 1, 0, "cff7d7a028511278"),
    _sparse(60, 20, 5, "0.35", 1, 2, 0, "e2a81636da910ae6"),
    _sparse(60, 20, 5, "0.7", 1, 2, 0, "8c76348a9d746add"),
    _sparse(60, 20, 5, "0.9", 1, 2, 0, "cb959a0129777348"),
    _sparse(60, 30, 5, "0.7", 3, 3, 0, "4ba86ea93d145dac"),
    _sparse(30, 60, 3, "0.35", 3, 5, 1, "9f4ae4639925862c"),
    _robust(20, 3, "0.1", "d957d99ed0f38ef7"),
    _robust(40, 3, "0.1", "5b2c632043d8eb78"),
]
_MEDIUM = [
    _sparse(500, 100, 5, "0.35", "0.25", 1, 0, "b9aeca4cb706d380"),
    _sparse(500, 100, 5, "0.35", 1, 1, 0, "7add7c31deea6971"),
    _sparse(500, 100, 5, "0.35", 6, 1, 0, "f430812be0d0d340"),
    _sparse(100, 50, 6, "0.35", 1, 2, 0, "ad6c194c7e7faada"),
    _sparse(100, 50, 6, "0.7", 1, 2, 0, "4038d9964ab71ba9"),
    _sparse(100, 50, 6, "0.9", 1, 2, 0, "e3c506d1e3c778f8"),
    _sparse(500, 100, 10, "0.7", 1, 1, 0, "e76f712c735b8b14"),
    _sparse(100, 200, 10, "0.7", 1, 1, 0, "22311ad334100899"),
    _sparse(100, 200, 5, "0.35", 3, 5, 10, "567f764dfc7b4844"),
    _sparse(500, 1000, 5, "0.35", 3, 1, 5, "01bbe91c750eeeb6"),
    _robust(60, 3, "0.1", "15ce0377dfebb240"),
    _robust(500, 10, "0.1", "1032d90ee05a47ee"),
]
_LARGE = [
    _sparse(500, 1000, 10, "0.35", "0.25", 1, 50, "5dc6b0627c04670b"),
    _sparse(500, 1000, 10, "0.35", 1, 1, 50, "7a18548d643c51d4"),
    _sparse(500, 1000, 10, "0.35", 6, 1, 50, "f315aaf8ab2e2a93"),
    _sparse(100, 1000, 10, "0.35", 3, 2, 0, "5f9c40ed24c22970"),
    _sparse(100, 1000, 10, "0.7", 3, 2, 0, "278a30852d630765"),
    _sparse(100, 1000, 10, "0.9", 3, 2, 0, "3745bb0498758a27"),
    _sparse(1000, 500, 25, "0.7", 1, 3, 0, "342dc5ce472ca2da"),
    _sparse(500, 2000, 20, "0.7", 1, 5, 5, "9a22d0df612f519b"),
    _robust(1000, 10, "0.2", "64e7e8d0d989f1d3"),
    _robust(10000, 10, "0.2", "b8d85672657d851e"),
]
_WIDE = [
    _sparse(1000, 10_000, 10, "0.1", 5, 1, 100, "78ec1408fa666d92"),
    _sparse(1000, 10_000, 10, "0.5", 3, 1, 300, "1350bd8aa8a6fdc0"),
    _sparse(500, 30_000, 5, "0.35", 3, 1, 500, "89199ac4e3b59c38"),
    _sparse(200, 100_000, 5, "0.1", 5, 1, 2000, "7681afb0527535e9"),
]
_HARD = [
    *_twins("sparse", 25, "7d46cf517ad8ee72", "1027e1fe33926649"),
    *_twins("sparse", 49, "1e4851c077c02c33", "16afa9584167451d"),
    *_twins("sparse", 100, "cd1e3d797b39c5bf", "945a4afdc3c8cda9"),
    *_twins("sparse", 256, "c7ee3e05c7a0c8eb", "74478d032e63a9a8"),
    *_twins("robust", 25, "a51389171c405c02", "4f572f66566ad8a5"),
    *_twins("robust", 49, "6912062e760baf63", "6999c111e44bb820"),
    *_twins("robust", 100, "ee2f22bc78491e0e", "2b5a3945cb9c3970"),
    *_twins("robust", 256, "bb1c12b81b1e53eb", "6b406b270bcd44f7"),
    _tiled("sparse", 36, "9737241094cce9be"),
    _tiled("sparse", 60, "ff73e89163d9f5d5"),
    _tiled("sparse", 120, "a79068e1d716c7b5"),
    _tiled("sparse", 1200, "ba8dfd89c1b1eada"),
    _tiled("sparse", 10000, "1a7390fe1c88bb4e"),
    _tiled("robust", 48, "2e877f38cc070ff7"),
    _tiled("robust", 96, "f826663ff474049a"),
    _tiled("robust", 400, "101766a50757e3a8"),
    _tiled("robust", 2000, "2137b2e8d7a9192c"),
]
SUITES = {
    "small": Suite(5, dict(_SMALL)),
    "medium": Suite(5, dict(_MEDIUM)),
    "large": Suite(20, dict(_LARGE)),
    "wide": Suite(60, dict(_WIDE)),
    "hard": Suite(None, dict(_HARD)),
}
