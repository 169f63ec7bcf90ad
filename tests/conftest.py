import json
import os
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Before numba is imported, so that a wrong index in compiled code is an IndexError.
os.environ["NUMBA_BOUNDSCHECK"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """A folder of public data sets with an answers.json. They are not ours to ship."""
    if "HARDREG_DATA" not in os.environ:
        pytest.skip("set HARDREG_DATA to a folder of the public data sets")
    return Path(os.environ["HARDREG_DATA"])


@pytest.fixture(scope="session")
def public_tables(request, tmp_path_factory):
    """`public_data`, or else a folder like it with the two tables that libraries ship."""
    if "HARDREG_DATA" in os.environ:
        return request.getfixturevalue("public_data")
    from sklearn.datasets import load_diabetes

    stackloss = pytest.importorskip("statsmodels.datasets.stackloss").load_pandas()
    diabetes = load_diabetes(as_frame=True, scaled=False).frame
    folder = tmp_path_factory.mktemp("public")
    stackloss.exog.assign(loss=stackloss.endog).to_csv(folder / "stackloss.csv", index=False)
    diabetes.to_csv(folder / "diabetes.csv", index=False)
    best_five = {"loss": 1287881.155395344, "support": ["sex", "bmi", "bp", "s3", "s5"]}
    worst_four = {"loss": 20.40080025413408, "ignored": [0, 2, 3, 20]}
    answers = {
        "diabetes.csv": {"sparse": {5: best_five}},
        "stackloss.csv": {"robust": {4: worst_four}},
    }
    (folder / "answers.json").write_text(json.dumps(answers))
    return folder


@pytest.fixture
def all_is_packed(monkeypatch):
    """Small data takes the paths of large data, in memory."""
    for name in (
        "problems.matrix.CELLS_WORTH_PACKING",
        "problems.matrix.SPARSE",
        "problems.conversion.CELLS_WORTH_PACKING",
        "problems.conversion._CELLS_WORTH_COMPILED_CODE",
        "problems.regression._ROWS_WORTH_PACKING",
        "formats.readers.table.CELLS_WORTH_PACKING",
        "solvers.ridge.scaled_columns._CELLS_WORTH_COMPILED_CODE",
        "solvers.tables.table._FEWEST_ROWS_TO_SLICE",
        "solvers.tables.table._FEWEST_CELLS_TO_SLICE",
    ):
        module, _, constant = name.rpartition(".")
        monkeypatch.setattr(import_module(f"hardreg.{module}"), constant, 1e-9)
