"""The page on proving a reduction in Lean quotes the file that `make proofs` checks."""

import re

from tests.test_docs import REFERENCE, ROOT, blocks

PAGE = REFERENCE / "lean.md"
PROOFS = ROOT / "proofs"
WORKED = PROOFS / "Hardreg/Homework/VertexCoverToSetCover.lean"


def test_each_excerpt_is_verbatim_in_the_worked_file():
    excerpts, worked = blocks(PAGE, "lean"), WORKED.read_text()
    assert excerpts
    assert [excerpt for excerpt in excerpts if f"\n{excerpt}" not in worked] == []


def test_the_page_names_the_version_of_lean_that_is_used():
    version = (PROOFS / "lean-toolchain").read_text().strip().partition(":v")[2]
    assert set(re.findall(r"[Ll]ean[ -](\d+\.\d+\.\d+)", PAGE.read_text())) == {version}


def test_the_checker_and_its_programs_import_no_homework():
    files = [*PROOFS.glob("Hardreg/**/*.lean"), *PROOFS.glob("Program/**/*.lean")]
    others = [file for file in files if WORKED.parent not in file.parents]
    assert others
    assert [file for file in others if "import Hardreg.Homework" in file.read_text()] == []
