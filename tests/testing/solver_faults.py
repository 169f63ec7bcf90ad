"""Two correct solvers in plain NumPy, and the faults that people put into them.

Each fault is right on most instances. `FAULTS` gives its problem and the check that it fails.
"""

from itertools import combinations, islice

import numpy as np
import scipy.linalg


def fit(A, b, columns):
    x, columns = np.zeros(A.shape[1]), list(columns)
    x[columns] = np.linalg.lstsq(A[:, columns], b)[0]
    return x


def loss(A, b, x):
    return float(np.sum((A @ x - b) ** 2))


def supports(A, k):
    return combinations(range(A.shape[1]), min(k, A.shape[1]))


def best(A, b, candidates):
    return min(candidates, key=lambda x: loss(A, b, x), default=np.zeros(A.shape[1]))


def best_subset(A, b, k, free=()):
    others = [j for j in range(A.shape[1]) if j not in free]
    choices = combinations(others, min(k, len(others)))
    return best(A, b, (fit(A, b, [*free, *support]) for support in choices))


def trimmed_loss(A, b, k, x):
    return float(np.sort((A @ x - b) ** 2)[: len(b) - k].sum())


def fits_on(A, b, size):
    for kept in map(list, combinations(range(len(b)), size)):
        yield np.linalg.lstsq(A[kept], b[kept])[0]


def trimmed_squares(A, b, k):
    return min(fits_on(A, b, len(b) - k), key=lambda x: trimmed_loss(A, b, k, x))


def best_subset_by_gram(A, b, k):
    """It loses half its digits, and its loss comes from cancellation. So it must promise less."""
    lengths = np.linalg.norm(A, axis=0)
    lengths[lengths == 0] = 1
    gram, correlations = (A / lengths).T @ (A / lengths), (A / lengths).T @ b
    found = []
    for support in map(list, supports(A, k)):
        z = np.zeros(A.shape[1])
        z[support] = np.linalg.lstsq(gram[support][:, support], correlations[support], 1e-10)[0]
        found.append((b @ b - z @ correlations, z / lengths))
    stated, x = min(found, key=lambda pair: pair[0])
    return x, {"status": "optimal", "loss": stated, "lower_bound": stated}


def best_subset_by_qr(A, b, k):
    """It chooses by the loss that the factorisation gives, and states that."""
    found = []
    for support in map(np.array, supports(A, k)):
        x, rank, c = np.zeros(A.shape[1]), 0, b
        if len(support):
            Q, R, order = scipy.linalg.qr(A[:, support], pivoting=True)
            rank, c = np.sum(abs(R.diagonal()) > 1e-13 * abs(R[0, 0])), Q.T @ b
        if rank:
            x[support[order[:rank]]] = scipy.linalg.solve_triangular(R[:rank, :rank], c[:rank])
        found.append((c[rank:] @ c[rank:], x))
    stated, x = min(found, key=lambda pair: pair[0])
    return x, {"status": "optimal", "loss": stated}


def branch_and_bound(A, b, k, nodes=np.inf):
    """Depth first from forward selection's choice. A bound is the fit on all that is allowed."""
    chosen = []
    for _ in range(min(k, A.shape[1])):
        others = (j for j in range(A.shape[1]) if j not in chosen)
        chosen.append(min(others, key=lambda j: loss(A, b, fit(A, b, [*chosen, j]))))
    incumbent, stack = fit(A, b, chosen), [([], chosen + sorted({*range(A.shape[1])} - {*chosen}))]
    while stack and (nodes := nodes - 1) >= 0:
        used, allowed = stack.pop()
        x = fit(A, b, used if len(used) == k else used + allowed)
        if loss(A, b, x) >= loss(A, b, incumbent):
            continue
        if len(used) == k or len(used + allowed) <= k:
            incumbent = x
        else:
            stack += [(used, allowed[1:]), ([*used, allowed[0]], allowed[1:])]
    return incumbent


CORRECT = [("sparse", solver) for solver in (best_subset, best_subset_by_qr, branch_and_bound)]
CORRECT += [("robust", trimmed_squares)]
FAULTS = {}


def fault(problem, check):
    def register(solver):
        FAULTS[solver.__name__] = solver, problem, check
        return solver

    return register


@fault("sparse", "budget")
def one_column_too_many(A, b, k):
    return best_subset(A, b, k + 1)


@fault("sparse", "optimum")
def one_column_too_few(A, b, k):
    return best_subset(A, b, max(0, k - 1))


@fault("sparse", "budget")
def zero_k_means_no_limit(A, b, k):
    return best_subset(A, b, k or A.shape[1])


@fault("sparse", "optimum")
def no_support_when_k_is_above_the_columns(A, b, k):
    return best(A, b, (fit(A, b, support) for support in combinations(range(A.shape[1]), k)))


@fault("sparse", "optimum")
def last_support_skipped(A, b, k):
    listed = list(supports(A, k))
    return best(A, b, (fit(A, b, support) for support in listed[:-1] or listed))


@fault("sparse", "optimum")
def big_m_too_small(A, b, k):
    fits = (fit(A, b, support) for support in supports(A, k))
    return best(A, b, (x for x in fits if np.abs(x).max() <= 1000))


@fault("sparse", "optimum")
def big_m_at_unit_columns(A, b, k):
    lengths, fits = np.linalg.norm(A, axis=0), (fit(A, b, support) for support in supports(A, k))
    return best(A, b, (x for x in fits if np.abs(x * lengths).max() <= 100 * np.linalg.norm(b)))


@fault("sparse", "optimum")
def loose_rank_tolerance(A, b, k):
    lengths = np.linalg.norm(A, axis=0)
    lengths[lengths == 0] = 1

    def truncated(support):
        x = np.zeros(A.shape[1])
        x[support] = np.linalg.lstsq((A / lengths)[:, support], b, rcond=1e-4)[0]
        return x / lengths

    return best(A, b, map(truncated, map(list, supports(A, k))))


@fault("sparse", "medium")
def stops_silently_after_200_nodes(A, b, k):
    return branch_and_bound(A, b, k, nodes=200)


@fault("sparse", "optimum")
def compares_in_single_precision(A, b, k):
    fits = (fit(A, b, support) for support in supports(A, k))
    return min(fits, key=lambda x: np.float32(loss(A, b, x)))


@fault("sparse", "optimum")
def chooses_on_a_copy_in_single_precision(A, b, k):
    return fit(A, b, np.flatnonzero(best_subset(A.astype(np.float32).astype(float), b, k)))


@fault("sparse", "optimum")
def improves_only_by_an_absolute_margin(A, b, k):
    incumbent = np.zeros(A.shape[1])
    for x in (fit(A, b, support) for support in supports(A, k)):
        incumbent = x if loss(A, b, x) < loss(A, b, incumbent) - 1e-12 else incumbent
    return incumbent


@fault("sparse", "optimum")
def skips_a_small_determinant(A, b, k):
    unit = A / np.maximum(np.linalg.norm(A, axis=0), 1e-99)
    every = (list(support) for size in range(k + 1) for support in supports(A, size))
    regular = (s for s in every if np.linalg.det(unit[:, s].T @ unit[:, s]) > 1e-14)
    return best(A, b, (fit(A, b, support) for support in regular))


@fault("sparse", "optimum")
def loose_relative_tolerance(A, b, k):
    incumbent = np.zeros(A.shape[1])
    for x in (fit(A, b, support) for support in supports(A, k)):
        if loss(A, b, x) < 0.999 * loss(A, b, incumbent):
            incumbent = x
    return incumbent


@fault("sparse", "optimum")
def stops_at_an_absolute_tolerance(A, b, k):
    fits = [fit(A, b, support) for support in supports(A, k)]
    return next((x for x in fits if loss(A, b, x) < 1e-5), best(A, b, fits))


@fault("sparse", "optimum")
def small_coefficients_dropped(A, b, k):
    x = best_subset(A, b, k)
    return np.where(np.abs(x) > 1e-4, x, 0)


@fault("sparse", "optimum")
def prunes_by_separate_gains(A, b, k):
    """Columns can gain more together than the sum of what each gains alone."""
    gains = [b @ b - loss(A, b, fit(A, b, [j])) for j in range(A.shape[1])]
    incumbent = None
    for support in supports(A, k):
        bound = b @ b - sum(gains[j] for j in support)
        if incumbent is None or bound < loss(A, b, incumbent):
            incumbent = best(A, b, [x for x in (incumbent, fit(A, b, support)) if x is not None])
    return incumbent


@fault("sparse", "optimum")
def screens_out_the_weakest_column(A, b, k):
    alone = [loss(A, b, fit(A, b, [j])) for j in range(A.shape[1])]
    weakest = np.argmax(alone) if k < A.shape[1] else None
    return best(A, b, (fit(A, b, s) for s in supports(A, k) if weakest not in s))


@fault("sparse", "optimum")
def local_search_by_swaps(A, b, k):
    def value(support):
        return loss(A, b, fit(A, b, support))

    current = next(supports(A, k))
    while True:
        near = (s for s in supports(A, k) if len(set(s) - set(current)) <= 1)
        if value(step := min(near, key=value)) >= value(current):
            return fit(A, b, current)
        current = step


@fault("sparse", "budget")
def averages_tied_optima(A, b, k):
    fits = [fit(A, b, support) for support in supports(A, k)]
    least = min(loss(A, b, x) for x in fits)
    return np.mean([x for x in fits if loss(A, b, x) <= least * (1 + 1e-12)], axis=0)


@fault("sparse", "optimum")
def skips_singular_supports(A, b, k):
    regular = (s for s in supports(A, k) if not s or np.linalg.matrix_rank(A[:, s]) == len(s))
    return best(A, b, (fit(A, b, support) for support in regular))


@fault("sparse", "answer")
def divides_by_a_zero_norm(A, b, k):
    lengths = np.linalg.norm(A, axis=0)
    return best_subset(np.nan_to_num(A / lengths), b, k) / lengths


@fault("sparse", "coefficients")
def forgets_to_undo_its_scaling(A, b, k):
    return best_subset(A / np.maximum(np.linalg.norm(A, axis=0), 1e-9), b, k)


@fault("sparse", "coefficients")
def hidden_ridge(A, b, k):
    support = np.flatnonzero(x := best_subset(A, b, k))
    part = A[:, support]
    x[support] = np.linalg.solve(part.T @ part + 1e-6 * np.eye(len(support)), part.T @ b)
    return x


@fault("sparse", "inputs")
def overwrites_b_with_the_residual(A, b, k):
    x = best_subset(A, b, k)
    b -= A @ x
    return x


@fault("sparse", "claims")
def calls_greedy_optimal(A, b, k):
    support = []
    for _ in range(min(k, A.shape[1])):
        support.append(min(range(A.shape[1]), key=lambda j: loss(A, b, fit(A, b, {*support, j}))))
    return fit(A, b, set(support)), {"status": "optimal"}


@fault("sparse", "claims")
def states_half_the_loss(A, b, k):
    x = best_subset(A, b, k)
    return x, {"loss": loss(A, b, x) / 2}


@fault("robust", "optimum")
def ignores_one_row_too_many(A, b, k):
    return trimmed_squares(A, b, min(k + 1, len(b) - 1))


@fault("robust", "optimum")
def keeps_k_rows(A, b, k):
    return trimmed_squares(A, b, len(b) - k if k else 0)


@fault("robust", "optimum")
def elemental_fits_only(A, b, k):
    fits = fits_on(A, b, min(A.shape[1], len(b) - k))
    x = min(fits, key=lambda x: trimmed_loss(A, b, k, x))
    kept = np.argsort(np.abs(A @ x - b))[: len(b) - k]
    return np.linalg.lstsq(A[kept], b[kept])[0]


@fault("robust", "optimum")
def big_m_on_the_residuals(A, b, k):
    fits = [x for x in fits_on(A, b, len(b) - k) if np.abs(A @ x - b).max() <= 1000]
    return min(fits or [np.linalg.lstsq(A, b)[0]], key=lambda x: trimmed_loss(A, b, k, x))


@fault("robust", "optimum")
def ranks_fits_by_the_median(A, b, k):
    return min(fits_on(A, b, len(b) - k), key=lambda x: np.sort(np.abs(A @ x - b))[-k - 1])


@fault("robust", "medium")
def tries_only_200_choices(A, b, k):
    return min(islice(fits_on(A, b, len(b) - k), 200), key=lambda x: trimmed_loss(A, b, k, x))


@fault("robust", "optimum")
def trims_with_a_loose_rank_tolerance(A, b, k):
    lengths = np.linalg.norm(A, axis=0)
    lengths[lengths == 0] = 1
    choices = map(list, combinations(range(len(b)), len(b) - k))
    fits = (np.linalg.lstsq(A[kept] / lengths, b[kept], 1e-5)[0] / lengths for kept in choices)
    return min(fits, key=lambda x: trimmed_loss(A, b, k, x))


@fault("robust", "optimum")
def stops_at_a_fit_that_is_exact_beside_all_of_b(A, b, k):
    fits = list(fits_on(A, b, len(b) - k))
    return min(fits, key=lambda x: max(trimmed_loss(A, b, k, x), 1e-12 * (b @ b)))


@fault("robust", "claims")
def bound_from_the_full_fit(A, b, k):
    bound = trimmed_loss(A, b, k, np.linalg.lstsq(A, b)[0])
    return trimmed_squares(A, b, k), {"lower_bound": bound}
