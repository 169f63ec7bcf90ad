"""Max-3Lin -> robust regression, with each variable's entry set to 1 or -1, as in the paper.

Exercise: write down the row of x + x - y = 1.
"""

from hardreg.reductions import Max3LinToRobust


class CoefficientsSet(Max3LinToRobust):
    def row(self, equation):
        return {variable: coefficient for coefficient, variable in equation.terms}
