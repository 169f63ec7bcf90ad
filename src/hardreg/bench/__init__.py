"""Running solvers over certified instances, and reporting how they did."""

from hardreg.bench.results import Record
from hardreg.bench.run import bench

__all__ = ["Record", "bench"]
