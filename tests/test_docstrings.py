"""Each public name documents itself truly, with an example that runs."""

import doctest
import inspect
import re
import runpy
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import hardreg
import hardreg.testing
from hardreg.bench import bench
from hardreg.cli import COMMANDS, app
from hardreg.explorer.words import definition
from hardreg.generators.generate import FAMILIES
from hardreg.problems import X3C, SparsePCA, SparseRegression
from hardreg.problems.options import options_of
from hardreg.reductions import RULES
from hardreg.testing.domain import DomainOptions

api = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "docs/reference/api.py")))

# The docstring of one of our rules is its proof, which the explorer and its own page show whole.
PUBLIC = [item for items in api.public().values() for item in items if item not in RULES.values()]
MODULES = [module for module in map(import_module, api.MODULES) if ">>>" in module.__doc__]
# Users are handed these, or subclass them, and do not call their constructors.
NOT_CONSTRUCTED = {
    *("Bounds", "Case", "Certificate", "Check", "Coverage", "Findings", "Grade", "Matrix"),
    *("Page", "Problem", "Regression", "Report", "Rule", "Sample", "Solution"),
}


def name_of(item):
    return item.__name__


def documented(item, section):
    """Each name in a section, with its description."""
    entries = api.parsed(item)[1].get(section, [])
    return {name.strip("* "): e.description for e in entries for name in e.arg_name.split(",")}


def test_the_page_is_current():
    assert api.PAGE.read_text(encoding="utf-8") == api.page(), "run docs/reference/api.py"


@pytest.mark.parametrize("item", [*MODULES, *PUBLIC], ids=name_of)
def test_there_is_an_example_and_it_runs(item, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, name = api.parsed(item)[2], name_of(item)
    test = doctest.DocTestParser().get_doctest(examples, {"__name__": "__main__"}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("item", PUBLIC, ids=name_of)
def test_each_parameter_is_documented_and_no_other(item):
    is_error = inspect.isclass(item) and issubclass(item, Exception)
    is_called = not is_error and name_of(item) not in NOT_CONSTRUCTED
    parameters = list(inspect.signature(item).parameters) if is_called else []
    assert list(documented(item, "Parameters")) == parameters
    for method in api.methods(item):
        for parameter in inspect.signature(method).parameters.keys() - {"self"}:
            assert re.search(rf"\b{parameter}\b", method.__doc__), (method, parameter)


@pytest.mark.parametrize("item", [*filter(inspect.isfunction, PUBLIC)], ids=name_of)
def test_a_result_is_documented(item):
    has_result = inspect.signature(item).return_annotation is not None
    assert has_result == bool(api.parsed(item)[1].keys() & {"Returns", "Yields"})


@pytest.mark.parametrize("cls", [SparseRegression, X3C, hardreg.Answer])
def test_a_constructor_spells_out_its_keywords(cls):
    assert all(p.kind is not p.VAR_KEYWORD for p in inspect.signature(cls).parameters.values())


@pytest.mark.parametrize("family", FAMILIES)
def test_generate_names_each_family_with_its_parameters(family):
    (entry,) = re.findall(rf'^- "{family}":.*(?:\n  .*)*', inspect.getdoc(hardreg.generate), re.M)
    assert set(re.findall(r"`(\w+)`", entry)) - {"size"} == set(options_of(FAMILIES[family]))


def test_check_solver_names_each_keyword_of_the_domain():
    text = documented(hardreg.testing.check_solver, "Parameters")["domain"]
    assert set(re.findall(r"`(\w+)", text)) == set(DomainOptions.__annotations__)


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"list"}))
def test_a_keyword_is_named_as_its_option_or_says_otherwise(name):
    function = bench if name == "bench" else getattr(hardreg, name)
    flags = {flag for option in app.get_command(None, name).params for flag in option.opts}
    texts = documented(function, "Parameters")
    for keyword in options_of(function):
        text = " ".join(texts[keyword].split())
        own = "-k" if keyword == "k" else "--" + keyword.replace("_", "-")
        named = set(re.findall(r"`(--[a-z-]+)", text))
        assert named <= flags
        assert own in flags or named or re.search("^Called with|no such option", text), keyword


def test_the_explorer_defines_a_problem_without_its_parameters_and_examples():
    assert definition(SparsePCA([[1]], 1)).endswith("so it stays exact.")
