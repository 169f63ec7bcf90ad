"""X3C -> sparse regression. "A cover is a solution of Ax = 1, so just solve that."

Exercise: find a NO instance whose target fits exactly.
"""

from hardreg.reductions import X3CToSparseCompact


class BudgetDropped(X3CToSparseCompact):
    def forward(self, source):
        target = super().forward(source)
        return target.replace(k=target.A.width)
