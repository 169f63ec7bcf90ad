"""Dense exact fits, with more non-zeros or corruptions than L1 minimisation recovers."""

from hardreg.generators.family import Draft, Request, need
from hardreg.generators.samples.regressions import corrupted_fit, sparse_fit
from hardreg.kernel import Side
from hardreg.problems import RobustRegression, SparseRegression, limits

_NO_PROOF = "refuting a dense instance takes a vector for almost every choice of items"


def planted_sparse(request: Request, *, columns: int | None = None, k: int | None = None) -> Draft:
    """`size` rows. By default there are ten times as many columns, and k is 2/5 of the rows."""
    request.only("yes", _NO_PROOF)
    n = request.size
    d, k = 10 * n if columns is None else columns, -(-2 * n // 5) if k is None else k
    need(0 <= k < n and k <= d, "k below the rows, and no more than the columns")
    request.only_to("sparse")
    request.limit_target(n, d, n * d)
    A, b, x = sparse_fit(n, d, k, request.stream)
    return Draft(SparseRegression(A, b, k), Side(x))


def planted_robust(request: Request, *, columns: int | None = None, k: int | None = None) -> Draft:
    """`size` rows. By default there are half as many columns, and a third are corrupted."""
    request.only("yes", _NO_PROOF)
    n = request.size
    d, k = n // 2 if columns is None else columns, n // 3 if k is None else k
    need(d >= 1 and 0 <= k < n - d, "k below rows - columns, or any choice of rows would fit")
    request.limit_target(n, d, n * d)
    if request.to == "sparse":  # its entries are minors, with over two digits for each column
        limits.limit("bytes in the target", (n - d) * d * 2 * d, limits.FILE_BYTES)
    A, b, x = corrupted_fit(n, d, k, request.stream)
    return Draft(RobustRegression(A, b, k), Side(x))
