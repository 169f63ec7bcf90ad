"""What a solver's status claims, in our words or in those of SCIP, HiGHS, Gurobi and CPLEX."""

import re
from typing import Literal

from hardreg.problems import BadInput
from hardreg.problems.exact import excerpt
from hardreg.problems.options import require_known

Claimed = Literal["optimal", "yes", "no", "unknown"]

_CLAIMS: dict[str, Claimed] = {
    "optimal": "optimal",
    **dict.fromkeys(("yes", "sat", "satisfiable"), "yes"),
    **dict.fromkeys(("no", "unsat", "unsatisfiable", "infeasible"), "no"),
    **dict.fromkeys(("unknown", "feasible", "heuristic", "timeout"), "unknown"),
}
_WITHIN_A_GAP = ("gaplimit", "optimaltol", "optimaltolerance")
# As in HighsModelStatus.kOptimal, GRB_OPTIMAL, CPXMIP_OPTIMAL and "integer optimal solution".
_WRAPPING = re.compile(
    "^((highsmodelstatus)?k|(grb|scip)(status)?|cpx(mip|stat)|mip|integer)|solution$"
)
# A search that was stopped, failed, or ended in doubt, whatever else its status says.
_UNFINISHED = re.compile(
    "lim|abort|interrupt|terminat|cutoff|objective|error|fail|num|unbounded|unbd|relax|populat"
    "|enumerated|(sub|non|locally)(optimal|infeasible)|optimal.*infeas|firstorder"
    "|^(loaded|inprogress|notset|(model)?empty|unknown.*)$"
)


def claim_of(status: object, gap: float) -> Claimed:
    """A status that says only that some gap was reached claims nothing unless `gap` is stated."""
    name = re.sub("[^a-z]", "", str(status or "unknown").lower())
    if not name:
        raise BadInput(
            f"the status {excerpt(status)} is no name, and each solver has its own numbers; "
            "give a name such as optimal or time_limit"
        )
    name = _WRAPPING.sub("", name)
    if name in _WITHIN_A_GAP:
        return "optimal" if gap else "unknown"
    if name not in _CLAIMS and not _UNFINISHED.search(name):
        require_known("status", str(status).lower(), _CLAIMS)
    return _CLAIMS.get(name, "unknown")
