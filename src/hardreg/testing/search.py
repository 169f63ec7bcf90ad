"""Finding a solver's smallest failure.

Hypothesis draws the instances, and the solver meets them smallest first. The first failure is
then shrunk by deleting rows and columns, which Hypothesis, shrinking a flat sequence of draws,
does slowly and often not at all.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from operator import mul
from typing import Literal, NamedTuple

from hardreg.grading.calling import Solver
from hardreg.problems.exact import whole_number
from hardreg.runtime.random_stream import Stream
from hardreg.testing.awkward import awkward_recipes
from hardreg.testing.domain import Domain
from hardreg.testing.easy import easy_recipes, is_easy
from hardreg.testing.large import large_cases, medium_cases
from hardreg.testing.recipes import B_POWER, COLUMN_POWER, Recipe
from hardreg.testing.running import sample
from hardreg.testing.sampling import recipes
from hardreg.testing.trials import (
    Attempt,
    Complaint,
    Crash,
    SolverFault,
    TooFewCases,
    missed,
    run_trial,
)

__tracebackhide__ = True  # pytest shows the user's own frames, and not these

# There is one easy instance, and one instance for each symmetry, to this many general ones.
_SHARE = 8
_LEAST_SHARE = 5  # of the instances that are asked for, one in this many must run


class Coverage(NamedTuple):
    """How much of a solver `check_solver` has tested.

    Attributes
    ----------
    ran : int
        The number of different instances that the solver answered.
    declined : int
        The number that it declined.

    Examples
    --------
    >>> from hardreg.testing import Coverage
    >>> ran, declined = Coverage(ran=240, declined=10)
    >>> ran + declined
    250
    """

    ran: int
    declined: int


class Failure(NamedTuple):
    reason: str
    trial: Attempt | Crash


Test = Callable[[Recipe], Failure | None]


class Symmetry(NamedTuple):
    """A change that keeps the best choice of items. `pair` gives the instance before and after."""

    pair: Callable[[Recipe, Domain, Stream], tuple[Recipe, Recipe]]
    other: str  # how the other instance of a pair differs


def _permuted(recipe: Recipe, _: Domain, stream: Stream) -> tuple[Recipe, Recipe]:
    rows, columns = (stream.shuffled(range(len(side))) for side in (recipe.b, recipe.columns))
    return recipe, recipe.select(rows, columns)


def _signed(recipe: Recipe, domain: Domain, stream: Stream) -> tuple[Recipe, Recipe]:
    # Flipping a row would spoil the column of ones.
    row_signs = [1 if domain.intercept else stream.sign() for _ in recipe.b]
    *signs, b_sign = (stream.sign() for _ in (*recipe.columns, recipe.b))

    def flipped(line: Sequence[int], sign: int) -> tuple[int, ...]:
        return tuple(sign * value for value in map(mul, row_signs, line))

    columns, fine = (tuple(map(flipped, lines, signs)) for lines in (recipe.columns, recipe.fine))
    return recipe, replace(recipe, columns=columns, fine=fine, b=flipped(recipe.b, b_sign))


def _scaled(recipe: Recipe, domain: Domain, stream: Stream) -> tuple[Recipe, Recipe]:
    column_power, b_power = (1, 1) if domain.well_scaled else (COLUMN_POWER, B_POWER)
    powers = tuple(column_power * stream.between(-1, 1) for _ in recipe.columns)
    return recipe.unscaled(), replace(recipe, powers=powers, b_power=b_power * stream.sign())


SYMMETRIES = {
    "permutation": Symmetry(_permuted, "with its rows and columns in another order"),
    "signs": Symmetry(_signed, "with other signs on its rows, its columns and b"),
    "scaling": Symmetry(_scaled, "in other units"),
}


class Search:
    """One solver on one domain. Its checks share the solver's answers.

    The `easy` argument of a check confines it to the easy instances.
    """

    def __init__(self, solver: Solver, domain: Domain, examples: int, seed: int) -> None:
        examples, seed = whole_number("examples", examples, least=1), whole_number("the seed", seed)
        self._domain, self._examples, self._seed = domain, examples, seed
        self._recipes = partial(_recipes_in, domain, examples, seed)
        self._solver, self._trials = solver, dict[object, Attempt | Crash | None]()

    @property
    def coverage(self) -> Coverage:
        declined = sum(trial is None for trial in self._trials.values())
        return Coverage(len(self._trials) - declined, declined)

    def check_answers(self, name: str, complaint: Complaint, *, easy: bool) -> None:
        def test(recipe: Recipe) -> Failure | None:
            return _failure(self._trial(recipe), complaint)

        self._check(name, test, self._recipes(easy), easy)

    def check_symmetry(self, name: str, symmetry: Symmetry, *, easy: bool) -> None:
        """The solver must solve both instances of a pair, or neither."""

        def test(recipe: Recipe) -> Failure | None:
            stream = Stream(self._seed, f"{name}/{len(recipe.b)}/{len(recipe.columns)}")
            pair = symmetry.pair(recipe, self._domain, stream)
            if not all(map(self._domain.admits, pair)):
                return None
            misses = []
            for trial in map(self._trial, pair):
                if not isinstance(trial, Attempt):
                    return _failure(trial, missed)
                if reason := missed(trial):
                    reason += f"; but it solves the same instance {symmetry.other}"
                    misses.append(Failure(reason, trial))
            return misses[0] if len(misses) == 1 else None

        self._check(name, test, self._recipes(easy)[:: 1 if easy else _SHARE], easy)

    def check_larger(
        self, name: Literal["medium", "large"], complaints: Sequence[Complaint]
    ) -> None:
        """A failure here is not shrunk. A solver may decline all that it did not ask for."""
        cases, ran = (large_cases if name == "large" else medium_cases)(self._domain, self._seed), 0
        for number, case in enumerate(cases):
            trial = run_trial(self._solver, case, self._domain.objective)
            self._trials[name, number], ran = trial, ran + (trial is not None)
            for complaint in complaints:
                if failure := _failure(trial, complaint):
                    raise SolverFault(name, *failure)
        if name == "large":
            _require_enough(name, ran, len(cases), 1)

    def _trial(self, recipe: Recipe) -> Attempt | Crash | None:
        if recipe not in self._trials:
            certificate = self._domain.optimum(recipe)
            self._trials[recipe] = run_trial(self._solver, certificate, self._domain.objective)
        return self._trials[recipe]

    def _check(self, name: str, test: Test, drawn: Iterable[Recipe], easy: bool) -> None:
        for recipe in drawn:
            if failure := test(recipe):
                raise SolverFault(name, *self._shrunk(recipe, failure, test, easy))
        listed, asked = self._recipes(easy), self._examples // (_SHARE if easy else 1)
        ran = sum(self._trial(recipe) is not None for recipe in listed)
        _require_enough("easy" if easy else "general", ran, len(listed), asked // _LEAST_SHARE)

    def _shrunk(self, recipe: Recipe, failure: Failure, test: Test, easy: bool) -> Failure:
        """A failure that no single step simplifies. A wrong answer never turns into a crash."""
        while True:
            for simpler in filter(self._domain.admits, recipe.simpler()):
                if easy and not is_easy(self._domain.optimum(simpler), self._domain.objective):
                    continue
                if (found := test(simpler)) and type(found.trial) is type(failure.trial):
                    recipe, failure = simpler, found
                    break
            else:
                return failure


def _failure(trial: Attempt | Crash | None, complaint: Complaint) -> Failure | None:
    if isinstance(trial, Crash):
        return Failure(trial.reason, trial)
    return Failure(reason, trial) if trial and (reason := complaint(trial)) else None


def _require_enough(kind: str, ran: int, drawn: int, needed: int) -> None:
    if ran < max(1, needed):
        raise TooFewCases(
            f"only {ran} {kind} instances ran, and a pass needs {max(1, needed)}: {drawn} were "
            f"drawn in the domain, and the solver declined {drawn - ran}. State the domain by "
            "shape (min_rows=3, ...), so that instances are drawn to fit it."
        )


@lru_cache(64)
def _recipes_in(domain: Domain, examples: int, seed: int, easy: bool) -> Sequence[Recipe]:
    """Smallest first: the easy instances, or also the awkward cases and `examples` drawn ones."""
    if easy:
        found = sample(easy_recipes(domain), 1 + examples // _SHARE, seed, or_fewer=True)
    else:
        found = [*awkward_recipes(domain).values(), *_recipes_in(domain, examples, seed, True)]
        found += sample(recipes(domain), examples, seed, or_fewer=True)
    return sorted(dict.fromkeys(found), key=lambda recipe: recipe.complexity)
