"""What a reduction is checked for."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from hypothesis.strategies import SearchStrategy

from hardreg.problems import BadInput, Error, GaveUp, Problem
from hardreg.problems.exact import excerpt, whole_number
from hardreg.problems.options import keywords_checked
from hardreg.reductions import Rule
from hardreg.reductions.rule import AnyRule
from hardreg.testing.running import Check, for_each, named_checks
from hardreg.testing.sources import instances_of
from hardreg.verifiers.examiner import THOROUGH, Examiner
from hardreg.verifiers.obligations import Broken
from hardreg.verifiers.search import Search
from hardreg.verifiers.subject import Subject
from hardreg.verifiers.verify import verify
from hardreg.verifiers.wording import described

__tracebackhide__ = True

EXAMPLES = 100
TIMEOUT = 20

Sources = SearchStrategy[Problem[Any]]


class ReductionFault(Error, AssertionError):
    """Raised when a rule fails a check. It is an `AssertionError`.

    Attributes
    ----------
    obligation : str
        What the rule failed, such as "completeness" or "soundness".
    source : Problem or None
        The shrunk instance that shows the fault, if there is one.

    Examples
    --------
    >>> from hardreg.reductions import ExactCoverToRobust
    >>> from hardreg.testing import ReductionFault, check_reduction
    >>> from hypothesis.strategies import just
    >>> class WrongEmbed(ExactCoverToRobust):
    ...     def embed(self, source, candidate):
    ...         return [0] * len(source.sets)
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> try:
    ...     check_reduction(WrongEmbed(), sources=just(cover))
    ... except ReductionFault as fault:
    ...     print(fault.obligation)
    completeness
    """

    def __init__(
        self,
        rule: str,
        obligation: str,
        detail: str,
        shown: str | None,
        source: Problem[Any] | None = None,
    ) -> None:
        self.obligation, self.source = obligation, source
        example = f"\n\n    {shown}\n" if shown else ""
        super().__init__(f"{rule} fails `{obligation}`: {detail}{example}")


@keywords_checked
def check_reduction(
    rule: AnyRule | str,
    *,
    sources: Sources | None = None,
    skip: Collection[str] = (),
    examples: int = EXAMPLES,
    seed: int = 0,
    timeout: float = TIMEOUT,
) -> None:
    """Make the demands of `hardreg.verify` on a rule, from inside a test suite.

    There are three checks. `obligations` tries sources that Hypothesis draws. `verify` proves the
    rule's lemmas and runs it on large instances, which exposes a rule that solves the source.
    `search` tries extremes, larger instances and near misses. What cannot be decided is a warning.

    Parameters
    ----------
    rule : Rule or str
        A rule, a chain, or a name as `hardreg.verify` takes it.
    sources : strategy, optional
        Where `obligations` draws from, by default the rule's whole source problem. If it is given,
        `search` is left out.
    skip : collection of str
        The names of checks to leave out.
    examples : int
        How many sources to draw. The effort of `search` is in proportion.
    seed : int
        The seed from which they are drawn.
    timeout : float
        The seconds of CPU time for each stage of `verify`.

    Raises
    ------
    ReductionFault
        If the rule fails a check.
    GaveUp
        If no YES, or no other source, was tested.

    Examples
    --------
    >>> from hardreg.testing import check_reduction
    >>> check_reduction("exact-cover-to-robust", examples=20, skip=["verify", "search"])
    """
    for check in reduction_checks(
        rule, sources=sources, skip=skip, examples=examples, seed=seed, timeout=timeout
    ):
        check()


@keywords_checked
def reduction_checks(
    rule: AnyRule | str,
    *,
    sources: Sources | None = None,
    skip: Collection[str] = (),
    examples: int = EXAMPLES,
    seed: int = 0,
    timeout: float = TIMEOUT,
) -> list[Check]:
    """List the checks of `check_reduction` without running them, for `pytest.mark.parametrize`.

    Parameters
    ----------
    rule, sources, skip, examples, seed, timeout
        As for `check_reduction`.

    Returns
    -------
    list of Check
        The checks, each of which runs when it is called.

    Examples
    --------
    >>> from hardreg.testing import reduction_checks
    >>> reduction_checks("exact-cover-to-robust")
    [<check obligations>, <check verify>, <check search>]
    """
    if not isinstance(rule, Rule | str):
        raise BadInput(f"expected an instance of a Rule, or its name, not {excerpt(rule)}")
    loaded, problem, _ = Subject(rule).load()
    drawn = instances_of(problem) if sources is None else sources
    examples, seed = whole_number("examples", examples, least=1), whole_number("the seed", seed)
    runs = {
        "obligations": partial(_check_drawn, loaded, drawn, examples, seed),
        "verify": partial(_check_by_verify, rule, timeout),
    }
    if sources is None or "search" in skip:
        runs["search"] = partial(_check_by_search, loaded, examples / EXAMPLES, seed)
    return named_checks(runs, skip)


def _check_drawn(rule: AnyRule, sources: Sources, examples: int, seed: int) -> None:
    examiner = Examiner(rule, seed=seed)

    def test(source: Problem[Any]) -> None:
        with _as_fault(rule):
            examiner.check(source, THOROUGH)

    for_each(sources, test, examples, seed)
    solvable = examiner.tally.counts
    tally = f"{solvable[True]} YES, {solvable[False]} other and {solvable[None]} undecided sources"
    if not (solvable[True] and solvable[False]):
        raise GaveUp(f"{rule.name} met {tally}, but a test needs a YES and one that is not")
    if solvable[None]:
        warnings.warn(f"{rule.name} met {tally}; draw smaller `sources`", stacklevel=1)


def _check_by_search(rule: AnyRule, effort: float, seed: int) -> None:
    with _as_fault(rule):
        Search(Examiner(rule, seed=seed), rule.source_problem, effort).run()


@contextmanager
def _as_fault(rule: AnyRule) -> Iterator[None]:
    try:
        yield
    except Broken as broken:
        shown = f"source = {described(broken.source)}"
        fault = ReductionFault(rule.name, broken.obligation, broken.detail, shown, broken.source)
        raise fault from broken.__cause__


def _check_by_verify(rule: AnyRule | str, timeout: float) -> None:
    """The other checks take the place of its sweep and its search."""
    report = verify(rule, up_to=0, effort=0, timeout=timeout)
    if report.failures:
        first = report.failures[0]
        raise ReductionFault(
            report.rule, first.obligation, first.detail, first.counterexample, first.source
        )
    for finding in report.findings:
        if finding.status == "undecided" and finding.level != "search":
            undecided = f"{report.rule}: `{finding.obligation}` is undecided: {finding.detail}"
            warnings.warn(undecided, stacklevel=1)
