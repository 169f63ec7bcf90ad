"""The store of machine code, tried on a package of two small modules."""

import importlib
import subprocess
import sys

import numba
import numpy as np
import pytest

from hardreg.runtime import compiled

CALLER = """
from hardreg.runtime.compiled import compiled
from looping.callee import STEP

@compiled
def entry(values, index):
    return values[index] + STEP
"""
VALUES = np.arange(4)[:2]  # so that the index 2 is out of bounds, but does no harm


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "looping"
    folder.mkdir()
    (folder / "caller.py").write_text(CALLER)
    (folder / "callee.py").write_text("STEP = 10")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return folder


def as_in_a_new_process():
    compiled._fingerprint.cache_clear()
    for name in "looping", "looping.caller", "looping.callee":
        sys.modules.pop(name, None)
    return importlib.import_module("looping.caller").entry


def run():
    """The result, and whether its code was found in the store."""
    entry = as_in_a_new_process()
    return entry(VALUES, 1), bool(entry.stats.cache_hits)


def test_code_is_kept_until_a_module_that_it_imports_changes(package):
    assert [run(), run()] == [(11, False), (11, True)]
    (package / "callee.py").write_text("STEP = 20")
    assert [run(), run()] == [(21, False), (21, True)]


def test_stored_code_runs_without_loading_the_compiler_s_library(package):
    (package / "caller.py").write_text(CALLER.replace("values[index]", "len(values.copy())"))
    code = (
        "import sys, numpy; from looping.caller import entry; "
        "print(entry(numpy.arange(3), 0), 'numba.np.linalg' in sys.modules)"
    )
    runs = (subprocess.check_output([sys.executable, "-c", code], cwd=package.parent) for _ in "12")
    assert [output.split() for output in runs] == [[b"13", b"True"], [b"13", b"False"]]


def test_damaged_code_is_compiled_again(package):
    run()
    (file,) = package.glob("__pycache__/*")
    whole = file.read_bytes()
    for damaged in b"", whole[:-9], whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:]:
        file.write_bytes(damaged)
        assert run() == (11, False)
    assert run() == (11, True)


def test_code_runs_although_it_cannot_be_stored(package):
    run()
    (file,) = package.glob("__pycache__/*")
    file.unlink()
    file.mkdir()
    assert run() == (11, False)


@pytest.mark.usefixtures("package")
def test_the_tests_check_bounds_even_where_unchecked_code_is_stored(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_BOUNDSCHECK", "0")
        numba.config.reload_config()
        assert as_in_a_new_process()(VALUES, 2) == 12
    numba.config.reload_config()
    with pytest.raises(IndexError):
        as_in_a_new_process()(VALUES, 2)
