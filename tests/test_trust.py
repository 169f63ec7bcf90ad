"""What a check rests on stays small, and docs/reference/trust.md says truly what it is."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STORED = ROOT / "tests/stored"
PROGRAM = """
import json, sys
before = set(sys.modules)
import hardreg
hardreg.check(sys.argv[1])
print(json.dumps({n: getattr(sys.modules[n], "__file__", "") for n in sys.modules.keys() - before}))
"""


def loaded_by(certificate):
    """Our files, and the outside packages, that checking the file loads."""
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, certificate], capture_output=True, check=True
    )
    modules = json.loads(done.stdout)
    ours = {
        file.rpartition("hardreg/")[2] for n, file in modules.items() if n.startswith("hardreg")
    }
    packages = {name.partition(".")[0] for name, file in modules.items() if file}
    return ours, packages - sys.stdlib_module_names - {"hardreg", "typing_extensions"}


def lines_without_docstrings(file):
    text = (ROOT / "src/hardreg" / file).read_text()
    documented = ast.Module | ast.ClassDef | ast.FunctionDef
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, documented)]
    docstrings = [node.body[0] for node in nodes if ast.get_docstring(node)]
    return text.count("\n") - sum(doc.end_lineno - doc.lineno + 1 for doc in docstrings)


def listed(*rows):
    """The files in some rows of the table in trust.md."""
    text, files = (ROOT / "docs/reference/trust.md").read_text(), set()
    for row in rows:
        (line,) = re.findall(rf"^\| {row}[^|]*\|(.*)", text, re.M)
        for pattern in re.findall(r"`(.*?)`", line):
            folder, _, names = pattern.rpartition("/")
            for name in names.removesuffix(".py").strip("{}").split(", "):
                home = ROOT / "src/hardreg"
                found = {p.relative_to(home).as_posix() for p in (home / folder).glob(f"{name}.py")}
                assert found, pattern
                files |= found
    return files


@pytest.mark.parametrize(
    ("certificate", "rows"),
    [
        ("v1/certificates/no.optimum.table.json", ["every certificate", "clauses"]),
        ("v2/certificates/no.optimum.ridge.json", ["every certificate", "a tree"]),
    ],
)
def test_a_certificate_without_rules_loads_exactly_what_is_listed(certificate, rows):
    ours, packages = loaded_by(STORED / certificate)
    assert ours == listed(*rows)
    assert packages == {"msgspec"}
    assert sum(map(lines_without_docstrings, ours)) <= 2400


def test_a_certificate_with_rules_loads_nothing_that_is_not_listed():
    ours, packages = loaded_by(STORED / "v1/certificates/no.refutation.robust-to-sparse.json")
    assert ours <= listed("every certificate", "clauses", "a cover", "rules")
    assert packages <= {"msgspec", "flint"}
