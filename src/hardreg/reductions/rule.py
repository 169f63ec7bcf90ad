"""The protocol that every reduction follows, ours and yours: rules, chains, and their use."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import hardreg
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Problem, Regression, limits
from hardreg.reductions.gadgets import Gadget
from hardreg.reductions.size_bounds import SizeBounds, bounded_by, composed
from hardreg.runtime.garbage_collection import collector_paused

Source = TypeVar("Source", bound=Problem[Any])
Target = TypeVar("Target", bound=Problem[Any])


class Rule(ABC, Generic[Source, Target]):
    """A reduction: the target of a source has the same answer, and solutions carry both ways.

    To write one, subclass this, set `source_problem` and `target_problem`, and write `forward`,
    `embed` and `decode`. Then test it with `hardreg.verify(MyRule())`. `first >> second` chains two
    rules.

    The output of `forward` must depend on nothing but the source and the rule's instance
    attributes, which are its parameters. No method may rely on what an earlier call stored.

    Attributes
    ----------
    source_problem, target_problem : type
        The two problems: classes from `hardreg.problems` or `hardreg.textbook`, or your own.
    name : str
        The rule's name, which by default is that of its class.
    version : int
        It must rise whenever the output of `forward` changes.
    size_bounds : mapping
        Optional bounds on the target's sizes, from `bounded_by`, which `verify` tests. A subclass
        does not inherit them, since it may build a larger target.
    growth, shows, does_not_show : str
        Optional text for readers, which is never checked: how the target grows, what the theorem
        says, and what it does not.
    on_paper : tuple of str
        The steps of the proof that no `lemma` covers.

    Examples
    --------
    >>> from hardreg.reductions import Rule, bounded_by
    >>> from hardreg.textbook import IndependentSet, VertexCover
    >>> class Complement(Rule):
    ...     source_problem = IndependentSet
    ...     target_problem = VertexCover
    ...     size_bounds = bounded_by(n="n", edges="edges")
    ...
    ...     def forward(self, graph):
    ...         return VertexCover(graph.n, graph.edges, graph.n - graph.k)
    ...
    ...     def embed(self, graph, independent):
    ...         return [v for v in range(graph.n) if v not in independent]
    ...
    ...     def decode(self, graph, cover):
    ...         return [v for v in range(graph.n) if v not in cover]
    >>> rule, path = Complement(), IndependentSet(3, [(0, 1), (1, 2)], k=2)
    >>> rule.forward(path).is_solution(rule.embed(path, [0, 2]))
    True
    """

    name: str
    version: ClassVar[int] = 1
    source_problem: type[Problem[Any]]
    target_problem: type[Problem[Any]]
    # The most that each size of the target can be, which `verify` holds against every instance.
    size_bounds: ClassVar[SizeBounds]

    # For people, and never checked: how the target grows, what the theorem says, and what not.
    growth: ClassVar[str] = ""
    shows: ClassVar[str] = ""
    does_not_show: ClassVar[str] = ""
    # The steps of the proof that no lemma covers.
    on_paper: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__
        if "size_bounds" not in vars(cls):
            cls.size_bounds = bounded_by()

    @abstractmethod
    def forward(self, source: Source) -> Target:
        """Build the target of a source. Raise BadInput for a source outside the rule's domain."""

    @abstractmethod
    def embed(self, source: Source, candidate: Any) -> Any:
        """Carry a candidate for the source to the target. A solution must go to a solution."""

    @abstractmethod
    def decode(self, source: Source, solution: Any) -> Any:
        """Carry any solution of the target back to the source, even one that `embed` never makes.

        hardreg's own rules raise BadInput for anything that is not a solution.
        """

    def decode_at(self, stage: "Stage", solution: Any) -> Any:
        """`decode`, for a caller that has built the target already."""
        return self.decode(stage.source, solution)

    def examples(self) -> tuple[Source, Source]:
        """A small YES instance and a small NO instance, for the docs, the tests and the tour."""
        raise NotImplementedError(f"{self.name} has no examples")

    def name_gadgets(self, source: Source) -> Iterable[Gadget]:
        """Say what the parts of this source's target stand for. Only the explorer asks."""
        return ()

    @property
    def steps(self) -> tuple["AnyRule", ...]:
        """The single rules that this one applies, in order."""
        return (self,)

    def overall_size_bounds(self) -> SizeBounds:
        """`size_bounds`, composed along a chain."""
        return composed([step.size_bounds for step in self.steps])

    @collector_paused()
    def target(self, source: Source) -> Target:
        """`forward`, after refusing a source of another problem."""
        self.source_problem.admit(source)
        return self.forward(source)

    def apply(self, source: Source) -> "Reduction":
        reduction = Reduction(source)
        for step in self.steps:
            reduction = reduction.then(step)
        return reduction

    def require_solution(self, source: Source, solution: Any) -> Target:
        """Refuse what does not solve the target, even at its relaxed budget. Return the target."""
        target = self.target(source)
        Stage(self, source, target).require_solution(solution)
        return target

    def certify(self, source: Source, **keywords: Any) -> Certificate:
        """Call `hardreg.certify` on the source by way of this rule, with any other keywords."""
        return hardreg.certify(source, via=self, **keywords)

    def __rshift__(self, other: "AnyRule") -> "Rule[Source, Any]":
        return Chain(self, other)


AnyRule = Rule[Any, Any]


class Chain(AnyRule):
    """Several rules applied in turn, which is a rule too. `first >> second` also makes one.

    Parameters
    ----------
    *rules : Rule
        The rules, in the order in which they are applied.

    Attributes
    ----------
    steps : tuple of Rule
        The single rules, with any inner chains flattened.

    Raises
    ------
    BadInput
        If there is no rule, or one does not start from the problem that the one before it makes.

    Examples
    --------
    >>> from hardreg.reductions import Chain, ExactCoverToRobust, RobustToSparse
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> Chain(ExactCoverToRobust(), RobustToSparse()).forward(cover).kind
    'sparse'
    """

    def __init__(self, *rules: AnyRule) -> None:
        self._steps = tuple(step for rule in rules for step in rule.steps)
        if not self._steps:
            raise BadInput("a chain needs at least one rule")
        limits.limit("rules in a chain", len(self._steps), limits.RULES_IN_CHAIN)
        self.name = ",".join(step.name for step in self._steps)
        self.source_problem = made = self._steps[0].source_problem
        for step in self._steps:
            wanted = step.source_problem
            if not issubclass(made, wanted) and not issubclass(wanted, made):
                raise BadInput(f"{step.name} starts from {wanted.kind}, not from {made.kind}")
            if step.target_problem is not wanted:  # else it keeps the kind that it was given
                made = step.target_problem
        self.target_problem = made

    @property
    def steps(self) -> tuple[AnyRule, ...]:
        return self._steps

    def forward(self, source: Problem[Any]) -> Any:
        return self.apply(source).target

    def embed(self, source: Problem[Any], candidate: Any) -> Any:
        return self.apply(source).embed(candidate)

    def decode(self, source: Problem[Any], solution: Any) -> Any:
        return self.apply(source).decode(solution)

    def examples(self) -> tuple[Any, Any]:
        return self._steps[0].examples()


class Stage(NamedTuple):
    """One rule, with the instance that it was given and the one that it made."""

    rule: AnyRule
    source: Any
    target: Any

    def embed(self, candidate: Any) -> Any:
        return self.rule.embed(self.source, candidate)

    def decode(self, solution: Any) -> Any:
        return self.rule.decode_at(self, solution)

    def require_solution(self, solution: Any) -> None:
        if fault := self.target.relaxed.violation(solution):
            raise BadInput(f"not a solution of the target of {self.rule.name}: {fault}")


@dataclass(frozen=True)
class Reduction:
    """What rules have made of one source. With no stages, the source is its own target."""

    source: Problem[Any]
    stages: tuple[Stage, ...] = ()

    @property
    def instances(self) -> list[Problem[Any]]:
        return [self.source, *(stage.target for stage in self.stages)]

    @property
    def target(self) -> Problem[Any]:
        return self.instances[-1]

    @property
    def rules(self) -> tuple[AnyRule, ...]:
        return tuple(stage.rule for stage in self.stages)

    def then(self, step: AnyRule) -> "Reduction":
        stage = Stage(step, self.target, step.target(self.target))
        return Reduction(self.source, (*self.stages, stage))

    def embed(self, candidate: Any) -> Any:
        for stage in self.stages:
            candidate = stage.embed(candidate)
        return candidate

    def decode(self, solution: Any) -> Any:
        for stage in reversed(self.stages):
            solution = stage.decode(solution)
        return solution

    def named_target(self) -> Problem[Any]:
        """The target, with its rows and columns named after their origins."""
        named = self.source
        for _, _, target in self.stages:
            if isinstance(target, Regression) and target.origins:
                target = target.replace(
                    row_names=map(named.origin_name, target.origins.rows),
                    column_names=map(named.origin_name, target.origins.columns),
                )
            named = target
        return named
