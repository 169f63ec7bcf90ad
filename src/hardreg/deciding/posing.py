"""From a table or an instance, and what `solve` is asked about it, to the instance to search."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from hardreg.formats.readers.covariance import Reading, pca_on
from hardreg.formats.readers.regression import most_trimmed, regression_on
from hardreg.formats.readers.table import Table, listed
from hardreg.problems import BadInput, Regression, SparseRegression
from hardreg.problems.exact import Number, exact, excerpt, whole_number
from hardreg.problems.options import refuse
from hardreg.problems.pca import SparsePCA
from hardreg.problems.ridge import has_ridge, with_ridge

Kind = Literal["sparse", "robust", "pca"]


@dataclass(frozen=True)
class Question:
    """The arguments of `solve` that shape the instance. For a range of sizes, k is the last."""

    problem: Kind | None
    k: int | None
    keep: int | None
    has_y: bool
    response: str | None
    include: list[str]
    exclude: list[str]
    intercept: bool
    ridge: Number | None
    read_as: Reading | None
    drop_missing: bool

    @property
    def for_fits(self) -> dict[str, object]:
        return {"y": self.has_y, "response": self.response, "intercept=False": not self.intercept}

    def budget(self, kind: str, rows: int) -> int:
        if self.keep is None:
            if self.k is None:
                meaning = "rows to ignore, or `keep`" if kind == "robust" else "columns to use"
                raise BadInput(f"give `k`, the number of {meaning}")
            return whole_number("k", self.k)
        if self.k is not None or kind != "robust":
            raise BadInput(
                "`keep` counts the rows of robust regression, and takes the place of `k`"
            )
        if whole_number("`keep`", self.keep, least=1) > rows:
            raise BadInput(f"`keep` is {self.keep}, but there are only {rows:,} rows")
        return rows - self.keep


@dataclass(frozen=True)
class Posed:
    """The instance, with what a `Solution` needs in order to speak of the user's own table."""

    instance: Regression | SparsePCA
    notes: Sequence[str] = ()
    has_intercept: bool = False  # as column 0 of the instance
    has_ridge: bool = False
    included: tuple[int, ...] = ()  # the instance's columns that were forced in
    origins: Sequence[int] | None = None  # each row's place in the table, if some were left out
    factors: dict[str, list[str]] = field(default_factory=dict)
    expects_fit: bool = False


def pose(source: Table | Regression | SparsePCA, asked: Question) -> Posed:
    kind = asked.problem or getattr(source, "kind", "sparse" if asked.keep is None else "robust")
    if kind != "sparse":
        for_subsets = {"ridge": asked.ridge is not None, "include": asked.include}
        refuse("anything but a sparse fit", for_subsets)
    if not isinstance(source, Table):
        posed = _on_instance(source, kind, asked)
    elif kind == "pca":
        refuse("sparse PCA", asked.for_fits)
        k = asked.budget(kind, source.height)
        posed = Posed(*pca_on(source, k, asked.exclude, asked.read_as, asked.drop_missing))
    else:
        posed = _on_table(source, kind, asked)
    if kind == "pca" and not (posed.instance.k and posed.instance.A.width):
        raise BadInput("a component needs a column, and k must be at least 1")
    return _with_ridge_and_included(posed, asked) if kind == "sparse" else posed


def _on_instance(instance: Regression | SparsePCA, kind: str, asked: Question) -> Posed:
    for_tables = {name: getattr(asked, name) for name in ("exclude", "read_as", "drop_missing")}
    refuse("an instance", asked.for_fits | for_tables)
    if kind != instance.kind:
        raise BadInput(f"the instance is {instance.kind}, not {kind}")
    if asked.k is not None or asked.keep is not None:
        k = asked.budget(kind, instance.A.height)
        instance = (
            replace(instance, k=k) if isinstance(instance, SparsePCA) else instance.replace(k=k)
        )
    is_ridged = isinstance(instance, Regression) and has_ridge(instance)
    return Posed(instance, has_ridge=is_ridged, expects_fit=instance.threshold == 0)


def _on_table(whole: Table, kind: str, asked: Question) -> Posed:
    refuse("regression", {"read_as": asked.read_as})
    if asked.response is not None and whole.find(asked.response) in whole.places_of(asked.exclude):
        raise BadInput(f"the response {excerpt(asked.response)} is also excluded")
    table = whole.without_columns(asked.exclude)
    table = table.complete_rows() if asked.drop_missing else table
    by_half = kind == "robust" and asked.k is None and asked.keep is None
    k = 0 if by_half else asked.budget(kind, table.height)
    instance, notes, factors = regression_on(table, kind, k, asked.response, asked.intercept)
    if by_half:
        n, p = instance.A.shape
        instance = instance.replace(k=most_trimmed(n, p))
        notes.append(f"{n - instance.k:,} rows are kept: (rows + coefficients + 1) // 2")
    return Posed(instance, notes, asked.intercept, origins=table.origins, factors=factors)


def _with_ridge_and_included(posed: Posed, asked: Question) -> Posed:
    instance, ridge = SparseRegression.admit(posed.instance), asked.ridge
    forced = _columns_named(instance, asked.include, posed.factors) if asked.include else ()
    if forced:
        instance = instance.replace(free=instance.free + forced)
    if ridge is None:
        return replace(posed, instance=instance, included=forced)
    # The rows of included columns go first, so that the last ones are a ridge like any other.
    instance = with_ridge(with_ridge(instance, ridge, forced) if forced else instance, ridge)
    note = f"the loss includes the ridge, {ridge} times the squares of the coefficients"
    notes, is_ridged = [*posed.notes, note], posed.has_ridge or exact(ridge) > 0
    return replace(posed, instance=instance, included=forced, notes=notes, has_ridge=is_ridged)


def _columns_named(
    instance: SparseRegression, names: list[str], factors: dict[str, list[str]]
) -> tuple[int, ...]:
    """A factor stands for all its indicators. Letter case matters only where it tells two apart."""
    places = {instance.part_name("column", j): [j] for j in range(instance.A.width)}
    places |= {name: [places[level][0] for level in coded] for name, coded in factors.items()}
    chosen: set[int] = set()
    for name in names:
        alike = [name] if name in places else [n for n in places if n.casefold() == name.casefold()]
        if len(alike) != 1:
            known = listed(list(places))
            raise BadInput(f"`include` names {excerpt(name)}, but the predictors are {known}")
        chosen.update(places[alike[0]])
    return tuple(sorted(chosen.difference(instance.free)))
