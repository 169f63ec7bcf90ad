"""Dual vectors, retold: each demands that one of a few rows or columns is used."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hardreg.explorer.reasons.dead_ends import dead_ends
from hardreg.explorer.reasons.step import BY_CHECKER, WORKED_OUT, Reason, contradiction, parts
from hardreg.explorer.words import TIMES, lower_bound, margin, number, numbered
from hardreg.kernel import DualVector
from hardreg.kernel.duals import demand
from hardreg.problems import Exact, Max3Lin, Regression
from hardreg.problems.base import counted

_MOST_VECTORS = 12
_SAMPLE_VECTORS = 2  # of a refutation that has more
_MOST_LINES = 8  # rows to add up, or items to choose from
_LARGEST_MULTIPLIER = 999


class Demands:
    def __init__(self, problem: Regression | Max3Lin, vectors: Sequence[DualVector]) -> None:
        is_system = isinstance(problem, Max3Lin)
        self.instance = problem.as_regression() if isinstance(problem, Max3Lin) else problem
        self.row = "equation" if is_system else "row"
        self.item = "equation" if is_system else self.instance.item
        self.used = {"equation": "violated", "row": "ignored", "column": "used"}[self.item]
        # A demand that nothing can meet is the whole proof, and has no place in a count.
        vectors = [y for y in vectors if not demand(self.instance, y).items][:1] or vectors
        self.vectors = sorted(vectors, key=lambda y: (not y.weight, len(y.rows), tuple(y.rows)))
        self.demands = [demand(self.instance, y) for y in self.vectors]
        self.weighted = sum(1 for y in vectors if y.weight)
        self.total: Exact = sum(y.weight for y in vectors)

    def whole(self) -> list[Reason] | None:
        """All of the refutation, unless it is too long or its numbers are too large to follow."""
        every = range(len(self.vectors))
        if len(every) > _MOST_VECTORS or not all(map(self._is_legible, every)):
            return None
        steps = [self._demand(index) for index in every]
        if self._is_hopeless:
            return [*steps, self._unmet()]
        if self.total > self.instance.k:
            return [*steps, self._overdrawn()]
        cases = dead_ends([self._items(index) for index in every], self._is_affordable)
        if not cases.is_whole:
            return None
        reminder = ""
        if self.weighted and self.total == self.instance.k:
            steps.insert(self.weighted, self._count())
            reminder = f"By the count, {self._just_one}. "
        for case, title, text in cases.told(
            lambda index: f"demand {index + 1} ({self._one_of(index)})",
            lambda item: f"{self.item} {item + 1}",
            f"each would be one {self.item} too many",
        ):
            if case.moves:
                lit = parts(self.item, self._items(case.demand))
                marks = dict.fromkeys(parts(self.item, case.chosen), self.used)
                steps.append(Reason(title, reminder + text, lit, marks))
        recap = "; ".join(self._one_of(index) for index in every if self._items(index))
        return [*steps, self._beyond_budget(recap and f"The demands again: {recap}.")]

    def in_part(self) -> Iterator[Reason]:
        legible = [index for index in range(len(self.vectors)) if self._is_legible(index)]
        yield from map(self._demand, legible[:_SAMPLE_VECTORS])
        if self._is_hopeless:
            yield replace(self._unmet(), rests_on=BY_CHECKER)
            return
        k = self.instance.k
        text = (
            f"The checker confirmed {counted(len(self.vectors), 'demand')} in all, each that one "
            f"of certain {self.item}s is {self.used}."
        )
        if self.total == self.weighted > k:
            yield replace(self._overdrawn(), text=text, rests_on=BY_CHECKER)
        else:
            text += f" However the budget of {k:,} is spent, one of them is not met."
            yield self._beyond_budget(text, BY_CHECKER)

    @property
    def _is_hopeless(self) -> bool:
        return any(not items for items, _ in self.demands)

    def _unmet(self) -> Reason:
        rows, however = self.vectors[0].rows, f"however many {self.item}s are {self.used}"
        found = f"The loss in {numbered(self.row, rows)} alone is above it, {however}."
        needed = "A solution keeps the loss within the threshold."
        return contradiction(needed, found, parts(self.row, rows))

    def _items(self, index: int) -> Sequence[int]:
        return self.demands[index].items

    def _is_legible(self, index: int) -> bool:
        y = self.vectors[index]
        is_small = len(y.rows) <= _MOST_LINES and max(map(abs, y.values)) <= _LARGEST_MULTIPLIER
        return is_small and len(self._items(index)) <= _MOST_LINES

    def _one_of(self, index: int) -> str:
        return numbered(self.item, self._items(index), "or")

    def _demand(self, index: int) -> Reason:
        y, threshold = self.vectors[index], self.instance.threshold
        items, floor = self.demands[index]
        terms = list(zip(y.rows, y.values, strict=True))
        right: Exact = sum(value * self.instance.b[i] for i, value in terms)
        sign = -1 if right < 0 else 1
        text = f"Add up the marked {self.row}s, each times its mark. "
        if len(terms) == 1:
            text = f"Take {numbered(self.row, y.rows)}, times its mark. "
        if self.item == "column" and items:
            text += f"If x is 0 in {numbered('column', items)}, that reads"
        else:
            text += "The unknowns cancel and leave"
        text += f" 0 = {number(sign * right)}"
        if threshold:
            least = lower_bound(floor, threshold)
            text += f", which forces a loss of at least {least}, above {number(threshold)}"
            text += margin(floor, threshold)
        else:
            text += ", which is false"
        need = f"So {self._one_of(index)} must be {self.used}." if items else "Nothing helps."
        return Reason(
            f"Demand {index + 1} of {len(self.vectors):,}",
            f"{text}. {need}",
            [*parts(self.row, y.rows), *parts(self.item, items)],
            {f"{self.row}:{i}": f"{TIMES} {number(sign * value)}" for i, value in terms},
        )

    def _tally(self) -> tuple[str, dict[str, str]]:
        """Why the weighted demands take `total` items, and which items serve which."""
        marks = {
            f"{self.item}:{item}": f"demand {index + 1}"
            for index in range(self.weighted)
            for item in self._items(index)
        }
        if self.weighted == 1 == self.total:
            return f"Demand 1 takes one {self.item}", marks
        first = f"Demands {self._counted}"
        if self.total == self.weighted:
            needed = f"{self.total} {self.item}s {self.used}"
            return f"{first} share no {self.item}, so they need {needed}", marks
        weights = " + ".join(number(y.weight) for y in self.vectors[: self.weighted])
        text = (
            f"Give {first.lower()} the weights {weights} = {number(self.total)}. No {self.item} "
            f"serves more than 1 of that, so they take at least {number(self.total)} {self.item}s"
        )
        return text, dict.fromkeys(marks, "")

    def _count(self) -> Reason:
        text, marks = self._tally()
        return Reason(
            "The count", f"{text}: the whole budget. So {self._just_one}.", list(marks), marks
        )

    @property
    def _counted(self) -> str:
        return f"1 {'and' if self.weighted == 2 else 'to'} {self.weighted}"

    @property
    def _just_one(self) -> str:
        each = "demand 1" if self.weighted == 1 else f"each of demands {self._counted}"
        return f"{each} has exactly one {self.item} {self.used}, and no other is"

    def _overdrawn(self) -> Reason:
        text, marks = self._tally()
        return contradiction(self._budget, f"{text}.", list(marks), marks=marks)

    def _beyond_budget(self, text: str = "", rests_on: str = WORKED_OUT) -> Reason:
        demands = "the demand" if len(self.vectors) == 1 else f"all {len(self.vectors):,} demands"
        found = f"Every way to meet {demands} takes more than {self.instance.k:,}."
        return contradiction(self._budget, found, text=text, rests_on=rests_on)

    @property
    def _budget(self) -> str:
        most = counted(self.instance.k, self.item)
        return f"A solution meets every demand, with at most {most} {self.used}."

    def _is_affordable(self, chosen: Sequence[int], item: int) -> bool:
        """Where the count uses up the budget, an item must serve in full, and alone."""
        if self.total == self.instance.k:
            served = [index for index in range(self.weighted) if item in self._items(index)]
            if sum(self.vectors[index].weight for index in served) < 1:
                return False
            if any(not set(chosen).isdisjoint(self._items(index)) for index in served):
                return False
        return len(chosen) < self.instance.k
