"""Clique -> robust regression. "Copies of a row add nothing: one stiff row will do."

Exercise: spend the budget on something other than pins.
"""

from hardreg.reductions import CliqueToRobust


class OneBlockRow(CliqueToRobust):
    def copies(self, k):
        return 1

    def beta_needs(self, Q, U, r):
        return (2 * Q, 1), (2 * U, 1)
