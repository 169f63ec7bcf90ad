import hashlib
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import orthogonal_mp

import hardreg
from hardreg.cli.generate import FAMILIES as FAMILIES_IN_HELP
from hardreg.formats.saving import write_certificate
from hardreg.generators.generate import FAMILIES
from hardreg.grading.proved_bounds import penalised_form
from tests import oracles

# family, size, further arguments, and the hash of the file at seed 7
REQUESTS = [
    ("random-x3c", 12, {"answer": "yes", "unique": True, "degree": 4}, "e8951c8a06c3"),
    ("random-x3c", 12, {"answer": "no", "to": "sparse"}, "44106e20d00e"),
    ("modular-x3c", 12, {"scramble": True}, "1e8a83a1d7c0"),
    ("modular-x3c", 18, {"modulus": 3, "to": "sparse"}, "d140ba48e545"),
    ("clique", 7, {"answer": "yes", "k": 3, "unique": True}, "019123bc5df7"),
    ("clique", 7, {"answer": "no", "k": 3, "to": "sparse"}, "6878fba3cd5a"),
    ("3lin-gap", 9, {"answer": "yes", "factor": 3}, "dae8904e27df"),
    (
        "3lin-gap",
        9,
        {"answer": "no", "factor": "2.5", "k": 1, "evidence": "refutation"},
        "807acba81b40",
    ),
    ("planted-sparse", 5, {"columns": 9, "scramble": True}, "d0516db79ca2"),
    ("planted-robust", 8, {"to": "sparse"}, "4f01100863f3"),
    ("noisy-sparse", 6, {"ridge": 5}, "62f7ccfc247b"),
    ("noisy-robust", 10, {"scramble": True}, "9c16ccc37646"),
    ("greedy-trap", 8, {}, "e662e3642afa"),
    ("greedy-trap", 6, {"to": "sparse"}, "959116114d39"),
    ("correlated", 6, {"k": 2, "ridge": 0.5, "beta": 5}, "0e4c6099f590"),
    ("contaminated", 12, {}, "6bf978ad0e82"),
    ("zwj", 3, {"gamma": 1e-9}, "2f589a5952e6"),
    ("hidden-code", 10, {"answer": "no"}, "c8fa9a8d1e13"),
    ("hidden-code", 10, {"answer": "yes", "to": "robust", "k": 1, "relaxed_k": 2}, "abf2e876f296"),
    ("hidden-code", 9, {"answer": "no", "to": "robust", "scramble": True}, "8986a693a6fe"),
    ("tiled", 8, {"tile": 4}, "b8b1c28194c1"),
    ("tiled", 12, {"tile": 6, "to": "robust", "links": 1}, "178eb553f3e9"),
]


def digest(certificate):
    return hashlib.sha256(write_certificate(certificate)).hexdigest()[:12]


@pytest.mark.parametrize(("family", "size", "more", "pinned"), REQUESTS)
def test_an_instance_checks_is_true_and_is_pinned(family, size, more, pinned, tmp_path):
    certificate = hardreg.generate(family, size, seed=7, **more)
    hardreg.save(certificate, tmp_path / "c.json")
    findings = hardreg.check(tmp_path / "c.json")
    assert findings.answer == more.get("answer", findings.answer)
    assert findings.answer == oracles.true_answer(certificate.instance)
    assert findings.unique == more.get("unique", False)
    if findings.evidence == "optimum":
        assert certificate.loss == oracles.least_loss(certificate.target)
    made = dict(hardreg.load(tmp_path / "c.json").notes["generator"])
    again = hardreg.generate(**made.pop("parameters"), **made)
    assert digest(certificate) == digest(again) == pinned
    assert digest(hardreg.generate(family, size, seed=8, **more)) != pinned


def test_every_family_is_pinned_and_in_the_help():
    assert {request[0] for request in REQUESTS} == set(FAMILIES) <= set(FAMILIES_IN_HELP.split())


@pytest.mark.parametrize(
    ("family", "more", "degree"),
    [
        ("random-x3c", {}, 6),
        ("random-x3c", {"answer": "no"}, 5),
        ("modular-x3c", {}, 14),
        ("modular-x3c", {"modulus": 3, "degree": 9}, 9),
    ],
)
def test_triples_are_regular_and_distinct(family, more, degree):
    triples = hardreg.generate(family, 60, **more).source.members
    assert len(set(triples)) == len(triples)
    assert Counter(e for triple in triples for e in triple) == dict.fromkeys(range(60), degree)


def test_the_weight_limit_is_at_the_optimum_or_one_below():
    yes, no = (hardreg.generate("clique", 9, answer=answer).source for answer in ("yes", "no"))
    assert (yes.edges, yes.max_weight - 1) == (no.edges, no.max_weight)
    assert (oracles.has_solution(yes), oracles.has_solution(no)) == (True, False)


@pytest.mark.parametrize("seed", range(5))
def test_the_traps_catch_the_greedy_methods(seed):
    robust = hardreg.generate("greedy-trap", 12, seed=seed)
    A, b = robust.target.A.to_numpy(), np.array(robust.target.b, float)
    assert hardreg.grade(robust, np.linalg.lstsq(A, b)[0]).verdict == "missed"
    sparse = hardreg.generate("greedy-trap", 12, seed=seed, to="sparse")
    A, b = sparse.target.A.to_numpy(), np.array(sparse.target.b, float)
    x = orthogonal_mp(A / np.linalg.norm(A, axis=0), b, n_nonzero_coefs=2)
    assert hardreg.grade(sparse, x).verdict == "missed"


def test_ridge_rows_add_the_ridge_term():
    plain, ridged = (hardreg.generate("noisy-sparse", 5, ridge=ridge).target for ridge in (0, 7))
    x = [1, -2, 0, Fraction(1, 3), 0]
    assert ridged.loss(x) == plain.loss(x) + 7 * sum(value * value for value in x)


@pytest.mark.parametrize(
    ("family", "more"),
    [
        ("noisy-sparse", {}),
        ("random-x3c", {"to": "sparse", "degree": 3}),
        ("random-x3c", {"to": "sparse", "degree": 3, "answer": "no"}),
    ],
)
def test_the_penalised_optimum_holds_at_both_ends_of_its_range(family, more):
    certificate = hardreg.generate(family, 6, **more)
    form = penalised_form(certificate, hardreg.check(certificate))
    assert certificate.notes["penalised"] == form.as_json()
    losses = [
        oracles.least_loss(certificate.target, k) for k in range(certificate.target.A.width + 1)
    ]
    for penalty in form.least, form.example(), form.most:
        optimum = min(loss / 2 + penalty * k for k, loss in enumerate(losses))
        assert optimum == form.value(penalty) if form.attained else optimum >= form.value(penalty)


@pytest.mark.parametrize(
    ("family", "size", "more", "why"),
    [
        ("modular-x3c", 12, {"answer": "yes"}, "the labels rule out every cover"),
        ("modular-x3c", 12, {"degree": 3}, "divides by the modulus"),
        ("random-x3c", 10, {}, "divides by 3"),
        ("random-x3c", 6, {"answer": "no", "degree": 9}, "none of 300 draws"),
        ("random-x3c", 12, {"colour": 1}, "no option 'colour'.*degree"),
        ("random-x3c", 3 * 10**9, {}, "too many rows"),
        ("planted-sparse", 8, {"answer": "no"}, "cannot give the answer no"),
        ("planted-sparse", 8, {"unique": True}, "uniqueness is proved only"),
        ("planted-sparse", 8, {"to": "robust"}, "no rule leads"),
        ("planted-robust", 10**6, {}, "too many non-zero entries"),
        ("noisy-robust", 10, {"k": 6}, "at least half the rows"),
        ("3lin-gap", 12, {"factor": 20}, "always hold"),
        ("correlated", 9, {"beta": 4}, "1, 2, 3 or 5"),
        ("correlated", 9, {"rho": 1}, "rho below 1"),
        ("correlated", 9, {"k": "2.5"}, "not a whole number"),
        ("contaminated", 20, {"leverage": 0.5}, "half of them clean"),
        ("random-x3c", 12, {"effort": 1}, "`effort` does not apply"),
        ("zwj", 7, {}, "divides by 3"),
        ("zwj", 12, {}, "too many columns for exact bounds"),
        ("zwj", 3, {"blocks": 2}, "square number of blocks"),
        ("zwj", 3, {"gamma": 0}, "at least 1e-18"),
        ("zwj", 3, {"gamma": "1e400"}, "a gamma below about 0.0"),
        ("zwj", 3, {"scramble": True}, "would change the eigenvalue"),
        ("sudoku", 9, {}, "there is no family"),
    ],
)
def test_a_family_that_cannot_deliver_says_why(family, size, more, why):
    with pytest.raises(hardreg.BadInput, match=why):
        hardreg.generate(family, size, **more)
