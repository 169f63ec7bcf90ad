"""The four points on which greedy and alternating minimisation ignore the wrong one."""

import numpy as np
from canvas import canvas

from hardreg.solvers.budget import Budget
from hardreg.solvers.estimating.heuristics import alternating, greedy, trap

instance = trap()
fits = {
    "greedy": greedy(instance, Budget()),
    "alternating": alternating(instance, Budget()),
    "the optimum": alternating(instance, Budget(), start=[0]),
}
ends = np.array([-0.2, 3.2])

with canvas("greedy_trap") as axes:
    for name, fit in fits.items():
        (intercept, slope), (row,) = map(float, fit.x), fit.used
        label = f"{name}: ignores ({row}, {instance.b[row]}), loss {fit.loss}"
        axes.plot(ends, intercept + slope * ends, label=label)
    axes.plot(range(4), instance.b, "ko")
    axes.set(xlabel="t", ylabel="b", xticks=range(4), title="Fit a line, ignoring one point")
    axes.legend(frameon=False)
