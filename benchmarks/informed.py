"""Solvers that are given the source, and so know what the regression instance hides."""

import highspy

from hardreg.kernel import ClausalRefutation
from hardreg.kernel.clausal import premises
from hardreg.problems import Clique
from hardreg.solvers.budget import Budget
from hardreg.solvers.sat.cadical import SatSolver
from hardreg.solvers.sat.cliques import find_clique
from hardreg.solvers.sat.obstruction import find_obstruction


def sat(source):
    """The SAT solver's bare word, with no proof."""
    if isinstance(source, Clique):
        found, _ = find_clique(source, Budget())
    else:
        with SatSolver(premises(source, ClausalRefutation())[0].clauses) as solver:
            found = solver.solve(Budget())
    return "no" if found is None else "yes"


def mod_q(cover):
    return "no" if find_obstruction(cover, Budget()) else "unknown"


def binary_mip(cover):
    model = highspy.Highs()
    model.silent()
    model.setOptionValue("threads", 1)
    chosen = [model.addBinary() for _ in cover.members]
    for holders in cover.holders:
        model.addConstr(model.qsum(chosen[j] for j in holders) == 1)
    model.run()
    return "no" if model.getModelStatus() == highspy.HighsModelStatus.kInfeasible else "yes"


INFORMED = {"sat": sat, "mod-q": mod_q, "binary-mip": binary_mip}
