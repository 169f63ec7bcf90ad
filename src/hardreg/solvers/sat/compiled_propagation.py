"""The functions of `propagation`, compiled. Importing this loads numba."""

import numba

from hardreg.runtime.compiled import compiled
from hardreg.solvers.sat.propagation import (
    Engine,
    assign,
    derive,
    explain,
    insert,
    needed_steps,
    propagate,
    replay,
)

for function in assign, propagate, explain, derive, insert:
    numba.extending.register_jitable(function)

COMPILED = Engine(compiled(replay), compiled(needed_steps))
