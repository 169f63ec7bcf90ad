"""Grade l0bnb, an outside exact solver, on the penalised form. It needs: pip install l0bnb

l0bnb minimises (1/2) |y - X beta|^2 + l0 |beta|_0 + l2 |beta|^2 within a box. Our ridge rows add
ridge * |x|^2 inside the halved loss, so l2 = ridge / 2 on the data rows is the same problem.
"""

from fractions import Fraction

import numpy as np

import hardreg

np.Inf = np.inf  # l0bnb 1.0 uses a name that NumPy 2 removed

from l0bnb import BNBTree  # noqa: E402

RIDGE, GAP = 100, 1e-4

for seed in range(5):
    certificate = hardreg.generate("noisy-sparse", 12, rows=60, ridge=RIDGE, seed=seed)
    form, rows = certificate.notes["penalised"], certificate.notes["ridge"]["data_rows"]
    penalty, box = Fraction(form["lambda_example"]), 2 * Fraction(form["M_from"])
    A, b = certificate.target.A.to_numpy(), np.array(certificate.target.b, float)

    found = BNBTree(A[:rows], b[:rows]).solve(float(penalty), RIDGE / 2, float(box), gap_tol=GAP)

    claims = {"status": "optimal", "gap": GAP, "loss": found.cost}
    grade = hardreg.grade(certificate, (found.beta, claims), penalty=penalty)
    print(f"seed {seed}: {grade.verdict}; {grade.reason}")
