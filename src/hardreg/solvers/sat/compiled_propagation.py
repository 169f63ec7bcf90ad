"""The functions of `propagation`, compiled. Importing this loads numba."""

import numba

from hardreg.runtime.compiled import compiled
from hardreg.solvers.sat import propagation
from hardreg.solvers.sat.propagation import assign, derive, explain, insert, propagate

for function in assign, propagate, explain, derive, insert:
    numba.extending.register_jitable(function)

replay = compiled(propagation.replay)
needed_steps = compiled(propagation.needed_steps)
