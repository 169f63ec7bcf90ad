"""Driving a page as a reader would, and reading it back."""

import json
import re
from fractions import Fraction
from pathlib import Path

from hardreg.reductions.loading import load_rule

EXAMPLES = Path(__file__).parents[2] / "examples"
HOMEWORK = sorted(path.parent.name for path in EXAMPLES.glob("homework/*/solution.py"))

# Presses Next to the end or to a `last` title, and notes each step's text and what sticks out.
# Chromium spends more on a new address than the page does on a step, so a walk keeps its first.
WALK = """(last) => {
  history.replaceState = () => {};
  const next = document.querySelector("[aria-label='Next step']"), steps = [];
  for (;;) {
    const { scrollWidth, clientWidth } = document.documentElement;
    const story = document.querySelector(".story");
    steps.push([story.firstChild.textContent, story.textContent, scrollWidth - clientWidth]);
    if (next.getAttribute("aria-disabled") === "true" || steps.at(-1)[0] === last) return steps;
    next.click();
  }
}"""
# The texts that spill out of their own box, or out of their panel other than by scrolling.
CLIPPED = """() => {
  const boxes = ".drawing :is(input.value, td, .tail span), .meter, .meter *";
  const spills = (e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1;
  const leaves = (e) => e.closest(".meter") &&
    e.getBoundingClientRect().right > e.closest(".panel").getBoundingClientRect().right;
  return [...document.querySelectorAll(boxes)]
    .filter((e) => e.checkVisibility() && (spills(e) || leaves(e)))
    .map((e) => e.value ?? e.textContent);
}"""


def homework(name):
    return load_rule(str(EXAMPLES / f"homework/{name}/solution.py"))


def lit(tab, side):
    parts = tab.eval_on_selector_all(f"#{side} .lit", "all => all.map(e => e.dataset.part)")
    return set(parts)


def meter(tab, label, side="target"):
    return Fraction(tab.get_attribute(f"#{side} [data-meter='{label}']", "data-exact"))


def is_solved(tab, side):
    return tab.inner_text(f"#{side} .verdict") == "✓ Solved"


def control(tab, side, index):
    return tab.locator(f"#{side} [data-control='{index}']")


def play(tab):
    tab.click("[data-chapter=play]")
    return tab


def assert_scores_as_python(tab, target, x):
    assert meter(tab, "Loss") == target.loss(x)
    assert meter(tab, "Rows ignored" if target.item == "row" else "Non-zeros") == len(
        target.used(x)
    )
    assert is_solved(tab, "target") == target.is_solution(x)


def data(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page.html)[1])


def chosen(tab, side):
    return tab.eval_on_selector_all(
        f"#{side} [data-control].on", "all => all.map(e => +e.dataset.control)"
    )
