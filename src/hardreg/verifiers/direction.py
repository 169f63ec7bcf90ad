"""Recognising a rule that reduces the target to the source."""

from contextlib import suppress
from itertools import islice
from typing import Any

from hardreg.generators import samples
from hardreg.problems import Problem
from hardreg.reductions.rule import AnyRule
from hardreg.verifiers.obligations import Broken, applied

_INSTANCES_TRIED = 50


def is_backwards(rule: AnyRule, source: type[Problem[Any]], target: type[Problem[Any]]) -> bool:
    """Whether `forward` makes a source of some target. Ask only if it fails the right way round."""
    if issubclass(source, target) or issubclass(target, source):
        return False
    with suppress(NotImplementedError):
        for instance in islice(samples.small_instances(target, 4), _INSTANCES_TRIED):
            with suppress(Broken):
                applied(rule, instance, source)
                return True
    return (rule.source_problem, rule.target_problem) == (target, source)
