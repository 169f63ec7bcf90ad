"""`hardreg.check` against `hardreg-verified`: the same verdict, and claim or condition."""

import json
import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import hardreg
from hardreg.formats.saving import to_json
from hardreg.problems.exact import to_text
from hardreg.reductions import RULES, Chain
from proofs.tie import codes, honest, malformed, packed, parts, programs, trees
from tests.instances import KINDS
from tests.kernel.test_mutations import mutate, valid_certificates

SEEDS, MUTANTS, FEW_MUTANTS = 25, 40, 20
TESTS = programs.ROOT / "tests"


def compare():
    stored = sorted(TESTS.glob("stored/*/certificates/*.json"))
    yield from _compare("stored", stored)
    yield from _compare("forged", sorted(TESTS.glob("**/forged/*.json")))
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from _compare_honest("honest", _written(folder, honest.files()))
        yield from _compare("malformed and hostile", _written(folder, malformed.files()))
        if set(programs.verdicts(_written(folder, malformed.too_costly()))) != {"bad input"}:
            yield "hardreg-verified does not refuse a small file that asks for too much"
        for path in _written(folder, malformed.lenient()):
            if programs.verdicts([path]) != ["bad input"] or _verdict(path) == "bad input":
                yield f"this is no longer a difference: {path.read_bytes()[:2000]}"
        yield from _compare("tree", _written(folder, trees.files(partial(_accepts, folder))))
        yield from _compare_packed(folder, stored)
        yield from _compare_codes_and_parts(folder)
        originals = [*map(hardreg.load, stored), *_generated()]
        yield from _compare("mutated", _written(folder, _mutants(originals, folder / "scratch")))


def _compare_codes_and_parts(folder):
    written = partial(_written_as_json, folder)
    paths = written([*codes.documents(), *parts.documents()])
    yield from _compare_honest("honest code and parts", paths)
    originals = [*map(hardreg.load, paths)]
    yield from _compare_honest("generated", _written(folder, honest.generated()))
    mutants = _mutants(originals, folder / "scratch", FEW_MUTANTS)
    yield from _compare("mutated code and parts", _written(folder, mutants))
    yield from _compare("overstated parts", written(parts.documents(overstated=parts.HAIR)))
    yield from _compare("malformed code and parts", written(malformed.codes_and_parts()))


def _compare_packed(folder, stored):
    written = partial(_written_as_json, folder)
    originals = list(packed.honest(stored))
    yield from _compare_honest("honest packed", written(originals))
    yield from _compare("malformed packed", written(packed.malformed()))
    yield from _compare("mutated packed", written(packed.mutants(originals)))
    if programs.verdicts(written(packed.too_costly())) != ["bad input"]:
        yield "hardreg-verified does not refuse packed cells that stand for too much"


def _compare_honest(what, paths):
    yield from _compare(what, paths)
    if set(map(programs.kind, programs.verdicts(paths))) != {"valid"}:
        yield f"hardreg-verified does not accept every {what} file"


def _compare(what, paths):
    seen = Counter()
    for path, lean in zip(paths, programs.verdicts(paths), strict=True):
        python = _verdict(path)
        seen[programs.kind(lean)] += 1
        if python != lean and not (python == "target-rebuilt" and _differs_only_in_names(path)):
            yield f"Python says {python} and Lean {lean}: {path.read_bytes()[:2000]}"
    if not paths:
        yield f"there are no {what} files"
    print(f"{what} files: " + ", ".join(f"{count:,} {word}" for word, count in seen.items()))


def _verdict(path):
    try:
        findings = hardreg.check(path)
    except hardreg.Rejected as rejection:
        return rejection.condition
    except hardreg.BadInput:
        return "bad input"
    return f"valid. {'; '.join(_clauses(hardreg.load(path), findings))}."


def _clauses(certificate, findings):
    """What `hardreg-verified` may say of a valid certificate, and of which side."""
    source = target = both = "the instance"
    if certificate.source is not None:
        source, target, both = "the source", "the target", "the source and the target"
    yield f"{certificate.answer.upper()} for {both}"
    if certificate.source is not None and not findings.linked:
        yield "the target was not rebuilt from the source"
    if certificate.loss is not None:
        yield f"{target}'s least loss is {to_text(certificate.loss)}"
    for floor in certificate.floors:
        yield f"{target}'s loss at k = {floor.k} is at least {to_text(floor.loss)}"
    if findings.priced is not None:
        price, value = map(to_text, findings.priced)
        yield f"{target}'s loss at every k is at least {value} - {price} * k"
    if certificate.uniqueness is not None:
        yield f"{source}'s solution is unique"


def _accepts(folder, content):
    return programs.kind(_verdict(*_written(folder, [content]))) == "valid"


def _rebuilt(certificate):
    steps = (RULES[record.name](**record.parameters) for record in certificate.rules)
    return Chain(*steps).forward(certificate.source)


def _differs_only_in_names(path):
    """Python wants the rebuilt target's names too. No claim depends on them, so Lean has none."""
    certificate = hardreg.load(path)
    return _nameless(_rebuilt(certificate)) == _nameless(certificate.target)


def _nameless(problem):
    fields = to_json(problem)
    if "universe" in fields:
        place = {label: index for index, label in enumerate(fields["universe"])}
        return len(place), [[place[label] for label in held] for held in fields["sets"]]
    return {key: value for key, value in fields.items() if not key.endswith("_names")}


def _generated():
    for kind in KINDS:
        for seed in range(SEEDS):
            yield from valid_certificates(kind, seed)


def _mutants(certificates, scratch, count=MUTANTS):
    draw = random.Random(0)
    for certificate in certificates:
        hardreg.save(certificate, scratch, overwrite=True)
        original = json.loads(scratch.read_bytes())
        yield scratch.read_bytes()
        for _ in range(count):
            mutant = deepcopy(original)
            for _ in range(draw.randint(1, 2)):
                mutate(mutant, draw)
            if original["source"] not in (None, mutant["source"]) and draw.random() < 0.7:
                # A forger would rebuild the target from the changed source.
                scratch.write_text(json.dumps(mutant))
                with suppress(hardreg.BadInput, KeyError, TypeError):
                    mutant["target"] = to_json(_rebuilt(hardreg.load(scratch)))
            yield json.dumps(mutant).encode()


def _written_as_json(folder, documents):
    return _written(folder, (json.dumps(document).encode() for document in documents))


def _written(folder, contents):
    paths = []
    for number, content in enumerate(contents):
        paths.append(folder / f"{number}.json")
        paths[-1].write_bytes(content)
    return paths
