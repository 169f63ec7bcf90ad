"""Whatever the checker accepts of a mutated certificate must be true, by brute force."""

import json
import random
import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction

import pytest

import hardreg
from hardreg.checker.certificates import read_certificate
from hardreg.checker.link import recorded_reduction
from hardreg.deciding.certifying import certify_reduction
from hardreg.deciding.optimum import certify_optimum
from hardreg.formats.saving import write_certificate
from hardreg.problems.ridge import with_ridge
from hardreg.reductions.rule import Reduction
from hardreg.solvers.budget import Budget
from tests import oracles
from tests.instances import KINDS, random_problem
from tests.solvers.ridge.proofs import ridge_certificate

WORDS = [
    ["yes", "no", "between"],
    ["witness", "refutation", "transfer", "optimum"],
    ["sparse", "robust"],
]


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def mutate(document, draw):
    # Choosing the part first keeps a long proof from drawing all the fire.
    parts = [document[key] for key in ("source", "target", "target", "on_source", "on_target")]
    part = draw.choice([document, *filter(None, parts)])
    parent, key = draw.choice(
        list(places(part)) if part is not document else [(part, k) for k in part]
    )
    value = parent[key]
    if isinstance(value, list) and value and draw.random() < 0.7:
        value.pop(draw.randrange(len(value))) if draw.random() < 0.6 else value.append(value[0])
    elif isinstance(value, int):
        parent[key] = draw.choice([value + 1, value - 1, -value, 0])
    elif isinstance(value, str) and re.fullmatch(r"-?\d+(/\d+)?", value):
        number = Fraction(value)
        parent[key] = str(draw.choice([number + 1, number - 1, -number, 0, number / 2, 2 * number]))
    elif isinstance(value, str):
        parent[key] = draw.choice(next((words for words in WORDS if value in words), ["other"]))
    else:
        parent[key] = None


def is_within_reach(problem):
    return not hasattr(problem, "items") or len(problem.items) <= 9


def assert_true(certificate, findings):
    for problem in filter(None, (certificate.source, certificate.target)):
        if is_within_reach(problem):
            assert oracles.true_answer(problem) == findings.answer
    if findings.evidence == "optimum":
        assert oracles.least_loss(certificate.target) == certificate.loss
    elif findings.loss_floor and is_within_reach(certificate.target):
        assert oracles.least_loss(certificate.target) >= findings.loss_floor


def valid_certificates(kind, seed):
    problem = random_problem(kind, seed)
    if kind in ("sparse", "robust"):
        yield certify_optimum(problem, Budget())
        yield hardreg.certify(problem)
        if kind == "sparse" and problem.A.height and problem.items and seed % 2:
            yield ridge_certificate(with_ridge(problem.replace(k=2), 3))
    else:
        yield certify_reduction(Reduction(problem), Budget())
    if kind in ("cover", "max3lin", "robust"):
        yield hardreg.certify(problem, to="sparse", evidence="transfer")


@pytest.mark.parametrize("kind", KINDS)
def test_no_mutant_gets_a_false_claim_accepted(kind):
    draw, seen = random.Random(kind), Counter()
    for seed in range(25):
        for valid in valid_certificates(kind, seed):
            original = json.loads(write_certificate(valid))
            for _ in range(40):
                mutant = deepcopy(original)
                for _ in range(draw.randint(1, 2)):
                    mutate(mutant, draw)
                try:
                    certificate = read_certificate(mutant)
                    if draw.random() < 0.7 and (rebuilt := recorded_reduction(certificate)):
                        # A forger would rebuild the target from the changed source.
                        certificate = replace(certificate, target=rebuilt.target)
                    findings = hardreg.check(certificate)
                except (hardreg.BadInput, hardreg.Rejected) as error:
                    seen[type(error)] += 1
                else:
                    seen["accepted"] += mutant != original
                    assert_true(certificate, findings)
    assert min(seen["accepted"], seen[hardreg.Rejected], seen[hardreg.BadInput]) >= 30
