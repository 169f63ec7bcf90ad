"""Clique -> sparse regression. "These constants are surely generous, so halve beta."

Exercise: what does an empty block cost now, and what does it save?
"""

from hardreg.reductions import CliqueToSparse


class BetaHalved(CliqueToSparse):
    def beta_needs(self, Q, U):
        return (Q, 4), (U, 4)
