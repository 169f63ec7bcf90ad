"""Running solvers over certified instances, and reporting how they did."""
