"""What leaves the page opens elsewhere: SVG as XML, LaTeX in TeX, and the handout in print."""

import os
import re
import shutil
import subprocess
from fractions import Fraction
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from hardreg import textbook
from hardreg.explorer import Page, explore
from hardreg.explorer.document import render
from hardreg.explorer.exhibit import exhibit_instance
from hardreg.explorer.gallery import Gallery
from hardreg.problems import CNF, Clique, ExactCover, Max3Lin, SparseRegression
from hardreg.reductions import RULES, ExactCoverToRobust
from tests.explorer.driving import HOMEWORK, homework
from tests.explorer.test_gadgets import example
from tests.explorer.test_textbook import FORMULA

NAMES = ["[a]", "*", "50% & #1", "\\input{x}", "$_^~", "<Zoë>", "東京", "λ--β", "\x01"]
AWKWARD = [
    ExactCover(NAMES, {name: [name] for name in NAMES}),
    Clique(NAMES, [(u, v, "-1/3") for u, v in pairwise(NAMES)], 2, 1),
    Clique(range(25), [(*pair, 2) for pair in combinations(range(25), 2)], 1, 1),
    Max3Lin(["x_1", "é"], [([(-2, 0), (1, 1)], Fraction(1, 3)), ([], 0)], 0),
    CNF([[], [1]]),
    ExactCover([], []),
    SparseRegression([[10**30, Fraction(-1, 7)] * 9], [1], 1, free=[0]),
    textbook.Partition((10**200, 1)),
    textbook.ThreeColouring(0, []),
    textbook.DirectedHamiltonianCycle(160, [(v, (v + 1) % 160) for v in range(160)]),
]
# For each exhibit of a tour, what each of its buttons gives.
COLLECT = """async (count) => {
  const found = { LaTeX: [], SVG: [] }, blobs = [];
  URL.createObjectURL = (blob) => blobs.push(blob);
  HTMLAnchorElement.prototype.click = history.pushState = history.replaceState = () => {};
  for (let at = 0; at < count; at++) {
    const menu = document.querySelector("select");
    menu.value = at;
    menu.dispatchEvent(new Event("change"));
    for (const button of document.querySelectorAll(".paper button")) {
      button.click();
      const dialog = document.querySelector("dialog");
      if (dialog) found.LaTeX.push(dialog.querySelector("textarea").value);
      dialog?.remove();
    }
  }
  found.SVG = await Promise.all(blobs.map((blob) => blob.text()));
  return found;
}"""


@pytest.fixture(scope="module")
def exhibits():
    ours = [(rule().examples()[0], rule()) for rule in RULES.values()]
    pairs = [*ours, *map(example, HOMEWORK), *((source, None) for source in AWKWARD)]
    return [exhibit_instance(*pair, None, hurried=True).as_example("yes") for pair in pairs]


@pytest.mark.slow
def test_every_drawing_is_plain_svg_and_every_instance_compiles(visit, exhibits, tmp_path):
    for at, exhibit in enumerate(exhibits):
        exhibit.data["name"] = f"exhibit{at}"
    page = Page("", render("", Gallery("", exhibits, is_tour=True).data), None, ())
    found = visit(page, scheme="dark").evaluate(COLLECT, len(exhibits))
    sides = sum(len(exhibit.data["instances"]) for exhibit in exhibits)
    assert len(found["SVG"]) > len(found["LaTeX"]) == sides
    for text in found["SVG"]:
        assert ElementTree.fromstring(text).tag == "{http://www.w3.org/2000/svg}svg"
        assert not re.search(r"var\(|class=|color\(|NaN|undefined|#1b2029", text)
    if shutil.which("pdflatex") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pdflatex is not on PATH")
    body = "\n\\clearpage\n".join(found["LaTeX"])
    document = f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\\end{{document}}\n"
    (tmp_path / "all.tex").write_text(document, encoding="ascii")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-1000:]
    assert not re.findall("Overfull.*|Missing character.*|LaTeX Warning.*", done.stdout)


def test_the_latex_of_a_matrix_holds_its_numbers(visit):
    tab = visit(explore(SparseRegression([[1, 0], [Fraction(-2, 3), "0.25"]], [5, -6], 1)))
    tab.click("text=LaTeX")
    arrays = re.findall(r"\{array\}\{r+\}(.*?)\\end", tab.input_value("dialog textarea"), re.S)
    assert ["".join(array.split()) for array in arrays] == [r"1&0\\-\frac{2}{3}&0.25", r"5\\-6"]


def test_a_saved_drawing_is_the_step_that_is_shown(visit):
    tab = visit(explore(FORMULA, via=homework("3sat_to_3_colouring")), "instance/build/2")
    with tab.expect_download() as download:
        tab.click("#target >> text=SVG")
    assert download.value.suggested_filename == "target-graph.svg"
    drawing = ElementTree.parse(download.value.path())
    assert [text.text for text in drawing.iterfind(".//{*}text")] == ["T", "F", "N"]


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_handout_has_every_step_and_the_answer_only_if_asked(visit, answer):
    tab = visit(explore(ExactCoverToRobust().examples()[answer == "no"]), "instance/answer")
    tab.evaluate("void (window.print = () => dispatchEvent(new Event('beforeprint')))")
    printed = {}
    for choice in "With", "Without":
        tab.click("#print")
        tab.click(f"text={choice} the answer")
        tab.emulate_media(media="print")
        printed[choice] = tab.inner_text("body")
        assert tab.locator(".handout svg:visible").count() > 5
        tab.emulate_media(media="null")
        tab.evaluate("dispatchEvent(new Event('afterprint'))")
    assert all(step in printed["Without"] for step in ("pin to 1", "Completeness", "Soundness"))
    telling = re.compile(r"YES|NO proved|answer is|Loss: |✓|contradiction")
    assert (bool(telling.search(printed["With"])), telling.search(printed["Without"])) == (
        True,
        None,
    )
    assert f"The answer is {answer.upper()}" in printed["With"]
    assert tab.locator(".handout").count() == 0
