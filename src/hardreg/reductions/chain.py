"""Rules applied one after another."""

from typing import Any

from hardreg.problems import BadInput, Exact, Problem, Regression, limits
from hardreg.reductions.rule import Rule

AnyRule = Rule[Any, Any]


class Chain(Rule[Any, Any]):
    """A chain of rules is a rule. `first >> second` makes one too."""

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

    @property
    def is_ours(self) -> bool:
        return all(step.is_ours for step in self._steps)

    def stages(self, source: Problem[Any]) -> list[tuple[AnyRule, Problem[Any]]]:
        """Each rule, with the instance that it starts from."""
        stages = [(self._steps[0], source)]
        for step in self._steps[1:]:
            rule, instance = stages[-1]
            stages.append((step, rule.target(instance)))
        return stages

    def forward(self, source: Problem[Any]) -> Any:
        rule, instance = self.stages(source)[-1]
        return rule.target(instance)

    def target(self, source: Problem[Any]) -> Any:
        return self.forward(source)

    def named_target(self, source: Problem[Any]) -> Problem[Any]:
        """The target, with its rows and columns named after their origins."""
        named = source
        for rule, instance in self.stages(source):
            target = rule.target(instance)
            if isinstance(target, Regression) and target.origins:
                target = target.replace(
                    row_names=map(named.origin_name, target.origins.rows),
                    column_names=map(named.origin_name, target.origins.columns),
                )
            named = target
        return named

    def embed(self, source: Problem[Any], candidate: Any) -> Any:
        for rule, instance in self.stages(source):
            candidate = rule.embed(instance, candidate)
        return candidate

    def decode(self, source: Problem[Any], solution: Any) -> Any:
        for rule, instance in reversed(self.stages(source)):
            solution = rule.decode(instance, solution)
        return solution

    def examples(self) -> tuple[Any, Any]:
        return self._steps[0].examples()

    def no_loss(self, source: Problem[Any]) -> Exact | None:
        rule, instance = self.stages(source)[-1]
        return rule.no_loss(instance)

    def refutation_clauses(self, source: Problem[Any]) -> int:
        return max(rule.refutation_clauses(instance) for rule, instance in self.stages(source))
