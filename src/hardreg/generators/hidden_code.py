"""Dense exact fits and their NO twins, built on the proof of the NO.

Modulo a prime p, the instance hides a Vandermonde matrix V, which shows that no k items fit (see
`kernel/codes.py`). The rows of V alone are a Reed-Solomon code, which the products of its rows
would give away, and so would the linear relations among their quadrics (Randriambololona 2024). So
they are mixed with enough random rows that any code of this size has both. Relations of higher
order would still show it, at a steep cost; yet more rows would make the fit easy to find.

The YES twin has the same A, and a planted b. The NO twin's b is as long, and is then moved by at
most p/2 in each entry, to agree with the code. The planted values are above p, so that they are no
short vector for lattice reduction to find. They are prime, or modulo a small number fewer of them
would be left to find. None of this is a claim of cryptographic security.
"""

from itertools import count, islice
from math import isqrt
from typing import Any

import numpy as np
from flint import fmpz, nmod_mat

from hardreg.generators.family import Draft, Request, need
from hardreg.generators.gaussian import normals
from hardreg.kernel import Code, Side
from hardreg.kernel.codes import vandermonde
from hardreg.problems import RobustRegression, SparseRegression, limits
from hardreg.runtime.random_stream import Stream
from hardreg.solvers.arrays import Integers

_PRIME_AN_ITEM = 4
_ERROR_IN_PRIMES = 100  # the least size of a robust YES's errors: about that of a term of Ax
_MOST_ITEMS = {"sparse": 20_000, "robust": 2_000}


def hidden_code(
    request: Request, *, k: int | None = None, relaxed_k: int | None = None
) -> Draft | None:
    """`size` columns, or rows if it is robust. By default k is the root of that, less 1.

    The YES fits within k, and the NO not even within `relaxed_k`.
    """
    size, kind, stream = request.size, request.to or "sparse", request.stream
    k = max(1, isqrt(size) - 1) if k is None else k
    relaxed_k = k if relaxed_k is None else relaxed_k
    need(1 <= k <= relaxed_k, "k of at least 1, and a relaxed_k of at least k")
    limits.limit("items", size, _MOST_ITEMS[kind])
    hidden, length = (relaxed_k + 1, size + 1) if kind == "sparse" else (relaxed_k, size)
    random = max(hidden, next(t for t in count() if (t + 4) * (t + 5) >= 3 * length))
    need(hidden + random + 2 <= size, "a size of at least twice the budget, and a little more")
    request.limit_target(size, size, size * (hidden + random if kind == "sparse" else size))

    p = _prime_from(_PRIME_AN_ITEM * size + 1)
    points, scales = stream.sample(p, length), [stream.between(1, p - 1) for _ in range(length)]
    V = list(islice(vandermonde(Code(p, points, scales, ())), hidden))
    H = np.vstack([V, _uniform(random, length, p, stream)])
    twins = _sparse_twins if kind == "sparse" else _robust_twins
    try:
        M, W, x, yes, other = twins(H, hidden, k, p, stream)
    except ZeroDivisionError:  # a random matrix was singular
        return None
    A, no = M[:, :-1].tolist(), other + _centred(M[:, -1] - other, p)
    problem = SparseRegression if kind == "sparse" else RobustRegression
    if request.answer == "no":
        code = Code(p, tuple(points), tuple(scales), tuple(map(tuple, W.tolist())))
        return Draft(problem(A, no.tolist(), k, relaxed_k=relaxed_k), Side(refutation=code))
    return Draft(problem(A, yes.tolist(), k, relaxed_k=relaxed_k), Side(tuple(x.tolist())))


def _sparse_twins(H: Integers, hidden: int, k: int, p: int, stream: Stream) -> tuple[Integers, ...]:
    """[A b] modulo p, the weights, a fit x and its b, and a like b that many columns make."""
    mixing = _uniform(len(H), len(H), p, stream)
    M, size = _centred(mixing @ H, p), H.shape[1] - 1
    x, spread = _spikes(k, size, p, stream), _spikes(size // 2, size, p, stream)
    yes = M[:, :-1] @ x
    return M, _inverse(mixing, p)[:hidden], x, yes, _as_long_as(yes, M[:, :-1] @ spread)


def _robust_twins(H: Integers, _: int, k: int, p: int, stream: Stream) -> tuple[Integers, ...]:
    """The same, where the columns of [A b] are a random basis of what H sends to 0."""
    checks, size = H.shape
    lower = _uniform(size - checks, size - checks, p, stream)
    upper = -(_inverse(H[:, :checks], p) @ H[:, checks:] % p) @ lower
    M = _centred(np.vstack([upper, lower]), p)
    W = np.hstack([np.zeros((len(lower), checks), int), _inverse(lower, p)])
    # With one x for both twins, the difference of their b would show the errors.
    x, other = _uniform(2, len(lower) - 1, 2 * _ERROR_IN_PRIMES + 1, stream) - _ERROR_IN_PRIMES
    A, errors = M[:, :-1], _spikes(k, size, _ERROR_IN_PRIMES * p, stream)
    return M, W, x, A @ x + errors, A @ other + _as_long_as(errors, normals(size, stream))


def _uniform(rows: int, columns: int, bound: int, stream: Stream) -> Integers:
    words = np.fromiter(stream.words, np.uint64, rows * columns)
    return (words % np.uint64(bound)).astype(np.int64).reshape(rows, columns)


def _spikes(count: int, length: int, least: int, stream: Stream) -> Integers:
    values = np.zeros(length, np.int64)
    for place in stream.sample(length, count):
        values[place] = stream.sign() * _prime_from(stream.between(least, 2 * least))
    return values


def _prime_from(least: int) -> int:
    return next(n for n in count(least) if fmpz(n).is_prime())


def _as_long_as(model: Integers, vector: Integers) -> Integers:
    wanted, length = (isqrt(sum(v * v for v in each.tolist())) for each in (model, vector))
    return np.array([value * wanted // max(1, length) for value in vector.tolist()])


def _centred(values: Any, p: int) -> Integers:
    return np.asarray((values + p // 2) % p - p // 2)


def _inverse(square: Integers, p: int) -> Integers:
    inverse = nmod_mat(square.tolist(), p).inv()
    return np.fromiter(map(int, inverse.entries()), np.int64).reshape(square.shape)
