"""`reduce`: build an instance's target, and decide nothing."""

from typing import Any

from hardreg.checker.files import PathLike
from hardreg.formats.readers.inputs import instance_of
from hardreg.problems import Problem
from hardreg.problems.options import keywords_checked, refuse
from hardreg.reductions.loading import crashes_reported, require_rule, rule_for
from hardreg.reductions.registry import TargetKind
from hardreg.reductions.rule import AnyRule, Reduction
from hardreg.verifiers.subject import ProblemName, Subject


@keywords_checked
def reduce(
    instance: Problem[Any] | PathLike,
    *,
    to: TargetKind | None = None,
    via: AnyRule | str | None = None,
    source: ProblemName | None = None,
    target: ProblemName | None = None,
) -> Problem[Any]:
    """Build the target of an instance, without deciding it.

    Parameters
    ----------
    instance : Problem or path
        The instance to reduce. It may be the path of a file that `read` opens without keywords. A
        graph or a system of equations needs `k`, so `read` such a file first.
    to : {"robust", "sparse"}, optional
        The kind of regression to reduce to. By default it is robust, and a regression instance
        stays as it is.
    via : Rule or str, optional
        The rules to apply, in place of `to`: a rule, a chain, or names separated by commas. A name
        is a key of `hardreg.reductions.RULES`, or "FILE.py:CLASS".
    source, target : type or str, optional
        The two problems of `via`, in place of those that it declares, as for `verify`.

    Returns
    -------
    Problem
        The target. The rows and columns of a regression target are named after the parts of the
        source that they stand for, if the rule records that.

    Raises
    ------
    BadInput
        If the file cannot be read, or the rules do not accept the instance.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> target = hardreg.reduce(cover)
    >>> target.kind, target.A.shape, target.k
    ('robust', (9, 3), 3)
    """
    return reduction_of(instance_of(instance), to, via, source, target).named_target()


def reduction_of(
    instance: Problem[Any],
    to: TargetKind | None,
    via: AnyRule | str | None,
    source: ProblemName | None,
    target: ProblemName | None,
) -> Reduction:
    """Choose the rules as `reduce` does, and apply them."""
    if via is None:
        refuse("a reduction without `via`", {"source": source, "target": target})
    elif source or target:
        require_rule(via)
        via = Subject(via, source, target).load()[0]
    rule = rule_for(instance, to, via)
    with crashes_reported(rule):
        return rule.apply(instance) if rule else Reduction(instance)
