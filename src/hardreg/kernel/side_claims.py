"""What a certificate may claim besides its answer: floors at other budgets, and uniqueness."""

from hardreg.kernel.clausal import check_uniqueness, premises
from hardreg.kernel.conditions import require
from hardreg.kernel.effort import Effort
from hardreg.kernel.evidence import Certificate, ClausalRefutation
from hardreg.kernel.proof import check_proof
from hardreg.kernel.refutation import check_refutation
from hardreg.problems import Regression, limits


def check_floors(certificate: Certificate, effort: Effort) -> None:
    target, clauses = certificate.target, 0
    for floor in certificate.floors:
        require(
            isinstance(target, Regression) and floor.k >= 0 and floor.loss > 0,
            "floor-instance",
            "a floor is a positive loss, at some budget of a regression target",
        )
        lowered = Regression.admit(target).replace(k=floor.k, threshold=floor.loss)
        if not isinstance(floor.refutation, ClausalRefutation):
            check_refutation(lowered, floor.refutation, effort, below=True)
            continue
        formula, _ = premises(lowered, floor.refutation, below=True)
        clauses += len(formula.clauses)
        limits.limit("clauses behind the floors", clauses, 4 * limits.COUNTER_CELLS)
        check_proof(formula.clauses, floor.refutation.proof)


def check_unique(certificate: Certificate, proof: ClausalRefutation) -> None:
    from hardreg.problems import CNF, Clique, ExactCover

    require(
        certificate.answer == "yes" and isinstance(certificate.instance, ExactCover | Clique | CNF),
        "uniqueness-instance",
        "uniqueness is for a solved cover, clique or formula",
    )
    assert certificate.solution is not None
    check_uniqueness(certificate.instance, certificate.solution, proof)
