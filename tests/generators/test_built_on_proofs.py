"""`hidden-code` and `tiled`, against brute force and the attacks that they should resist."""

import json
import math
import random
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import hardreg
from benchmarks.attacks import is_reed_solomon, swaps
from hardreg.checker.certificates import read_certificate
from hardreg.formats.saving import write_certificate
from hardreg.kernel import Certificate, Code, Side
from hardreg.kernel.codes import vandermonde
from hardreg.problems import Matrix, RobustRegression
from tests import oracles
from tests.kernel.test_mutations import mutate

KINDS = pytest.mark.parametrize("to", ["sparse", "robust"])


def twins(size, to, seed=0, **more):
    request = {"to": to, "seed": seed, **more}
    return [hardreg.generate("hidden-code", size, answer=a, **request) for a in ("yes", "no")]


@KINDS
@pytest.mark.parametrize(("k", "relaxed_k"), [(1, 1), (2, 2), (1, 2), (2, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_twins_share_their_matrix_and_differ_in_their_answer(to, k, relaxed_k, seed):
    yes, no = twins(10, to, seed, k=k, relaxed_k=relaxed_k)
    assert yes.target.A == no.target.A
    assert oracles.least_loss(yes.target, k) == 0 < oracles.least_loss(no.target, relaxed_k)
    findings = hardreg.check(no)
    assert (findings.answer, findings.target, findings.loss_floor) == ("no", "proved", None)
    with pytest.raises(hardreg.Rejected, match="code-product"):
        hardreg.check(replace(no, target=yes.target))


@KINDS
def test_a_code_holds_however_the_columns_are_scaled_and_stored(to, all_is_packed):
    no = twins(10, to)[1]
    p, A = no.on_target.refutation.modulus, no.target.A.to_lists()
    scaled = Matrix.of([[Fraction(value, p**j) for j, value in enumerate(row)] for row in A])
    target = no.target.replace(A=scaled, b=[Fraction(value, p) for value in no.target.b])
    assert hardreg.check(replace(no, target=target)).answer == "no"


@KINDS
def test_the_twins_look_alike_and_are_well_conditioned(to):
    yes, no = (certificate.target for certificate in twins(100, to))
    A = yes.A.to_numpy()
    assert np.linalg.cond(A) < 100
    assert np.linalg.norm(np.array(no.b)) == pytest.approx(np.linalg.norm(np.array(yes.b)), 0.1)


@pytest.mark.parametrize("size", [49, 256])
def test_the_test_for_reed_solomon_codes_finds_the_bare_code_but_not_the_hidden_one(size):
    no = twins(size, "sparse")[1]
    code, rows = no.on_target.refutation, np.c_[no.target.A.to_lists(), no.target.b].tolist()
    bare = [row for row, _ in zip(vandermonde(code), code.weights, strict=False)]
    assert is_reed_solomon(bare, code.modulus)
    assert not is_reed_solomon(rows, code.modulus)


@KINDS
def test_no_planted_value_vanishes_modulo_a_small_number_or_shows_in_the_twin(to):
    yes, no = twins(100, to)
    values = yes.solution if to == "sparse" else yes.target.residuals(yes.solution)
    assert all(math.gcd(value, math.factorial(50)) == 1 for value in values if value)
    largest = np.argsort(abs(np.array(yes.target.b) - no.target.b))[-yes.target.k :]
    assert to == "sparse" or len({*largest} & {*yes.target.used(yes.solution)}) < 5


def test_a_code_with_very_many_powers_is_refused_at_once():
    p = 79_999
    weights = (1, *[0] * (p - 1)), (p - 1, 1, *[0] * (p - 2))
    side = Side(refutation=Code(p, tuple(range(p)), (1,) * p, weights))
    target = RobustRegression([[1]] * p, range(p), p - 2)
    with pytest.raises(hardreg.TooLarge, match="operations"):
        hardreg.check(Certificate(None, (), target, "no", "refutation", on_target=side))


def small_tiled(to, seed):
    size, tile = (8, 4) if to == "sparse" else (12, 6)
    return hardreg.generate("tiled", size, to=to, seed=seed, tile=tile, links=seed % 3)


@KINDS
@pytest.mark.parametrize("seed", range(4))
def test_the_optimum_and_the_priced_bound_are_those_of_brute_force(to, seed):
    certificate = small_tiled(to, seed)
    target, (price, value) = certificate.target, hardreg.check(certificate).priced
    assert certificate.loss == oracles.least_loss(target) > 0
    budgets = range(len(target.items) + 1 if to == "sparse" else target.k + 2)
    assert min(oracles.least_loss(target, k) + price * k for k in budgets) == value
    assert np.array(target.b, float).tolist() == list(target.b)
    assert target.A.to_numpy().tolist() == target.A.to_lists()


def test_the_penalised_optimum_is_settled_at_the_price_and_at_no_other():
    certificate = small_tiled("sparse", 1)
    noted, x = certificate.notes["penalised"], certificate.solution
    assert (noted["lambda_from"], noted["lambda_to"]) == ("1", "1")
    grade = hardreg.grade(certificate, x, penalty=1, timeout=1e-9)
    assert (grade.verdict, grade.reference) == ("solved", "proved")
    target, goal = certificate.target, hardreg.grade(certificate, x, penalty=9).goal
    assert goal == min(Fraction(oracles.least_loss(target, k), 2) + 9 * k for k in range(9))


def test_copies_of_tiles_are_proved_and_swapping_misses_the_optimum(monkeypatch):
    monkeypatch.setattr("hardreg.generators.tiled._KINDS", 3)
    certificate = hardreg.generate("tiled", 140)
    target = certificate.target
    x = swaps(target.A.to_numpy(), np.array(target.b, float), target.k, "sparse")
    assert np.count_nonzero(x) == target.k
    assert target.loss(x.tolist()) > 1.05 * hardreg.check(certificate).loss_floor


@KINDS
@pytest.mark.parametrize("family", ["hidden-code", "tiled"])
def test_no_mutant_gets_a_false_claim_accepted(family, to):
    valid = small_tiled(to, 0) if family == "tiled" else twins(8, to, k=1)[1]
    if family == "tiled":  # as a NO, so that no witness guards it
        target = valid.target.replace(threshold=valid.loss - Fraction(1, 2**40))
        side = Side(refutation=valid.on_target.refutation)
        valid = replace(valid, target=target, evidence="refutation", loss=None, on_target=side)
    draw, original, rejected = random.Random(to), json.loads(write_certificate(valid)), 0
    for _ in range(120):
        mutate(mutant := deepcopy(original), draw)
        try:
            certificate = read_certificate(mutant)
            findings = hardreg.check(certificate)
        except (hardreg.BadInput, hardreg.Rejected) as error:
            rejected += isinstance(error, hardreg.Rejected)
        else:
            if certificate.target != valid.target:
                assert oracles.true_answer(certificate.target) == findings.answer
    assert rejected > 10


@pytest.mark.parametrize("family", ["hidden-code", "tiled"])
def test_both_need_version_3_and_are_explained(family):
    certificate = small_tiled("sparse", 0) if family == "tiled" else twins(30, "sparse")[1]
    document = json.loads(write_certificate(certificate))
    assert read_certificate(document) == certificate
    with pytest.raises(hardreg.BadInput, match="version 2 cannot hold"):
        read_certificate(document | {"version": 2})
    assert hardreg.explore(certificate).answer == "no"
