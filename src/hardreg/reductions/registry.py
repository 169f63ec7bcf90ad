"""Our rules by name, and the chain that takes each problem to each target."""

from typing import Any, Literal

from hardreg.problems import CNF, X3C, BadInput, Clique, ExactCover, Max3Lin, Problem, Regression
from hardreg.problems.exact import excerpt
from hardreg.reductions.chain import AnyRule, Chain
from hardreg.reductions.clique_to_robust import CliqueToRobust
from hardreg.reductions.clique_to_sparse import CliqueToSparse
from hardreg.reductions.exact_cover_to_robust import ExactCoverToRobust
from hardreg.reductions.exact_cover_to_x3c import ExactCoverToX3C
from hardreg.reductions.max3lin_to_robust import Max3LinToRobust
from hardreg.reductions.robust_to_sparse import RobustToSparse
from hardreg.reductions.sat_to_exact_cover import SatToExactCover
from hardreg.reductions.scramble import Scramble
from hardreg.reductions.x3c_to_sparse import X3CToSparse
from hardreg.reductions.x3c_to_sparse_compact import X3CToSparseCompact

TargetKind = Literal["robust", "sparse"]

_REGISTERED: list[type[AnyRule]] = [
    ExactCoverToRobust,
    X3CToSparse,
    X3CToSparseCompact,
    CliqueToSparse,
    CliqueToRobust,
    Max3LinToRobust,
    RobustToSparse,
    SatToExactCover,
    ExactCoverToX3C,
    Scramble,
]
RULES = {rule.name: rule for rule in _REGISTERED}


def rule_named(name: str, /, **parameters: Any) -> AnyRule:
    if name not in RULES:
        raise BadInput(f"there is no rule {excerpt(name)}; the rules are {', '.join(RULES)}")
    try:
        return RULES[name](**parameters)
    except TypeError:
        raise BadInput(f"{name} does not take the parameters {excerpt(parameters)}") from None


def default_rule(source: Problem[Any], to: TargetKind | None = None) -> AnyRule | None:
    """The usual way from a source to a target. A regression instance stays as it is by default."""
    if to not in (None, "robust", "sparse"):
        raise BadInput(f"the target must be robust or sparse, not {excerpt(to)}")
    if isinstance(source, Regression):
        if to is None or to == source.kind:
            return None
        if to == "robust":
            raise BadInput("no rule leads from sparse to robust regression")
        return RobustToSparse()
    if isinstance(source, Clique):
        return CliqueToSparse() if to == "sparse" else CliqueToRobust()
    if to == "sparse" and isinstance(source, ExactCover) and not X3C.misfit(source):
        return X3CToSparseCompact()
    steps: list[AnyRule]
    if isinstance(source, ExactCover):
        steps = [ExactCoverToRobust()]
    elif isinstance(source, CNF):
        steps = [SatToExactCover(), ExactCoverToRobust()]
    elif isinstance(source, Max3Lin):
        steps = [Max3LinToRobust()]
    else:
        raise BadInput(f"no rule starts from {type(source).__name__}; name one")
    return Chain(*steps, RobustToSparse()) if to == "sparse" else Chain(*steps)
