"""OKRidge, branch and bound for k columns under a ridge.

It needs: pip install --no-deps okridge; pip install requests psutil scikit-learn
Version 0.1.1 pins NumPy 1, omits `requests`, and calls a method that it lacks, which is added here.
"""

import gc
from importlib.metadata import version

from okridge.node import Node
from okridge.tree import BNBTree

from hardreg import NotApplicable

Node.lower_solve = Node.lower_solve_fast
gc.freeze()  # it collects garbage at every node, and should not pay for the modules loaded so far
SOLVER_VERSION = f"okridge {version('okridge')}, patched"
GAP = 1e-4


def solve(A, b, k, problem, ridge, penalty=None, seconds=3600):
    if problem != "sparse" or penalty is not None or not 0 < k < A.shape[1]:
        raise NotApplicable("OKRidge chooses some of the columns, and not all")
    if not ridge and A.shape[1] > A.shape[0]:
        raise NotApplicable("OKRidge needs a ridge, or independent columns")
    tree = BNBTree(A, b, lambda2=ridge)
    value, x, own_gap, _, spent = tree.solve(k, gap_tol=GAP, time_limit=seconds)
    # Its objective leaves out |b|^2, and its gap is relative to that objective.
    loss = value + b @ b
    # It also stops when time or memory runs out, and then leaves nodes in its queues.
    is_done = own_gap <= GAP or (tree.bfs_queue.empty() and tree.dfs_queue.empty())
    status = "optimal" if is_done else "unknown"
    gap = GAP * abs(value) / loss if loss > 0 else 1
    return x, {"status": status, "gap": gap, "seconds": spent, "nodes": tree.number_of_nodes}
