"""Our rules by name and version, and the chain that takes each problem to each target."""

from typing import Any, Literal

from hardreg.kernel import RuleRecord
from hardreg.problems import CNF, X3C, BadInput, Clique, ExactCover, Max3Lin, Problem, Regression
from hardreg.problems.exact import excerpt
from hardreg.problems.options import require_among, require_known
from hardreg.reductions.clique_to_robust import CliqueToRobust
from hardreg.reductions.clique_to_sparse import CliqueToSparse
from hardreg.reductions.exact_cover_to_robust import ExactCoverToRobust
from hardreg.reductions.exact_cover_to_x3c import ExactCoverToX3C
from hardreg.reductions.max3lin_to_robust import Max3LinToRobust
from hardreg.reductions.proved_rule import ProvedRule
from hardreg.reductions.robust_to_sparse import RobustToSparse
from hardreg.reductions.rule import AnyRule, Chain
from hardreg.reductions.sat_to_exact_cover import SatToExactCover
from hardreg.reductions.scramble import Scramble
from hardreg.reductions.x3c_to_sparse import X3CToSparse
from hardreg.reductions.x3c_to_sparse_compact import X3CToSparseCompact

TargetKind = Literal["robust", "sparse"]

# A rule whose output changes gets a class with the next version, listed after the old one. The old
# one stays, for the certificates that name it.
_REGISTERED: list[type[ProvedRule[Any, Any]]] = [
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
VERSIONS = {(rule.name, rule.version): rule for rule in _REGISTERED}
RULES = {rule.name: rule for rule in _REGISTERED}


def is_ours(*rules: AnyRule) -> bool:
    """Whether these are registered rules, whose theorems a certificate may rest on."""
    steps = (step for rule in rules for step in rule.steps)
    return all(VERSIONS.get((step.name, step.version)) is type(step) for step in steps)


def lean_note(step: AnyRule) -> str | None:
    """Where one of our rules is proved. Nothing in Python runs that proof."""
    name = type(step).__name__
    if not is_ours(step):
        return None
    return (
        f"Lean proves this rule for every size: `Hardreg.{name}.rule`, in "
        f"proofs/Hardreg/Rules/{name}.lean. `make proofs` checks that proof, and this run did not."
    )


def record_of(step: AnyRule) -> RuleRecord:
    if is_ours(step):
        return RuleRecord(step.name, step.version, dict(vars(step)))
    return RuleRecord(f"custom:{step.name}", step.version)


def rule_recorded(record: RuleRecord) -> ProvedRule[Any, Any]:
    try:
        return VERSIONS[record.name, record.version](**record.parameters)
    except TypeError:
        given = excerpt(record.parameters)
        raise BadInput(f"{record.name} does not take the parameters {given}") from None


def rule_named(name: str, /, **parameters: Any) -> AnyRule:
    """Make the newest version of one of hardreg's rules.

    Parameters
    ----------
    name : str
        A key of `RULES`.
    **parameters
        The rule's parameters, such as the `seed` of "scramble".

    Returns
    -------
    Rule
        An instance of the rule.

    Raises
    ------
    BadInput
        If there is no such rule, or it does not take those parameters.

    Examples
    --------
    >>> from hardreg.reductions import rule_named
    >>> rule_named("scramble", seed=7)
    Scramble(seed=7)
    """
    require_known("rule", name, RULES)
    return rule_recorded(RuleRecord(name, RULES[name].version, parameters))


def default_rule(source: Problem[Any], to: TargetKind | None = None) -> AnyRule | None:
    """Choose the rule that `hardreg.certify` and `hardreg.reduce` apply unless they are told one.

    Parameters
    ----------
    source : Problem
        The instance to reduce.
    to : {"robust", "sparse"}, optional
        The kind of target. By default it is robust, and a regression instance stays as it is.

    Returns
    -------
    Rule or None
        The rule or chain, or None if the source needs none.

    Raises
    ------
    BadInput
        If no rule leads from the source to that target.

    Examples
    --------
    >>> from hardreg.reductions import default_rule
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> default_rule(cover, "sparse").name
    'exact-cover-to-robust,robust-to-sparse'
    """
    require_among("to", to, "robust", "sparse")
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
