"""The problems that courses use, as sources and targets for rules of your own.

Each is an immutable `hardreg.problems.Problem` that `hardreg.verify` can draw and solve. No
certificate rests on them.
"""

from hardreg.textbook.colouring import ThreeColouring
from hardreg.textbook.hamiltonian_cycle import DirectedHamiltonianCycle, HamiltonianCycle
from hardreg.textbook.set_cover import SetCover
from hardreg.textbook.sums import Partition, SubsetSum
from hardreg.textbook.three_sat import ThreeSat
from hardreg.textbook.vertex_sets import DominatingSet, IndependentSet, KClique, MaxCut, VertexCover

__all__ = [
    "DirectedHamiltonianCycle",
    "DominatingSet",
    "HamiltonianCycle",
    "IndependentSet",
    "KClique",
    "MaxCut",
    "Partition",
    "SetCover",
    "SubsetSum",
    "ThreeColouring",
    "ThreeSat",
    "VertexCover",
]
