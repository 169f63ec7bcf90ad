"""The protocol that every reduction follows, ours and yours."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar

from hardreg.kernel import Certificate, RuleRecord
from hardreg.problems import BadInput, Exact, Problem
from hardreg.problems.collector import collector_paused

Source = TypeVar("Source", bound=Problem[Any])
Target = TypeVar("Target", bound=Problem[Any])


class Rule(ABC, Generic[Source, Target]):
    """A reduction: the target of a source has the same answer, and solutions carry both ways.

    A subclass sets the two problems and writes `forward`, `embed` and `decode`. Its instance
    attributes are its parameters. `check` runs `forward` again, so the output must
    depend on nothing but the source and the parameters, and `version` must rise if it changes.
    """

    name: str
    version: ClassVar[int] = 1
    source_problem: type[Problem[Any]]
    target_problem: type[Problem[Any]]

    # For people: how the target's size grows, what the theorem says, and what it does not.
    growth: ClassVar[str] = ""
    shows: ClassVar[str] = ""
    does_not_show: ClassVar[str] = ""
    # The steps of the proof that no lemma covers.
    on_paper: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" not in vars(cls):
            cls.name = cls.__name__

    @abstractmethod
    def forward(self, source: Source) -> Target:
        """Build the target. Raise BadInput, with the reason, for a source outside the domain."""

    @abstractmethod
    def embed(self, source: Source, candidate: Any) -> Any:
        """Carry a source candidate to the target. A solution must go to a solution."""

    @abstractmethod
    def decode(self, source: Source, solution: Any) -> Any:
        """Carry any valid target solution back. Raise BadInput for an invalid one."""

    def certify(
        self,
        source: Source,
        *,
        evidence: Literal["refutation", "transfer"] | None = None,
        solver: str | None = None,
        timeout: float | None = None,
    ) -> Certificate:
        """Decide the source, with the strongest evidence found. See `hardreg.certify`."""
        from hardreg.reductions.certifying import certify
        from hardreg.solvers.budget import Budget

        return certify(source, self, Budget.of(timeout), evidence=evidence, solver=solver)

    def target(self, source: Source) -> Target:
        """`forward`, built once for each source."""
        self.source_problem.admit(source)
        key = type(self), repr(self.parameters)
        if key not in source.targets:
            with collector_paused():
                source.targets[key] = self.forward(source)
        target: Target = source.targets[key]
        return target

    def require_solution(self, source: Source, solution: Any) -> Target:
        """Refuse what does not solve the target, even at its relaxed budget. Return the target."""
        target = self.target(source)
        if fault := target.relaxed.violation(solution):
            raise BadInput(f"not a solution of the target of {self.name}: {fault}")
        return target

    def examples(self) -> tuple[Source, Source]:
        """A small YES instance and a small NO instance, for the docs, the tests and the tour."""
        raise NotImplementedError(f"{self.name} has no examples")

    def no_loss(self, source: Source) -> Exact | None:
        """The loss that the rule's theorem promises on every NO target, if it promises one."""
        return None

    def least_rows(self, source: Source) -> int:
        """A quick lower bound on the target's rows, for a rule that can blow a small source up."""
        return 0

    def refutation_clauses(self, source: Source) -> int:
        """Roughly how many clauses refuting the target takes, to skip a hopeless attempt."""
        return 0

    @property
    def steps(self) -> tuple["Rule[Any, Any]", ...]:
        """The single rules that this one applies, in order."""
        return (self,)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return dict(vars(self))

    @property
    def is_ours(self) -> bool:
        """Whether this is one of hardreg's own rules, whose theorem a certificate may rest on."""
        return type(self).__module__.startswith("hardreg.reductions.")

    @property
    def record(self) -> RuleRecord:
        if self.is_ours:
            return RuleRecord(self.name, self.version, self.parameters)
        return RuleRecord(f"custom:{self.name}", self.version)

    def __rshift__(self, other: "Rule[Any, Any]") -> "Rule[Source, Any]":
        from hardreg.reductions.chain import Chain

        return Chain(self, other)
