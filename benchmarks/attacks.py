"""Heuristics that are strong on the hard suite's kinds of instance, as solvers for `bench`."""

import time

import numpy as np
from flint import nmod_mat
from scipy import sparse
from scipy.linalg import null_space
from scipy.linalg.blas import dger
from scipy.optimize import linprog
from scipy.special import expit

from hardreg import NotApplicable


def reweighted_l1(A, b, k, problem, threshold, seconds):
    """Candès, Wakin and Boyd 2008, started again from random weights until time is up."""

    def estimates(M, c, random):
        weights = random.uniform(0.5, 1.5, M.shape[1])
        for _ in range(10):
            both = linprog(np.r_[weights, weights], A_eq=np.c_[M, -M], b_eq=c).x
            yield (z := both[: len(weights)] - both[len(weights) :])
            weights = 1 / (abs(z) + 0.1 * abs(z).max())

    return _exact_fit(estimates, A, b, k, problem, seconds)


def message_passing(A, b, k, problem, threshold, seconds):
    """Expectation propagation with a Bernoulli-Gaussian prior of the right sparsity, restarted."""

    def estimates(M, c, random):
        n, prior = M.shape[1], c @ c / (M * M).sum() * M.shape[1] / k
        means, variances = np.zeros(n), prior * k / n * random.uniform(0.1, 2, n)
        for _ in range(200):
            gain = np.linalg.solve(M * variances @ M.T, M * variances)
            z = means + gain.T @ (c - M @ means)
            left = (1 - (gain * M).sum(axis=0)).clip(1e-9, 1 - 1e-9)
            noise = variances * left / (1 - left)
            seen, wide = z + (z - means) * left / (1 - left), noise + prior
            odds = np.log(k / (n - k) * np.sqrt(noise / wide)) + seen**2 * prior / noise / wide / 2
            used, shrunk = expit(odds), seen * prior / wide
            mean = used * shrunk
            variance = (used * (prior * noise / wide + shrunk**2) - mean**2).clip(1e-12 * prior)
            fresh = 1 / (1 / variance - 1 / noise).clip(0.01 / prior)
            means = 0.9 * means + 0.1 * (mean + fresh * (mean - seen) / noise)
            variances = 0.9 * variances + 0.1 * fresh
        yield used

    return _exact_fit(estimates, A, b, k, problem, seconds)


def _exact_fit(estimates, A, b, k, problem, seconds):
    """Refit each estimate on as many of its largest entries as leave one row to test it by."""
    deadline, random = time.monotonic() + 0.95 * seconds, np.random.default_rng(0)
    M = A / np.linalg.norm(A, axis=0) if problem == "sparse" else null_space(A.T).T
    c = b if problem == "sparse" else M @ b
    if len(M) >= M.shape[1] or (problem == "robust" and len(M) > len(A) / 2 + k):
        raise NotApplicable("it seeks an exact fit")
    c = c / np.linalg.norm(c)
    while time.monotonic() < deadline:
        for z in estimates(M, c, random):
            wide = np.argsort(-abs(z))[: len(M) - 1]
            support = wide[np.argsort(-abs(np.linalg.lstsq(M[:, wide], c)[0]))[:k]]
            if np.linalg.norm(M[:, support] @ np.linalg.lstsq(M[:, support], c)[0] - c) < 1e-9:
                return _refit(A, b, support, problem)
    return None


def _refit(A, b, support, problem):
    if problem == "robust":
        return np.linalg.lstsq(np.delete(A, support, axis=0), np.delete(b, support))[0]
    x = np.zeros(A.shape[1])
    x[support] = np.linalg.lstsq(A[:, support], b)[0]
    return x


def swaps(A, b, k, problem):
    """Forward selection, and then single exchanges until none helps."""
    if problem != "sparse":
        raise NotApplicable("it chooses columns")
    gram = (rows := sparse.csr_array(A)).T.tocsr() @ rows
    left, free, chosen, x = A.T @ b, gram.diagonal(), np.zeros(k, int), np.zeros(k)
    inverse, fits = np.zeros((k, k)), np.zeros((k, A.shape[1]))  # a row for each slot
    is_chosen, tiny = np.zeros(A.shape[1], bool), 1e-9 * free.max()

    def update(matrix, column, row):
        dger(1, row, column, a=matrix[: len(column)].T, overwrite_a=True)

    def fill(slot, j, slots):
        along, weights = fits[:slots, j].copy(), np.zeros(len(left))
        np.add.at(weights, chosen[:slots], -along)
        weights[j], along[slot] = weights[j] + 1, -1
        rest, step, pivot = gram @ weights, left[j] / free[j], free[j]
        update(fits, -along, rest / pivot)
        update(inverse, along, np.r_[along, np.zeros(k - slots)] / pivot)
        x[:slots] -= step * along
        left[:], free[:] = left - step * rest, free - rest**2 / pivot
        chosen[slot], is_chosen[j] = j, True

    def best_of(left, free):
        gains = np.where(is_chosen | (free < tiny), -1, left**2 / np.maximum(free, tiny))
        return gains.argmax(), gains.max()

    for slot in range(k):
        fill(slot, best_of(left, free)[0], slot + 1)
    slot = unchanged = 0
    while unchanged < k:
        row, value, pivot = fits[slot].copy(), x[slot], inverse[slot, slot]
        without = left + row * value / pivot, free + row**2 / pivot
        j, gain = best_of(*without)
        unchanged += 1
        if gain > value**2 / pivot + 1e-9 * (b @ b):
            along, (left[:], free[:]) = inverse[slot] / pivot, without
            update(fits, -along, row)
            update(inverse, -along, along * pivot)
            x -= value * along
            is_chosen[chosen[slot]], unchanged = False, 0
            fill(slot, j, k)
        slot = (slot + 1) % k
    answer = np.zeros(A.shape[1])
    answer[chosen] = x
    return answer


def is_reed_solomon(rows, p):
    """The usual test: at some shortening of the code, the products of its words span too little."""
    reduced, rank = nmod_mat(rows, p).rref()
    basis = np.array([list(map(int, row)) for row in reduced.tolist()[:rank]])
    for cut in range(rank - 2):
        words = basis[cut:, cut:]
        square = (words[:, None] * words % p)[np.triu_indices(len(words))]
        if nmod_mat(square.tolist(), p).rank() < min(square.shape):
            return True
    return False


def shortest_rows(A, b, k, problem):
    """Fit without the k longest rows, and then trim and refit until nothing changes."""
    if problem != "robust":
        raise NotApplicable("it ignores rows")
    kept, before = np.sort(np.argsort((A * A).sum(axis=1))[: len(b) - k]), None
    while not np.array_equal(kept, before):
        x = np.linalg.lstsq(A[kept], b[kept])[0]
        kept, before = np.sort(np.argsort(abs(A @ x - b))[: len(b) - k]), kept
    return x
